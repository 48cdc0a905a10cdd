//! Whether the values are right only because the simulator takes threads in the order of their indices.

use whichthread_diagnose::words;
use whichthread_sim::{AccessKind, Ending, Limits, Options};

use super::values::Output;
use super::{Judge, Objection};
use crate::Fault;
use crate::exercise::LARGE;

/// Blocks that wait for earlier ones spin for longer in the opposite order.
const SLOWDOWN: u64 = 8;

impl Judge<'_> {
    /// Atomics never race, so no record shows this. It takes a second run, in the opposite order.
    pub(super) fn relies_on_order(&self) -> Option<Objection> {
        let uses = self.record.launches.iter().flat_map(|launch| &launch.uses);
        let sites = uses.flat_map(|used| &used.sites);
        let mut atomics = sites.filter(|it| it.kind == AccessKind::Atomic).map(|it| it.span);
        let first = atomics.next().filter(|_| self.elements() <= LARGE)?;

        let steps = self.options.limits.steps.min(SLOWDOWN * self.record.steps);
        let limits = Limits { steps, ..self.options.limits };
        let options = Options { last_first: true, costs: false, limits, ..self.options.clone() };
        let reversed = whichthread_sim::run(self.program, &options)
            .ok()
            .filter(|record| matches!(record.ending, Ending::Exited(_)))?;
        let outputs =
            (0..self.outputs.len()).map(|at| Output::new(self.spec, self.case, &reversed, at));
        let (at, wrong) =
            outputs.map(|it| it.wrong.len()).enumerate().find(|&(_, wrong)| wrong > 0)?;
        let cause = format!(
            "it counts on threads reaching an atomic in the order of their indices, which a GPU \
             does not promise. In the opposite order, {} of `{}` {} wrong",
            words::count(wrong, "element"),
            self.name(self.outputs[at].buffer),
            words::plural(wrong, "is", "are"),
        );
        Some(Objection::new(Fault::Race, cause).at(atomics.all(|it| it == first).then_some(first)))
    }
}
