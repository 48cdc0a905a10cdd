//! The lab's Web Worker: answers the page's questions, one at a time.
//!
//! The page stops a run by ending the worker, so nothing here needs to be interruptible.

mod class;
mod costs;
mod exercises;
mod forms;
mod grading;
mod inspecting;
mod links;
mod notes;
mod program;
mod progress;
mod repairing;
mod running;

use wasm_bindgen::prelude::*;
use whichthread_protocol::{OrReason, Question, Request, decode, encode};

use crate::running::Latest;

/// The worker's state: its latest run.
#[wasm_bindgen]
#[derive(Default)]
pub struct Service {
    latest: Option<Latest>,
}

#[wasm_bindgen]
impl Service {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// From an encoded [`Request`] to its encoded [`OrReason`].
    pub fn answer(&mut self, request: &[u8]) -> Vec<u8> {
        let request = match decode(request) {
            Ok(request) => request,
            Err(why) => return encode(&OrReason::<()>::Err(why)),
        };
        let latest = self.latest.as_ref().ok_or("Run the program again to see this.");
        match request {
            Request::Catalogue(asked) => reply(asked, |_| Ok(exercises::catalogue())),
            Request::Open(asked) => reply(asked, |asked| exercises::sheet(&asked.exercise)),
            Request::Template(asked) => reply(asked, |_| Ok(exercises::template())),
            Request::MakeHandOut(asked) => reply(asked, |asked| links::hand_out(&asked.exercise)),
            Request::MakeLink(asked) => reply(asked, |asked| links::make(asked.shared)),
            Request::ReadLink(asked) => reply(asked, |asked| links::read(&asked.fragment)),
            Request::Check(asked) => reply(asked, |asked| {
                let program = asked.program;
                Ok(forms::check(&program::sources(&program.project, &program.shown)))
            }),
            Request::Simulate(asked) => {
                reply(asked, |asked| running::run(&asked.program, &mut self.latest))
            }
            Request::Map(asked) => {
                reply(asked, |asked| latest?.map(asked.launch, asked.buffer, asked.block))
            }
            Request::Follow(asked) => {
                reply(asked, |asked| latest?.follow(asked.launch, asked.pick))
            }
            Request::Pause(asked) => reply(asked, |asked| latest?.pause(asked.point)),
            Request::ShowArray(asked) => {
                reply(asked, |asked| latest?.array(asked.launch, asked.choice))
            }
            Request::Costs(asked) => reply(asked, |asked| Ok(latest?.costs(asked.launch))),
            Request::Wgsl(asked) => reply(asked, |asked| latest?.wgsl(asked.launch)),
            Request::Replay(asked) => reply(asked, |asked| Ok(latest?.job(asked.launch)?.work)),
            Request::Judge(asked) => {
                reply(asked, |asked| Ok(latest?.job(asked.launch)?.judge(&asked.read_back)))
            }
            Request::FindFix(asked) => reply(asked, |asked| repairing::find_fix(&asked.program)),
            Request::TrySizes(asked) => reply(asked, |asked| repairing::try_sizes(&asked.program)),
            Request::GradeOne(asked) => reply(asked, grading::one),
            Request::Decode(asked) => {
                reply(asked, |asked| Ok(whichthread_lang::decode(&asked.bytes).into_owned()))
            }
            Request::BytesWanted(asked) => reply(asked, |asked| Ok(class::bytes_wanted(&asked))),
            Request::GradeClass(asked) => reply(asked, class::grade),
        }
    }
}

/// Ties each question to its own type of reply.
fn reply<Q: Question>(question: Q, answer: impl FnOnce(Q) -> OrReason<Q::Reply>) -> Vec<u8> {
    encode(&answer(question))
}

fn main() {}
