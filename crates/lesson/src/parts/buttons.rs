//! Buttons that show whether they are pressed, alone and in rows.

use leptos::prelude::*;

use crate::{
    figure::use_figure,
    link::Query,
    setting::{Choice, Setting},
};

/// A button that shows whether it is pressed.
#[component]
pub(crate) fn Toggle(
    /// Its words.
    caption: &'static str,
    /// Whether it is pressed now.
    #[prop(into)]
    pressed: Signal<bool>,
    /// Called for a click.
    #[prop(into)]
    on_press: Callback<()>,
    /// The key that presses it on the projector.
    #[prop(optional)]
    key: Option<&'static str>,
) -> impl IntoView {
    view! {
        <button type="button" data-key=key aria-pressed=move || pressed.get().to_string() on:click=move |_| on_press.run(())>
            {caption}
        </button>
    }
}

/// One button for each alternative of a choice.
#[component]
pub(crate) fn Choices<T: Copy + 'static>(
    /// What they change.
    of: Choice<T>,
    /// The words before them.
    label: &'static str,
) -> impl IntoView {
    let values = of.alternatives.iter().map(|(_, caption, _)| *caption).zip(0..).collect();
    view! { <Setters class="control choice" label setting=of.chosen values /> }
}

/// Buttons for the values of one setting that are worth trying.
#[component]
pub(crate) fn Shortcuts(
    /// What they change.
    setting: Setting,
    /// A caption and a value for each.
    values: &'static [(&'static str, u64)],
) -> impl IntoView {
    view! { <Setters class="control presets" label="try" setting values=values.to_vec() /> }
}

/// Buttons that each set the whole figure, as a link would.
#[component]
pub(crate) fn Presets(
    /// A caption and a link's query for each.
    presets: &'static [(&'static str, &'static str)],
) -> impl IntoView {
    let figure = use_figure();
    let button = move |&(caption, query): &(_, &'static str)| {
        let on_press = move || figure.apply(Query(query)).expect("a preset holds allowed values");
        view! { <Toggle caption pressed=move || figure.matches(Query(query)) on_press /> }
    };
    view! { <ButtonRow class="control presets" label="try">{presets.iter().map(button).collect_view()}</ButtonRow> }
}

#[component]
fn Setters(
    class: &'static str,
    label: &'static str,
    setting: Setting,
    values: Vec<(&'static str, u64)>,
) -> impl IntoView {
    let button = move |(caption, value)| {
        view! { <Toggle caption pressed=move || setting.get() == value on_press=move || setting.set(value) /> }
    };
    view! { <ButtonRow class label>{values.into_iter().map(button).collect_view()}</ButtonRow> }
}

/// A named group of buttons.
#[component]
pub(crate) fn ButtonRow(
    /// Its class.
    class: &'static str,
    /// The words before the buttons.
    label: &'static str,
    /// The buttons.
    children: Children,
) -> impl IntoView {
    view! {
        <div class=class role="group" aria-label=label>
            <span class="label" aria-hidden="true">{label}</span>
            <div class="buttons">{children()}</div>
        </div>
    }
}
