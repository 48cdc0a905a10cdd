//! A class's table, its tally and its downloads.

use std::sync::Arc;

use leptos::prelude::*;
use whichthread_geometry::count;
use whichthread_protocol::{ClassRow, ClassTable, Project, ProjectFile, Sheet};

use crate::class::Class;
use crate::focus::focus;
use crate::host;
use crate::parts::{Button, ChooseFiles, Prose};
use crate::work::SavedWork;
use crate::workbench::{Opening, use_workbench};

/// The open exercise's class, if it has one.
#[component]
pub(super) fn ClassPanel() -> impl IntoView {
    let (work, class) = (use_workbench().work, expect_context::<Class>());
    let (sheet, is_grading) =
        (Memo::new(move |_| work.sheet.get()), Memo::new(move |_| class.progress.read().is_some()));
    let panel = move || {
        if is_grading.get() {
            let grading = view! {
                <div class="panel top">
                    <p>{class.progress}</p>
                    <Button caption="Stop grading" on_press=move || class.stop() />
                </div>
            };
            return Some(grading.into_any());
        }
        let sheet = sheet.get()?;
        let table = class.table_for(&sheet)?;
        Some(view! { <Table sheet table /> }.into_any())
    };
    view! { <div id="class">{panel}</div> }
}

#[component]
fn Table(sheet: Arc<Sheet>, table: Arc<ClassTable>) -> impl IntoView {
    let class = expect_context::<Class>();
    let download = |ending: &str, bytes: fn(&ClassTable) -> &[u8]| {
        let (name, table) = (format!("{}{ending}", sheet.id), table.clone());
        move || host::download(&name, bytes(&table))
    };
    let csv = download("-marks.csv", |table| table.csv.as_bytes());
    let feedback = download("-feedback.zip", |table| &table.feedback_zip);
    let tally = table.tally.iter().map(|(fault, students)| {
        view! {
            <li>
                <strong>{fault.clone()}</strong>
                " "
                <span class="soft">{students.clone()}</span>
            </li>
        }
    });
    let rows = table.rows.iter().map(|row| {
        view! { <Row row=row.clone() points=table.points.clone() /> }
    });
    let discard = {
        let sheet = sheet.clone();
        move || {
            let question = "Discard this table, and the answers that this browser keeps for it?";
            if window().confirm_with_message(question).unwrap_or(false) {
                class.discard(&sheet);
                focus("#run");
            }
        }
    };
    view! {
        <section class="panel" aria-label="The class">
            <div class="top">
                <h2>{table.summary.clone()}</h2>
                <div class="buttons">
                    <Button caption="Download CSV" on_press=csv />
                    <Button caption="Download all feedback" on_press=feedback />
                </div>
            </div>
            <p class="copy" class:faulty=table.is_by_hand_out>{table.copy.clone()}</p>
            <ul class="tally">{tally.collect_view()}</ul>
            <div class="table" tabindex="0">
                <table>
                    <thead>
                        <tr>
                            <th>"Student"</th>
                            <th>"Result"</th>
                            <th>"Fault"</th>
                            <th>"Fails at"</th>
                            <th>"Why"</th>
                        </tr>
                    </thead>
                    <tbody>{rows.collect_view()}</tbody>
                </table>
            </div>
            <Skipped files=table.skipped.clone() />
            <div class="top">
                <div class="buttons">
                    <ChooseFiles caption="Add late answers…" input="#answer-files" />
                    <ChooseFiles caption="Add a roster…" input="#answer-roster" />
                </div>
                <Button caption="Discard the table" class="quiet" on_press=discard />
            </div>
        </section>
    }
}

#[component]
fn Row(
    row: ClassRow,
    /// The most that can be scored, if the score is worth showing.
    points: Option<String>,
) -> impl IntoView {
    let workbench = use_workbench();
    let ClassRow { student, path, feedback, feedback_name, .. } = row;
    let name = match row.code {
        Some(code) => {
            let first = ProjectFile::of_text(&row.name, code);
            let project = Project::of_files([first].into_iter().chain(row.other_files).collect());
            let open = move || {
                let sheet = workbench.work.sheet.get_untracked();
                let exercise = sheet.as_ref().map(|sheet| sheet.file.clone());
                let work = SavedWork { exercise, ..SavedWork::of_project(&path, project.clone()) };
                workbench.open(Opening { work, sheet, ..Opening::default() });
            };
            view! { <Button caption=student class="quiet" on_press=open /> }.into_any()
        }
        None => student.into_any(),
    };
    let score =
        points.filter(|_| !row.score.is_empty()).map(|it| format!(" {} of {it}", row.score));
    let (standing, text, label) =
        (row.standing.name(), feedback.clone(), format!("Download {feedback_name}"));
    view! {
        <tr>
            <td>{name} {row.id.map(|id| view! { <div class="soft id">{id}</div> })}</td>
            <td><span class=format!("badge {standing}")>{standing}</span> {score}</td>
            <td>{row.fault}</td>
            <td>{row.failing_size}</td>
            <td>
                <Prose text=row.message />
                {(!row.note.is_empty()).then(|| view! { <div class="note"><Prose text=row.note /></div> })}
                <details>
                    <summary>"Feedback"</summary>
                    <pre>{text}</pre>
                    <Button caption=label on_press=move || host::download(&feedback_name, feedback.as_bytes()) />
                </details>
            </td>
        </tr>
    }
}

#[component]
fn Skipped(files: Vec<String>) -> impl IntoView {
    let summary = format!("Skipped, as no student’s: {}", count(files.len() as u64, "file"));
    (!files.is_empty()).then(|| {
        view! {
            <details class="skipped">
                <summary>{summary}</summary>
                <pre>{files.join("\n")}</pre>
            </details>
        }
    })
}
