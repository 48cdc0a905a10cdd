//! Questions about a finished run, asked one at a time.

use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;
use whichthread_protocol::{OrReason, Question, Request};

use super::runner::Simulation;
use crate::workers::{Worker, read_reply};

/// A reply, with the question that it answers.
pub(crate) struct Asked<Q: Question> {
    pub(crate) question: Q,
    pub(crate) reply: OrReason<Q::Reply>,
}

/// A request and its encoded reply. Every question shares the asking code, in this form.
struct Exchange {
    about: Arc<Simulation>,
    request: Request,
    reply: OrReason<Vec<u8>>,
}

impl PartialEq for Exchange {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

pub(super) fn ask<Q: Question<Reply: Send + Sync> + Send + Sync + 'static>(
    simulation: RwSignal<Option<Arc<Simulation>>>,
    question: impl Fn() -> Option<Q> + Send + Sync + 'static,
) -> Signal<Option<Arc<Asked<Q>>>> {
    let exchange = exchange(simulation, Box::new(move || question().map(Q::into)));
    let read = move |_: Option<&_>| {
        let Exchange { request, reply, .. } = &*exchange.get()?;
        Some(Arc::new(Asked { question: Q::of(request.clone())?, reply: read_reply::<Q>(reply) }))
    };
    Memo::new_with_compare(read, |_, _| true).into()
}

fn exchange(
    simulation: RwSignal<Option<Arc<Simulation>>>,
    request: Box<dyn Fn() -> Option<Request> + Send + Sync>,
) -> Memo<Option<Arc<Exchange>>> {
    let wanted = Memo::new(move |_| Some((simulation.get()?, request()?)));
    let (latest, is_asking) = (RwSignal::new(None::<Arc<Exchange>>), RwSignal::new(false));
    // Not a resource, which can miss a question that changes while its reply is on the way.
    Effect::new(move || {
        let (Some((about, request)), false) = (wanted.get(), is_asking.get()) else { return };
        if latest.read().as_ref().is_some_and(|it| it.about == about && it.request == request) {
            return;
        }
        is_asking.set(true);
        spawn_local(async move {
            let reply = Worker::Runner.send(&request, Box::new(|_| {})).await;
            latest.set(Some(Arc::new(Exchange { about, request, reply })));
            is_asking.set(false);
        });
    });
    Memo::new(move |_| {
        let exchange = latest.get();
        let about = wanted.read().as_ref()?.0.clone();
        exchange.filter(|exchange| exchange.about == about)
    })
}
