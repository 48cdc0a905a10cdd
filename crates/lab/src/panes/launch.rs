//! The form that starts a kernel or a `solve`, in a program with no `main`.

use leptos::{ev, prelude::*};
use whichthread_protocol::KernelForm;

use crate::parts::Paragraph;
use crate::workbench::use_workbench;

const SHAPES: &str = "A grid or a block is `4` or `4x3`. ";
const AUTOMATIC: &str = "What you leave empty is worked out, and named under Output. ";
const ARRAYS: &str = "An array is a length such as `30` or `8x6`, perhaps with `:index`, `:random`, \
                      `:unset` or `:7` after it, or a list such as `[3, 1, 2]`.";

#[component]
pub(crate) fn LaunchPane() -> impl IntoView {
    let forms = use_workbench().forms;
    let chosen = Memo::new(move |_| {
        let kernel = forms.current.get()?.kernel;
        forms.kernels.get().into_iter().find(|form| form.kernel == kernel)
    });
    let has_form = Memo::new(move |_| chosen.read().is_some());
    move || has_form.get().then(|| view! { <Form chosen /> })
}

#[component]
fn Form(chosen: Memo<Option<KernelForm>>) -> impl IntoView {
    let workbench = use_workbench();
    let forms = workbench.forms;
    let is_solve = move || chosen.get().is_some_and(|form| form.is_solve);
    let question = move || {
        let kernel = chosen.get()?.kernel;
        let verb = if is_solve() { "called" } else { "launched" };
        let text = format!("There is no `main`. How should `{kernel}` be {verb}?");
        Some(view! { <Paragraph class="headline" text /> })
    };
    let option = move |KernelForm { kernel, .. }| {
        let name = kernel.clone();
        let is_chosen = move || chosen.get().is_some_and(|form| form.kernel == name);
        view! { <option prop:selected=is_chosen>{kernel}</option> }
    };
    let fields = move || {
        let fields = chosen.get().into_iter().flat_map(|form| form.fields).enumerate();
        fields
            .map(
                |(position, it)| view! { <Field position label=it.label is_optional=is_solve() /> },
            )
            .collect_view()
    };
    let help = move || [if is_solve() { AUTOMATIC } else { SHAPES }, ARRAYS].concat();
    let submit = move |event: ev::SubmitEvent| {
        event.prevent_default();
        workbench.run();
    };
    view! {
        <form id="launch" class="pane" aria-label="Launch" on:submit=submit>
            {question}
            <div class="strip">
                {move || (forms.kernels.read().len() > 1).then(|| view! {
                    <label class="field">
                        "kernel"
                        <select on:change:target=move |event| forms.choose(&event.target().value())>
                            {forms.kernels.get().into_iter().map(option).collect_view()}
                        </select>
                    </label>
                })}
                {fields}
                <button>{move || if is_solve() { "Call" } else { "Launch" }}</button>
            </div>
            {move || view! { <Paragraph class="soft" text=help() /> }}
        </form>
    }
}

/// As wide as what it holds.
#[component]
fn Field(
    /// Among the form's values.
    position: usize,
    label: String,
    /// Whether the run works out a value if it is left empty.
    is_optional: bool,
) -> impl IntoView {
    let forms = use_workbench().forms;
    let value = Memo::new(move |_| {
        forms.current.get().and_then(|form| form.values.get(position).cloned()).unwrap_or_default()
    });
    view! {
        <label class="field">
            {label}
            <input
                type="text"
                spellcheck="false"
                autocapitalize="off"
                placeholder=is_optional.then_some("automatic")
                size=move || value.read().chars().count().max(if is_optional { 8 } else { 3 }) + 1
                prop:value=value
                on:input:target=move |event| forms.set_value(position, event.target().value())
            />
        </label>
    }
}
