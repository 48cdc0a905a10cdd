//! Asks questions of the workers.

use js_sys::Uint8Array;
use wasm_bindgen::{JsCast, closure::Closure};
use wasm_bindgen_futures::JsFuture;
use whichthread_protocol::{OrReason, Question, Request, decode, encode};

use crate::host::workers as host;

/// All run the same code. There are several so that a slow job holds up no other.
#[derive(Clone, Copy)]
pub(crate) enum Worker {
    /// Quick jobs: exercises, links and compiling. It is never stopped.
    Desk,
    /// Runs and grades, and remembers its latest run.
    Runner,
    /// Looks for a fix.
    Fixer,
    /// Grades a class.
    Marker,
}

impl Worker {
    pub(crate) async fn ask<Q: Question>(self, question: Q) -> OrReason<Q::Reply> {
        self.watch(question, |_| {}).await
    }

    /// Asks, and hears of the worker's progress meanwhile.
    pub(crate) async fn watch<Q: Question>(
        self,
        question: Q,
        on_progress: impl Fn(String) + 'static,
    ) -> OrReason<Q::Reply> {
        decode::<OrReason<Q::Reply>>(&self.send(question.into(), Box::new(on_progress)).await?)?
    }

    async fn send(self, request: Request, on_progress: Box<dyn Fn(String)>) -> OrReason<Vec<u8>> {
        let on_progress = Closure::wrap(on_progress);
        match JsFuture::from(host::ask(self.name(), encode(&request), &on_progress)).await {
            Ok(reply) => Ok(reply.unchecked_into::<Uint8Array>().to_vec()),
            Err(why) => Err(why.as_string().unwrap_or_default()),
        }
    }

    /// Ends it, whatever it is doing. The next question starts a new one.
    pub(crate) fn end(self) {
        host::end(self.name());
    }

    pub(crate) fn is_busy(self) -> bool {
        host::is_busy(self.name())
    }

    fn name(self) -> &'static str {
        ["desk", "runner", "fixer", "marker"][self as usize]
    }
}
