//! The accesses with which threads signal to each other, and the races that those explain.

use super::block::RunningLaunch;
use super::steps;
use crate::AccessKind;
use crate::code::{Shape, Site};
use crate::memory::Id;
use crate::shadow::{Hit, Race, Signalled, Word};
use crate::world::Stop;

impl RunningLaunch<'_, '_> {
    fn word(&self, id: Id, hit: Hit) -> Word {
        self.order.word(id, hit.offset, self.world.memory[id].is_shared())
    }

    /// Lets an access that has been made acquire and release. `unchanged` says, by lane, whether it
    /// left memory as it was, as a failed attempt at a lock does.
    #[cold]
    pub(super) fn signal(
        &mut self,
        site: Site,
        id: Id,
        hits: &[Hit],
        unchanged: &[bool],
    ) -> Result<(), Stop> {
        let is_integer = matches!(site.shape, Shape::Number(scalar) if !scalar.is_float());
        let polled = !self.code.polls.is_empty();
        let releases = match site.kind {
            AccessKind::Read => false,
            AccessKind::Write => polled && (is_integer || self.order.has_fenced()),
            AccessKind::Atomic => polled || site.acquires || self.order.has_fenced(),
        };
        for &hit in hits.iter().filter(|_| site.acquires || releases) {
            let (word, by_store) = (self.word(id, hit), site.kind == AccessKind::Write);
            if site.acquires {
                self.order.acquire(hit.lane, word);
            }
            if releases && (by_store || !unchanged[usize::from(hit.lane)]) {
                self.order.release(hit.lane, word, by_store);
            }
        }
        let changes =
            |hit: &Hit| site.kind != AccessKind::Read && !unchanged[usize::from(hit.lane)];
        self.turn.changed_memory |= hits.iter().any(changes);
        self.turn.polled |= site.polls;
        self.usages.traits.order_dependent |= site.polls;
        let (steps, bytes) = self.order.take_cost();
        let lookups = if site.acquires || releases { hits.len() as u64 } else { 0 };
        self.signal_bytes += bytes;
        self.world.meter.keep(bytes)?;
        self.world.meter.charge(steps + steps::SIGNAL_LANE * lookups)
    }

    /// Whether what looks like a race between two sites is a signal, or is ordered by one.
    pub(super) fn explain(&self, race: Race, id: Id, [ours, theirs]: [Site; 2]) -> Signalled {
        let (word, lane) = (self.word(id, race.hit), race.hit.lane);
        let reads = |site: Site| site.kind == AccessKind::Read;
        // A compare-and-swap loop starts from a plain read, and corrects it if it was stale.
        let retries = ours.compares && reads(theirs) || theirs.compares && reads(ours);
        let is_signal = [ours, theirs].into_iter().any(|site| site.polls && reads(site))
            || theirs.polls && !reads(ours) && self.order.may_signal_by_store(lane, word)
            || ours.polls && !reads(theirs) && self.order.is_signalled_by_store(word);
        // Accesses to one word keep their order with no fence, and so does a read that is over.
        match self.order.signalled(race.other, lane) {
            _ if retries || is_signal || self.order.signalled_through(word, race.other, lane) => {
                Signalled::Yes
            }
            Signalled::Unfenced if reads(theirs) => Signalled::Yes,
            signalled => signalled,
        }
    }
}
