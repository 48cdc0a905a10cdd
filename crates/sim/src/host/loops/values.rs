//! A batch's values: for each node, a line or a column of lanes.

use std::cell::Cell;

use super::line::Line;
use super::trace::{Guard, NodeId};
use crate::ArithmeticFault;
use crate::code::{Builtin, Condition, Instr, Lanes, Op, compute, float32};
use crate::host::once::Once;

/// The passes in a full batch.
pub(in crate::host) const LANES: usize = 256;
/// Each column has a spare cell before it: see [`Values::carry`].
const COLUMN: usize = LANES + 1;
/// The steps for taking up a node, whatever its lanes cost.
const NODE_STEPS: u64 = 16;

#[derive(Default)]
pub(in crate::host) struct Values {
    cells: Vec<u64>,
    each: Vec<Value>,
    /// The lanes that have not been dropped.
    lanes: usize,
    quarter_steps: u64,
}

#[derive(Clone, Copy)]
struct Value {
    line: Option<Line>,
    /// Where its column starts, and for a line whether that has been written out.
    start: usize,
    is_written_out: bool,
}

impl Values {
    pub(super) fn begin(&mut self, nodes: usize) {
        self.cells.resize(self.cells.len().max(nodes * COLUMN), 0);
        let blank = |node| Value { line: None, start: node * COLUMN + 1, is_written_out: false };
        self.each.clear();
        self.each.extend((0..nodes).map(blank));
        (self.lanes, self.quarter_steps) = (LANES, 0);
    }

    pub(in crate::host) fn lanes(&self) -> usize {
        self.lanes
    }

    /// What the batch has cost. A pass is never free, so that a loop which only waits takes time.
    pub(super) fn steps(&self) -> u64 {
        (NODE_STEPS * self.each.len() as u64 + self.quarter_steps / 4).max(self.lanes as u64)
    }

    /// Counts work that takes so many quarters of a step in each lane.
    pub(in crate::host) fn charge(&mut self, quarters: u64) {
        self.quarter_steps += quarters * self.lanes as u64;
    }

    /// Drops all but the first lanes. Fails if too few are left to make a batch.
    pub(in crate::host) fn keep(&mut self, lanes: usize) -> Option<()> {
        self.lanes = self.lanes.min(lanes);
        (self.lanes > 1).then_some(())
    }

    /// Drops the first lane in which a node's value fails a test, and those after it.
    pub(super) fn keep_while(&mut self, node: NodeId, test: &dyn Fn(u64) -> bool) -> Option<()> {
        let lanes = self.distinct_lanes(node);
        self.quarter_steps += 6 * lanes as u64;
        self.keep((0..lanes).position(|lane| !test(self.at(node, lane))).unwrap_or(LANES))
    }

    /// How many lanes it takes to see all of a node's values.
    pub(in crate::host) fn distinct_lanes(&self, node: NodeId) -> usize {
        if self.line(node).is_some_and(|line| line.step == 0) { 1 } else { self.lanes }
    }

    /// Whether a node is a line that goes up.
    pub(in crate::host) fn ascends(&self, node: NodeId) -> bool {
        self.line(node).is_some_and(|line| line.step as i64 > 0)
    }

    #[inline]
    pub(super) fn line(&self, node: NodeId) -> Option<Line> {
        self.each[node].line
    }

    pub(super) fn set_line(&mut self, node: NodeId, line: Line) {
        self.each[node].line = Some(line);
    }

    #[inline]
    pub(in crate::host) fn at(&self, node: NodeId, lane: usize) -> u64 {
        let value = &self.each[node];
        value.line.map_or_else(|| self.cells[value.start + lane], |line| line.at(lane))
    }

    /// Makes sure that a node's column holds its values, even if they are a line.
    pub(super) fn write_out(&mut self, node: NodeId) {
        let value = &mut self.each[node];
        if let Some(line) = value.line
            && !std::mem::replace(&mut value.is_written_out, true)
        {
            match &mut self.cells[value.start..][..self.lanes] {
                cells if line.step == 0 => cells.fill(line.first),
                cells => (0..).zip(cells).for_each(|(lane, cell)| *cell = line.at(lane)),
            }
            self.charge(1);
        }
    }

    /// The columns of some nodes, which may overlap.
    pub(in crate::host) fn columns<const N: usize>(
        &mut self,
        nodes: [NodeId; N],
    ) -> [&[Cell<u64>]; N] {
        nodes.iter().for_each(|&node| self.write_out(node));
        let cells = Cell::from_mut(&mut self.cells[..]).as_slice_of_cells();
        nodes.map(|node| &cells[self.each[node].start..][..self.lanes])
    }

    /// Fills some nodes' columns a lane at a time.
    pub(super) fn fill_in_turn(&mut self, nodes: &[NodeId], mut next: impl FnMut() -> u64) {
        for lane in 0..self.lanes {
            nodes.iter().for_each(|&node| self.cells[self.each[node].start + lane] = next());
        }
    }

    /// Makes `start`, which has its first value, be in each later lane what `end` was in the one
    /// before. Its column is that of `end`, a cell earlier, so a sum needs no code of its own.
    pub(super) fn carry(&mut self, start: NodeId, end: NodeId) {
        let cell = self.each[end].start - 1;
        self.cells[cell] = self.at(start, 0);
        self.each[start] = Value { line: None, start: cell, is_written_out: true };
    }

    /// Works out an arithmetic node, up to the first lane in which it would fault.
    pub(super) fn compute(
        &mut self,
        node: NodeId,
        (op, c): (Op, u32),
        operands: [NodeId; 3],
        builtins: &[Builtin],
    ) -> Option<()> {
        if let [Some(a), Some(b), Some(third)] = operands.map(|operand| self.line(operand)) {
            if let Some(line) = Line::after(op, c, a, b, self.lanes) {
                self.set_line(node, line);
                return Some(());
            }
            if a.step | b.step | third.step == 0
                || Line::lanes_in_order(op, a, b, self.lanes) == Some(self.lanes)
            {
                let bits =
                    Once::apply((op, c), [a.first, b.first, third.first], builtins).sound()?;
                self.set_line(node, Line::fixed(bits));
                return Some(());
            }
        }
        let [a, b, third] = operands;
        let is_own_past = |it: NodeId| self.each[it].start + 1 == self.each[node].start;
        let is_chain = operands.into_iter().any(is_own_past);
        if is_own_past(a) && a != b {
            let [sums, past, terms] = self.columns([node, a, b]);
            if add_up(op, past[0].get(), terms, sums) {
                self.charge(5);
                return Some(());
            }
        }
        self.charge(match op {
            Op::Builtin => 4 * builtins[c as usize].steps(),
            Op::DivS | Op::DivU | Op::RemS | Op::RemU | Op::FmaF32 | Op::FmaF64 => 8,
            _ if is_chain => 12,
            _ => 3,
        });
        let sound = compute_columns((op, c), self.columns([node, a, b, third]), builtins);
        self.keep(sound)
    }

    /// Drops the first lane that would go the other way at a branch, and those after it.
    pub(super) fn guard(&mut self, &Guard { op, a, b, is_taken }: &Guard) -> Option<()> {
        let condition = Condition::of(op);
        if let Some((a, b)) = self.line(a).zip(self.line(b))
            && let Some(lanes) = Line::lanes_in_order(op, a, b, self.lanes)
        {
            return self.keep(if condition.holds(a.first, b.first) == is_taken {
                lanes
            } else {
                0
            });
        }
        self.charge(3);
        let [a, b] = self.columns([a, b]);
        let strays =
            a.iter().zip(b).position(|(a, b)| condition.holds(a.get(), b.get()) != is_taken);
        self.keep(strays.unwrap_or(LANES))
    }
}

/// Fills `sums` with a running sum of floats, unless it comes to a NaN, whose bits take more care.
/// Here the sum stays in the processor, and does not go through memory for each lane.
fn add_up(op: Op, first: u64, terms: &[Cell<u64>], sums: &[Cell<u64>]) -> bool {
    let lanes = terms.iter().map(Cell::get).zip(sums);
    match op {
        Op::AddF32 => !lanes
            .fold(float32(first), |sum, (term, cell)| {
                cell.set((sum + float32(term)).to_bits().into());
                sum + float32(term)
            })
            .is_nan(),
        Op::AddF64 => !lanes
            .fold(f64::from_bits(first), |sum, (term, cell)| {
                cell.set((sum + f64::from_bits(term)).to_bits());
                sum + f64::from_bits(term)
            })
            .is_nan(),
        _ => false,
    }
}

/// Fills the first column from the others. Returns how many lanes come before a fault.
#[inline(never)]
fn compute_columns((op, c): (Op, u32), columns: [&[Cell<u64>]; 4], builtins: &[Builtin]) -> usize {
    let mut lanes = Columns { columns, sound: columns[0].len() };
    compute(&Instr { op, site: 0, d: 0, a: 0, b: 0, c }, builtins, &mut lanes);
    lanes.sound
}

struct Columns<'a> {
    /// `d`, `a`, `b` and `c`.
    columns: [&'a [Cell<u64>]; 4],
    sound: usize,
}

impl Lanes for Columns<'_> {
    const DEVICE: bool = false;

    #[inline(always)]
    fn map(&mut self, f: impl Fn(u64, u64) -> u64) {
        let [d, a, b, _] = self.columns;
        d.iter().zip(a).zip(b).for_each(|((d, a), b)| d.set(f(a.get(), b.get())));
    }

    #[inline(always)]
    fn map_checked(&mut self, f: impl Fn(u64, u64) -> (u64, Option<ArithmeticFault>)) {
        let [d, a, b, _] = self.columns;
        let faults = d.iter().zip(a).zip(b).position(|((d, a), b)| {
            let (bits, fault) = f(a.get(), b.get());
            d.set(bits);
            fault.is_some()
        });
        self.sound = faults.unwrap_or(self.sound);
    }

    #[inline(always)]
    fn map3(&mut self, f: impl Fn(u64, u64, u64) -> u64) {
        let [d, a, b, c] = self.columns;
        (0..d.len()).for_each(|n| d[n].set(f(a[n].get(), b[n].get(), c[n].get())));
    }
}
