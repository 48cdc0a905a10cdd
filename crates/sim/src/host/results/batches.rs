//! Follows results through a batch of passes.
//!
//! Its lanes take one path and load one kind of result, so their tags differ only in the place and
//! the numbers. Tags are therefore worked out for the first lane, with where those come from.
//! The batch then leaves its last pass to the interpreter, which brings the registers' tags up to date.

use super::tag::{Operation, Tag};
use super::tally::Reading;
use super::trail::{Trail, trail_after};
use crate::code::Op;
use crate::host::Host;
use crate::host::loops::{Batch, Node, Plan, Step, Values};
use crate::world::Stop;

/// It is empty if none of the loop's instructions is being followed.
#[derive(Default)]
pub(in crate::host) struct BatchTags {
    /// For each node.
    trails: Vec<Trail>,
    /// The comparisons that may be checks, each with its tally's position.
    checks: Vec<(Step, usize)>,
}

impl Host<'_, '_> {
    /// Fails if the interpreter has to see these passes itself.
    pub(in crate::host) fn tag_batch(
        &mut self,
        plan: &Plan,
        batch: &mut Batch,
    ) -> Option<BatchTags> {
        let (trace, watches) = (&plan.trace, &self.results.watches);
        let loads_a_result = |step: &Step| match trace.nodes[step.value] {
            Node::Load(at) if self.code.instrs[step.pc].op.is_load() => {
                let (reach, size) = (&batch.reaches[at], trace.accesses[at].op.access_size());
                self.world.memory[reach.id].deliveries.owes(reach.first, size)
            }
            _ => false,
        };
        let is_new = |it: &Step| {
            watches.samples(it.pc) || !watches.all()[it.pc].follows && loads_a_result(it)
        };
        if trace.steps.iter().any(is_new) {
            return None;
        }
        if !trace.steps.iter().any(|step| watches.reports(step.pc)) {
            return Some(BatchTags::default());
        }

        let mut tags = BatchTags { trails: self.first_trails(plan, batch)?, checks: Vec::new() };
        let values = &mut batch.values;
        trace.steps.iter().try_for_each(|step| self.tag_step(step, values, &mut tags))?;
        let has_settled = plan.carried.iter().all(|variable| {
            let (start, last) = (&tags.trails[variable.start], &tags.trails[variable.last]);
            let is_needed = !tags.checks.is_empty() || last.tag.is_difference();
            start.tag.kind == last.tag.kind && !(is_needed && last.address.is_some())
        });
        let stores_one_tag = trace.accesses.iter().zip(&batch.reaches).all(|(access, reach)| {
            access.op.is_load()
                || tags.trails[access.value].tag.is_own()
                || values.distinct_lanes(access.address) == 1
                || !self.world.memory[reach.id].tags_each_word()
        });
        values.keep(values.lanes() - 1).filter(|()| has_settled && stores_one_tag).map(|()| tags)
    }

    /// The trails of what a pass finds in registers and in memory.
    fn first_trails(&mut self, plan: &Plan, batch: &Batch) -> Option<Vec<Trail>> {
        let trail = |node: &Node| match *node {
            Node::Register(reg) => {
                Some(Trail { tag: *self.results.tags.get(reg as usize)?, ..Trail::default() })
            }
            Node::Load(at) => {
                let (load, reach) = (&plan.trace.accesses[at], &batch.reaches[at]);
                let tag = self.world.tag_at(reach.id, reach.first, load.op.access_size());
                let moves = !tag.is_own() && batch.values.distinct_lanes(load.address) > 1;
                Some(Trail { tag, address: moves.then_some(load.address), difference: None })
            }
            Node::Compute(..) | Node::Rand => Some(Trail::default()),
        };
        plan.trace.nodes.iter().map(trail).collect()
    }

    fn tag_step(&self, step: &Step, values: &mut Values, tags: &mut BatchTags) -> Option<()> {
        let instr = &self.code.instrs[step.pc];
        let reports = self.results.watches.reports(step.pc);
        match instr.op {
            Op::Offset | Op::Unless | Op::Extended | Op::Jump => return Some(()),
            op if op == Op::Move || op.access_size() > 0 => {
                return (reports || tags.trails[step.value].tag.is_own()).then_some(());
            }
            _ => {}
        }
        let operands = step.operands.map(|node| tags.trails[node]);
        if operands.iter().all(|it| it.tag.is_own()) {
            return Some(());
        }
        reports.then_some(())?;
        let (tag, reading) = self.computed_in(step, values, &tags.trails, 0);
        if reading.is_some_and(|it| !matches!(it, Reading::Sign)) {
            let at = self.results.tally_of(self.tally_key(step.pc))?;
            if self.results.tallies[at].may_be_a_check() {
                // Each check is tallied by itself, so one that a pass makes twice would be out of order.
                tags.checks.iter().all(|check| check.1 != at).then_some(())?;
                tags.checks.push((*step, at));
            }
        }
        if !tag.is_own() {
            let operation = Operation::of(instr.op, self.code.builtins.get(instr.c as usize));
            tags.trails[step.value] = trail_after(tag, operation, step, operands, values)?;
        }
        Some(())
    }

    pub(super) fn computed_in(
        &self,
        step: &Step,
        values: &Values,
        trails: &[Trail],
        lane: usize,
    ) -> (Tag, Option<Reading>) {
        let [a, b, c] = step.operands;
        let tags =
            [&trails[a].tag_in(values, lane), &trails[b].tag_in(values, lane), &trails[c].tag];
        let bits = [values.at(a, lane), values.at(b, lane), values.at(step.value, lane)];
        self.computed(&self.code.instrs[step.pc], tags, bits)
    }

    pub(in crate::host) fn tally_batch(&mut self, values: &mut Values, tags: &BatchTags) {
        tags.checks.iter().for_each(|(step, at)| self.tally_lanes(step, *at, values, &tags.trails));
    }

    /// Tags what the batch has stored.
    pub(in crate::host) fn keep_batch_tags(
        &mut self,
        plan: &Plan,
        batch: &Batch,
        tags: &BatchTags,
    ) -> Result<(), Stop> {
        for (store, reach) in plan.trace.accesses.iter().zip(&batch.reaches) {
            if let Some(trail) = tags.trails.get(store.value)
                && store.op.is_store()
                && !trail.tag.is_own()
            {
                for range in reach.ranges(&batch.values, store) {
                    self.world.memory[reach.id].keep_derived(
                        range.start,
                        range.len(),
                        trail.tag,
                    )?;
                }
            }
        }
        Ok(())
    }
}
