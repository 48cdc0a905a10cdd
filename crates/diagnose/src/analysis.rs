//! Drives the compiler and the simulator.

use whichthread_lang::ir::Program;
use whichthread_lang::{Diagnostic, DiagnosticKind, SourceMap, Span, compile};
use whichthread_sim::{Ending, Entry, Limit, Limits, Progress, Record};

use crate::{Diagnosis, Finding, Options, OwnCheck, diagnose, kernel_launch};

/// One run of a program.
#[derive(Clone, Debug)]
pub struct Analysis {
    /// The files as the user gave them. Those of `program` also hold any generated `main`.
    pub sources: SourceMap,
    pub program: Program,
    pub record: Record,
    /// The most severe first.
    pub diagnoses: Vec<Diagnosis>,
    /// Each of those in words. Their spans are always in the user's files.
    pub findings: Vec<Finding>,
    pub own_check: OwnCheck,
    /// Why the simulator stopped the program, if it did.
    pub stopped: Option<Diagnostic>,
}

impl Analysis {
    /// Compiles and runs a program, and finds its faults.
    pub fn of(
        sources: impl Into<SourceMap>,
        options: &Options,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Self, Box<Diagnostic>> {
        let sources = sources.into();
        let mut program = compile(&sources, &options.compile)?;
        // Whatever happens in a generated `main` is reported at the kernel that it launches.
        let mut anchor = Span::default();
        if let Some(launch) = &options.launch {
            let main;
            (main, anchor) = launch.write_main(&program)?;
            program = compile(
                &sources.with_generated(program.compiled_file_of(anchor), main),
                &options.compile,
            )
            .map_err(|error| kernel_launch::cannot_launch(&error, anchor, &sources))?;
        } else if program.main.is_none() && matches!(options.run.entry, Entry::Main) {
            return Err(kernel_launch::no_main(&program));
        }
        let in_user_text = |span: Span| if sources.is_users(span) { span } else { anchor };

        let record = whichthread_sim::run_with_progress(&program, &options.run, progress).map_err(
            |error| {
                Diagnostic::new(DiagnosticKind::CompileError, error.to_string(), anchor, &sources)
            },
        )?;
        let diagnoses = diagnose(&program, &record);
        let mut findings: Vec<_> =
            diagnoses.iter().map(|it| Finding::of(it, &program, &record)).collect();
        findings.iter_mut().for_each(|finding| finding.relocate(&program.sources, &in_user_text));
        let stopped = stop_diagnostic(&record.ending, &options.run.limits, &sources, &in_user_text);
        let own_check = OwnCheck::of(&program, &record);
        Ok(Analysis { sources, program, record, diagnoses, findings, own_check, stopped })
    }
}

pub fn stop_diagnostic(
    ending: &Ending,
    limits: &Limits,
    sources: &SourceMap,
    in_user_text: &dyn Fn(Span) -> Span,
) -> Option<Diagnostic> {
    let (kind, message, help, span) = match ending {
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
        Limit::Memory => ("memory", limits.memory, "bytes", "try a smaller problem"),
        Limit::Written => {
            ("written", limits.written, "bytes", "write fewer files, or smaller ones")
        }
        Limit::Output => ("output", limits.output, "bytes", "print less, or from fewer threads"),
    };
    (format!("the program was stopped at the `{name}` limit of {most} {unit}"), help)
}
