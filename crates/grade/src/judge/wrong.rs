//! Lists the first wrong elements, each with its block and thread.

use whichthread_geometry::{Dim3, Launch, Size, Thread};
use whichthread_sim::{AccessKind, BufferId, Checkpoints, Fault, FaultKind, IndexSet, Options};

use super::values::{Output, writers};
use super::{Judge, Objection};
use crate::{Failure, Wrong};
use whichthread_diagnose::words;

const LISTED: usize = 10;

impl Judge<'_> {
    pub(crate) fn failure(&self, objection: &Objection) -> Failure {
        let ((wrong_count, wrong), span) =
            (self.wrong(), objection.span.filter(|it| !it.is_library()));
        let line = span.map(|span| self.program.sources.line(span));
        Failure {
            size: self.case.size,
            message: objection.cause.clone(),
            span,
            file: span.map(|span| self.program.sources.name(span.file).to_owned()),
            line,
            wrong_count,
            wrong,
        }
    }

    fn overruns(&self) -> impl Iterator<Item = (&Fault, AccessKind)> {
        self.record.faults.iter().filter_map(|fault| match fault.kind {
            FaultKind::OutOfBounds(kind) => Some((fault, kind)),
            _ => None,
        })
    }

    /// How many elements or lines are wrong, and the first ten.
    fn wrong(&self) -> (u64, Vec<Wrong>) {
        let mut sets: Vec<_> =
            self.outputs.iter().map(|output| (output.buffer, self.spoilt(output))).collect();
        let inputs = (0..self.spec.arrays.len())
            .filter(|&array| !self.spec.is_output(array))
            .map(|array| self.buffer(array));
        let modified =
            inputs.flat_map(|input| self.uses(input)).map(|(_, used)| (used.buffer, &used.written));
        let overruns =
            self.overruns().filter_map(|(fault, _)| Some((fault.buffer?, &fault.indices)));
        for (buffer, indices) in modified.chain(overruns) {
            match sets.iter_mut().find(|(known, _)| *known == buffer) {
                Some((_, set)) => *set = set.union(indices),
                None => sets.push((buffer, indices.clone())),
            }
        }
        sets.retain(|(buffer, _)| self.record.buffer(*buffer).freed.is_none());
        let elements = sets.iter().flat_map(|(buffer, set)| {
            set.iter().map(|index| Wrong { buffer: Some(buffer.0), ..self.explain(*buffer, index) })
        });
        let lines =
            self.printout.iter().map(|printout| printout.missing.len() + printout.extra.len());
        let count =
            sets.iter().map(|(_, set)| set.len()).sum::<u64>() + lines.sum::<usize>() as u64;
        (count, elements.chain(self.wrong_printed()).take(LISTED).collect())
    }

    fn spoilt(&self, output: &Output) -> IndexSet {
        self.uses(output.buffer)
            .fold(output.wrong.clone(), |set, (_, used)| set.union(&self.contested(used)))
    }

    fn explain(&self, buffer: BufferId, index: i64) -> Wrong {
        let array = self.name(buffer);
        if let Some((fault, kind)) = self
            .overruns()
            .find(|(fault, _)| fault.buffer == Some(buffer) && fault.indices.contains(index))
        {
            let culprit = fault
                .launch
                .and_then(|launch| Some((launch, self.watch(launch, buffer, index, kind)?)));
            let who =
                culprit.map_or("the host".to_owned(), |(launch, thread)| self.who(launch, thread));
            return self.blame(
                array,
                index,
                culprit,
                format!("is out of bounds, and {who} {} it", words::verb(kind, 1)),
            );
        }
        let output = self.outputs.iter().find(|output| output.buffer == buffer);
        if output.is_some_and(|output| output.unwritten.contains(index)) {
            return self.ownerless(array, index, "is never written");
        }
        let launches = self.uses(buffer).map(|(launch, used)| (launch, writers(used, index)));
        let (launch, threads) =
            launches.max_by_key(|(_, threads)| threads.len()).unwrap_or_default();
        let names: Vec<_> = threads.iter().map(|actor| self.who(launch, actor.thread)).collect();
        let problem = match (output, &names[..]) {
            (_, [first, second]) => format!("has several writers: {first} and {second}"),
            (Some(output), [who]) => format!("{}, from {who}", output.mismatch(index)),
            (Some(output), _) => output.mismatch(index),
            (None, _) => format!(
                "is an input, and {} writes it",
                names.first().map_or("a thread", String::as_str)
            ),
        };
        self.blame(array, index, threads.first().map(|actor| (launch, actor.thread)), problem)
    }

    /// The record has no detail outside an array, so this runs again to see who goes there.
    fn watch(
        &self,
        launch: usize,
        buffer: BufferId,
        index: i64,
        wanted: AccessKind,
    ) -> Option<u64> {
        let options = Options { checkpoints: Checkpoints::Of(launch), ..self.options.clone() };
        let record = whichthread_sim::run(self.program, &options).ok()?;
        let blocks =
            record.launches.get(launch)?.checkpoint.as_ref()?.find(self.program, buffer, index);
        blocks.iter().find_map(|block| block.threads[wanted as usize])
    }

    fn blame(
        &self,
        array: &str,
        index: i64,
        culprit: Option<(usize, u64)>,
        problem: String,
    ) -> Wrong {
        let thread = culprit.and_then(|(launch, id)| self.geometry(launch).thread_with_id(id));
        let ((launch, thread_id), (block, thread)) =
            (culprit.unzip(), thread.map(|it| (it.block, it.thread)).unzip());
        Wrong {
            array: array.to_owned(),
            buffer: None,
            index,
            launch,
            block,
            thread,
            thread_id,
            problem,
        }
    }

    /// An element that no thread took, with the thread that the usual formula gives it.
    fn ownerless(&self, array: &str, index: i64, problem: &str) -> Wrong {
        let nobody = self.blame(array, index, None, problem.to_owned());
        let Some((at, owner)) =
            self.main().and_then(|at| Some((at, self.usual_owner(self.geometry(at), index)?)))
        else {
            return nobody;
        };
        let launch = self.geometry(at);
        let name = launch.name_thread(owner);
        if launch.validate().is_ok() && launch.span().contains(launch.position(owner)) {
            let id = launch.thread_id(owner) as u64;
            return self.blame(
                array,
                index,
                Some((at, id)),
                format!("{problem}; the usual formula gives it to {name}"),
            );
        }
        let problem = format!("{problem}; it would fall to {name}, which is not launched");
        Wrong {
            launch: Some(at),
            block: Some(owner.block),
            thread: Some(owner.thread),
            problem,
            ..nobody
        }
    }

    /// `None` where threads are laid out differently from the output, as in a transpose.
    fn usual_owner(&self, launch: Launch, index: i64) -> Option<Thread> {
        let data = if launch.rank() == 1 { Size::line(self.elements()) } else { self.case.size };
        let row = |output: &Output| {
            self.case.tables[output.rule.array].extents.last().map(|&row| row as u64)
        };
        let is_alike = self.outputs.iter().all(|output| {
            output.got.len() as u64 == data.elements()
                && (launch.rank() == 1 || row(output) == Some(data.x))
        });
        let endless = Launch { grid: Dim3::new(u32::MAX, u32::MAX, u32::MAX), block: launch.block };
        endless.thread_at(data.position(index as u64)).filter(|_| is_alike)
    }

    fn wrong_printed(&self) -> impl Iterator<Item = Wrong> {
        self.printout.iter().flat_map(|printout| {
            let missing = printout.missing.iter().map(|(at, line)| {
                self.ownerless(
                    "line",
                    *at as i64,
                    &format!("{} is never printed", words::code(line)),
                )
            });
            let extra = printout.extra.iter().map(|(at, line)| {
                self.blame(
                    "line",
                    *at as i64,
                    None,
                    format!("{} should not be printed", words::code(line)),
                )
            });
            missing.chain(extra)
        })
    }
}
