//! Moves the keyboard's focus, for when what had it is about to go.

use whichthread_figures::dom;

/// Focuses the first match, once the views have caught up.
pub(crate) fn focus(selector: &'static str) {
    dom::spawn(async move {
        dom::pause(0).await;
        if let Some(found) = dom::find(&dom::root(), selector) {
            _ = found.focus();
        }
    });
}
