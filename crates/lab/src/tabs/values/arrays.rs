//! Two arrays side by side, each before or after the launch.

use leptos::prelude::*;
use whichthread_figures::ValueGrid;
use whichthread_geometry::inspection::{
    ArrayChoice, ArrayStyle, BufferOutline, Drawn, Element, When,
};
use whichthread_protocol::ask;

use super::Debugger;
use super::picker::{Picker, element_at, table, target_of};
use super::picture::ArrayCanvas;
use crate::tabs::controls::RowWidths;

const STYLES: [(ArrayStyle, &str); 4] = [
    (ArrayStyle::Numbers, "numbers"),
    (ArrayStyle::Heat, "heat map"),
    (ArrayStyle::Grey, "grey"),
    (ArrayStyle::Rgb, "RGB"),
];

/// An array, and an end of the launch.
type Side = (u32, When);

/// The left side and the right, once the reader has settled them.
#[derive(Clone, Copy, Default)]
pub(super) struct Sides(RwSignal<Option<[Side; 2]>>);

impl Sides {
    pub(super) fn forget(self) {
        self.0.set(None);
    }
}

#[component]
pub(super) fn BeforeAndAfter(
    debugger: Debugger,
    array: Memo<Option<BufferOutline>>,
    sides: Sides,
) -> impl IntoView {
    let workbench = debugger.workbench;
    let shown = Memo::new(move |_| {
        let array = array.get().filter(|it| !it.is_shared)?;
        sides.0.get().or_else(|| Some(pair(&array, &workbench.launch.read().as_ref()?.buffers)))
    });
    let style = RwSignal::new(None);
    Effect::new(move || {
        workbench.opened.track();
        style.set(None);
    });
    let usual = move || Some(debugger.array(shown.get()?[1].0)?.style);
    let button = move |(this, name): (ArrayStyle, &'static str)| {
        let is_pressed = move || (style.get().or_else(usual) == Some(this)).to_string();
        view! { <button type="button" aria-pressed=is_pressed on:click=move |_| style.set(Some(this))>{name}</button> }
    };
    // An input that is no picture, such as a filter's weights, stays as numbers beside one that is.
    let style_of = Callback::new(move |array: BufferOutline| {
        style.get().unwrap_or(if usual() == Some(ArrayStyle::Numbers) {
            ArrayStyle::Numbers
        } else {
            array.style
        })
    });
    let panel = move |place| view! { <ArrayPanel debugger shown place sides style_of /> };
    view! {
        <div id="arrays" hidden=move || shown.read().is_none()>
            <div class="strip" role="group" aria-label="Draw as">{STYLES.into_iter().map(button).collect_view()}</div>
            <div class="sides">{panel(0)} {panel(1)}</div>
        </div>
    }
}

/// An input before the launch and an output after it, of which one is `array`.
fn pair(array: &BufferOutline, all: &[BufferOutline]) -> [Side; 2] {
    let others = || all.iter().filter(|it| !it.is_shared && it.id != array.id);
    let (input, output) = match (array.is_read, array.is_written) {
        // Of several inputs the largest is the picture, and any other its weights.
        (false, true) => {
            (others().filter(|it| it.is_read).rev().max_by_key(|it| it.elements), None)
        }
        (true, false) => (None, others().find(|it| it.is_written)),
        _ => (None, None),
    };
    [(input.unwrap_or(array).id, When::Before), (output.unwrap_or(array).id, When::After)]
}

#[component]
fn ArrayPanel(
    debugger: Debugger,
    shown: Memo<Option<[Side; 2]>>,
    /// 0 for the left, and 1 for the right.
    place: usize,
    sides: Sides,
    style_of: Callback<BufferOutline, ArrayStyle>,
) -> impl IntoView {
    let (Debugger { workbench, paused, .. }, widths) = (debugger, expect_context::<RowWidths>());
    let side = move || Some(shown.get()?[place]);
    let asked = workbench.ask(move || {
        let (buffer, when) = side()?;
        let (array, paused) = (debugger.array(buffer)?, paused.get());
        let picked = paused
            .as_ref()
            .and_then(|it| it.element)
            .filter(|it| it.buffer == buffer)
            .map(|it| it.index);
        let lit = paused
            .iter()
            .flat_map(|it| &it.lit)
            .find(|set| set.buffer == buffer)
            .map(|set| set.runs[0].start);
        let style = style_of.run(array.clone());
        let around = picked
            .or(lit)
            .filter(|_| style == ArrayStyle::Numbers)
            .map_or(0, |index| index.max(0) as u64);
        let choice = ArrayChoice { buffer, when, style, row: widths.of(&array), around };
        Some(ask::ShowArray { launch: workbench.selection.read().launch, choice })
    });
    let buffer = move || Some(asked.get()?.question.choice.buffer);
    // What an element was computed from is what the arrays held before.
    let lit = Memo::new(move |_| {
        let is_before = asked.get()?.question.choice.when == When::Before;
        paused.get()?.lit.iter().find(|set| is_before && Some(set.buffer) == buffer()).cloned()
    });
    let selected =
        move || paused.get()?.element.filter(|it| Some(it.buffer) == buffer() && it.index >= 0);
    let numbers = Memo::new(move |_| match &asked.get()?.reply.as_ref().ok()?.drawn {
        Drawn::Numbers(grid) => {
            let array = debugger.array(buffer()?)?;
            Some(table(grid, &array, lit.read().as_slice(), widths.of(&array).is_none()))
        }
        Drawn::Picture(_) => None,
    });
    let picture = Memo::new(move |_| match &asked.get()?.reply.as_ref().ok()?.drawn {
        Drawn::Picture(picture) => Some(picture.clone()),
        Drawn::Numbers(_) => None,
    });
    let pick = move |element: Element| {
        sides.0.set(shown.get());
        debugger.time.set(None);
        debugger.select(None, Some((element.buffer, element.index)));
    };
    let on_pixel = move |index: i64| {
        let array = buffer().and_then(|id| debugger.array(id)).filter(|array| array.holds(index));
        array.into_iter().for_each(|array| pick(Element { buffer: array.id, index }));
    };
    let summary = move || {
        Some(asked.get()?.reply.as_ref().map_or_else(String::clone, |it| it.summary.clone()))
    };
    let choose = move |side| {
        sides
            .0
            .set(shown.get().map(|both| if place == 0 { [side, both[1]] } else { [both[0], side] }))
    };
    view! {
        <div class="array-panel" style=move || numbers.read().as_ref().map(|it| format!("--columns:{}", it.columns))>
            <div class="strip">
                <SideMenu debugger label=["left array", "right array"][place] side on_choose=choose />
                <span class="soft">{summary}</span>
            </div>
            <Show when=move || numbers.read().is_some()>
                <Picker selected=move || selected().map(target_of) on_pick=move |target| pick(element_at(target))>
                    <ValueGrid table=move || numbers.get().unwrap_or_default() />
                </Picker>
            </Show>
            <ArrayCanvas picture lit selected=move || Some(selected()?.index) on_pick=on_pixel />
        </div>
    }
}

#[component]
fn SideMenu(
    debugger: Debugger,
    label: &'static str,
    #[prop(into)] side: Signal<Option<Side>>,
    #[prop(into)] on_choose: Callback<Side>,
) -> impl IntoView {
    let choices = move || {
        let arrays = debugger
            .workbench
            .launch
            .get()
            .into_iter()
            .flat_map(|it| it.buffers)
            .filter(|it| !it.is_shared);
        let both = |it: BufferOutline| {
            [(When::Before, "before"), (When::After, "after")]
                .map(|(when, word)| ((it.id, when), format!("{} {word}", it.name)))
        };
        arrays.flat_map(both).collect::<Vec<_>>()
    };
    let option = move |(this, name): (Side, String)| view! { <option prop:selected=move || side.get() == Some(this)>{name}</option> };
    view! {
        <select aria-label=label on:change:target=move |event| {
            choices().get(event.target().selected_index() as usize).into_iter().for_each(|(side, _)| on_choose.run(*side));
        }>
            {move || choices().into_iter().map(option).collect_view()}
        </select>
    }
}
