//! One module a subcommand. Each has `Args` and `execute`.

mod bench;
mod check;
mod completions;
mod exercises;
mod grade;
mod map;
mod run;
mod serve;
mod who;

pub(crate) use self::run::nvcc::without_nvcc_flags;
use crate::failure::{ExitStatus, Failure};
use crate::output::Output;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Run the lesson's checks on this machine's GPU
    Check(check::Args),
    /// Name the thread that owns an element, with the arithmetic
    Who(who::Args),
    /// Draw which thread touches which element
    Map(map::Args),
    /// Run a CUDA program with no GPU, and report its indexing faults
    Run(Box<run::Args>),
    /// Grade one answer to an exercise, or a class's
    Grade(grade::Args),
    /// List the exercises, write out their starters, or make your own
    Exercises(exercises::Args),
    /// Time the lesson's performance claims
    Bench(bench::Args),
    /// Open the lesson from this machine
    Serve(serve::Args),
    /// Print a shell's completion script
    Completions(completions::Args),
    /// The child process of `run --on cuda`
    #[command(name = run::replay::WORKER, hide = true)]
    CudaWorker,
}

impl Command {
    pub(crate) fn execute(self, output: &mut Output) -> Result<ExitStatus, Failure> {
        match self {
            Self::Check(args) => check::execute(&args, output),
            Self::Who(args) => who::execute(&args, output),
            Self::Map(args) => map::execute(&args, output),
            Self::Run(args) => run::execute(&args, output),
            Self::Grade(args) => grade::execute(&args, output),
            Self::Exercises(args) => exercises::execute(&args, output),
            Self::Bench(args) => bench::execute(&args, output),
            Self::Serve(args) => serve::execute(&args, output),
            Self::Completions(args) => completions::execute(&args, output),
            Self::CudaWorker => run::replay::serve(),
        }
    }
}
