//! Works out a batch of passes, and then makes them happen.

use super::accesses::{self, Reach};
use super::line::Line;
use super::plan::{Carried, Plan};
use super::trace::{Node, NodeId};
use super::values::{LANES, Values};
use crate::code::Code;
use crate::library::Rand;
use crate::world::World;

#[derive(Default)]
pub(in crate::host) struct Batch {
    pub values: Values,
    /// For each of the trace's accesses, where it goes.
    pub reaches: Vec<Reach>,
    /// The generator after so many lanes have drawn from it.
    drawn: Option<(Rand, usize)>,
}

impl Batch {
    /// Works out as many passes as go the plan's way with no fault. Fails if there are too few.
    pub(super) fn prepare(
        &mut self,
        plan: &Plan,
        code: &Code,
        world: &World,
        registers: &[u64],
    ) -> Option<()> {
        self.values.begin(plan.trace.nodes.len());
        self.reaches.resize(plan.trace.accesses.len(), Reach::default());
        let evaluate = |batch: &mut Self, node: NodeId| match plan.trace.nodes[node] {
            Node::Register(reg) => {
                batch.values.set_line(node, Line::fixed(registers[reg as usize]));
                Some(())
            }
            Node::Compute(operation, operands) => {
                batch.values.compute(node, operation, operands, &code.builtins)
            }
            Node::Load(at) => {
                let load = &plan.trace.accesses[at];
                batch.reaches[at] = accesses::load(&mut batch.values, load, &world.memory)?;
                Some(())
            }
            Node::Rand => unreachable!("numbers are drawn together"),
        };

        plan.fixed.iter().try_for_each(|&node| evaluate(self, node))?;
        for variable in &plan.carried {
            evaluate(self, variable.start)?;
            self.begin(variable);
        }
        plan.counted.iter().try_for_each(|&node| evaluate(self, node))?;
        plan.counted_guards.iter().try_for_each(|guard| self.values.guard(guard))?;
        plan.carried.iter().try_for_each(|variable| self.check_counter(variable))?;
        self.draw(&plan.draws, &world.rand);
        for &node in &plan.varied {
            match plan.carried_in(node) {
                Some(variable) => self.values.write_out(variable.end),
                None => evaluate(self, node)?,
            }
        }
        plan.varied_guards.iter().try_for_each(|guard| self.values.guard(guard))?;
        for (store, reach) in plan.trace.accesses.iter().zip(&mut self.reaches) {
            if store.op.is_store() {
                *reach = accesses::admit(&mut self.values, store, &world.memory)?;
            }
        }
        accesses::keep_independent(&mut self.values, plan, &self.reaches)
    }

    /// Extends a variable's first value to the other lanes.
    fn begin(&mut self, &Carried { start, end, ref stride, .. }: &Carried) {
        let values = &mut self.values;
        let Some(terms) = stride else { return values.carry(start, end) };
        let added = terms.iter().map(|&(term, times)| values.at(term, 0).wrapping_mul(times));
        let line = Line { first: values.at(start, 0), step: added.fold(0, u64::wrapping_add) };
        values.set_line(start, line);
    }

    /// Drops the lanes from the one in which a counter wraps.
    fn check_counter(&mut self, variable: &Carried) -> Option<()> {
        let values = &mut self.values;
        let Some(line) = values.line(variable.start) else { return Some(()) };
        if values.line(variable.end) == Some(Line { first: line.at(1), ..line }) {
            return Some(());
        }
        let wraps = |lane: usize| values.at(variable.end, lane) != line.at(lane + 1);
        values.keep((0..values.lanes()).position(wraps).unwrap_or(LANES))
    }

    fn draw(&mut self, draws: &[NodeId], rand: &Rand) {
        self.drawn = (!draws.is_empty()).then(|| {
            self.values.charge(6 * draws.len() as u64);
            let mut rand = rand.clone();
            self.values.fill_in_turn(draws, || rand.next().into());
            (rand, self.values.lanes())
        });
    }

    /// Makes the passes that are left happen.
    pub(super) fn commit(&mut self, plan: &Plan, world: &mut World, registers: &mut [u64]) {
        let (values, trace) = (&mut self.values, &plan.trace);
        let lanes = values.lanes();
        let accesses = || trace.accesses.iter().zip(&self.reaches);
        for (load, reach) in accesses().filter(|it| it.0.op.is_load()) {
            accesses::note_load(values, load, reach, &mut world.memory);
        }
        for (store, reach) in accesses().filter(|it| it.0.op.is_store()) {
            accesses::store(values, store, reach, &mut world.memory);
        }
        for &(reg, node) in &trace.held {
            registers[reg as usize] = values.at(node, lanes - 1);
        }
        match self.drawn.take() {
            Some((rand, drawn)) if drawn == lanes => world.rand = rand,
            _ => (0..lanes * plan.draws.len()).for_each(|_| _ = world.rand.next()),
        }
    }
}
