//! The fix: looked for, shown as a diff, applied and undone.

use std::sync::Arc;

use leptos::{ev, prelude::*};
use whichthread_figures::dom;
use whichthread_protocol::{
    FileDiff, FixOffer, FixOffers, OrReason, Project, RunStatus, Standing, ask,
};

use crate::focus::focus;
use crate::parts::{Button, Paragraph};
use crate::workbench::{Simulation, Workbench, use_workbench};
use crate::workers::Worker;

/// The search for a fix to the run on show. It goes on in a worker of its own.
#[derive(Clone, Copy)]
pub(super) struct FixSearch {
    /// The run that could be mended. A fix is whole files, so it must not outlive their text.
    faulty: Memo<Option<Arc<Simulation>>>,
    /// A learner may not want the answer to an exercise yet.
    is_wanted: RwSignal<bool>,
    found: RwSignal<Option<OrReason<FixOffers>>>,
    /// The project before and after the fix that was applied last.
    applied: RwSignal<Option<(Arc<Project>, Arc<Project>)>>,
}

impl FixSearch {
    pub(super) fn new(workbench: Workbench) -> Self {
        let (runner, sheet) = (workbench.runner, workbench.work.sheet);
        let faulty = Memo::new(move |_| {
            let simulation = runner.simulation.get().filter(|_| !workbench.is_outdated.get())?;
            let is_faulty = match (sheet.get(), runner.grade.get()) {
                (Some(sheet), Some(grade)) => {
                    sheet.offers_fix && grade.standing == Standing::Failed
                }
                (Some(_), None) => false,
                (None, _) => simulation.results.status == RunStatus::Findings,
            };
            is_faulty.then_some(simulation)
        });
        let (is_wanted, found, applied) = Default::default();
        let search = Self { faulty, is_wanted, found, applied };
        Effect::new(move || {
            search.is_wanted.set(faulty.read().is_some() && sheet.read_untracked().is_none())
        });
        Effect::new(move || {
            search.found.set(None);
            if !search.is_wanted.get() {
                return;
            }
            let Some(simulation) = faulty.get_untracked() else { return };
            let question = ask::FindFix { program: simulation.program.clone() };
            Worker::Fixer
                .employ(async move { search.found.set(Some(Worker::Fixer.ask(question).await)) });
        });
        Effect::new(move || {
            workbench.opened.track();
            search.applied.set(None);
        });
        search
    }

    /// The position of the note that the edits answer, once there are some.
    pub(super) fn note(self) -> Option<usize> {
        Some(self.found.read().as_ref()?.as_ref().ok()?.note)
    }

    fn apply(self, workbench: Workbench, files: &[FileDiff]) {
        let before = workbench.work.project();
        workbench.work.amend(|saved| {
            for file in files {
                saved.project_mut().set_text(&file.path, file.text.clone());
            }
        });
        self.applied.set(Some((before, workbench.work.project())));
        workbench.run();
        focus("#applied button");
    }

    /// The project before the fix, for as long as nothing else has changed.
    fn before(self, workbench: Workbench) -> Option<Arc<Project>> {
        let (before, after) = self.applied.get()?;
        (after == workbench.project.get()).then_some(before)
    }
}

/// Where the search stands, or what it found.
#[component]
pub(super) fn FixOffer() -> impl IntoView {
    let (workbench, search) = (use_workbench(), expect_context::<FixSearch>());
    let line = move |text, caption, is_wanted| {
        let on_press = move || {
            search.is_wanted.set(is_wanted);
            focus("#fix button");
        };
        view! { <div class="top"><Paragraph class="soft" text /> <Button caption on_press /></div> }
            .into_any()
    };
    let offer = move || {
        search.faulty.get()?;
        Some(match search.found.get() {
            None if search.is_wanted.get() => line("Looking for a fix…", "Stop looking", false),
            None if workbench.work.sheet.read().is_some() => {
                line("Stuck, even with the hints?", "Look for a fix", true)
            }
            None => line("The search for a fix was stopped.", "Look for a fix", true),
            Some(Err(text)) => view! { <Paragraph class="soft" text /> }.into_any(),
            Some(Ok(FixOffers { fix: Some(fix), .. })) => {
                let title = "A fix, confirmed by running it".to_owned();
                view! { <Edit fix title caption="Apply the fix".to_owned() /> }.into_any()
            }
            Some(Ok(FixOffers { alternatives, .. })) => {
                view! { <Alternatives alternatives /> }.into_any()
            }
        })
    };
    view! { <div id="fix">{offer}</div> }
}

#[component]
fn Alternatives(alternatives: Vec<FixOffer>) -> impl IntoView {
    let text = match alternatives.is_empty() {
        true => "No small edit was found that mends this.",
        false => {
            "Each of these removes the fault, but they compute different results. Only you \
                  know which you meant."
        }
    };
    let edit = |(number, fix)| {
        view! { <Edit fix title=format!("Alternative {number}") caption=format!("Apply alternative {number}") /> }
    };
    view! {
        <Paragraph class="soft" text />
        {(1..).zip(alternatives).map(edit).collect_view()}
    }
}

#[component]
fn Edit(
    fix: FixOffer,
    title: String,
    /// The words of its button.
    caption: String,
) -> impl IntoView {
    let (workbench, search) = (use_workbench(), expect_context::<FixSearch>());
    let FixOffer { message, files, stdout, sizes } = fix;
    let diffs = files.iter().map(|file| view! { <Diff file=file.clone() /> }).collect_view();
    let sizes =
        (!sizes.is_empty()).then(|| format!("It also runs cleanly at {}.", sizes.join(", ")));
    let prints = (!stdout.is_empty()).then(|| {
        view! { <details><summary>"What it then prints"</summary> <pre class="code" tabindex="0">{stdout}</pre></details> }
    });
    view! {
        <div class="edit">
            <div class="top">
                <span class="kicker">{title}</span>
                <Button caption class="primary" on_press=move || search.apply(workbench, &files) />
            </div>
            <Paragraph class="headline" text=message />
            {diffs}
            {sizes.map(|text| view! { <Paragraph class="soft" text /> })}
            {prints}
        </div>
    }
}

#[component]
fn Diff(file: FileDiff) -> impl IntoView {
    let is_one_of_several = use_workbench().work.project().files.len() > 1;
    let line = |line: String| match line.as_bytes().first() {
        Some(b'+') => view! { <ins>{line}</ins> }.into_any(),
        Some(b'-') => view! { <del>{line}</del> }.into_any(),
        Some(b'@') => {
            let number: String =
                line.chars().skip("@@ -".len()).take_while(char::is_ascii_digit).collect();
            let file = if is_one_of_several { format!("{}, ", file.path) } else { String::new() };
            view! { <span class="hunk">{format!("{file}from line {number}")}</span> }.into_any()
        }
        _ => view! { <span class="soft">{line}</span> }.into_any(),
    };
    view! { <div class="code diff" tabindex="0">{file.diff.iter().cloned().map(line).collect_view()}</div> }
}

/// Offers to take a fix out again. Outside a text field, Ctrl+Z does the same.
#[component]
pub(super) fn AppliedFix() -> impl IntoView {
    let (workbench, search) = (use_workbench(), expect_context::<FixSearch>());
    let undo = move || {
        let Some(before) = untrack(|| search.before(workbench)) else { return };
        workbench.work.amend(|saved| saved.project_mut().clone_from(&before));
        workbench.run();
        focus("#run");
    };
    window_event_listener(ev::keydown, move |event| {
        let is_undo =
            (event.ctrl_key() || event.meta_key()) && !event.shift_key() && event.key() == "z";
        let is_typing = dom::closest(&event, "input, textarea, [contenteditable]").is_some();
        if is_undo && !is_typing && workbench.runner.attempted.read_untracked().is_some() {
            undo();
        }
    });
    let is_applied = Memo::new(move |_| search.before(workbench).is_some());
    move || {
        is_applied.get().then(|| {
            view! {
                <div id="applied" class="top">
                    <p>"The fix is in."</p>
                    <Button caption="Undo the fix" on_press=undo />
                </div>
            }
        })
    }
}
