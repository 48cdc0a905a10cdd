//! Generates a `main` for a program that has none: around one kernel, or a practice site's `solve`.

mod call;
mod kernel;
mod lengths;
mod solve;
mod values;

pub use call::{KernelSignature, Parameter};
pub use kernel::{KernelLaunch, kernels};
pub use solve::{check_solve_args, solve_signature};
use whichthread_lang::ir::{ExprKind, Program, tree};
use whichthread_lang::{Diagnostic, Span};
use whichthread_sim::Entry;

use crate::Options;

/// The program as it is to be run, and the arguments of its `solve` if any had to be chosen.
pub(crate) fn with_main(
    program: Program,
    options: &Options,
) -> Result<(Program, Vec<String>), Box<Diagnostic>> {
    let is_generated =
        program.main.is_some_and(|it| !program.sources.is_users(program[it].loc.span));
    let program = match (&options.launch, solve::find(&program), program.main) {
        _ if is_generated => program,
        (Some(launch), ..) => launch.add_main(&program, &options.compile)?,
        _ if !matches!(options.run.entry, Entry::Main) => program,
        (_, Some(solve), _) => return solve::add_main(&program, solve, options),
        (_, _, None) => return Err(kernel::no_main(&program)),
        (_, _, Some(_)) if options.solve_args.is_empty() => program,
        (_, _, Some(main)) => {
            let message = "this file has a `main`, so `--arg` has nothing to go to".to_owned();
            let help = "the arguments of `main` go after `--`".to_owned();
            let problem = call::Problem { message, span: program[main].loc.span };
            return Err(problem.diagnostic(&program.sources, Some(help)));
        }
    };
    Ok((program, Vec::new()))
}

/// Where to report whatever happens in a generated `main`: at the function that it is there to run.
pub(crate) fn called_by_generated_main(program: &Program) -> Span {
    let main = program.main.map(|main| &program[main]);
    let main = main.filter(|main| !program.sources.is_users(main.loc.span));
    let callees = main.into_iter().flat_map(tree::expressions_of).filter_map(|it| match &it.kind {
        ExprKind::Call(callee, _) => Some(program[*callee].loc.span),
        ExprKind::Launch(launch) => Some(program[launch.kernel].loc.span),
        _ => None,
    });
    callees.into_iter().find(|&span| program.sources.is_users(span)).unwrap_or_default()
}
