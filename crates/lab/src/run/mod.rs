//! Running and grading the open code, and stopping that.

mod fix;
mod form;
mod grade;
mod outcome;
mod replay;

use std::sync::Arc;

pub(crate) use form::{launch as typed_launch, refill as refill_form};
use whichthread_figures::dom;
use whichthread_geometry::Size;
use whichthread_protocol::{Focus, Grade, Note, OrReason, Program, Results, Standing, ask};

use crate::host::editor;
use crate::slot::{Flag, Slot};
use crate::ticket::{Ticket, Tickets};
use crate::workers::Worker;
use crate::{Lab, map, ui, workbench};

/// How long typing must pause before the code is compiled, in milliseconds.
const TYPING_PAUSE: u32 = 400;

#[derive(Default)]
pub(crate) struct RunState {
    /// What the worker is doing, for as long as it is busy.
    progress: Slot<String>,
    /// Why there are no results.
    failure: Slot<String>,
    grade: Slot<Grade>,
    /// What gave `results`.
    program: Slot<Program>,
    pub(crate) results: Slot<Results>,
    /// The code has changed since it was run.
    outdated: Flag,
    form: form::Form,
    fix: fix::Fixes,
    replays: replay::Replays,
    runs: Tickets,
    edits: Tickets,
}

/// Where a link asks to be taken.
#[derive(Clone, Copy, Default)]
pub(crate) struct Wish {
    pub(crate) size: Option<Size>,
    pub(crate) focus: Option<Focus>,
}

impl RunState {
    /// The size at which an exercise is on show.
    pub(crate) fn size(&self) -> Option<Size> {
        Some(self.program.get()?.exercise.as_ref()?.1)
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.progress.get().is_some()
    }

    /// A failure still helps while the code is being mended, but a pass is no longer true of it.
    fn grade_on_show(&self) -> Option<Arc<Grade>> {
        let is_outdated = self.outdated.is_raised();
        self.grade.get().filter(|grade| !is_outdated || grade.standing != Standing::Passed)
    }

    fn forget_results(&self) {
        self.failure.clear();
        self.program.clear();
        self.results.clear();
    }
}

pub(crate) fn mount(lab: Lab) {
    ui::fill("launch", lab, form::draw);
    dom::listen(&ui::element("launch"), "input", move |event| {
        if dom::closest(&event, "input").is_some() {
            form::keep_typed(lab);
        }
    });
    ui::fill("status", lab, outcome::status);
    ui::fill("grade", lab, grade::draw);
    ui::fill("findings", lab, outcome::findings);
    ui::fill("output", lab, outcome::output);
    ui::fill("fix", lab, fix::draw);
    ui::fill("replay", lab, replay::draw);
    ui::fill("wgsl", lab, replay::draw_wgsl);
    ui::follow(lab, replay::translate);
    ui::follow(lab, |lab| {
        let is_busy = lab.run.is_busy();
        let label = if lab.workbench.sheet.get().is_some() { "Grade" } else { "Run" };
        ui::element("run").set_text_content(Some(label));
        dom::set(&ui::element("stop"), "aria-disabled", (!is_busy).then_some("true"));
        dom::set(&ui::element("results"), "data-busy", is_busy.then_some(""));
    });
}

/// Ends whatever is under way. A worker that is idle keeps its run, for the map to ask about.
pub(crate) fn stop(lab: Lab) {
    lab.run.runs.void();
    lab.run.progress.clear();
    fix::withdraw(lab);
    replay::abandon(lab);
    map::abandon(lab);
    if Worker::Runner.is_busy() {
        Worker::Runner.end();
    }
}

/// The Stop button.
pub(crate) fn interrupt(lab: Lab) {
    if lab.run.progress.peek().is_some() {
        stop(lab);
        lab.run.forget_results();
        map::clear(lab);
        lab.run.failure.set("Stopped.".to_owned());
    }
}

/// For newly opened code.
pub(crate) fn reset(lab: Lab) {
    stop(lab);
    lab.run.edits.void();
    lab.run.forget_results();
    lab.run.grade.clear();
    lab.run.outdated.clear();
    lab.run.fix.forget_undo();
    lab.run.form.clear();
    map::clear(lab);
}

/// After an edit: errors are marked as soon as typing pauses.
pub(crate) fn outdate(lab: Lab) {
    lab.run.outdated.set(());
    lab.run.fix.forget_undo();
    fix::withdraw(lab);
    let ticket = lab.run.edits.renew();
    dom::spawn(async move {
        dom::pause(TYPING_PAUSE).await;
        if ticket.is_valid()
            && let Ok(checked) = Worker::Desk.ask(ask::Check { code: editor::text() }).await
            && ticket.is_valid()
        {
            mark(checked.error.as_slice());
            form::offer(lab, checked);
        }
    });
}

pub(crate) fn start(lab: Lab) {
    start_at(lab, Wish::default());
}

pub(crate) fn start_at(lab: Lab, wish: Wish) {
    let ticket =
        begin(lab, if lab.workbench.sheet.peek().is_some() { "Grading…" } else { "Running…" });
    lab.run.edits.void();
    lab.run.outdated.clear();
    dom::spawn(async move { finish(lab, ticket, attempt(lab, ticket, wish).await) });
}

/// Draws the answer that was graded at another of the exercise's sizes.
fn show_size(lab: Lab, wish: Wish) {
    let (Some(shown), Some(size)) = (lab.run.program.peek(), wish.size) else { return };
    let exercise = lab.workbench.exercise().map(|exercise| (exercise, size));
    let program = Program { code: shown.code.clone(), exercise, form: None };
    let ticket = begin(lab, "Running…");
    dom::spawn(async move { finish(lab, ticket, execute(lab, ticket, program, wish.focus).await) });
}

fn begin(lab: Lab, doing: &str) -> Ticket {
    stop(lab);
    lab.run.failure.clear();
    lab.run.progress.set(doing.to_owned());
    lab.run.runs.issue()
}

fn finish(lab: Lab, ticket: Ticket, outcome: OrReason<()>) {
    let Some(outcome) = ticket.admit(outcome) else { return };
    lab.run.progress.clear();
    if let Err(why) = outcome {
        lab.run.forget_results();
        map::clear(lab);
        lab.run.failure.set(why);
    }
}

async fn attempt(lab: Lab, ticket: Ticket, wish: Wish) -> OrReason<()> {
    let code = editor::text();
    let Some(exercise) = lab.workbench.exercise() else {
        let checked = ticket.take(Worker::Runner.ask(ask::Check { code: code.clone() }).await)?;
        let form = form::launch_of(lab, &checked.forms);
        if !lab.run.outdated.is_raised() {
            form::offer(lab, checked);
        }
        return execute(lab, ticket, Program { code, exercise: None, form }, wish.focus).await;
    };
    lab.run.grade.clear();
    let question = ask::GradeOne { exercise: exercise.clone(), code: code.clone() };
    let grade = ticket.take(Worker::Runner.ask(question).await)?;
    if !lab.run.outdated.is_raised() {
        mark(grade.note.as_slice());
        workbench::note_grade(lab, grade.standing == Standing::Passed);
    }
    let size = wish.size.or(grade.shown);
    let first_wrong = grade.wrong.first().filter(|_| size == grade.shown);
    let focus = wish.focus.or(first_wrong.and_then(|wrong| wrong.focus));
    lab.run.grade.set(grade);
    lab.run.forget_results();
    map::clear(lab);
    let Some(size) = size else { return Ok(()) };
    execute(lab, ticket, Program { code, exercise: Some((exercise, size)), form: None }, focus)
        .await
}

async fn execute(lab: Lab, ticket: Ticket, program: Program, focus: Option<Focus>) -> OrReason<()> {
    let on_progress = move |doing| lab.run.progress.set(format!("Running: {doing}…"));
    let reply = Worker::Runner.watch(ask::Simulate { program: program.clone() }, on_progress).await;
    let results = ticket.take(reply)?;
    let is_file = program.exercise.is_none();
    if is_file && !lab.run.outdated.is_raised() {
        mark(&results.notes);
    }
    let focus = focus.or_else(|| results.notes.iter().find_map(|note| note.focus));
    lab.run.program.set(program);
    lab.run.results.set(results);
    map::open(lab, focus);
    fix::consider(lab);
    replay::begin(lab, ticket);
    Ok(())
}

fn mark(notes: &[Note]) {
    editor::clear_marks();
    for note in notes {
        if let Some((range, _)) = note.places.first() {
            let message = note.message.replace('`', "");
            editor::add_mark(range.from, range.to, note.severity.name(), &message);
        }
    }
}
