//! Asks questions of the workers.

use js_sys::Uint8Array;
use leptos::prelude::*;
use leptos::task::spawn_local_scoped_with_cancellation;
use wasm_bindgen::{JsCast, closure::Closure};
use wasm_bindgen_futures::JsFuture;
use whichthread_protocol::{OrReason, Progress, Question, Request, decode, encode};

use crate::host;

/// All run the same code. There are several so that a slow job holds up no other.
#[derive(Clone, Copy)]
pub(crate) enum Worker {
    /// Quick jobs: exercises, links and compiling. It is never stopped.
    Desk,
    /// Runs and grades, and remembers its latest run.
    Runner,
    /// Looks for a fix.
    Fixer,
    /// Runs a program at other sizes.
    Resizer,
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
        on_progress: impl Fn(Progress) + 'static,
    ) -> OrReason<Q::Reply> {
        read_reply::<Q>(&self.send(&question.into(), Box::new(on_progress)).await)
    }

    pub(crate) async fn send(
        self,
        request: &Request,
        on_progress: Box<dyn Fn(Progress)>,
    ) -> OrReason<Vec<u8>> {
        let hear = move |bytes: Vec<u8>| decode(&bytes).into_iter().for_each(&on_progress);
        let hear = Closure::<dyn Fn(Vec<u8>)>::new(hear).into_js_value();
        let reply = host::ask_worker(self.name(), encode(request), hear.unchecked_ref());
        match JsFuture::from(reply).await {
            Ok(reply) => Ok(reply.unchecked_into::<Uint8Array>().to_vec()),
            Err(why) => Err(why.as_string().unwrap_or_default()),
        }
    }

    /// For an effect: starts a job that needs this worker. When the effect runs again, the job is
    /// dropped, so that no late reply can land, and the worker is ended if it is still busy.
    pub(crate) fn employ(self, job: impl Future<Output = ()> + 'static) {
        spawn_for_effect(job);
        on_cleanup(move || host::interrupt_worker(self.name()));
    }

    /// Ends it, which gives its memory back. The next question starts a new one.
    pub(crate) fn end(self) {
        host::end_worker(self.name());
    }

    fn name(self) -> &'static str {
        ["desk", "runner", "fixer", "resizer", "marker"][self as usize]
    }
}

/// Starts a task that is dropped when the current effect runs again.
pub(crate) fn spawn_for_effect(task: impl Future<Output = ()> + 'static) {
    untrack(|| spawn_local_scoped_with_cancellation(task));
}

/// What [`Worker::send`] gave for a question of this type.
pub(crate) fn read_reply<Q: Question>(sent: &OrReason<Vec<u8>>) -> OrReason<Q::Reply> {
    decode::<OrReason<Q::Reply>>(sent.as_ref()?)?
}
