//! Judges one run of an answer, at one size. What is wrong in any program comes from the one
//! diagnosis. The other files add what only the exercise's specification can tell.

mod diagnosed;
mod host;
mod launches;
mod order;
mod printed;
mod requests;
mod spending;
mod values;
mod work;
mod wrong;

use std::cell::OnceCell;

use whichthread_diagnose::{Diagnosis, Symptom};
use whichthread_geometry::Launch;
use whichthread_lang::Span;
use whichthread_lang::ir::Program;
use whichthread_sim::{AccessKind, BufferId, BufferUse, Options, Record};

use crate::case::Case;
use crate::exercise::Spec;
use crate::{Exercise, Fault};
use printed::Printout;
pub(crate) use spending::spell_count;
use values::Output;

/// Below this many elements, one thread or one copy for all of them is no sign of anything.
const FEW: u64 = 8;

/// Why one size fails.
#[derive(Clone, Debug)]
pub(crate) struct Objection {
    pub fault: Fault,
    /// A clause, with no capital and no full stop.
    pub cause: String,
    pub span: Option<Span>,
    /// Whether another size would show the same fault better.
    pub is_faint: bool,
}

impl Objection {
    pub(crate) fn new(fault: Fault, cause: impl Into<String>) -> Self {
        Self { fault, cause: cause.into(), span: None, is_faint: false }
    }

    fn faint(self) -> Self {
        Self { is_faint: true, ..self }
    }

    fn at(self, span: impl Into<Option<Span>>) -> Self {
        Self { span: span.into(), ..self }
    }
}

pub(crate) struct Judge<'a> {
    spec: &'a Spec,
    has_budgets: bool,
    case: &'a Case,
    program: &'a Program,
    options: &'a Options,
    record: &'a Record,
    outputs: Vec<Output<'a>>,
    printout: Option<Printout>,
    diagnoses: OnceCell<Vec<Diagnosis>>,
}

impl<'a> Judge<'a> {
    pub(crate) fn new(
        exercise: &'a Exercise,
        case: &'a Case,
        program: &'a Program,
        options: &'a Options,
        record: &'a Record,
    ) -> Self {
        let (spec, has_budgets) = (&exercise.spec, !exercise.budgets.is_empty());
        let outputs =
            (0..spec.results.len()).map(|at| Output::new(spec, case, record, at)).collect();
        let printout = spec.printing.as_ref().map(|_| Printout::new(case, record));
        Self {
            spec,
            has_budgets,
            case,
            program,
            options,
            record,
            outputs,
            printout,
            diagnoses: OnceCell::new(),
        }
    }

    /// The first check that objects. Causes are tried before their symptoms.
    pub(crate) fn objection(&self) -> Option<Objection> {
        let checks: [fn(&Self) -> Option<Objection>; 17] = [
            |it| it.diagnosed(Some(Symptom::InvalidPointer)),
            Self::host_work,
            Self::host_printing,
            Self::rejected_launch,
            Self::crash,
            Self::no_launch,
            Self::wrong_launch,
            Self::modified_input,
            Self::input_unread,
            Self::rearranged,
            |it| it.diagnosed(Some(Symptom::OutOfBounds)),
            Self::several_writers,
            |it| it.diagnosed(None),
            Self::unwritten,
            Self::wrong_values,
            Self::wrong_lines,
            Self::relies_on_order,
        ];
        checks.into_iter().find_map(|check| check(self))
    }

    fn elements(&self) -> u64 {
        self.case.size.elements()
    }

    /// Whether every value and every line came out right.
    fn results_are_right(&self) -> bool {
        self.outputs.iter().all(|output| output.wrong.is_empty())
            && self.printout.iter().all(Printout::is_right)
    }

    fn buffer(&self, array: usize) -> BufferId {
        self.record.outputs[array].0
    }

    fn name(&self, buffer: BufferId) -> &'a str {
        &self.record.buffer(buffer).name
    }

    /// What each launch did to a buffer, with the launch's position.
    fn uses(&self, buffer: BufferId) -> impl Iterator<Item = (usize, &'a BufferUse)> + use<'a> {
        let launches = self.record.launches.iter().enumerate();
        launches.filter_map(move |(at, launch)| Some((at, launch.use_of(buffer)?)))
    }

    fn first_store(&self, buffer: BufferId) -> Option<Span> {
        let mut sites = self.uses(buffer).flat_map(|(_, used)| &used.sites);
        sites.find(|site| site.kind != AccessKind::Read).map(|site| site.span)
    }

    fn geometry(&self, launch: usize) -> Launch {
        self.record.launches[launch].shape()
    }

    /// `block 2, thread 99`
    fn who(&self, launch: usize, thread: u64) -> String {
        let launch = self.geometry(launch);
        launch
            .thread_with_id(thread)
            .map_or("a thread".to_owned(), |thread| launch.name_thread(thread))
    }
}
