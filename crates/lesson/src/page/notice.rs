//! Tells the reader that their link was damaged.

use whichthread_figures::dom;

pub(super) fn show(reason: &str) {
    let Some(notice) = dom::find(&dom::root(), "#notice") else { return };
    let message =
        format!("That link could not be opened: {reason}. Here is the lesson as it starts.");
    dom::find(&notice, "p").inspect(|text| text.set_text_content(Some(&message)));
    _ = notice.show_popover();
}
