//! Puts a diagnosis into words. Help names that fault's own cause, or says nothing of causes.

mod bounds;
mod copies;
mod gaps;
mod launches;
mod races;
mod recorded;
mod runtime;
mod telling;
mod values;

use whichthread_lang::Position;
use whichthread_lang::ir::Program;
use whichthread_sim::Record;

use self::telling::{Telling, Text};
use crate::{Diagnosis, Evidence, Finding, OwnCheck};

/// A finding lists this many runs of indices, and this many related places.
const MOST_RUNS: usize = 64;
const MOST_RELATED: usize = 3;

impl OwnCheck {
    /// What a run with no fault has shown, and what it has not.
    pub fn scope_of_a_clean_run(self) -> String {
        let values = match self {
            Self::Passed => "Only the program's own check, which passed, speaks for the values.",
            Self::Absent | Self::Failed => "It cannot tell whether the values are right.",
        };
        format!(
            "The run looked for bad launches, pointers, copies and indices, races, unset values and \
             missed elements. {values}"
        )
    }
}

impl Finding {
    /// Words a diagnosis of a run of `program`.
    pub fn of(diagnosis: &Diagnosis, program: &Program, record: &Record) -> Finding {
        let it = &Telling { diagnosis, program, record };
        let Text { message, label, help, mut related, count, other_thread } =
            match &diagnosis.evidence {
                Evidence::Recorded => recorded::tell(it),
                Evidence::Rejected(refusal) => launches::rejected(it, refusal),
                Evidence::Overrun(why) => bounds::overrun(it, *why),
                Evidence::Gap(why) => gaps::tell(it, *why),
                Evidence::Race(why) => races::tell(it, *why),
                Evidence::Unset(why) => bounds::unset(it, *why),
                Evidence::ShortCopy { transfers } => copies::short(it, transfers),
                Evidence::NotCopiedBack { overwritten } => copies::missing(it, *overwritten),
                Evidence::FailedCheck { comparison, writer } => {
                    values::failed_check(it, comparison.as_ref(), *writer)
                }
                Evidence::SharedAlias { names, store, load } => {
                    values::alias(it, *names, *store, *load)
                }
                Evidence::WideFill { value } => values::wide_fill(it, *value),
                Evidence::LostPartials { threads } => values::lost_partials(it, *threads),
                Evidence::Wrap { wrap, subtractions } => values::wrap(it, *wrap, subtractions),
                Evidence::IdleBlocks => launches::idle_blocks(it),
                Evidence::PartialWarps => launches::partial_warps(it),
                Evidence::ShortStep { step } => launches::short_step(it, *step),
            };
        let &Diagnosis { symptom, severity, cause, span, launch, buffer, ref indices, .. } =
            diagnosis;
        let mut shown = std::collections::BTreeSet::from([span]);
        related.retain(|label| !label.span.is_library() && shown.insert(label.span));
        related.truncate(MOST_RELATED);
        related.iter_mut().for_each(|label| label.locate(&program.sources));
        let threads = diagnosis.faults.first().and_then(|fault| fault.thread).into_iter();
        let Position { line, column } = program.sources.position(span);
        Finding {
            symptom,
            severity,
            cause,
            message,
            label,
            help,
            launch,
            file: program.sources.name(span.file).to_owned(),
            line,
            column,
            span,
            related,
            buffer: buffer.map(|id| record.buffer(id).name.clone()),
            buffer_id: buffer,
            count: count.or_else(|| diagnosis.count()),
            count_is_partial: diagnosis.is_partial(record),
            first_index: indices.first(),
            indices: indices.runs().iter().take(MOST_RUNS).cloned().collect(),
            threads: threads.chain(other_thread).filter_map(|id| it.thread(id)).collect(),
        }
    }
}
