//! Figures that show an array round by round: a reduction, a warp's shuffles and a scan.

use leptos::prelude::*;
use whichthread_checks::shared_memory::{Problem, digits};
use whichthread_figures::{Rounds, Target};
use whichthread_geometry::WARP_SIZE;
use whichthread_geometry::inspection::{Arrow, Datum, Timeline, TimelineCell, TimelineRow};
use whichthread_geometry::shared_memory::{Addition, Indexing, Ladder, Reduction};
use whichthread_shaders::shared_memory::REDUCE_SHUFFLE;

use super::board::{Array, Board, Exhibit, Pointed, Showing, Spot};
use super::{confirm::Claim, indexings::describe};
use crate::{
    figure::use_figure,
    parts::{Choices, Slider, Stepper, Summary},
    setting::{Alternatives, Setting},
    words::count,
};

/// Every round's slots, end to end.
const SLOTS: Array = Array(0);
const THREADS: usize = 16;
const LANES: usize = WARP_SIZE as usize;
const INDEXINGS: Alternatives<Indexing> = &[
    ("sequential", describe(Indexing::Sequential).0, Indexing::Sequential),
    ("modulo", describe(Indexing::Modulo).0, Indexing::Modulo),
    ("interleaved", describe(Indexing::Interleaved).0, Indexing::Interleaved),
];

#[derive(Clone, Copy, PartialEq)]
enum Algorithm {
    Sum(Indexing),
    Shuffles,
    Scan,
}

fn element_count() -> Setting {
    use_figure().number("n", THREADS as u64, 1..=THREADS as u64)
}

#[component]
pub(super) fn OpeningFigure() -> impl IntoView {
    let n = element_count();
    let climb = Signal::derive(move || Climb::new(Algorithm::Sum(Indexing::Modulo), n.get_usize()));
    view! { <Climbing climb opening=[2, 4] stepped=None><Slider setting=n label="n" max=n.most /></Climbing> }
}

#[component]
pub(super) fn ReduceFigure() -> impl IntoView {
    let n = element_count();
    let indexing = use_figure().choice("indexing", INDEXINGS);
    let climb = Signal::derive(move || Climb::new(Algorithm::Sum(indexing.get()), n.get_usize()));
    view! {
        <Climbing climb opening=[1, 2] stepped=Some(("round", 0))>
            <Slider setting=n label="n" max=n.most />
            <Choices of=indexing label="who adds" />
        </Climbing>
    }
}

#[component]
pub(super) fn ShuffleFigure() -> impl IntoView {
    let climb = Signal::derive(|| Climb::new(Algorithm::Shuffles, LANES));
    view! { <Climbing climb opening=[1, 4] stepped=Some(("shuffle", 0)) /> }
}

#[component]
pub(super) fn ScanFigure() -> impl IntoView {
    let n = element_count();
    let climb = Signal::derive(move || Climb::new(Algorithm::Scan, n.get_usize()));
    view! {
        <Climbing climb opening=[3, 12] stepped=Some(("step", 12))>
            <Slider setting=n label="n" max=n.most />
        </Climbing>
    }
}

#[component]
fn Climbing(
    climb: Signal<Climb>,
    /// The round and slot to point at first.
    opening: [usize; 2],
    /// What a step is called and the slot that stepping follows, if there is a stepper.
    stepped: Option<(&'static str, usize)>,
    /// Other controls.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    let (width, rounds) = climb.with_untracked(|it| (it.width(), it.ladder.rounds()));
    let figure = use_figure();
    let step = figure.number("step", 0, 0..=stepped.map_or(0, |_| rounds as u64));
    let showing = Showing::new(SLOTS.at(opening[0] * width + opening[1]), move || climb.get());
    let stepper = stepped.map(|(unit, slot)| {
        view! { <Stepper step unit last=step.most focus=move |round| SLOTS.at(round as usize * width + slot) /> }
    });
    let current = Signal::derive(move || if step.get() == 0 { rounds } else { step.get_usize() });
    let selected = Signal::derive(move || {
        (!figure.veiled.get()).then(|| Spot::from(showing.at.get()).place as u64)
    });
    view! {
        <div class="controls">{children.map(|children| children())} {stepper}</div>
        <Board showing class="ladder">
            <Rounds timeline=Signal::derive(move || climb.get().timeline()) current selected />
        </Board>
    }
}

/// An algorithm, run on one block's input.
#[derive(Clone)]
struct Climb {
    algorithm: Algorithm,
    input: Vec<u32>,
    ladder: Ladder,
}

impl Climb {
    fn new(algorithm: Algorithm, n: usize) -> Self {
        let mut input = digits(n, 7);
        if algorithm == Algorithm::Shuffles {
            // A warp's boxes have room for two figures, and a lane may add one input 32 times.
            input.iter_mut().for_each(|value| *value = 1 + *value % 3);
        }
        let ladder = match algorithm {
            Algorithm::Sum(indexing) => Reduction { indexing, threads: THREADS }.ladder(&input),
            Algorithm::Shuffles => Ladder::shuffles(&input),
            Algorithm::Scan => Ladder::scan(&input, THREADS),
        };
        Self { algorithm, input, ladder }
    }

    fn width(&self) -> usize {
        self.ladder.last().len()
    }

    /// Every lane shuffles, but only those below the distance are on the way to lane 0.
    fn is_wasted(&self, round: usize, slot: usize) -> bool {
        self.algorithm == Algorithm::Shuffles
            && round > 0
            && slot >= self.ladder.rungs[round].distance
    }

    fn timeline(&self) -> Timeline {
        let mut rows = Vec::new();
        for (round, rung) in self.ladder.rungs.iter().enumerate() {
            let cell = |slot: usize| {
                let addition = rung.additions[slot].filter(|_| !self.is_wasted(round, slot));
                let arrow = |column: usize| Arrow {
                    row: round as u32 - 1,
                    column: column as u32,
                    races: false,
                };
                let writer = if round == 0 { Some(slot) } else { addition.map(|it| it.thread) };
                TimelineCell {
                    value: Datum::Uint(rung.values[slot].into()),
                    writer: writer.map(|thread| thread as u64),
                    from: addition.map_or(Vec::new(), |it| vec![arrow(slot), arrow(it.other)]),
                }
            };
            let label =
                if round == 0 { "loaded".to_owned() } else { format!("d = {}", rung.distance) };
            let cells = (0..self.width()).map(cell).collect();
            rows.push(TimelineRow { label, is_faulty: false, time: 0, cells });
        }
        let name = if self.algorithm == Algorithm::Shuffles { "" } else { "s" };
        Timeline { name: name.to_owned(), first: 0, rows }
    }

    fn explain_addition(
        &self,
        round: usize,
        slot: usize,
        Addition { thread, other }: Addition,
    ) -> Pointed {
        let (before, now) = (&self.ladder.rungs[round - 1], &self.ladder.rungs[round]);
        let (words, name, formula) = match self.algorithm {
            Algorithm::Shuffles => {
                let asked = slot + now.distance;
                let words = match other == slot {
                    true => {
                        format!("Lane {slot} asks for lane {asked}, and gets its own value back.")
                    }
                    false => format!("Lane {slot} adds the sum of lane {other} to its own."),
                };
                (words, "sum".to_owned(), "sum + shuffled".to_owned())
            }
            _ => {
                let words = format!(
                    "With d = {}, thread {thread} adds s[{other}] to s[{slot}].",
                    now.distance
                );
                (words, format!("s[{slot}]"), format!("s[{slot}] + s[{other}]"))
            }
        };
        let numbers = format!("{} + {}", before.values[slot], before.values[other]);
        Pointed::saying(words).working(name, [formula, numbers], now.values[slot])
    }
}

impl Exhibit for Climb {
    fn targets(&self) -> Vec<Target> {
        (0..self.width() * self.ladder.rungs.len()).map(|place| SLOTS.at(place)).collect()
    }

    fn explain(&self, Spot { place, .. }: Spot) -> Pointed {
        let (round, slot) = (place / self.width(), place % self.width());
        if round == 0 {
            return Pointed::saying(match self.input.get(slot) {
                Some(value) => format!("Thread {slot} loads in[{slot}], which is {value}."),
                None => {
                    format!("Thread {slot} has no element, so it stores 0, which changes no sum.")
                }
            });
        }
        let pointed = match self.ladder.rungs[round].additions[slot] {
            Some(addition) => self.explain_addition(round, slot, addition),
            None => Pointed::saying(format!("Nobody writes s[{slot}] this time.")),
        };
        let mut inputs = self.ladder.inputs_of(round, slot);
        inputs.retain(|&input| input < self.input.len());
        let remark = match self.algorithm {
            _ if self.is_wasted(round, slot) => {
                return pointed.remarking("This never reaches lane 0.".to_owned());
            }
            Algorithm::Scan if inputs.contains(&0) => {
                "That is every input up to here, so it is complete."
            }
            Algorithm::Sum(_) if self.ladder.rungs[round].additions[slot].is_none() => {
                "It is never read again."
            }
            Algorithm::Sum(_) | Algorithm::Shuffles if round == self.ladder.rounds() => {
                "That is the total."
            }
            _ => "",
        };
        let held = count(inputs.len() as u64, "input");
        pointed.remarking(format!("It holds the sum of {held}. {remark}")).lighting(SLOTS, inputs)
    }

    fn summary(&self) -> Summary {
        let (rounds, additions) = (self.ladder.rounds(), self.ladder.additions());
        let (values, total) = (count(self.input.len() as u64, "value"), self.ladder.last()[0]);
        let (headline, detail) = match self.algorithm {
            Algorithm::Sum(_) => (
                format!("The sum of {values} is {total}."),
                format!("It took {additions} additions, in {rounds} rounds."),
            ),
            Algorithm::Shuffles => (
                format!("Lane 0 ends with the total, {total}."),
                "No other lane's sum means anything.".to_owned(),
            ),
            Algorithm::Scan => (
                "The last row has every running total.".to_owned(),
                format!("It took {additions} additions, in {rounds} steps."),
            ),
        };
        Summary { faulty: false, headline, detail }
    }

    fn claim(&self) -> Claim {
        let (Self { input, .. }, threads) = (self, self.width() as u32);
        let (problem, results) = match self.algorithm {
            Algorithm::Sum(indexing) => (Problem::reduce(describe(indexing).1, input, threads), 1),
            Algorithm::Shuffles => (Problem::reduce(REDUCE_SHUFFLE, input, threads), 1),
            Algorithm::Scan => (Problem::scan(input, threads), input.len()),
        };
        Claim::of_floats(problem, &self.ladder.last()[..results])
    }
}
