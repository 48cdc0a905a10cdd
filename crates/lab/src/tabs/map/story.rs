//! What the selected thread did, or what was done to the selected element, and what from.

use std::sync::Arc;

use leptos::prelude::*;
use whichthread_figures::{Formula, Target, dom};
use whichthread_geometry::inspection::{Access, ElementSet, Moment, Story};
use whichthread_protocol::{Pick, ask};

use super::{MapState, select};
use crate::parts::{LineLink, Paragraph, Prose};
use crate::tabs::controls::{Region, RowWidths};
use crate::workbench::{Asked, use_workbench};

pub(super) type Following = Signal<Option<Arc<Asked<ask::Follow>>>>;

/// Each array that the element was computed from, or that the thread read, with those elements lit.
#[component]
pub(super) fn Inputs(asked: Following) -> impl IntoView {
    let (workbench, widths) = (use_workbench(), expect_context::<RowWidths>());
    move || {
        let (asked, launch) = (asked.get()?, workbench.launch.get()?);
        let followed = asked.reply.as_ref().ok().filter(|it| !it.inputs.is_empty())?;
        let heading = match asked.question.pick {
            Pick::Thread(_) => "The thread reads".to_owned(),
            Pick::Element { buffer, index, .. } => {
                format!("`{}` is computed from", launch.buffer(buffer)?.name_element(index))
            }
        };
        let region = |set: &ElementSet| {
            let array = launch.buffer(set.buffer)?;
            Some(view! { <Region array=array.clone() row=widths.of(array) set=set.clone() /> })
        };
        Some(view! {
            <div id="inputs">
                <Paragraph class="headline" text=heading />
                {followed.inputs.iter().map(region).collect_view()}
                {followed.left_out.clone().map(|text| view! { <Paragraph class="soft" text /> })}
            </div>
        })
    }
}

#[component]
pub(super) fn Stories(state: MapState, asked: Following) -> impl IntoView {
    let workbench = use_workbench();
    Effect::new(move || {
        let asked = asked.get();
        let first = asked.iter().flat_map(|asked| &asked.reply).filter_map(|it| it.stories.first());
        workbench
            .annotations
            .lit
            .set(first.flat_map(Story::accesses).map(|it| it.at.clone()).collect());
    });
    let is_waiting = Memo::new(move |_| {
        let is_slow = workbench.launch.read().as_ref().is_some_and(|it| !it.is_quick);
        is_slow && asked.get().map(|asked| asked.question.pick) != state.pick(workbench)
    });
    let stories = move || {
        let say = |words: &str| {
            view! { <span class="line words soft">{words.to_owned()}</span> }.into_any()
        };
        let asked = match asked.get() {
            _ if is_waiting.get() => return say("Running that block again to follow it…"),
            Some(asked) => asked,
            None => return say("Choose an element or a thread to follow it."),
        };
        let story = |(number, story): (usize, &Story)| {
            let of_element = number == 0 && matches!(asked.question.pick, Pick::Element { .. });
            let moment =
                |moment: &Moment| view! { <MomentLine moment=moment.clone() of_element /> };
            view! {
                <span class="story">
                    <span class="line words"><Prose text=story.heading.clone() /></span>
                    {story.moments.iter().map(moment).collect_view()}
                </span>
            }
        };
        match &asked.reply {
            Ok(followed) => {
                followed.stories.iter().enumerate().map(story).collect_view().into_any()
            }
            Err(why) => say(why),
        }
    };
    view! { <div id="story" class="readout" tabindex="-1">{stories}</div> }
}

/// An access leads to its other end: from an element to the thread, and the reverse.
#[component]
fn MomentLine(moment: Moment, of_element: bool) -> impl IntoView {
    let workbench = use_workbench();
    let line = moment.at().cloned().map(|at| view! { <LineLink at /> });
    let deed = match moment {
        Moment::Work { worked, .. } => view! { <Formula worked /> }.into_any(),
        Moment::Remark { text, .. } => {
            view! { <span class="words soft"><Prose text /></span> }.into_any()
        }
        Moment::Access(Access { thread, element, outside, text, .. }) => {
            let follow = move |_| {
                // This button is about to go, and the focus must not go with it.
                dom::find(&dom::root(), "#story").inspect(|story| _ = story.focus());
                select(workbench, None, Some(Target::Thread(thread)));
                if !of_element {
                    select(
                        workbench,
                        Some(element.buffer),
                        Some(Target::Element(element.index as u64)),
                    );
                }
            };
            view! { <button type="button" class="quiet words" class:faulty=outside on:click=follow><Prose text /></button> }.into_any()
        }
    };
    view! { <span class="moment">{line} " " <span class="deed">{deed}</span> " "</span> }
}
