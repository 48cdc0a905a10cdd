//! A flag for each limit.

use clap::builder::RangedU64ValueParser;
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

fn depth() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=DEEPEST)
}

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub(super) struct LimitArgs {
    /// Work, counted alike on every machine
    #[arg(long, value_name = "STEPS", default_value_t = simulator().steps)]
    max_steps: u64,
    /// Memory allocated at once, host and device together
    #[arg(long, value_name = "MiB", default_value_t = simulator().memory / MIB)]
    max_memory: u64,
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
    /// Work that it may spend on them in all
    #[arg(long, value_name = "STEPS", default_value_t = Budget::default().steps)]
    max_fix_steps: u64,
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
        options.run.limits = whichthread_sim::Limits {
            recursion: self.max_recursion,
            steps: self.max_steps,
            launches: self.max_launches,
            memory: self.max_memory.saturating_mul(MIB),
            machine_memory: simulator().machine_memory,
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
