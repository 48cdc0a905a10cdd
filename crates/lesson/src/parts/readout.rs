//! The words and arithmetic under a picture, which follow the pointer.

use leptos::prelude::*;
use whichthread_figures::Formula;
use whichthread_geometry::Worked;

/// What there is to say about one cell.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Explanation {
    pub(crate) words: String,
    pub(crate) worked: Worked,
    /// A last line, under the arithmetic.
    pub(crate) remark: Option<String>,
}

/// The figure's one `<output>`, which a screen reader announces as it changes.
///
/// Its height comes only from unseen copies of the longest explanations, set in the reader's own
/// font. The output lies over those, so pointing cannot change the figure's height.
#[component]
pub(crate) fn Readout(
    /// What to say of the cell pointed at.
    #[prop(into)]
    explanation: Signal<Explanation>,
    /// Explanations to keep room for. They must not depend on the pointer.
    #[prop(into)]
    longest: Signal<Vec<Explanation>>,
) -> impl IntoView {
    let unseen = |explanation: Explanation| {
        let explanation = Memo::new(move |_| explanation.clone());
        view! { <div class="readout unseen" aria-hidden="true"><Lines explanation /></div> }
    };
    view! {
        <div class="room">
            <output class="readout"><Lines explanation=Memo::new(move |_| explanation.get()) /></output>
            {move || longest.get().into_iter().map(unseen).collect_view()}
        </div>
    }
}

#[component]
fn Lines(explanation: Memo<Explanation>) -> impl IntoView {
    view! {
        <span class="line words">{move || explanation.read().words.clone()} " "</span>
        <Formula worked=move || explanation.read().worked.clone() />
        <span class="line words aside">{move || explanation.read().remark.clone().unwrap_or_default()} " "</span>
    }
}
