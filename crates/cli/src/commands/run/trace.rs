//! `run --trace`: one thread's story.

use std::io::{self, Write};

use serde::Serialize;
use whichthread_geometry::inspection::{Access, Moment, Story};
use whichthread_geometry::{
    Dim3, ParseError, Position, SourceLine, Step, Thread, Token, Worked, parse_position,
};
use whichthread_inspect::{Inspector, StoryLength};

use crate::output::Output;
use crate::style::{self, BAD, FAINT, STRONG};

const HEADING: &str = "To follow one thread";
/// More lines than this are of no use in a terminal.
const MOST_LINES: usize = 5000;

#[derive(clap::Args)]
pub(super) struct TraceArgs {
    /// Print what one thread does, line by line, with its numbers in
    #[arg(long, conflicts_with = "diff", help_heading = HEADING)]
    trace: bool,
    /// Its launch, counted from 1
    #[arg(long, value_name = "N", default_value = "1", requires = "trace", allow_negative_numbers = true, value_parser = clap::value_parser!(u32).range(1..), help_heading = HEADING)]
    trace_launch: u32,
    /// Its blockIdx: 3 or 1,2
    #[arg(long, value_name = "INDEX", default_value = "0", requires = "trace", allow_negative_numbers = true, value_parser = index, help_heading = HEADING)]
    trace_block: Position,
    /// Its threadIdx: 5 or 0,7
    #[arg(long, value_name = "INDEX", default_value = "0", requires = "trace", allow_negative_numbers = true, value_parser = index, help_heading = HEADING)]
    trace_thread: Position,
    /// The rounds to print at the start of each loop, besides its last
    #[arg(long, value_name = "N", default_value = "8", requires = "trace", allow_negative_numbers = true, value_parser = clap::value_parser!(u32).range(1..), help_heading = HEADING)]
    trace_rounds: u32,
}

fn index(typed: &str) -> Result<Position, ParseError> {
    parse_position(typed).map(|(position, _)| position)
}

#[derive(Serialize)]
pub(super) struct Trace {
    /// Counted from 0, as a finding's is.
    launch: usize,
    kernel: String,
    block: Dim3,
    thread: Dim3,
    steps: Vec<TraceStep>,
    #[serde(skip)]
    title: String,
    #[serde(skip)]
    story: Story,
}

#[derive(Serialize)]
struct TraceStep {
    #[serde(flatten)]
    at: Option<SourceLine>,
    text: String,
}

impl TraceArgs {
    pub(super) fn is_wanted(&self) -> bool {
        self.trace
    }

    /// The error is a sentence that says why there is no such thread.
    pub(super) fn follow(&self, inspector: &Inspector) -> Result<Trace, String> {
        let (number, launch) = (self.trace_launch, self.trace_launch as usize - 1);
        let outline = inspector.launch(launch).ok_or_else(|| {
            match inspector.analysis().record.launches.len() {
                0 => "the program made no launch, so there is no thread to trace".to_owned(),
                made => format!("there is no launch {number} to trace: the program made {made}"),
            }
        })?;
        let title = format!("launch {number}, {}{}", outline.kernel, outline.launch);
        let never_ran = |who: &str| {
            format!(
                "cannot trace {title}: {who} never ran. {}",
                outline.mishap.as_deref().unwrap_or_default()
            )
        };
        if outline.launch.validate().is_err() {
            return Err(never_ran("it"));
        }
        let who = outline.thread_at(self.trace_block, self.trace_thread);
        let who @ Thread { block, thread } =
            who.map_err(|why| format!("cannot trace {title}. {why}"))?;
        let length = StoryLength { rounds: self.trace_rounds as usize, moments: MOST_LINES };
        let story = u64::try_from(outline.launch.thread_id(who))
            .ok()
            .and_then(|id| inspector.thread(launch, id, length));
        let story = story.ok_or_else(|| never_ran(&outline.launch.name_thread(who)))?;
        let step = |moment: &Moment| TraceStep {
            at: moment.at().cloned(),
            text: anstream::adapter::strip_str(&tell(moment)).to_string(),
        };
        let steps = story.moments.iter().map(step).collect();
        Ok(Trace { launch, kernel: outline.kernel.clone(), block, thread, steps, title, story })
    }
}

impl Trace {
    pub(super) fn print(&self, output: &mut Output) -> io::Result<()> {
        writeln!(output, "\n{STRONG}Trace of {}: {}{STRONG:#}", self.title, self.story.heading)?;
        let places: Vec<_> = self.story.moments.iter().filter_map(Moment::at).collect();
        let is_one_file = places.iter().all(|at| at.file == places[0].file);
        let name = |at: &SourceLine| {
            if is_one_file { at.line.to_string() } else { format!("{}:{}", at.file, at.line) }
        };
        let width = places.iter().map(|at| name(at).chars().count()).max().unwrap_or(0);
        for moment in &self.story.moments {
            let place = moment.at().map(name).unwrap_or_default();
            writeln!(output, "  {FAINT}{place:>width$} |{FAINT:#} {}", tell(moment))?;
        }
        Ok(())
    }
}

/// In colour.
fn tell(moment: &Moment) -> String {
    match moment {
        Moment::Work { worked: Worked { steps, guards }, .. } => {
            let told = steps.iter().chain(guards).map(|step| {
                let paint = |tokens: &[Token]| tokens.iter().map(painted).collect();
                let numbers: String = step.numbers.iter().map(|token| &*token.text).collect();
                // Numbers that say no more than the value are left out, which colour would hide.
                let numbers =
                    if numbers == step.value { step.numbers.clone() } else { paint(&step.numbers) };
                Step { formula: paint(&step.formula), numbers, ..step.clone() }.to_string()
            });
            told.collect()
        }
        Moment::Access(access) if access.outside => {
            format!("{BAD}{}{BAD:#}", access.text.replace('`', ""))
        }
        Moment::Access(Access { text, .. }) | Moment::Remark { text, .. } => text.replace('`', ""),
    }
}

fn painted(Token { text, role }: &Token) -> Token {
    Token { text: format!("{0}{text}{0:#}", style::of_role(*role)), role: *role }
}
