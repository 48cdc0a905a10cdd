//! A flag for each limit.

use clap::builder::RangedU64ValueParser;
use sysinfo::{MemoryRefreshKind, RefreshKind, System};
use whichthread_diagnose::Options;
use whichthread_repair::Budget;

const MIB: u64 = 1 << 20;
/// The most that the limits on depth may be raised to, and a stack that is ample for that.
const DEEPEST: u64 = 2000;
pub(super) const STACK_BYTES: usize = 256 << 20;

fn compiler() -> whichthread_lang::Limits {
    whichthread_lang::Limits::default()
}

fn simulator() -> whichthread_sim::Limits {
    whichthread_sim::Limits::default()
}

/// Three quarters of the machine's memory, or of the container's. The rest is for the system, and
/// for what the limit does not count.
fn spare_memory() -> u64 {
    let memory = MemoryRefreshKind::nothing().with_ram();
    let system = System::new_with_specifics(RefreshKind::nothing().with_memory(memory));
    match system.cgroup_limits().map_or(system.total_memory(), |limits| limits.total_memory) {
        0 => simulator().memory,
        total => total / 4 * 3 / MIB * MIB,
    }
}

fn depth() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=DEEPEST)
}

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub(super) struct LimitArgs {
    /// Work, counted alike on every machine
    #[arg(long, value_name = "STEPS", default_value_t = simulator().steps)]
    max_steps: u64,
    /// Memory allocated at once, host and device together [default: 3/4 of this machine's]
    #[arg(long, value_name = "MiB")]
    max_memory: Option<u64>,
    /// Kernel launches
    #[arg(long, value_name = "COUNT", default_value_t = simulator().launches)]
    max_launches: u32,
    /// Text printed
    #[arg(long, value_name = "BYTES", default_value_t = simulator().output)]
    max_output: u64,
    /// The files written, in all
    #[arg(long, value_name = "BYTES", default_value_t = simulator().written)]
    max_written: u64,
    /// Calls in progress at once
    #[arg(long, value_name = "DEPTH", default_value_t = simulator().recursion)]
    max_recursion: u32,
    /// Each source file's size
    #[arg(long, value_name = "BYTES", default_value_t = compiler().source_bytes)]
    max_source: usize,
    /// Source files and headers
    #[arg(long, value_name = "COUNT", default_value_t = compiler().files)]
    max_files: usize,
    /// Headers within each other
    #[arg(long, value_name = "DEPTH", default_value_t = compiler().include_depth)]
    max_include_depth: usize,
    /// All the source read, a header counting each time
    #[arg(long, value_name = "BYTES", default_value_t = compiler().included_bytes)]
    max_included: usize,
    /// Statements and expressions within each other
    #[arg(long, value_name = "DEPTH", default_value_t = compiler().nesting, value_parser = depth())]
    max_nesting: usize,
    /// Tokens that macros produce
    #[arg(long, value_name = "COUNT", default_value_t = compiler().macro_tokens)]
    max_macro_tokens: usize,
    /// Templates that instantiate each other
    #[arg(long, value_name = "DEPTH", default_value_t = compiler().template_depth, value_parser = depth())]
    max_template_depth: usize,
    /// The compiled program's size
    #[arg(long, value_name = "COUNT", default_value_t = compiler().program_size)]
    max_program_size: usize,
    /// Edits that the search for a fix may try
    #[arg(long, value_name = "COUNT", default_value_t = Budget::default().candidates)]
    max_fix_candidates: u32,
    /// Work that it may spend on them in all [default: in proportion to the run]
    #[arg(long, value_name = "STEPS")]
    max_fix_steps: Option<u64>,
}

impl LimitArgs {
    pub(super) fn options(&self) -> Options {
        let mut options = Options::default();
        options.compile.limits = whichthread_lang::Limits {
            source_bytes: self.max_source,
            files: self.max_files,
            include_depth: self.max_include_depth,
            included_bytes: self.max_included,
            nesting: self.max_nesting,
            macro_tokens: self.max_macro_tokens,
            template_depth: self.max_template_depth,
            program_size: self.max_program_size,
        };
        let memory = self.max_memory.map_or_else(spare_memory, |it| it.saturating_mul(MIB));
        options.run.limits = whichthread_sim::Limits {
            recursion: self.max_recursion,
            steps: self.max_steps,
            launches: self.max_launches,
            memory,
            machine_memory: if self.max_memory.is_some() { u64::MAX } else { memory },
            output: self.max_output,
            written: self.max_written,
        };
        // Per-element detail is for drawing maps, which this command does not.
        options.run.detail_bytes = 0;
        options
    }

    pub(super) fn fix_budget(&self) -> Budget {
        Budget { candidates: self.max_fix_candidates, steps: self.max_fix_steps }
    }
}
