//! What the selected thread did, or what was done to the selected element.

use leptos::prelude::*;
use whichthread_figures::{Formula, Target, dom};
use whichthread_geometry::inspection::{Access, LaunchOutline, Moment, Story};
use whichthread_protocol::{Focus, OrReason, Pick, ask};

use crate::Lab;
use crate::host::editor;
use crate::slot::{Flag, Slot};
use crate::ticket::Tickets;
use crate::ui::{button, each, leaf, prose, tag, text, views};
use crate::workers::Worker;

#[derive(Default)]
pub(super) struct Stories {
    told: Slot<Told>,
    /// One question at a time, so that a quick pointer leaves no queue behind it.
    asking: Flag,
    tickets: Tickets,
}

struct Told {
    pick: Pick,
    stories: OrReason<Vec<Story>>,
}

pub(super) fn abandon(lab: Lab) {
    lab.map.stories.tickets.void();
    lab.map.stories.asking.clear();
}

pub(super) fn forget(lab: Lab) {
    abandon(lab);
    lab.map.stories.told.clear();
    editor::light(&[]);
}

/// A story takes another run. If that is slow, only a pinned cell gets one.
fn wanted(lab: Lab) -> Option<Pick> {
    let (pointer, is_quick) = (lab.map.pointer, lab.run.results.get()?.is_quick);
    lab.map.pick(if is_quick { pointer.at() } else { pointer.pinned() }?)
}

pub(super) fn follow(lab: Lab) {
    let state = &lab.map.stories;
    let (Some(pick), Some(launch)) = (wanted(lab), lab.map.launch()) else { return };
    let is_told = state.told.get().is_some_and(|told| told.pick == pick);
    if is_told || state.asking.is_raised() || lab.run.is_busy() {
        return;
    }
    state.asking.set(());
    let ticket = state.tickets.issue();
    dom::spawn(async move {
        let reply = Worker::Runner.ask(ask::Follow { launch, pick }).await;
        let Some(stories) = ticket.admit(reply) else { return };
        let first = stories.iter().flat_map(|stories| stories.first());
        editor::light(&first.flat_map(Story::accesses).map(|it| it.line).collect::<Vec<_>>());
        state.told.set(Told { pick, stories });
        state.asking.clear();
    });
}

/// The selected thread's first element in the buffer on show.
pub(super) fn first_element(lab: Lab) -> Option<u64> {
    let (told, buffer) = (lab.map.stories.told.get()?, lab.map.shown.get()?.buffer);
    let Some(Target::Thread(thread)) = lab.map.pointer.at() else { return None };
    let mut accesses = told.stories.as_ref().ok()?.first()?.accesses();
    accesses.find(|it| (it.buffer, it.thread) == (buffer, thread)).map(|it| it.index as u64)
}

pub(super) fn draw(lab: Lab) -> Option<Vec<AnyView>> {
    let (launch, is_quick) = (lab.map.launch.get()?, lab.run.results.get()?.is_quick);
    let say = |words| Some(views![leaf("span", "line words soft", words)]);
    let told = match (wanted(lab), lab.map.stories.told.get()) {
        (None, _) => return say("Choose an element or a thread to follow it."),
        (Some(pick), Some(told)) if is_quick || told.pick == pick => told,
        _ => return say("Running it again to follow that…"),
    };
    let stories = match &told.stories {
        Ok(stories) => stories,
        Err(why) => return say(why),
    };
    let mut parts = Vec::new();
    for (number, story) in stories.iter().enumerate() {
        let of_element = number == 0 && matches!(told.pick, Pick::Element { .. });
        let moments = each(&story.moments, |moment| draw_moment(lab, &launch, moment, of_element));
        let heading = tag("span", "line words", prose(&story.heading));
        parts.push(tag("span", "story", views![heading, moments]));
    }
    Some(parts)
}

/// An access leads to its other end: from an element to the thread, and the reverse.
fn draw_moment(lab: Lab, launch: &LaunchOutline, moment: &Moment, of_element: bool) -> AnyView {
    let (line, body) = match moment {
        Moment::Work { line, worked } => {
            (Some(*line), view! { <Formula worked=worked.clone() /> }.into_any())
        }
        Moment::Remark { line, text } => (*line, tag("span", "words soft", prose(text))),
        Moment::Access(Access { line, thread, buffer, index, outside, text }) => {
            let block = super::block_of(Pick::Thread(*thread), launch.launch);
            let pick = match of_element {
                true => Pick::Thread(*thread),
                false => Pick::Element { buffer: *buffer, index: *index, block },
            };
            let class = if *outside { "quiet words faulty" } else { "quiet words" };
            let focus = Focus { launch: launch.number, pick: Some(pick) };
            (Some(*line), button(class, text, move || super::visit(lab, focus)))
        }
    };
    let line = line.map(|line| {
        button("quiet where", &format!("line {line}"), move || editor::reveal_line(line))
    });
    tag("span", "moment", views![line, text(" "), tag("span", "deed", views![body]), text(" ")])
}
