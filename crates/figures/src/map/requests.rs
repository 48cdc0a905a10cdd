//! One warp's request: its lanes over the sectors of global memory, or over the banks of shared.
//!
//! A lane is a `Target::Thread`, and the place in memory where it is served a `Target::Element`.

use leptos::prelude::*;
use whichthread_geometry::WARP_SIZE;
use whichthread_geometry::costs::Array;
use whichthread_geometry::hardware::{
    BANKS, Direction, LaneAddress, Request, SECTOR_BYTES, Turn, WORD_BYTES,
};

use super::grid::Face;
use super::layout::{Group, Layout, Map};
use crate::{Picture, Pointer, Target};

/// With more passes than this, they are drawn too thin for numbers.
const TALL: u64 = 8;

/// A warp's lanes over the sectors that they touch. What no lane wants of a sector stands out.
#[component]
pub fn Sectors(
    /// What the warp asks of global memory.
    #[prop(into)]
    request: Signal<Request>,
    /// The array, to name its elements.
    #[prop(optional, into)]
    array: MaybeProp<Array>,
) -> impl IntoView {
    view! { <RequestMap request array draw=draw_sectors /> }
}

/// A warp's lanes over the 32 banks, with a row for each pass. Lanes that had to wait stand out.
#[component]
pub fn Banks(
    /// What the warp asks of shared memory.
    #[prop(into)]
    request: Signal<Request>,
    /// The array, to name its elements.
    #[prop(optional, into)]
    array: MaybeProp<Array>,
) -> impl IntoView {
    view! { <RequestMap request array draw=draw_banks /> }
}

/// A request, as one kind of memory serves it.
#[derive(Clone, PartialEq)]
struct Drawing {
    class: &'static str,
    label: &'static str,
    memory: Group,
    /// For each lane that takes part, its place in memory and the words for that.
    places: Vec<(u64, String)>,
    cost: String,
    is_wasteful: bool,
}

#[component]
fn RequestMap(
    request: Signal<Request>,
    array: MaybeProp<Array>,
    draw: fn(&Request) -> Drawing,
) -> impl IntoView {
    let pointer = Pointer::default();
    let drawing = Memo::new(move |_| draw(&request.read()));
    // Among the lanes that take part. The second shows more of the pattern than the first.
    let pointed = move || {
        let (request, drawing) = (request.read(), drawing.read());
        let found = match pointer.at() {
            Some(Target::Thread(lane)) => {
                request.lanes.iter().position(|it| u64::from(it.lane) == lane)
            }
            Some(Target::Element(place)) => drawing.places.iter().position(|it| it.0 == place),
            None => None,
        };
        let n = found.unwrap_or(usize::from(request.lanes.len() > 1));
        Some((*request.lanes.get(n)?, drawing.places.get(n)?.clone()))
    };
    let lit = move || {
        let Some((_, (place, _))) = pointed() else { return Vec::new() };
        let (request, drawing) = (request.read(), drawing.read());
        let there = request.lanes.iter().zip(&drawing.places).filter(|(_, it)| it.0 == place);
        let lanes = there.map(|(it, _)| Target::Thread(it.lane.into()));
        std::iter::once(Target::Element(place)).chain(lanes).collect()
    };
    let readout = move || {
        let (LaneAddress { lane, address }, (_, place)) = pointed()?;
        let verb = match request.read().direction {
            Direction::Load => "reads",
            Direction::Store => "writes",
            Direction::Atomic => "updates",
        };
        let what =
            array.get().map_or_else(|| format!("at byte {address}"), |it| it.element_at(address));
        Some(format!("Lane {lane} {verb} {what}: {place}."))
    };
    let layout = move || {
        let Drawing { class, label, memory, .. } = drawing.get();
        let groups = vec![lanes(&request.read()), memory];
        Layout { class: format!("wired {class}"), label, groups, ..Layout::default() }
    };
    view! {
        <div class="request">
            <p class="cost" class:wasteful=move || drawing.read().is_wasteful>
                {move || drawing.read().cost.clone()}
            </p>
            <Picture pointer lit>
                <Map layout />
            </Picture>
            <p class="pointed" aria-live="polite">{readout}</p>
        </div>
    }
}

fn lanes(request: &Request) -> Group {
    let face = |lane: u32| match request.lanes.iter().any(|it| u32::from(it.lane) == lane) {
        true => Face {
            class: "cell".to_owned(),
            label: format!("lane {lane}"),
            thread: Some(lane.into()),
            number: lane.to_string(),
            ..Face::default()
        },
        false => backdrop("absent", String::new(), None),
    };
    Group::of("warp-lanes", "the warp's lanes", (0..WARP_SIZE).map(face))
}

fn backdrop(class: &str, number: String, style: Option<String>) -> Face {
    Face { class: class.to_owned(), number, style, ..Face::default() }
}

/// A cell for each place that is asked for, which shows the first lane to ask.
fn place_faces<'a>(
    request: &'a Request,
    places: &'a [(u64, String)],
) -> impl Iterator<Item = (usize, Face)> + 'a {
    let is_first = |&n: &usize| places[..n].iter().all(|earlier| earlier.0 != places[n].0);
    (0..places.len()).filter(is_first).map(|n| {
        let ((place, words), lane) = (&places[n], request.lanes[n].lane);
        let others = places.iter().filter(|it| it.0 == *place).count() - 1;
        let (class, label) = match others {
            0 => ("cell", format!("lane {lane}: {words}")),
            _ => ("cell several", format!("lane {lane} and {others} more: {words}")),
        };
        let (class, number) = (class.to_owned(), lane.to_string());
        (n, Face { class, label, index: Some(*place), number, ..Face::default() })
    })
}

/// The columns of a lane's words, where the first is `column`, from 1.
fn span(request: &Request, row: u64, column: u64) -> Option<String> {
    let words = u64::from(request.width).div_ceil(WORD_BYTES);
    Some(format!("grid-area:{row}/{column}/span 1/span {words}"))
}

fn draw_sectors(request: &Request) -> Drawing {
    let place = |lane: &LaneAddress| (lane.word(), format!("sector {}", lane.sector()));
    let places: Vec<_> = request.lanes.iter().map(place).collect();
    let faces: Vec<_> = place_faces(request, &places).collect();
    let sectors = request.sectors();
    let draw = |&sector: &u64| {
        let inside = faces.iter().filter(|(n, _)| request.lanes[*n].sector() == sector);
        let faces = inside.map(|(n, face)| {
            let column = request.lanes[*n].address % SECTOR_BYTES / WORD_BYTES + 1;
            Face { style: span(request, 1, column), ..face.clone() }
        });
        Group::of("sector", &format!("sector {sector}"), faces)
    };
    let (count, fewest) = (sectors.len() as u64, request.fewest_sectors());
    let used = (request.lanes.len() as u64 - request.collisions()) * u64::from(request.width);
    let (cost, moved) = (against(count, fewest, "sector", "sectors"), count * SECTOR_BYTES);
    Drawing {
        class: "over-sectors",
        label: "one warp's lanes and their sectors",
        memory: Group::around(
            "sector-list",
            "global memory: a sector moves whole, with the words that no lane wants",
            sectors.iter().map(draw).collect(),
        ),
        places,
        cost: format!("{cost}: {used} of {moved} bytes are wanted"),
        is_wasteful: count > fewest,
    }
}

fn draw_banks(request: &Request) -> Drawing {
    let (turns, passes, fewest) =
        (request.turns(), request.wavefronts(), request.fewest_wavefronts());
    let place = |(lane, turn): (&LaneAddress, &Turn)| {
        (
            turn.pass * BANKS + lane.bank(),
            format!("bank {}, in pass {}", lane.bank(), turn.pass + 1),
        )
    };
    let places: Vec<_> = request.lanes.iter().zip(&turns).map(place).collect();
    // The first row numbers the banks, and the first column the passes.
    let banks = (0..BANKS).map(|bank| {
        let area = format!("grid-area:1/{}/span {}", bank + 2, passes + 1);
        backdrop("bank", bank.to_string(), Some(area))
    });
    let numbered =
        (1..=passes).filter(|&pass| passes <= TALL || pass == 1 || pass.is_multiple_of(TALL));
    let rows = numbered
        .map(|pass| backdrop("pass", pass.to_string(), Some(format!("grid-area:{}/1", pass + 1))));
    let served = place_faces(request, &places).map(|(n, mut face)| {
        face.style = span(request, turns[n].pass + 2, request.lanes[n].bank() + 2);
        face.class += if turns[n].waited { " waited" } else { "" };
        face
    });
    let class = if passes > TALL { "bank-grid tall" } else { "bank-grid" };
    let memory = Group::of(
        class,
        "shared memory: banks across, passes down",
        banks.chain(rows).chain(served),
    );
    let conflict = if passes > fewest { "a bank conflict" } else { "no bank conflict" };
    Drawing {
        class: "over-banks",
        label: "one warp's lanes and their banks",
        memory,
        places,
        cost: format!("{}: {conflict}", against(passes, fewest, "pass", "passes")),
        is_wasteful: passes > fewest,
    }
}

fn against(count: u64, fewest: u64, one: &str, several: &str) -> String {
    let unit = if count == 1 { one } else { several };
    if count > fewest {
        format!("{count} {unit}, where {fewest} would do")
    } else {
        format!("{count} {unit}")
    }
}
