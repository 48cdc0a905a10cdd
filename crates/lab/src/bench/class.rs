//! A class's answers to one exercise, graded into a table. They are never saved.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use leptos::prelude::*;
use whichthread_figures::dom;
use whichthread_protocol::{Answer, ClassRow, ClassTable, Sheet, ask};

use super::Opening;
use crate::slot::Slot;
use crate::ticket::Tickets;
use crate::ui::{self, button, each, folded, leaf, paragraph, prose, scroller, tag, views};
use crate::work::Work;
use crate::workers::Worker;
use crate::{Lab, host};

/// The columns on show, by their names in the CSV file.
const SHOWN: [(&str, &str); 5] = [
    ("student", "Student"),
    ("status", "Result"),
    ("fault", "Fault"),
    ("first_failing_size", "Fails at"),
    ("message", "Why"),
];

#[derive(Default)]
pub(super) struct Class {
    sheet: Slot<Sheet>,
    progress: Slot<String>,
    graded: Slot<Graded>,
    tickets: Tickets,
}

struct Graded {
    answers: Vec<Answer>,
    table: ClassTable,
}

pub(crate) fn grade_class(lab: Lab, sheet: Arc<Sheet>, mut answers: Vec<Answer>) {
    close(lab);
    let (class, total) = (&lab.bench.class, answers.len());
    let ticket = class.tickets.issue();
    class.sheet.put(Some(sheet.clone()));
    class.progress.set(format!("Grading {}…", ui::count(total as u64, "answer")));
    dom::spawn(async move {
        let table = loop {
            let reached = Rc::new(Cell::new(None));
            let latest = reached.clone();
            let on_progress = move |position: String| {
                let position: usize = position.parse().unwrap_or_default();
                latest.set(Some(position));
                class.progress.set(format!("Grading answer {} of {total}…", position + 1));
            };
            let question =
                ask::GradeClass { exercise: sheet.file.clone(), answers: answers.clone() };
            let reply = Worker::Marker.watch(question, on_progress).await;
            match (ticket.admit(reply), reached.get().map(|at| &mut answers[at].code)) {
                (None, _) => return,
                // An answer that brings the worker down spoils only its own row.
                (Some(Err(_)), Some(code @ Ok(_))) => {
                    *code = Err("whichthread crashed on it, which is a bug to report".to_owned());
                }
                (Some(reply), _) => break lab.notices.accept(reply),
            }
        };
        Worker::Marker.end();
        class.progress.clear();
        class.graded.put(table.map(|table| Arc::new(Graded { answers, table })));
        ui::focus("#class button");
    });
}

pub(super) fn close(lab: Lab) {
    let class = &lab.bench.class;
    class.tickets.void();
    Worker::Marker.end();
    class.progress.clear();
    class.graded.clear();
}

pub(super) fn draw(lab: Lab) -> Option<Vec<AnyView>> {
    let class = &lab.bench.class;
    let sheet = class.sheet.get()?;
    lab.bench.sheet.get().filter(|open| open.key == sheet.key)?;
    if let Some(progress) = class.progress.get() {
        let stop = button("", "Stop grading", move || close(lab));
        return Some(views![tag("div", "panel top", views![paragraph("", &progress), stop])]);
    }
    let graded = class.graded.get()?;
    let table = &graded.table;
    let save = |label, ending: &str, text: fn(&ClassTable) -> String| {
        let (graded, name) = (graded.clone(), [sheet.id.as_str(), ending].concat());
        button("", label, move || host::download(&name, &text(&graded.table)))
    };
    let buttons = views![
        save("Download CSV", "-marks.csv", |table| table.csv.clone()),
        save("Download all feedback", "-feedback.txt", all_feedback),
        button("", "Close the table", move || close(lab)),
    ];
    let tally = each(&table.tally, |(fault, students)| {
        let count = leaf("strong", "", &format!("{} × {fault} ", students.len()));
        tag("li", "", views![count, leaf("span", "soft", &students.join(", "))])
    });
    let head = tag("tr", "", each(&SHOWN, |(_, title)| leaf("th", "", title)));
    let rows = tag("tbody", "", each(&table.rows, |row| draw_row(lab, &graded, row)));
    let parts = views![
        tag("div", "top", views![leaf("h2", "", &table.summary), tag("div", "buttons", buttons)]),
        tag("ul", "tally", tally),
        scroller("table", views![tag("table", "", views![tag("thead", "", views![head]), rows])]),
    ];
    Some(views![tag("div", "panel", parts)])
}

fn all_feedback(table: &ClassTable) -> String {
    table.rows.iter().flat_map(|row| [&row.feedback, "\n----------------\n\n"]).collect()
}

fn draw_row(lab: Lab, graded: &Graded, row: &ClassRow) -> AnyView {
    let [student, status, fault, size, message] = SHOWN.map(|(name, _)| {
        let column = graded.table.columns.iter().position(|column| column == name);
        column.map_or("", |column| &row.cells[column])
    });
    let answer = graded.answers.iter().find(|answer| answer.path == row.path);
    let student = match answer.map(|answer| &answer.code) {
        Some(Ok(code)) => {
            let work = Work::file(&row.path, code.clone());
            button("quiet", student, move || open(lab, work.clone()))
        }
        _ => ui::text(student),
    };
    let feedback = folded("", "Feedback", views![leaf("pre", "", &row.feedback)]);
    let cells = views![
        tag("td", "", views![student]),
        tag("td", "", views![leaf("span", &["badge ", row.standing.name()].concat(), status)]),
        leaf("td", "", fault),
        leaf("td", "", size),
        tag("td", "", views![prose(message), feedback]),
    ];
    tag("tr", "", cells)
}

fn open(lab: Lab, work: Work) {
    let work = Work { exercise: lab.bench.exercise(), ..work };
    super::open(lab, Opening { work, sheet: lab.bench.sheet.peek(), ..Opening::default() });
    ui::focus("#run");
}
