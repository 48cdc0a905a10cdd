//! Buttons.

use leptos::prelude::*;
use whichthread_figures::dom;

#[component]
pub(crate) fn Button(
    /// Its words.
    #[prop(into)]
    caption: String,
    /// Called for a click.
    #[prop(into)]
    on_press: Callback<()>,
    /// `primary`, `quiet` or `danger`, unless it is a plain one.
    #[prop(optional)]
    class: &'static str,
) -> impl IntoView {
    view! { <button type="button" class=class on:click=move |_| on_press.run(())>{caption}</button> }
}

/// A button that asks for files, which [`crate::files`] then receives.
#[component]
pub(crate) fn ChooseFiles(
    /// Its words.
    caption: &'static str,
    /// The selector of one of the file inputs in `lab.html`.
    input: &'static str,
) -> impl IntoView {
    let on_press = move || dom::find(&dom::root(), input).into_iter().for_each(|it| it.click());
    view! { <Button caption on_press /> }
}
