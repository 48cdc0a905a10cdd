//! Gathers a launch's counts by source line.

use std::collections::BTreeMap;
use std::sync::Arc;

use whichthread_geometry::SourceLine;
use whichthread_geometry::costs::{
    Array, BusiestThread, Counts, LaunchCosts, LineCosts, WarpAccess,
};
use whichthread_geometry::hardware::Direction;
use whichthread_lang::ir::{FunctionId, Program};
use whichthread_lang::{FileId, Span};

use super::Counter;
use super::requests::{Example, Path, Traffic};
use super::time::LAUNCH_NANOSECONDS;
use crate::memory::{Id, Memory, locate};
use crate::world::World;

/// An allocation in global memory starts at a multiple of this.
const ALLOCATION_BYTES: u64 = 256;

/// How many launches back to look for one that cost the same.
const RECENT: usize = 64;

type Line = (FileId, u32);

impl Counter<'_> {
    /// What the launch cost, if every block was counted. Launches that cost the same share a value,
    /// so that a loop of thousands takes little room.
    pub(crate) fn finish(self, world: &World, kernel: FunctionId) -> Option<Arc<LaunchCosts>> {
        let costs = self.by_line(world.program, kernel, &world.memory)?;
        let mut recent =
            world.launches.iter().rev().take(RECENT).filter_map(|it| it.costs.as_ref());
        Some(recent.find(|known| ***known == costs).cloned().unwrap_or_else(|| Arc::new(costs)))
    }

    fn by_line(
        mut self,
        program: &Program,
        kernel: FunctionId,
        memory: &Memory,
    ) -> Option<LaunchCosts> {
        let mut threads = self.threads.take()?;
        // The run may have been stopped inside a block.
        threads.end_block();
        let sources = &program.sources;
        let visible = |span: Span| if span.is_library() { program[kernel].loc.span } else { span };
        let line_of = |span: Span| (visible(span).file, sources.line(visible(span)));
        let named = |(file, line): Line| SourceLine { file: sources.name(file).to_owned(), line };
        let blank = |line| LineCosts {
            at: named(line),
            counts: Counts::default(),
            accesses: Vec::new(),
            global: None,
            shared: None,
        };

        let mut lines = BTreeMap::new();
        let instrs = self.instrs.iter().zip(&self.code.origins);
        // What has no place in the source, such as a function's end, is no line's cost.
        for (instr, origin) in instrs.filter(|(it, at)| it.warps > 0 && !at.span.is_library()) {
            let line = line_of(origin.span);
            lines.entry(line).or_insert_with(|| blank(line)).counts += Counts {
                warp_instructions: instr.warps,
                active_lanes: instr.lanes,
                branches: instr.branches,
                divergent_branches: instr.divergent_branches,
                barriers: instr.barriers,
                ..Counts::default()
            };
        }
        for ((span, direction, path), (total, example)) in self.by_expression() {
            let line = lines.entry(line_of(span)).or_insert_with(|| blank(line_of(span)));
            let counts = counts_of(total, direction, path);
            line.counts += counts;
            line.accesses.push(counts);
            let shown = if path == Path::Global { &mut line.global } else { &mut line.shared };
            if shown
                .as_ref()
                .is_none_or(|it| (total.cost - total.fewest, total.cost) > (it.excess(), it.cost))
            {
                let text = if span.is_library() { "" } else { sources.text(span) };
                *shown = self.describe(text, total, example, path, memory).or(shown.take());
            }
        }
        let busiest_thread = threads.busiest.and_then(|busiest| {
            let mut by_line = BTreeMap::<Line, u64>::new();
            for (site, accesses) in busiest.sites {
                *by_line.entry(line_of(self.code.sites[site].span)).or_default() += accesses;
            }
            by_line.retain(|_, accesses| *accesses > 0);
            let (&line, _) = by_line.iter().rev().max_by_key(|&(_, accesses)| accesses)?;
            Some(BusiestThread {
                thread: busiest.thread,
                accesses: busiest.accesses,
                line: named(line),
                lines: by_line.into_iter().map(|(line, count)| (named(line), count)).collect(),
            })
        });
        Some(LaunchCosts {
            kernel: program[kernel].name.clone(),
            grid: self.shape.grid,
            block: self.shape.block,
            counts: lines.values().map(|line| line.counts).sum(),
            nanoseconds: LAUNCH_NANOSECONDS + self.nanoseconds(),
            busiest_thread,
            lines: lines.into_values().collect(),
        })
    }

    /// An expression in a function has a site for each place where that was inlined.
    fn by_expression(&self) -> BTreeMap<(Span, Direction, Path), (Traffic, &Example)> {
        let mut expressions = BTreeMap::new();
        for (site, traffic) in self.code.sites.iter().zip(&self.requests.sites) {
            for (path, traffic) in Path::BOTH.into_iter().zip(traffic) {
                let Some(example) = &traffic.worst else { continue };
                let key = (site.span, site.kind.into(), path);
                let (total, worst) =
                    expressions.entry(key).or_insert((Traffic::default(), example));
                *total += traffic.total;
                if example.traffic.badness() > worst.traffic.badness() {
                    *worst = example;
                }
            }
        }
        expressions
    }

    /// `None` if a lane's address lies before its array, where it has no number.
    fn describe(
        &self,
        text: &str,
        total: Traffic,
        example: &Example,
        path: Path,
        memory: &Memory,
    ) -> Option<WarpAccess> {
        let mut request = example.request.clone();
        // Each array with its start. Global ones are laid end to end, as `cudaMalloc` might.
        let (mut arrays, mut end) = (Vec::<(Id, u64)>::new(), 0);
        for lane in &mut request.lanes {
            let (id, offset) = locate(lane.address, 0);
            let known = arrays.iter().find(|array| array.0 == id).map(|array| array.1);
            let start = known.unwrap_or_else(|| {
                let start = end;
                if path == Path::Global {
                    end +=
                        memory.get(id).map_or(0, |it| it.size.next_multiple_of(ALLOCATION_BYTES));
                }
                arrays.push((id, start));
                start
            });
            lane.address = start + u64::try_from(offset).ok()?;
        }
        let buffer = if let [(id, _)] = arrays[..] { memory.recorded(id) } else { None };
        let array = buffer.map(|buffer| Array {
            name: buffer.name.clone(),
            start: self.requests.start_of(arrays[0].0),
            element_type: buffer.element.scalar.map(|scalar| scalar.c_name().to_owned()),
            element_bytes: buffer.element.size,
            row: buffer.row,
        });
        Some(WarpAccess {
            expression: text.split_whitespace().collect::<Vec<_>>().join(" "),
            requests: total.requests,
            cost: total.cost,
            fewest: total.fewest,
            block: example.block,
            warp: example.warp,
            array,
            request,
        })
    }
}

fn counts_of(traffic: Traffic, direction: Direction, path: Path) -> Counts {
    let Traffic { requests, cost, fewest, lanes, bytes, collisions } = traffic;
    let none = Counts { atomic_collisions: collisions, ..Counts::default() };
    let shared = Counts {
        shared_requests: requests,
        shared_wavefronts: cost,
        shared_fewest_wavefronts: fewest,
        ..none
    };
    match (path, direction) {
        (Path::Global, Direction::Load) => Counts {
            global_load_requests: requests,
            global_load_sectors: cost,
            global_load_fewest_sectors: fewest,
            global_loads: lanes,
            global_load_bytes: bytes,
            ..none
        },
        (Path::Global, Direction::Store) => Counts {
            global_store_requests: requests,
            global_store_sectors: cost,
            global_store_fewest_sectors: fewest,
            global_stores: lanes,
            global_store_bytes: bytes,
            ..none
        },
        (Path::Global, Direction::Atomic) => Counts {
            global_atomic_requests: requests,
            global_atomic_sectors: cost,
            global_atomics: lanes,
            ..none
        },
        (Path::Shared, Direction::Load) => Counts { shared_loads: lanes, ..shared },
        (Path::Shared, Direction::Store) => Counts { shared_stores: lanes, ..shared },
        (Path::Shared, Direction::Atomic) => Counts { shared_atomics: lanes, ..shared },
    }
}
