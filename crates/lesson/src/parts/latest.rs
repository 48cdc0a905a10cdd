//! Slow answers to questions that keep changing.

use leptos::prelude::*;
use whichthread_figures::{dom, effect};

use crate::figure::Figure;

/// Answers whatever `question` is now, one at a time and only while the figure is on screen.
///
/// An answer is stored with its question. Show it only while the two agree, and a late one cannot
/// land on newer settings.
pub(crate) fn latest<Q, A, Answering>(
    figure: Figure,
    question: impl Fn() -> Option<Q> + 'static,
    answer: impl Fn(Q) -> Answering + Copy + 'static,
) -> RwSignal<Option<(Q, A)>>
where
    Q: Copy + PartialEq + Send + Sync + 'static,
    A: Send + Sync + 'static,
    Answering: Future<Output = A>,
{
    let answered = RwSignal::new(None::<(Q, A)>);
    let busy = StoredValue::new(false);
    effect(move || {
        let asked = question();
        let is_answered = answered.read().as_ref().map(|(question, _)| *question) == asked;
        let wanted = figure.visible.get() && !is_answered && !busy.get_value();
        let Some(asked) = asked.filter(|_| wanted) else { return };
        busy.set_value(true);
        dom::spawn(async move {
            // The new picture is painted first.
            dom::pause(0).await;
            let answer = answer(asked).await;
            busy.set_value(false);
            answered.set(Some((asked, answer)));
        });
    });
    answered
}
