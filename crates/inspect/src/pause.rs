//! Stops a block at one time, and chooses whatever the reader has left open.

use whichthread_geometry::WARP_SIZE;
use whichthread_geometry::inspection::{
    Element, PausePoint, PausedBlock, RecordedBlock, RoundEnd, Stop, Timeline, Watched,
};
use whichthread_sim::{Probe, StepKind, TracedAccess};

use crate::Inspector;
use crate::block::Block;
use crate::datum::number;
use crate::scene::{MOST_ROWS, Scene, reach};
use crate::shuffles::MOST_SHUFFLES;

impl Inspector {
    /// `None` if the block never ran.
    pub fn pause(&self, point: PausePoint) -> Option<PausedBlock> {
        let width = self.analysis.record.launches.get(point.launch)?.block.volume() as u64;
        let element = match (point.watched, point.index) {
            (Some(Watched::Array(buffer)), Some(index)) => Some(Element { buffer, index }),
            _ => None,
        };
        let subject = element
            .and_then(|it| self.subject(point.launch, it.buffer))
            .filter(|it| !it.is_shared());
        let visitors = subject
            .zip(element)
            .and_then(|(subject, it)| self.visitors(subject, it.index, point.block));
        let toucher =
            visitors.as_ref().and_then(|it| it.writers.last().or(it.first.first()).copied());
        let writers = visitors.map(|it| it.writers);
        let number = match point.thread {
            Some(thread) => thread.checked_div(width)?,
            None => toucher.unwrap_or(point.block),
        };
        let block = self.traced(point.launch, &[number]).pop()?;
        let has_shuffles =
            block.trace.steps.iter().any(|step| matches!(step.kind, StepKind::Shuffled(_)));
        let watched = point.watched.filter(|&it| it != Watched::Shuffles || has_shuffles);
        let watched = watched.or_else(|| block.most_telling(has_shuffles));
        let lane = point.thread.map(|thread| block.lane(thread));
        let mut paused = match watched {
            Some(Watched::Shuffles) => block.pause_at_a_shuffle(lane.unwrap_or(0), point.time),
            Some(Watched::Array(buffer)) => {
                block.pause_at_a_barrier(Some(buffer), element, lane, point.time)
            }
            None => block.pause_at_a_barrier(None, None, lane, point.time),
        };
        if let Some((element, writers)) = element.zip(writers) {
            let (inputs, left_out) = self.inputs_from(point.launch, element, &writers);
            paused.lit = inputs;
            paused.remarks.extend(left_out);
        }
        Some(PausedBlock { watched, has_shuffles, ..paused })
    }
}

impl Block<'_> {
    /// Where the block's own work shows: its shuffles, a shared array, or else the launch's output.
    fn most_telling(&self, has_shuffles: bool) -> Option<Watched> {
        let recorded = self.rounds();
        let racing =
            recorded.rounds.iter().flat_map(|round| &round.racing).map(|it| it.buffer).next();
        let shared = self.buffers.iter().filter(|it| it.is_shared).map(|it| it.id).next();
        let shuffles = has_shuffles.then_some(Watched::Shuffles);
        racing
            .map(Watched::Array)
            .or(shuffles)
            .or(shared.or(self.buffers.first().map(|it| it.id)).map(Watched::Array))
    }

    fn pause_at_a_barrier(
        &self,
        buffer: Option<u32>,
        element: Option<Element>,
        lane: Option<u16>,
        time: Option<u32>,
    ) -> PausedBlock {
        let recorded = self.rounds();
        let rounds = &recorded.rounds;
        let is_stepped = buffer.is_some_and(|buffer| recorded.stepped(buffer).is_some());
        let last_write =
            element.and_then(|it| rounds.iter().rposition(|round| round.write_to(it).is_some()));
        let faulty = rounds.iter().position(|round| round.warning.is_some()).filter(|_| is_stepped);
        let raced =
            element.and_then(|it| rounds.iter().position(|round| round.racing.contains(&it)));
        let opening = raced.or(last_write).or(faulty).unwrap_or(if is_stepped {
            0
        } else {
            rounds.len() - 1
        });
        // Any other array is best seen as it is touched, which may be in the middle of a loop.
        let deed = element.filter(|_| !is_stepped).and_then(|it| self.main_deed(it));
        let time =
            time.or(deed.map(|it| self.end_of_statement(it))).unwrap_or(rounds[opening].time);
        let stop = rounds.partition_point(|round| round.time < time).min(rounds.len() - 1);
        let writer =
            element.and_then(|it| rounds[stop].write_to(it)).map(|write| self.lane(write.thread));
        let lane = lane.or(writer).or(deed.map(|it| it.lane)).unwrap_or(0);
        let since = stop.checked_sub(1).map(|before| rounds[before].time as usize);
        let scene = Scene::new(self, &recorded, stop, lane, buffer, element);
        PausedBlock {
            block: self.trace.block,
            time,
            watched: None,
            has_shuffles: false,
            stops: barriers(&recorded),
            stop,
            timeline: scene.timeline(),
            grids: scene.grids(),
            flows: scene.flows(),
            element: scene.element(),
            lit: scene.lately_read(since, time as usize),
            headline: scene.headline(),
            remarks: scene.remarks(),
            warning: rounds[stop].warning.clone(),
            thread: self.thread_state(lane, time as usize, since),
        }
    }

    /// The block's last write to an element, or else its first read of it.
    fn main_deed(&self, element: Element) -> Option<&TracedAccess> {
        let accesses: Vec<_> =
            self.deeds_to(element).map(|position| &self.trace.accesses[position]).collect();
        accesses.iter().rfind(|access| access.is_write).or(accesses.first()).copied()
    }

    fn end_of_statement(&self, access: &TracedAccess) -> u32 {
        let mut later =
            self.steps_of(access.lane).skip_while(|&(time, _)| time <= access.step as usize);
        let is_part = |kind: &StepKind| {
            matches!(kind, StepKind::Probed(Probe::Value, _) | StepKind::Accessed(..))
        };
        later.find(|(_, step)| !is_part(&step.kind)).map_or(access.step, |(time, _)| time as u32)
    }

    fn pause_at_a_shuffle(&self, lane: u16, time: Option<u32>) -> PausedBlock {
        let shuffles = self.shuffles(lane);
        let (rows, column) = (&shuffles.timeline.rows, usize::from(lane) % WARP_SIZE as usize);
        if rows.is_empty() {
            let headline = format!("Warp {} makes no shuffle.", u32::from(lane) / WARP_SIZE);
            return PausedBlock {
                headline,
                remarks: Vec::new(),
                ..self.pause_at_a_barrier(None, None, Some(lane), time)
            };
        }
        let count = shuffles.made_at.iter().flatten().count();
        let mut stops: Vec<_> = (rows.iter().zip(&shuffles.made_at))
            .map(|(row, made_at)| Stop {
                label: if made_at.is_some() {
                    format!("{} of {count}", row.label)
                } else {
                    "the offers".to_owned()
                },
                time: row.time,
                is_faulty: row.is_faulty,
            })
            .collect();
        // The results of two shuffles may be used in the opposite order, and stops must ascend.
        for n in 1..stops.len() {
            stops[n].time = stops[n].time.max(stops[n - 1].time + 1);
        }
        let first_chain = shuffles.made_at.iter().skip(1).take_while(|it| it.is_some()).count();
        let opening = rows.iter().position(|row| row.is_faulty).unwrap_or(first_chain);
        let time = time.unwrap_or(stops[opening].time);
        let stop = stops.partition_point(|it| it.time < time).min(stops.len() - 1);

        let (value, who) = (&rows[stop].cells[column].value, format!("Lane {column}"));
        let swap = shuffles.made_at[stop]
            .map(|at| &self.trace.steps[at])
            .map(|step| (step, step.shuffle_of(lane)));
        let headline = match swap {
            None => format!("{who} offers {value}."),
            Some((step, Some(swap))) => {
                let StepKind::Shuffled(scalar) = step.kind else {
                    unreachable!("a shuffle made the row")
                };
                let received = number(scalar, swap.received);
                let ending = if received == *value || !swap.is_answered {
                    String::new()
                } else {
                    format!(", and now has {value}")
                };
                format!("{who} {}{ending}.", self.tell_swap(swap, &received))
            }
            Some((_, None)) => format!("{who} takes no part in this shuffle."),
        };
        let mut remarks: Vec<_> =
            reach(&shuffles.timeline, stop, column, "lane").into_iter().collect();
        remarks.extend(
            (count == MOST_SHUFFLES).then(|| format!("Only the first {count} shuffles are shown.")),
        );
        let warning = "Some lanes ask for a lane that takes no part, and the launch's results depend on what they get.";
        let since = stop.checked_sub(1).map(|before| stops[before].time as usize);
        let mut timeline = shuffles.timeline.clone();
        timeline.rows.iter_mut().zip(&stops).for_each(|(row, stop)| row.time = stop.time);
        let row = stop - keep_rows_near(&mut timeline, stop);
        PausedBlock {
            block: self.trace.block,
            time,
            watched: None,
            has_shuffles: true,
            stop,
            timeline: Some((timeline, row, Some([row, column]))),
            grids: Vec::new(),
            flows: Vec::new(),
            element: None,
            lit: Vec::new(),
            headline,
            remarks,
            warning: stops[stop].is_faulty.then(|| warning.to_owned()),
            thread: self.thread_state(lane, time as usize, since),
            stops,
        }
    }
}

fn barriers(recorded: &RecordedBlock) -> Vec<Stop> {
    let count = recorded.rounds.iter().filter(|it| matches!(it.end, RoundEnd::Barrier(_))).count();
    let is_all = recorded.left_out.is_none();
    let stops = recorded.rounds.iter().map(|round| Stop {
        label: match round.end {
            RoundEnd::Barrier(_) if is_all => format!("{} of {count}", round.end),
            RoundEnd::NoBarrier => format!("no barrier after line {}", round.at.line),
            end => end.to_string(),
        },
        time: round.time,
        is_faulty: round.warning.is_some(),
    });
    stops.collect()
}

/// Returns how many rows it took from the top.
fn keep_rows_near(timeline: &mut Timeline, row: usize) -> usize {
    let skipped =
        row.saturating_sub(MOST_ROWS / 2).min(timeline.rows.len().saturating_sub(MOST_ROWS));
    timeline.rows.drain(..skipped);
    timeline.rows.truncate(MOST_ROWS);
    for cell in timeline.rows.iter_mut().flat_map(|row| &mut row.cells) {
        cell.from.retain(|arrow| arrow.row as usize >= skipped);
        cell.from.iter_mut().for_each(|arrow| arrow.row -= skipped as u32);
    }
    skipped
}
