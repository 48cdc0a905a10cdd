//! Small views that the rest share. Leptos generates code for each `view!`, so one `tag` for all
//! plain elements keeps the page small.

use leptos::html::custom;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, HtmlInputElement};
use whichthread_figures::{dom, live};
use whichthread_protocol::Html;

use crate::host;

/// Builds a `Vec<AnyView>` from views, options and lists of views.
macro_rules! views {
    ($($part:expr),* $(,)?) => {{
        let mut all = Vec::new();
        $($crate::ui::Parts::add_to($part, &mut all);)*
        all
    }};
}
pub(crate) use views;

pub(crate) trait Parts {
    fn add_to(self, all: &mut Vec<AnyView>);
}

impl Parts for AnyView {
    fn add_to(self, all: &mut Vec<AnyView>) {
        all.push(self);
    }
}

impl Parts for Option<AnyView> {
    fn add_to(self, all: &mut Vec<AnyView>) {
        all.extend(self);
    }
}

impl Parts for Vec<AnyView> {
    fn add_to(mut self, all: &mut Vec<AnyView>) {
        all.append(&mut self);
    }
}

/// One of the fixed parts of `lab.html`.
pub(crate) fn element(id: &str) -> HtmlElement {
    document().get_element_by_id(id).expect("lab.html has the element").unchecked_into()
}

pub(crate) fn show(id: &str, shown: bool) {
    element(id).set_hidden(!shown);
}

/// What is typed in each field under an element, without stray spaces.
pub(crate) fn field_values(id: &str) -> Vec<String> {
    let value = |field: HtmlElement| field.unchecked_into::<HtmlInputElement>().value();
    let fields = dom::find_all(&element(id), "input");
    fields.into_iter().map(|field| value(field).trim().to_owned()).collect()
}

/// Keeps a fixed part filled with what `draw` gives.
pub(crate) fn fill(id: &str, draw: impl Fn() -> Vec<AnyView> + Send + 'static) {
    mount(id, live(move || draw().into_any()));
}

pub(crate) fn mount(id: &str, view: AnyView) {
    leptos::mount::mount_to(element(id), move || view).forget();
}

/// Runs `effect` now, and again whenever a signal that it reads changes.
pub(crate) fn follow(effect: impl Fn() + 'static) {
    fn boxed(effect: Box<dyn Fn()>) {
        Effect::new(effect);
    }
    boxed(Box::new(effect));
}

pub(crate) fn text(text: &str) -> AnyView {
    text.to_owned().into_any()
}

/// Text with code between backticks.
pub(crate) fn prose(words: &str) -> Vec<AnyView> {
    let part = |(number, part)| if number % 2 == 0 { text(part) } else { leaf("code", "", part) };
    words.split('`').enumerate().map(part).collect()
}

/// An element. Where it differs from the one drawn there before, it is made afresh.
pub(crate) fn tag(name: &'static str, class: &str, children: Vec<AnyView>) -> AnyView {
    tag_with(name, &[("class", class)], children)
}

pub(crate) fn leaf(name: &'static str, class: &str, words: &str) -> AnyView {
    tag(name, class, vec![text(words)])
}

pub(crate) fn paragraph(class: &str, words: &str) -> AnyView {
    tag("p", class, prose(words))
}

/// Authored prose, which the worker has escaped.
pub(crate) fn authored(Html(html): &Html) -> AnyView {
    view! { <div class="authored" inner_html=html.clone() /> }.into_any()
}

/// Coloured code, in a box that the keyboard can scroll.
pub(crate) fn listing(code: &str) -> AnyView {
    view! { <pre class="code" tabindex="0" inner_html=host::highlight(code) /> }.into_any()
}

pub(crate) fn link(class: &str, address: &str, children: Vec<AnyView>) -> AnyView {
    tag_with("a", &[("class", class), ("href", address)], children)
}

pub(crate) fn folded(class: &str, summary: &str, children: Vec<AnyView>) -> AnyView {
    tag("details", class, views![leaf("summary", "", summary), children])
}

pub(crate) fn button(class: &str, label: &str, act: impl Fn() + 'static) -> AnyView {
    boxed_button(class, None, prose(label), Box::new(act))
}

/// One of a set of buttons, of which one is pressed.
pub(crate) fn choice(
    class: &str,
    pressed: bool,
    label: Vec<AnyView>,
    act: impl Fn() + 'static,
) -> AnyView {
    boxed_button(class, Some(pressed), label, Box::new(act))
}

fn boxed_button(
    class: &str,
    pressed: Option<bool>,
    label: Vec<AnyView>,
    act: Box<dyn Fn()>,
) -> AnyView {
    let (class, pressed) = (class.to_owned(), pressed.map(|pressed| pressed.to_string()));
    view! {
        <button type="button" class=class aria-pressed=pressed on:click=move |_| act()>
            {label}
        </button>
    }
    .into_any()
}

/// A labelled text box, which calls `on_change` with its text.
pub(crate) fn field(label: &str, value: &str, on_change: impl Fn(String) + 'static) -> AnyView {
    fn boxed(label: &str, value: &str, on_change: Box<dyn Fn(String)>) -> AnyView {
        let on_change = move |event| on_change(event_target_value(&event));
        let input = view! {
            <input type="text" spellcheck="false" prop:value=value.to_owned() on:change=on_change />
        };
        tag("label", "control", views![leaf("span", "label", label), input.into_any()])
    }
    boxed(label, value, Box::new(on_change))
}

/// A labelled list to choose from, which calls `on_change` with the position chosen.
pub(crate) fn menu(
    label: &str,
    options: Vec<String>,
    chosen: usize,
    on_change: Box<dyn Fn(usize)>,
) -> AnyView {
    let option = |(position, name): (usize, String)| {
        let value = position.to_string();
        view! { <option value=value prop:selected={position == chosen}>{name}</option> }.into_any()
    };
    let options: Vec<_> = options.into_iter().enumerate().map(option).collect();
    let on_change = move |event| on_change(event_target_value(&event).parse().unwrap_or_default());
    let select = view! { <select on:change=on_change>{options}</select> };
    tag("label", "control", views![leaf("span", "label", label), select.into_any()])
}
