//! Sliders, number boxes and buttons.

use std::ops::RangeInclusive;

use leptos::{html::Input, prelude::*};
use whichthread_figures::{dom, live_text};

use super::group;
use crate::{figure::Figure, link::Query, setting::Setting};

/// A slider over the sizes that draw well, and a box that takes any value the setting allows.
pub(crate) fn slider(setting: Setting, label: &'static str, range: RangeInclusive<u64>) -> AnyView {
    let slider = input(setting, label, "range", range, RwSignal::new(false));
    control(setting, label, slider)
}

/// A box alone, for numbers too large to slide through.
pub(crate) fn typed(setting: Setting, label: &'static str) -> AnyView {
    control(setting, label, ().into_any())
}

fn control(setting: Setting, label: &'static str, slider: AnyView) -> AnyView {
    let Setting { least, most, .. } = setting;
    let invalid = RwSignal::new(false);
    let complaint = live_text(move || match invalid.get() {
        true => format!("Type a whole number from {least} to {most}."),
        false => String::new(),
    });
    view! {
        <div class="control" style=format!("--digits:{}", most.to_string().len())>
            <span class="label" aria-hidden="true">{label}</span>
            {slider}
            {input(setting, label, "number", least..=most, invalid)}
            <span class="complaint" role="status">{complaint}</span>
        </div>
    }
    .into_any()
}

/// Text that is no allowed value sets `invalid` and leaves the setting as it was.
fn input(
    setting: Setting,
    label: &'static str,
    kind: &'static str,
    range: RangeInclusive<u64>,
    invalid: RwSignal<bool>,
) -> AnyView {
    let node = NodeRef::<Input>::new();
    let show = move || {
        let value = setting.get();
        // Leave `007` alone while it is being typed, or the caret would jump.
        if let Some(input) = node.get().filter(|input| setting.parse(&input.value()) != Some(value))
        {
            input.set_value(&setting.text());
        }
        invalid.set(false);
    };
    Effect::new(show);
    node.on_load(move |input| {
        let target = input.clone();
        dom::listen(&target, "blur", move |_| untrack(show));
        dom::listen(&target, "input", move |_| {
            let value = setting.parse(&input.value());
            value.inspect(|&value| setting.set(value));
            invalid.set(value.is_none());
        });
    });
    let [min, max] = [range.start(), range.end()].map(u64::to_string);
    view! { <input type=kind name=setting.key aria-label=label min=min max=max node_ref=node /> }
        .into_any()
}

/// One button for each of the setting's choices.
pub(crate) fn choice(setting: Setting, label: &'static str) -> AnyView {
    let buttons =
        (0..).zip(setting.choices).map(|(value, (_, caption))| setter(setting, caption, value));
    labelled("control choice", label, buttons.collect())
}

/// Buttons that each set the whole figure, as a link would. Each is a caption and a query.
pub(crate) fn presets(figure: Figure, presets: &'static [(&str, &str)]) -> AnyView {
    let buttons = presets.iter().map(|&(caption, query)| {
        let apply = move || figure.apply(Query(query)).expect("a preset holds allowed values");
        toggle(caption, move || figure.matches(Query(query)), apply)
    });
    labelled("control presets", "try", buttons.collect())
}

/// Buttons for the values of one setting that are worth trying. Each is a caption and a value.
pub(crate) fn shortcuts(setting: Setting, values: &[(&'static str, u64)]) -> AnyView {
    let buttons = values.iter().map(|&(caption, value)| setter(setting, caption, value));
    labelled("control presets", "try", buttons.collect())
}

fn setter(setting: Setting, caption: &'static str, value: u64) -> AnyView {
    toggle(caption, move || setting.get() == value, move || setting.set(value))
}

fn labelled(class: &'static str, label: &'static str, buttons: Vec<AnyView>) -> AnyView {
    view! {
        <div class=class role="group" aria-label=label>
            <span class="label" aria-hidden="true">{label}</span>
            {group("buttons", buttons)}
        </div>
    }
    .into_any()
}

/// A button that shows whether it is `pressed`.
pub(crate) fn toggle(
    caption: &'static str,
    pressed: impl Fn() -> bool + Send + 'static,
    act: impl Fn() + Send + 'static,
) -> AnyView {
    any_button(caption, "", Box::new(move || Some(pressed())), Box::new(act))
}

/// In the projector view, `key` presses this button. It may be empty.
pub(crate) fn button(
    caption: &'static str,
    key: &'static str,
    act: impl Fn() + Send + 'static,
) -> AnyView {
    any_button(caption, key, Box::new(|| None), Box::new(act))
}

pub(super) fn any_button(
    caption: &'static str,
    key: &'static str,
    pressed: Box<dyn Fn() -> Option<bool> + Send>,
    act: Box<dyn Fn() + Send>,
) -> AnyView {
    view! {
        <button
            type="button"
            data-key=key
            aria-pressed=move || pressed().map(|pressed| pressed.to_string())
            on:click=move |_| act()
        >
            {caption}
        </button>
    }
    .into_any()
}
