//! One finding, or a reason that the code did not run.

use leptos::prelude::*;
use whichthread_protocol::Note;

use crate::focus::focus;
use crate::parts::{Button, Paragraph, Places};
use crate::workbench::{Tab, Workbench, use_workbench};

#[component]
pub(super) fn Finding(
    note: Note,
    /// Its fix.
    children: Children,
) -> impl IntoView {
    let workbench = use_workbench();
    let Note { severity, kind, message, help, places, selection } = note;
    let show = selection.map(|selection| {
        let caption = match (selection.element, selection.thread) {
            (Some(index), _) => format!("Show element {index}"),
            (_, Some(_)) => "Show the thread".to_owned(),
            _ => "Show the launch".to_owned(),
        };
        let on_press = move || {
            workbench.selection.set(selection.clone());
            open_map(workbench);
        };
        view! { <Button caption on_press /> }
    });
    view! {
        <div class=format!("finding is-{}", severity.name())>
            <div class="top">
                <span class="kicker">{format!("{} · {}", severity.name(), kind.replace('-', " "))}</span>
                {show}
            </div>
            <Paragraph class="headline" text=message />
            <Places places />
            {help.map(|text| view! { <Paragraph text /> })}
            {children()}
        </div>
    }
}

pub(super) fn open_map(workbench: Workbench) {
    workbench.tab.set(Tab::Map);
    focus("#panel-map");
}
