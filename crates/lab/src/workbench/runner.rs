//! Running and grading the open work, and stopping that.

use std::sync::Arc;

use leptos::prelude::*;
use whichthread_geometry::{Size, SourceLine};
use whichthread_protocol::{
    ExerciseFile, Grade, OrReason, Program, Progress, Project, Results, Selection, Standing, ask,
};

use super::launch_form::{LaunchForms, launch_of};
use super::open_work::OpenWork;
use crate::host::editor;
use crate::workers::Worker;

/// Of what an unfinished run prints, this much of the end is kept.
const MOST_PRINTED_BYTES: usize = 100_000;

#[derive(Clone, Copy)]
pub(crate) struct Runner {
    pub(crate) phase: RwSignal<Phase>,
    /// The project as it was last run or graded.
    pub(crate) attempted: RwSignal<Option<Arc<Project>>>,
    pub(crate) grade: RwSignal<Option<Arc<Grade>>>,
    /// Nothing while a run is under way.
    pub(crate) simulation: RwSignal<Option<Arc<Simulation>>>,
    /// The finished run before that.
    pub(crate) previous: RwSignal<Option<Arc<Simulation>>>,
    /// What a run that has not finished has printed.
    pub(crate) printed: RwSignal<String>,
    order: RwSignal<Option<Order>>,
    work: OpenWork,
    forms: LaunchForms,
}

#[derive(Clone, Default, PartialEq)]
pub(crate) enum Phase {
    #[default]
    Idle,
    Busy(Whereabouts),
    Stopped(Whereabouts),
    /// Why there are no results.
    Refused(String),
    Done,
}

/// Where a program was at the worker's last report.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Whereabouts {
    pub(crate) stage: Option<String>,
    pub(crate) at: Option<SourceLine>,
}

/// A finished run. It equals only itself, since the worker has made each anew.
pub(crate) struct Simulation {
    pub(crate) program: Program,
    pub(crate) results: Arc<Results>,
    /// The place that a link or the grader asked to see.
    pub(crate) wished: Option<Selection>,
}

/// Where a link, or a click on a grade, asks to be taken.
#[derive(Clone, Default)]
pub(crate) struct Wish {
    pub(crate) size: Option<Size>,
    pub(crate) selection: Option<Selection>,
}

#[derive(Clone)]
struct Order {
    project: Arc<Project>,
    wish: Wish,
    /// An exercise's answer is only drawn at another size, since it has its grade.
    is_graded: bool,
}

impl PartialEq for Simulation {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Runner {
    pub(super) fn new(work: OpenWork, forms: LaunchForms) -> Self {
        let (phase, attempted, grade, simulation, previous, printed, order) = Default::default();
        let runner =
            Self { phase, attempted, grade, simulation, previous, printed, order, work, forms };
        Effect::new(move || {
            let Some(order) = runner.order.get() else { return };
            Worker::Runner.employ(async move {
                let done = runner.carry_out(order).await;
                runner.phase.set(done.map_or_else(Phase::Refused, |()| Phase::Done));
            });
        });
        runner
    }

    pub(crate) fn is_busy(self) -> bool {
        matches!(*self.phase.read(), Phase::Busy(_))
    }

    /// The size at which an exercise is on show.
    pub(crate) fn size(self) -> Option<Size> {
        Some(self.simulation.read().as_ref()?.program.exercise.as_ref()?.1)
    }

    /// Runs or grades the open work as it is now.
    pub(crate) fn start(self, wish: Wish) {
        editor::note_run();
        self.grade.set(None);
        self.attempted.set(Some(self.work.project()));
        self.begin(Order { project: self.work.project(), wish, is_graded: false });
    }

    /// Draws the answer that was graded at another of the exercise's sizes.
    pub(crate) fn show_size(self, wish: Wish) {
        if let Some(project) = self.attempted.get_untracked() {
            self.begin(Order { project, wish, is_graded: true });
        }
    }

    pub(crate) fn stop(self) {
        if let Phase::Busy(whereabouts) = self.phase.get_untracked() {
            self.order.set(None);
            self.phase.set(Phase::Stopped(whereabouts));
        }
    }

    /// Forgets every run, and ends any that is under way.
    pub(crate) fn reset(self) {
        self.order.set(None);
        self.phase.set(Phase::Idle);
        self.attempted.set(None);
        self.grade.set(None);
        self.simulation.set(None);
        self.previous.set(None);
        self.printed.set(String::new());
    }

    fn begin(self, order: Order) {
        let latest = self.simulation.write().take();
        if latest.as_ref().is_some_and(|latest| !latest.results.launches.is_empty()) {
            self.previous.set(latest);
        }
        self.printed.set(String::new());
        self.phase.set(Phase::Busy(Whereabouts::default()));
        self.order.set(Some(order));
    }

    async fn carry_out(self, Order { project, mut wish, is_graded }: Order) -> OrReason<()> {
        let shown = self.work.shown.get_untracked();
        let mut program =
            Program { project: (*project).clone(), shown, exercise: None, form: None };
        let exercise = self.work.sheet.get_untracked().map(|sheet| sheet.file.clone());
        if let Some(exercise) = exercise {
            if !is_graded {
                wish = self.grade(exercise.clone(), &project, wish).await?;
            }
            let Some(size) = wish.size else { return Ok(()) };
            program.exercise = Some((exercise, size));
        } else {
            let checked = Worker::Runner.ask(ask::Check { program: program.clone() }).await?;
            program.form = launch_of(&checked.forms, &self.work.saved.read_untracked());
            if project == self.work.project() {
                self.forms.offer(&checked);
            }
        }
        let question = ask::Simulate { program: program.clone() };
        let results = Arc::new(Worker::Runner.watch(question, move |now| self.hear(now)).await?);
        let simulation = Simulation { program, results, wished: wish.selection };
        self.simulation.set(Some(Arc::new(simulation)));
        Ok(())
    }

    /// Grades, and gives what to draw: the smallest failure, unless there is a wish.
    async fn grade(self, exercise: ExerciseFile, project: &Project, wish: Wish) -> OrReason<Wish> {
        let question = ask::GradeOne { exercise, project: project.clone() };
        let grade = Worker::Runner.ask(question).await?;
        if *project == *self.work.project() {
            self.work.note_grade(grade.standing == Standing::Passed);
        }
        let size = wish.size.or(grade.shown);
        let first_wrong = grade.wrong.first().filter(|_| size == grade.shown);
        let selection = wish.selection.or_else(|| first_wrong?.selection.clone());
        self.grade.set(Some(Arc::new(grade)));
        Ok(Wish { size, selection })
    }

    fn hear(self, progress: Progress) {
        let Progress::Running { stage, at, printed } = progress else { return };
        self.phase.set(Phase::Busy(Whereabouts { stage: Some(stage), at }));
        if !printed.is_empty() {
            let mut all = self.printed.write();
            *all += &printed;
            let excess = all.len().saturating_sub(MOST_PRINTED_BYTES);
            let cut = (excess..).find(|&at| all.is_char_boundary(at)).unwrap_or(0);
            all.drain(..cut);
        }
    }
}
