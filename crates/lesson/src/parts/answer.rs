//! Slow answers to questions that keep changing.

use leptos::{prelude::*, task::spawn_local};
use whichthread_checks::Check;

use crate::{
    device::{self, Checked},
    figure::use_figure,
};

/// The answer to whatever `question` is now, once there is one. A late answer to an earlier question
/// is never given. Questions are put one at a time, and only while the figure is on screen.
pub(crate) fn answer_on_screen<Q, A>(
    question: Signal<Option<Q>>,
    answer: impl AsyncFn(Q) -> A + Copy + 'static,
) -> Signal<Option<A>>
where
    Q: Clone + PartialEq + Send + Sync + 'static,
    A: Clone + Send + Sync + 'static,
{
    let visible = use_figure().visible;
    let answered = RwSignal::new(None::<(Q, A)>);
    let is_asking = RwSignal::new(false);
    let current = move || {
        let (asked, answer) = answered.get()?;
        (Some(asked) == question.get()).then_some(answer)
    };
    Effect::new(move || {
        if !visible.get() || is_asking.get() || current().is_some() {
            return;
        }
        let Some(asked) = question.get() else { return };
        is_asking.set(true);
        spawn_local(async move {
            let reply = answer(asked.clone()).await;
            answered.set(Some((asked, reply)));
            is_asking.set(false);
        });
    });
    Signal::derive(current)
}

/// The result of whatever `check` is now, on the same terms.
pub(crate) fn check_on_screen(check: Signal<Option<Check>>) -> Signal<Option<Checked>> {
    answer_on_screen(check, device::check)
}
