//! Shadow memory: who touched each part of a buffer during one launch.
//!
//! It finds races as they happen, and afterwards answers for each element. Both take
//! [`Witnesses`] for every granule, which most buffers never need. So a shadow starts by deferring:
//! a [`Screen`] proves each access safe, and a [`Journal`] keeps it. At the first access that the
//! screen turns away, or the first question about an element, the journal is replayed into the
//! very witnesses that there would have been.

mod journal;
mod layer;
mod order;
mod paged;
mod screen;
mod signals;
mod spread;
mod witnesses;

use std::sync::{Arc, OnceLock};

use journal::Journal;
pub(crate) use order::{BlockOrder, Order, Stamp, Synchronisation};
use screen::Screen;
pub(crate) use signals::{Signalled, Word};
pub(crate) use spread::{Hit, Spread, Touch};
use whichthread_lang::Span;
pub(crate) use witnesses::Race;
use witnesses::Witnesses;

use crate::streams::Footprint;
use crate::{AccessKind, Buffer, Cell, IndexSet};

/// A journal may take this much beyond what the size of its buffer and its work allow it.
const JOURNAL_ALLOWANCE: u64 = 256 << 10;

#[derive(Clone, Debug)]
pub(crate) struct Shadow {
    element_size: u64,
    buffer_bytes: u64,
    means: Synchronisation,
    /// Where each site is.
    spans: Arc<[Span]>,
    screen: Screen,
    journal: Journal,
    /// Whether nothing will race with a read or ask who made it, so that only its bytes are kept.
    anonymous_reads: bool,
    /// Whether that goes for every access from now on.
    has_given_up: bool,
    /// Unset for as long as the shadow defers.
    witnesses: OnceLock<Witnesses>,
}

impl Shadow {
    pub(crate) fn new(buffer: &Buffer, means: Synchronisation, spans: Arc<[Span]>) -> Self {
        let (element_size, buffer_bytes) = (buffer.element.size, buffer.bytes);
        let screen = Screen::new(element_size.trailing_zeros().min(4));
        let (journal, anonymous_reads, has_given_up, witnesses) = Default::default();
        Self {
            element_size,
            buffer_bytes,
            means,
            spans,
            screen,
            journal,
            anonymous_reads,
            has_given_up,
            witnesses,
        }
    }

    /// Says that the launch cannot write the buffer.
    pub(crate) fn make_reads_anonymous(&mut self) {
        self.anonymous_reads = true;
    }

    /// Stops looking for races.
    pub(crate) fn give_up(&mut self) {
        self.has_given_up = true;
    }

    /// Goes back to an earlier state, that of a block that was set aside.
    pub(crate) fn resume(&mut self, earlier: Self) {
        *self = Self { has_given_up: self.has_given_up, ..earlier };
    }

    pub(crate) fn has_given_up(&self) -> bool {
        self.has_given_up
    }

    #[inline]
    pub(crate) fn is_anonymous(&self, touch: Touch) -> bool {
        self.has_given_up || self.anonymous_reads && touch.kind == AccessKind::Read
    }

    /// Notes an access that [`Self::is_anonymous`].
    pub(crate) fn mark(&mut self, touch: Touch, hits: &[Hit]) {
        self.screen.mark(touch, hits.iter().map(|hit| hit.offset..hit.offset + touch.size));
    }

    /// The memory that it holds.
    pub(crate) fn bytes(&self) -> u64 {
        self.screen.bytes() + self.witnesses.get().map_or(self.journal.bytes, Witnesses::bytes)
    }

    pub(crate) fn defers(&self) -> bool {
        self.has_given_up || self.witnesses.get().is_none()
    }

    /// The base and the spread of some hits, for [`Self::defer`].
    pub(crate) fn spread_of(&mut self, touch: Touch, hits: &[Hit]) -> (usize, Arc<Spread>) {
        let base = hits.iter().map(|hit| hit.offset).min().unwrap_or(0);
        (base, self.journal.spread_of(touch, base, hits))
    }

    /// Takes an access that certainly races with nothing. Otherwise it returns false, and the
    /// shadow must [`Self::catch_up`].
    pub(crate) fn defer(
        &mut self,
        touch: Touch,
        base: usize,
        spread: &Arc<Spread>,
        order: &Order,
    ) -> bool {
        if self.is_anonymous(touch) {
            self.screen.mark(touch, spread.runs_from(base));
            return true;
        }
        let for_work = (self.journal.accesses / 16).min(256 * JOURNAL_ALLOWANCE);
        let has_room = self.journal.bytes <= JOURNAL_ALLOWANCE + 2 * self.buffer_bytes + for_work;
        let admitted = has_room && self.screen.admits(touch, base, spread, order.thread(0));
        if admitted {
            self.journal.push(touch, base, spread, order.moment());
        }
        admitted
    }

    /// How many lanes' accesses it has deferred.
    pub(crate) fn backlog(&self) -> u64 {
        self.journal.accesses
    }

    /// About the memory that it holds once it has caught up.
    pub(crate) fn full_bytes(&self) -> u64 {
        if !self.defers() {
            return self.bytes();
        }
        let page = (layer::PAGE as u64) << self.screen.shift();
        let pages: u64 = self.screen.touched().map(|it| it.coarsened(page).len()).iter().sum();
        let needs_extras = self.screen.crowded || self.journal.follows_a_barrier();
        let extra = if needs_extras { layer::EXTRA_BYTES } else { 0 };
        self.bytes() + pages * layer::PAGE as u64 * (layer::MARK_BYTES + extra)
    }

    /// Stops deferring.
    pub(crate) fn catch_up(&mut self) {
        self.witnesses();
        self.journal = Journal::default();
        // A pointer that has strayed by a terabyte can write such a buffer after all.
        if !std::mem::take(&mut self.anonymous_reads) {
            self.screen = Screen::new(self.screen.shift());
        }
    }

    fn witnesses(&self) -> &Witnesses {
        self.witnesses.get_or_init(|| {
            let (mut witnesses, mut block) = (Witnesses::new(self.screen.shift()), 0);
            self.journal.replay(&mut |touch, base, spread, moment| {
                let order = Order::at(self.means, moment);
                if std::mem::replace(&mut block, order.thread(0)) != block {
                    witnesses.end_block();
                }
                witnesses.note(touch, base, &spread.hits, &order);
            });
            witnesses
        })
    }

    /// The least memory that it will hold after [`Self::touch`].
    pub(crate) fn least_bytes_after(&self, touch: Touch) -> u64 {
        self.witnesses().least_bytes_after(touch)
    }

    /// Notes each lane's access, and lists those that race with an earlier one.
    pub(crate) fn touch(
        &mut self,
        touch: Touch,
        hits: &[Hit],
        order: &Order,
        races: &mut Vec<Race>,
    ) {
        let witnesses = self.witnesses.get_mut().expect("it has caught up");
        witnesses.touch(touch, hits, order, races);
    }

    pub(crate) fn end_block(&mut self) {
        self.witnesses.get_mut().into_iter().for_each(Witnesses::end_block);
    }

    /// Forgets every access and defers again, as shared memory may between blocks and at a barrier.
    pub(crate) fn clear(&mut self) {
        self.screen.clear();
        self.journal.clear();
        self.witnesses.take();
    }

    /// The bytes that had each kind of access.
    pub(crate) fn footprint(&self) -> Footprint {
        let screened = self.screen.touched();
        let Some(witnessed) = self.witnesses.get().map(Witnesses::touched) else {
            return Footprint(screened);
        };
        Footprint(std::array::from_fn(|kind| witnessed[kind].union(&screened[kind])))
    }

    /// The screen admits no second writer.
    pub(crate) fn several_writers(&self) -> IndexSet {
        self.witnesses.get().map(|it| it.several_writers(self.element_size)).unwrap_or_default()
    }

    pub(crate) fn cell(&self, index: u64) -> Cell {
        self.witnesses().cell(index, self.element_size, &self.spans)
    }
}
