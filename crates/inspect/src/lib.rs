//! From a run to what a debugger shows: its launches, a map and the values of each buffer, any
//! block from barrier to barrier, and the story of any thread or element.
//!
//! The record holds only summaries. The details come from running single blocks again, from their
//! launch's checkpoint.

mod arithmetic;
mod array;
mod block;
mod datum;
mod element;
mod loops;
mod map;
mod marks;
mod outline;
mod pause;
mod races;
mod recordings;
mod rounds;
mod row;
mod scene;
mod shared;
mod shuffles;
mod story;
mod thread;

use recordings::Recordings;
pub use story::StoryLength;
use whichthread_diagnose::{Analysis, Options};
use whichthread_geometry::SourceLine;
use whichthread_lang::Span;
use whichthread_sim::{BufferId, BufferUse, Checkpoints, Launch};

/// Answers questions about one run. Launches are counted from 0 and blocks in launch order, and a
/// question about a launch, a buffer or a thread that the run does not have is answered with `None`.
///
/// The first question about a launch that kept no checkpoint runs the program up to it. To avoid
/// that, make the run with [`whichthread_sim::Options::checkpoints`].
pub struct Inspector {
    analysis: Analysis,
    again: whichthread_sim::Options,
    recordings: Recordings,
}

impl Inspector {
    /// `options` are those that gave the analysis.
    pub fn new(analysis: Analysis, options: &Options) -> Self {
        let again = whichthread_sim::Options {
            detail_bytes: 0,
            snapshot_bytes: 0,
            checkpoints: Checkpoints::None,
            ..options.run.clone()
        };
        Self { analysis, again, recordings: Recordings::default() }
    }

    pub fn analysis(&self) -> &Analysis {
        &self.analysis
    }

    pub fn into_analysis(self) -> Analysis {
        self.analysis
    }

    fn subject(&self, number: usize, buffer: u32) -> Option<Subject<'_>> {
        let launch = self.analysis.record.launches.get(number)?;
        Some(Subject {
            analysis: &self.analysis,
            number,
            launch,
            used: launch.use_of(BufferId(buffer))?,
        })
    }

    fn line(&self, span: Span) -> SourceLine {
        let sources = &self.analysis.program.sources;
        SourceLine { file: sources.name(span.file).to_owned(), line: sources.line(span) }
    }
}

/// One buffer under one launch.
#[derive(Clone, Copy)]
struct Subject<'a> {
    analysis: &'a Analysis,
    number: usize,
    launch: &'a Launch,
    used: &'a BufferUse,
}

impl<'a> Subject<'a> {
    fn buffer(self) -> &'a whichthread_sim::Buffer {
        self.analysis.record.buffer(self.used.buffer)
    }

    /// Each block has its own copy of such a buffer, and the record describes the first block's.
    fn is_shared(self) -> bool {
        self.buffer().is_shared()
    }
}

/// `block 1`, or `block (1,0)`.
fn name_block(launch: &Launch, block: u64) -> String {
    let index = (u128::from(block) < launch.grid.volume()).then(|| launch.grid.unflatten(block));
    format!("block {}", index.map_or(block.to_string(), |it| it.as_index(launch.shape().rank())))
}
