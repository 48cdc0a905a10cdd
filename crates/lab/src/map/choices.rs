//! What surrounds the map: which launch and buffer, the width of a row, the legend, and "go to".

use leptos::prelude::*;
use whichthread_figures::{Target, dom};
use whichthread_geometry::inspection::{BufferOutline, LaunchOutline};
use whichthread_geometry::{Dim3, Launch, Mark, Position, Size, Thread, parse_position};
use whichthread_protocol::{Focus, OrReason, Pick};

use super::{large, load, visit};
use crate::Lab;
use crate::ui::{self, button, choice, each, leaf, menu, paragraph, tag, text, views};

pub(super) fn draw(lab: Lab) -> Option<Vec<AnyView>> {
    let (outline, results) = (lab.map.launch.get()?, lab.run.results.get()?);
    let shown = lab.map.shown.get();
    let name = |outline: &LaunchOutline| format!("{}{}", outline.kernel, outline.launch);
    let launch = match &results.launches[..] {
        [_] => leaf("code", "headline", &name(&outline)),
        all => {
            let names = all.iter().map(|it| format!("{}. {}", it.number + 1, name(it))).collect();
            let chosen = all.iter().position(|it| it.number == outline.number)?;
            let results = results.clone();
            let choose = move |at: usize| load(lab, results.launches[at].number, None, None);
            menu("launch", names, chosen, Box::new(choose))
        }
    };
    let buffer = |BufferOutline { id, name, role }: &BufferOutline| {
        let (id, number) = (*id, outline.number);
        let label = views![leaf("code", "", name), text(" "), text(role)];
        let is_shown = shown.as_ref().is_some_and(|shown| shown.buffer == id);
        choice("", is_shown, label, move || {
            // The same thread is worth following from one array to the next.
            let pick = match untrack(|| lab.map.pointer.pinned()) {
                Some(Target::Thread(thread)) => Some(Pick::Thread(thread)),
                _ => None,
            };
            load(lab, number, Some(id), pick);
        })
    };
    Some(views![
        tag("div", "top", views![launch, tag("div", "buttons", each(&outline.buffers, buffer))]),
        outline.mishap.as_ref().map(|mishap| paragraph("faulty headline", mishap)),
    ])
}

pub(super) fn legend(lab: Lab) -> Option<Vec<AnyView>> {
    let (shown, launch) = (lab.map.shown.get()?, lab.map.launch()?);
    let marks = each(&shown.map.marks, |(mark, runs)| {
        let count: i64 = runs.iter().map(|run| run.end - run.start).sum();
        let (class, meaning) = match mark {
            Mark::Unwritten => ("key missed", "never written"),
            Mark::Unread => ("key missed", "never read"),
            Mark::Contested => ("key", "written by several threads"),
            Mark::Overrun => ("key", "past the end"),
            Mark::Underrun => ("key", "before the start"),
            Mark::Uninitialized => ("key", "read while unset"),
        };
        let pick = runs.first().map(|run| shown.element(run.start));
        button(class, &format!("{count} {meaning}"), move || visit(lab, Focus { launch, pick }))
    });
    Some(views![paragraph("soft", &shown.map.summary), marks])
}

pub(super) fn listen(lab: Lab) {
    ui::follow(lab, |lab| {
        ui::show("width", lab.map.shown.get().is_some());
        let width = lab.map.width.get().map_or(String::new(), |width| width.to_string());
        if let Some(input) = dom::find(&ui::element("width"), "input") {
            wasm_bindgen::JsCast::unchecked_into::<web_sys::HtmlInputElement>(input)
                .set_value(&width);
        }
    });
    dom::listen(&ui::element("width"), "change", move |_| {
        let typed = ui::field_values("width").concat();
        let elements = lab.map.shown.peek().map_or(0, |shown| shown.map.elements);
        match typed.parse::<Size>().map(|size| size.x) {
            _ if typed.is_empty() => lab.map.width.clear(),
            Ok(width) if (1..=elements).contains(&width) => lab.map.width.set(width),
            _ => return complain(&format!("A row has from 1 to {elements} elements.")),
        }
        complain("");
        large::lay_out(lab);
    });
}

fn complain(words: &str) {
    ui::element("complaint").set_text_content(Some(words));
}

/// The "go to" form. An element is an index, or a column and a row.
pub(crate) fn go_to_typed(lab: Lab) {
    let Some(outline) = lab.map.launch.peek() else { return };
    let pick = match &ui::field_values("go")[..] {
        [_, block, thread] if !(block.is_empty() && thread.is_empty()) => {
            typed_thread(outline.launch, block, thread)
        }
        [element, ..] => typed_element(lab, element),
        [] => return,
    };
    complain(pick.as_ref().err().map_or("", String::as_str));
    if let Ok(pick) = pick {
        super::turn_to(lab, Focus { launch: outline.number, pick: Some(pick) });
    }
}

fn position(typed: &str) -> OrReason<(Position, usize)> {
    parse_position(typed).map_err(|error| format!("That cannot be read: {error}."))
}

fn typed_thread(launch: Launch, block: &str, thread: &str) -> OrReason<Pick> {
    let within = |typed: &str, shape: Dim3, what| {
        let at = if typed.is_empty() { Position::default() } else { position(typed)?.0 };
        match Size::from(shape).index(at) {
            Some(place) => Ok(shape.unflatten(place)),
            None => Err(format!("There are {} {what}, counted from 0.", shape.as_shape(" × "))),
        }
    };
    let block = within(block, launch.grid, "blocks")?;
    let thread = within(thread, launch.block, "threads in a block")?;
    Ok(Pick::Thread(launch.thread_id(Thread { block, thread }) as u64))
}

fn typed_element(lab: Lab, typed: &str) -> OrReason<Pick> {
    let shown = lab.map.shown.peek().ok_or("This launch has no array.")?;
    let (sign, digits) = typed.strip_prefix(['-', '−']).map_or((1, typed), |rest| (-1, rest));
    let index = match (position(digits)?, lab.map.width.peek()) {
        ((at, 1), _) => at.x,
        ((at, 2), Some(width)) if at.x < *width => at.y.saturating_mul(*width).saturating_add(at.x),
        _ => return Err("Give an index such as 1337, or in an image a column and a row.".into()),
    };
    let index = i64::try_from(index).map_err(|_| "That index is too large.")?;
    Ok(shown.element(sign * index))
}
