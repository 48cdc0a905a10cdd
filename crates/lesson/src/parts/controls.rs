//! Sliders, number boxes and buttons.

use std::{ops::RangeInclusive, rc::Rc};

use leptos::prelude::*;
use wasm_bindgen::{JsCast, closure::Closure};
use web_sys::{HtmlElement, HtmlInputElement};
use whichthread_figures::{dom, effect, live_text, tag};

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
    tag("div", "control").with("style", &format!("--digits:{}", most.to_string().len())).holding(
        vec![
            caption(label),
            slider,
            input(setting, label, "number", least..=most, invalid),
            tag("span", "complaint").with("role", "status").around(complaint),
        ],
    )
}

/// Text that is no allowed value sets `invalid` and leaves the setting as it was.
fn input(
    setting: Setting,
    label: &'static str,
    kind: &'static str,
    range: RangeInclusive<u64>,
    invalid: RwSignal<bool>,
) -> AnyView {
    let attach = move |element: HtmlElement| {
        let input = StoredValue::new_local(element.clone().unchecked_into::<HtmlInputElement>());
        let typed = move || setting.parse(&input.read_value().value());
        let show = move || {
            // Leave `007` alone while it is being typed, or the caret would jump.
            if typed() != Some(setting.get()) {
                input.read_value().set_value(&setting.text());
            }
            invalid.set(false);
        };
        effect(show);
        dom::listen(&element, "blur", move |_| untrack(show));
        dom::listen(&element, "input", move |_| {
            invalid.set(typed().inspect(|&value| setting.set(value)).is_none());
        });
    };
    let [min, max] = [range.start(), range.end()].map(u64::to_string);
    tag("input", "")
        .with("type", kind)
        .with("name", setting.key)
        .with("aria-label", label)
        .with("min", &min)
        .with("max", &max)
        .on_load(attach)
        .empty()
}

/// The visible name of a control that has the same for screen readers.
fn caption(label: &str) -> AnyView {
    tag("span", "label").decorative().text(label)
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
    tag("div", class)
        .with("role", "group")
        .with("aria-label", label)
        .holding(vec![caption(label), group("buttons", buttons)])
}

/// A button that shows whether it is `pressed`.
pub(crate) fn toggle(
    caption: &'static str,
    pressed: impl Fn() -> bool + 'static,
    act: impl Fn() + 'static,
) -> AnyView {
    any_button(caption, "", Rc::new(move || Some(pressed())), Rc::new(act))
}

/// In the projector view, `key` presses this button. It may be empty.
pub(crate) fn button(
    caption: &'static str,
    key: &'static str,
    act: impl Fn() + 'static,
) -> AnyView {
    any_button(caption, key, Rc::new(|| None), Rc::new(act))
}

pub(super) fn any_button(
    caption: &'static str,
    key: &'static str,
    pressed: Rc<dyn Fn() -> Option<bool>>,
    act: Rc<dyn Fn()>,
) -> AnyView {
    let attach = move |button: HtmlElement| {
        let (pressed, act) = (Rc::clone(&pressed), Rc::clone(&act));
        // Leptos reuses elements, and `onclick` replaces the handler where a listener would add one.
        let handler: Closure<dyn Fn()> = Closure::wrap(Box::new(move || untrack(&*act)));
        button.set_onclick(Some(handler.into_js_value().unchecked_ref()));
        effect(move || {
            let state = pressed().map(|pressed| if pressed { "true" } else { "false" });
            dom::set(&button, "aria-pressed", state);
        });
    };
    tag("button", "").with("type", "button").with("data-key", key).on_load(attach).text(caption)
}
