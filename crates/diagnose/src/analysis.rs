//! Drives the compiler and the simulator.

use std::fmt;
use std::sync::Arc;

use whichthread_lang::ir::Program;
use whichthread_lang::{Diagnostic, DiagnosticKind, SourceMap, Span, compile};
use whichthread_sim::{Ending, Limit, Limits, Progress, Record};

use crate::detect::diagnose_with;
use crate::reach::Flow;
use crate::{Diagnosis, Finding, Options, OwnCheck, harness};

/// One run of a program.
#[derive(Clone, Debug)]
pub struct Analysis {
    /// What to run it again from: the user's files, with any `main` that was generated for them.
    pub sources: SourceMap,
    pub program: Arc<Program>,
    indexed: Arc<Indexed>,
    pub record: Record,
    /// The most severe first.
    pub diagnoses: Vec<Diagnosis>,
    /// Each of those in words. Their spans are always in the user's files.
    pub findings: Vec<Finding>,
    pub own_check: OwnCheck,
    /// Where values had to be chosen for a `solve`, all its arguments as `NAME=VALUE`.
    pub chosen_args: Vec<String>,
    /// Why the simulator stopped the program, if it did.
    pub stopped: Option<Diagnostic>,
}

self_cell::self_cell! {
    /// A program, with the flow that points into it.
    struct Indexed {
        owner: Arc<Program>,
        #[covariant]
        dependent: Flow,
    }
}

impl fmt::Debug for Indexed {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Indexed").finish_non_exhaustive()
    }
}

impl Analysis {
    /// Compiles and runs a program, and finds its faults.
    pub fn of(
        sources: impl Into<SourceMap>,
        options: &Options,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Self, Box<Diagnostic>> {
        Self::of_compiled(compile(&sources.into(), &options.compile)?, options, progress)
    }

    /// Does what [`Self::of`] does after compiling.
    pub fn of_compiled(
        program: Program,
        options: &Options,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Self, Box<Diagnostic>> {
        let (program, chosen_args) = harness::with_main(program, options)?;
        let program = Arc::new(program);
        let (sources, anchor) =
            (program.sources.clone(), harness::called_by_generated_main(&program));
        let in_user_text = |span: Span| if sources.is_users(span) { span } else { anchor };

        let record = whichthread_sim::run_with_progress(&program, &options.run, progress).map_err(
            |error| {
                Diagnostic::new(DiagnosticKind::CompileError, error.to_string(), anchor, &sources)
            },
        )?;
        let indexed = Arc::new(Indexed::new(program.clone(), |program| Flow::new(program)));
        let (diagnoses, own_check) = diagnose_with(indexed.borrow_dependent(), &record);
        let mut findings: Vec<_> =
            diagnoses.iter().map(|it| Finding::of(it, &program, &record)).collect();
        findings.iter_mut().for_each(|finding| finding.relocate(&program.sources, &in_user_text));
        let stopped = stop_diagnostic(&record, &options.run.limits, &sources, &in_user_text);
        Ok(Analysis {
            sources,
            program,
            indexed,
            record,
            diagnoses,
            findings,
            own_check,
            chosen_args,
            stopped,
        })
    }

    /// The program's code, indexed so that values can be followed through it.
    pub fn flow(&self) -> &Flow<'_> {
        self.indexed.borrow_dependent()
    }
}

pub fn stop_diagnostic(
    record: &Record,
    limits: &Limits,
    sources: &SourceMap,
    in_user_text: &dyn Fn(Span) -> Span,
) -> Option<Diagnostic> {
    let (kind, message, help, span) = match &record.ending {
        Ending::Exited(_) | Ending::Crashed { .. } | Ending::Watched => return None,
        Ending::Unsupported { what, span } => {
            (DiagnosticKind::Unsupported, format!("{what} is not supported"), None, span)
        }
        Ending::Endless { span } => {
            let message = "this loop never ends, so the program would reach the `steps` limit";
            let help = "every pass leaves the condition as it was: is a counter never advanced, \
                        or advanced by 0?";
            (DiagnosticKind::Limit, message.to_owned(), Some(help.to_owned()), span)
        }
        Ending::Limit { span, .. } if record.foreseen_steps.is_some() => {
            let (needed, most) = (record.foreseen_steps?, limits.steps);
            let message = format!(
                "this launch cannot end within the `steps` limit of {most} steps: \
                 the program would take at least {needed}"
            );
            (DiagnosticKind::Limit, message, Some("try a smaller problem".to_owned()), span)
        }
        Ending::Limit { limit, span } => {
            let (message, help) = describe_limit(*limit, limits);
            (DiagnosticKind::Limit, message, Some(help.to_owned()), span)
        }
    };
    Some(Diagnostic { help, ..Diagnostic::new(kind, message, in_user_text(*span), sources) })
}

fn describe_limit(limit: Limit, limits: &Limits) -> (String, &'static str) {
    let (name, most, unit, help) = match limit {
        Limit::Recursion => {
            ("recursion", limits.recursion.into(), "calls", "does the recursion ever stop?")
        }
        Limit::Steps => {
            ("steps", limits.steps, "steps", "if this loop does end, try a smaller problem")
        }
        Limit::Launches => ("launches", limits.launches.into(), "launches", "try fewer iterations"),
        Limit::Memory => (
            "memory",
            limits.memory,
            "bytes, or of what the system would give",
            "try a smaller problem",
        ),
        Limit::Written => {
            ("written", limits.written, "bytes", "write fewer files, or smaller ones")
        }
        Limit::Output => ("output", limits.output, "bytes", "print less, or from fewer threads"),
    };
    (format!("the program was stopped at the `{name}` limit of {most} {unit}"), help)
}
