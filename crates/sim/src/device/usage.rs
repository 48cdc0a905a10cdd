//! The buffers that a launch uses: their shadows while it runs, and their summaries after.

use std::sync::Arc;

use whichthread_lang::Span;
use whichthread_lang::ir;

use super::snapshot::{ReplayTraits, SnapshotDraft};
use super::{Request, steps};
use crate::code::{Code, Reg, Shape, Site};
use crate::memory::{Contents, Id, Label, Memory, Source, global_id, locate};
use crate::shadow::{Hit, Order, Race, Shadow, Spread, Synchronisation, Touch};
use crate::streams::Footprint;
use crate::world::{Stop, World};
use crate::{AccessKind, BufferId, BufferUse, FaultKind, IndexSet, SiteUse, Space};

/// A block's shared memory is handed out in units of this many bytes.
const SHARED_UNIT: i64 = 128;
/// This many bytes before a block's first shared array are reserved, and so mapped.
const SHARED_RESERVED: i64 = 1024;
/// The steps that a launch spends on more races in a buffer, however few the run has left for that.
const LEAST_RACE_STEPS: u64 = 2_000_000;

pub(super) struct Usage {
    pub id: Id,
    pub buffer: BufferId,
    pub shared: bool,
    pub wrote: bool,
    parameter: Option<usize>,
    element_size: i64,
    defined_before: IndexSet,
    /// Their lowest and highest count bytes until the end.
    sites: Vec<SiteUse>,
    /// For each site that has come up, its position in `sites`.
    site_positions: Vec<Option<u16>>,
    shadow: Shadow,
    /// For shared memory, its shadow as the first block to use it left it.
    first_block: Option<Shadow>,
    /// The bytes of `shadow` that the meter has been told of.
    metered: u64,
    /// Where the last access that went lane by lane ended.
    last_offset: usize,
    /// The steps that its races have taken since the first that was harmful.
    race_steps: Option<u64>,
}

/// One block's shared arrays, each with its shadow if it has one yet.
pub(super) struct SharedState(Vec<(Id, Contents, Option<Shadow>)>);

impl SharedState {
    pub(super) fn bytes(&self) -> u64 {
        let arrays = self.0.iter();
        arrays
            .map(|(_, it, shadow)| it.bytes.len() as u64 + shadow.as_ref().map_or(0, Shadow::bytes))
            .sum()
    }
}

pub(super) struct Usages {
    list: Vec<Usage>,
    /// Where each site is.
    spans: Arc<[Span]>,
    pub means: Synchronisation,
    /// Whether shadows may defer. Signals order accesses in ways that no journal keeps.
    may_defer: bool,
    /// The only allocations that the launch can write, if they are known.
    writable: Option<Vec<Id>>,
    /// Each shared array with where it starts in a block's shared memory, and where that ends.
    shared: Vec<(Id, i64)>,
    shared_end: i64,
    pub traits: ReplayTraits,
    pub draft: SnapshotDraft,
}

impl Usages {
    pub(super) fn new(world: &World, code: &Code, request: &Request) -> Self {
        let kernel = world.program[request.kernel].loc.span;
        let block_threads = request.block.volume() as u32;
        let allocation = |&reg: &Reg| {
            let param = code.routines[0].params.iter().position(|&param| param == reg);
            locate(param.map_or(code.registers[reg as usize], |n| request.args[n]), 0).0
        };
        let span = |site: &Site| if site.span.is_library() { kernel } else { site.span };
        Self {
            list: Vec::new(),
            spans: code.sites.iter().map(span).collect(),
            means: Synchronisation {
                block_threads,
                syncs_warps: code.syncs_warps,
                signals: code.signals,
            },
            may_defer: !code.signals && !world.options.lane_by_lane,
            writable: code.written_pointers.as_ref().map(|it| it.iter().map(allocation).collect()),
            shared: Vec::new(),
            shared_end: 0,
            traits: ReplayTraits::default(),
            draft: SnapshotDraft::new(world.snapshot_bytes),
        }
    }

    /// Lays out the kernel's fixed shared arrays, and returns their size.
    pub(super) fn lay_out_shared(&mut self, world: &World, code: &Code) -> u64 {
        let program = world.program;
        for &global in code.globals.iter().filter(|&&it| program[it].space == ir::Space::Shared) {
            let start =
                (self.shared_end as u64).next_multiple_of(program.types.align(program[global].ty));
            self.shared.push((global_id(program, global), start as i64));
            self.shared_end = (start + program.types.size(program[global].ty)) as i64;
        }
        self.shared_end as u64
    }

    /// Adds the dynamic shared memory, and enters every global that the kernel names in the record.
    pub(super) fn prepare_globals(&mut self, world: &mut World, code: &Code, dynamic_bytes: u64) {
        let program = world.program;
        let mut globals = code.globals.iter().map(|&global| &program[global]);
        if let Some(global) = globals.find(|global| global.space == ir::Space::DynamicShared) {
            let label = Label::variable(&program.types, global.ty, &global.name, global.loc.span);
            world.memory.size_dynamic_shared(dynamic_bytes, label);
            self.shared.push((Id::DYNAMIC_SHARED, self.shared_end));
        }
        self.shared_end += dynamic_bytes as i64;
        code.globals.iter().for_each(|&global| _ = world.memory.buffer(global_id(program, global)));
    }

    /// Each shared array, with where it starts in a block's shared memory.
    pub(super) fn shared_layout(&self) -> &[(Id, i64)] {
        &self.shared
    }

    /// Whether an overrun of a shared array leaves its block's shared memory, which a GPU notices.
    pub(super) fn leaves_shared_memory(&self, id: Id, offset: i64) -> bool {
        let mapped =
            -SHARED_RESERVED..(self.shared_end + SHARED_UNIT - 1) / SHARED_UNIT * SHARED_UNIT;
        self.shared.iter().any(|&(array, start)| array == id && !mapped.contains(&(start + offset)))
    }

    /// The position of an allocation's usage, which is made at its first use. A thread's own
    /// memory has none.
    #[inline]
    pub(super) fn enter(
        &mut self,
        world: &mut World,
        id: Id,
        by: Shape,
    ) -> Result<Option<usize>, Stop> {
        let allocation = &world.memory[id];
        if allocation.usage.is_some() || matches!(allocation.space, Space::Host | Space::Local) {
            return Ok(allocation.usage);
        }
        self.add(world, id, by).map(Some)
    }

    #[cold]
    fn add(&mut self, world: &mut World, id: Id, by: Shape) -> Result<usize, Stop> {
        let scalar = matches!(by, Shape::Number(_)).then(|| by.scalar());
        let buffer = world.memory.buffer_accessed(id, world.here.subject, scalar);
        let (allocation, described) = (&world.memory[id], &world.memory.buffers[buffer.0 as usize]);
        let shared = allocation.is_shared();
        let (size, element_size) = (allocation.size, described.element.size);
        let defined = allocation.contents.defined(0..if shared { 0 } else { size as usize });
        if !shared {
            self.draft.take_before(buffer, &allocation.contents.bytes);
        }
        let mut shadow = Shadow::new(described, self.means, self.spans.clone());
        if shared || !self.may_defer {
            shadow.catch_up();
        } else if self.writable.as_ref().is_some_and(|ids| !ids.contains(&id))
            && world.detail_bytes == 0
        {
            shadow.make_reads_anonymous();
        }
        // Finding what is written goes over all that lies between the first gap and the last write.
        let first_gap =
            defined.runs().first().filter(|run| run.start == 0).map_or(0, |run| run.end);
        let searched = defined.last().map_or(0, |last| last + 1 - first_gap) as u64;
        let steps = 1000 + 10 * defined.runs().len() as u64 + searched / 64;
        self.list.push(Usage {
            id,
            buffer,
            shared,
            wrote: false,
            parameter: None,
            element_size: element_size as i64,
            defined_before: described.elements_among(defined),
            sites: Vec::new(),
            site_positions: Vec::new(),
            shadow,
            first_block: None,
            metered: 0,
            last_offset: 0,
            race_steps: None,
        });
        world.memory[id].usage = Some(self.list.len() - 1);
        world.meter.keep(size_of::<Usage>() as u64)?;
        world.meter.charge(steps).map(|()| self.list.len() - 1)
    }

    /// Notes that a parameter points into an allocation.
    pub(super) fn pass(&mut self, world: &mut World, id: Id, parameter: usize) -> Result<(), Stop> {
        let on_device = world.memory.live(id).is_ok_and(|it| it.source != Source::Literal);
        if on_device && let Some(usage) = self.enter(world, id, Shape::Void)? {
            self.list[usage].parameter.get_or_insert(parameter);
        }
        Ok(())
    }

    /// Counts an access by `lanes` lanes whose offsets run from `lowest` to `highest`.
    #[inline]
    pub(super) fn note_site(
        &mut self,
        usage: usize,
        number: u16,
        site: &Site,
        lanes: usize,
        (lowest, highest): (i64, i64),
    ) {
        let usage = &mut self.list[usage];
        usage.wrote |= site.kind != AccessKind::Read;
        self.traits.stored_pointers |= site.moves_pointer;
        let position = match usage.site_positions.get(usize::from(number)) {
            Some(&Some(position)) => position,
            _ => usage.add_site(number, self.spans[usize::from(number)], site.kind),
        };
        let seen = &mut usage.sites[usize::from(position)];
        seen.count += lanes as u64;
        (seen.lowest, seen.highest) = (seen.lowest.min(lowest), seen.highest.max(highest));
    }

    #[inline]
    pub(super) fn defers(&self, usage: usize) -> bool {
        self.may_defer && self.list[usage].shadow.defers()
    }

    /// Has a shadow that [`Self::defers`] take an access with this base and spread. If it cannot
    /// be sure of it, it catches up and returns false.
    #[inline]
    pub(super) fn defer(
        &mut self,
        world: &mut World,
        usage: usize,
        touch: Touch,
        (base, spread): (usize, &Arc<Spread>),
        order: &Order,
    ) -> Result<bool, Stop> {
        let (position, usage) = (usage, &mut self.list[usage]);
        let bytes = (spread.hits.len() * touch.size) as u64;
        world.meter.charge(steps::SCREEN_RUN * spread.runs.len() as u64 + bytes / 256)?;
        let deferred = usage.shadow.defer(touch, base, spread, order);
        if !deferred {
            self.catch_up(world, position)?;
        }
        let usage = &mut self.list[position];
        usage.meter(world, usage.shadow.bytes()).map(|()| deferred)
    }

    #[cold]
    fn catch_up(&mut self, world: &mut World, position: usize) -> Result<(), Stop> {
        let usage = &mut self.list[position];
        let steps = steps::WITNESS_LANE * usage.shadow.backlog();
        world.meter.charge(steps)?;
        usage.meter(world, usage.shadow.full_bytes())?;
        usage.shadow.catch_up();
        self.spend_on_races(world, position, steps);
        Ok(())
    }

    /// Notes an access that has hits, and lists its races.
    pub(super) fn touch(
        &mut self,
        world: &mut World,
        usage: usize,
        touch: Touch,
        hits: &[Hit],
        order: &Order,
        races: &mut Vec<Race>,
    ) -> Result<(), Stop> {
        let Usage { id, last_offset, .. } = &mut self.list[usage];
        let last_offset = std::mem::replace(last_offset, hits[hits.len() - 1].offset);
        world.meter.charge(steps::waits(last_offset, hits, world.memory[*id].size))?;
        if self.list[usage].shadow.is_anonymous(touch) {
            let usage = &mut self.list[usage];
            usage.shadow.mark(touch, hits);
            world.meter.charge(steps::SCREEN_RUN * hits.len() as u64)?;
            return usage.meter(world, usage.shadow.bytes());
        }
        if self.defers(usage) {
            world.meter.charge(steps::SPREAD_LANE * hits.len() as u64)?;
            let (base, spread) = self.list[usage].shadow.spread_of(touch, hits);
            if self.defer(world, usage, touch, (base, &spread), order)? {
                return Ok(());
            }
        }
        let usage = &mut self.list[usage];
        // What this access is sure to add is counted before it is allocated.
        let expected = usage.shadow.least_bytes_after(touch);
        usage.meter(world, expected)?;
        usage.shadow.touch(touch, hits, order, races);
        let granules = hits.len() as u64 * (touch.size / touch.align) as u64;
        // Witnesses take two lists, each of which is waited for.
        let waits = 2 * steps::waits(last_offset, hits, usage.metered);
        let races = steps::RACE_LANE * races.len() as u64;
        world.meter.charge(steps::witnesses(touch.kind, granules) + waits + races)?;
        usage.meter(world, usage.shadow.bytes())
    }

    /// Notes that a buffer has had a race that can change a result.
    pub(super) fn note_harmful_race(&mut self, usage: usize) {
        self.list[usage].race_steps.get_or_insert(0);
    }

    /// Naming the threads of every race takes many times as long as running the kernel, and after
    /// the first million it only adds to a count. So the search has an end.
    #[inline]
    pub(super) fn spend_on_races(&mut self, world: &mut World, usage: usize, steps: u64) {
        let Usage { race_steps: Some(spent), shadow, .. } = &mut self.list[usage] else { return };
        *spent += steps;
        world.race_steps = world.race_steps.saturating_sub(steps);
        if world.race_steps == 0 && *spent > LEAST_RACE_STEPS {
            shadow.give_up();
        }
    }

    /// Makes the shared memory new, and returns the bytes that this went over.
    pub(super) fn begin_block(&mut self, memory: &mut Memory) -> u64 {
        let mut cleared = 0;
        for &(id, _) in &self.shared {
            let array = &mut memory[id];
            array.contents.fill(0..array.size as usize, 0, false);
            cleared += array.size;
            if let Some(usage) = array.usage {
                let usage = &mut self.list[usage];
                cleared += usage.shadow.bytes();
                usage.shadow.clear();
                if usage.first_block.is_none() || !self.may_defer {
                    usage.shadow.catch_up();
                }
            }
        }
        cleared
    }

    pub(super) fn shared_state(&self, memory: &Memory) -> SharedState {
        let shadow = |id: Id| memory[id].usage.map(|usage| self.list[usage].shadow.clone());
        SharedState(
            self.shared
                .iter()
                .map(|&(id, _)| (id, memory[id].contents.clone(), shadow(id)))
                .collect(),
        )
    }

    pub(super) fn restore_shared(&mut self, memory: &mut Memory, state: SharedState) {
        self.begin_block(memory);
        for (id, contents, shadow) in state.0 {
            memory[id].contents = contents;
            if let Some((usage, shadow)) = memory[id].usage.zip(shadow) {
                self.list[usage].shadow.resume(shadow);
            }
        }
    }

    /// Forgets the accesses to shared memory, as nothing can race with them now, unless they are
    /// wanted for the record.
    pub(super) fn pass_barrier(&mut self) {
        let recorded = self.list.iter_mut().filter(|it| self.may_defer && it.first_block.is_some());
        recorded.for_each(|usage| usage.shadow.clear());
    }

    pub(super) fn end_block(&mut self, first: bool) {
        for usage in &mut self.list {
            if self.means.syncs_warps {
                usage.shadow.end_block();
            }
            if usage.shared && (first || usage.first_block.is_none()) {
                usage.first_block = Some(usage.shadow.clone());
            }
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Usage> {
        self.list.iter()
    }

    /// Summarises each buffer, the shared ones last, and lets the shadows go or keeps them.
    pub(super) fn finish(self, world: &mut World) -> Vec<(BufferUse, (Id, Footprint))> {
        let (shared, global): (Vec<_>, Vec<_>) =
            self.list.into_iter().partition(|usage| usage.shared);
        global.into_iter().chain(shared).map(|usage| usage.finish(world)).collect()
    }
}

impl Usage {
    #[cold]
    fn add_site(&mut self, number: u16, span: Span, kind: AccessKind) -> u16 {
        // An expression has a site for each time that its function was inlined.
        let known = self.sites.iter().position(|seen| (seen.span, seen.kind) == (span, kind));
        let position = known.unwrap_or_else(|| {
            self.sites.push(SiteUse { span, kind, count: 0, lowest: i64::MAX, highest: i64::MIN });
            self.sites.len() - 1
        });
        let positions = &mut self.site_positions;
        positions.resize(positions.len().max(usize::from(number) + 1), None);
        *positions[usize::from(number)].insert(position as u16)
    }

    #[inline]
    fn meter(&mut self, world: &mut World, bytes: u64) -> Result<(), Stop> {
        let Some(more @ 1..) = bytes.checked_sub(self.metered) else { return Ok(()) };
        self.metered = bytes;
        world.meter.keep(more)?;
        world.meter.charge(more / 4)
    }

    fn finish(self, world: &mut World) -> (BufferUse, (Id, Footprint)) {
        world.memory[self.id].usage = None;
        world.meter.release(self.metered);
        if self.shadow.has_given_up() {
            let ours = (Some(world.launches.len()), Some(self.buffer));
            world.faults.mark_partial(|fault| {
                matches!(fault.kind, FaultKind::Race { .. }) && (fault.launch, fault.buffer) == ours
            });
        }
        let shadow = self.first_block.unwrap_or(self.shadow);
        let left = (world.detail_bytes > 0 && !shadow.has_given_up())
            .then(|| world.detail_bytes.checked_sub(shadow.full_bytes()))
            .flatten();
        world.detail_bytes = left.unwrap_or(world.detail_bytes);
        let footprint = shadow.footprint();
        let elements = |kind: AccessKind| {
            footprint.0[kind as usize].clone().coarsened(self.element_size as u64)
        };
        let in_elements = |site: SiteUse| {
            let [lowest, highest] =
                [site.lowest, site.highest].map(|it| it.div_euclid(self.element_size));
            SiteUse { lowest, highest, ..site }
        };
        let used = BufferUse {
            buffer: self.buffer,
            parameter: self.parameter,
            defined_before: self.defined_before,
            read: elements(AccessKind::Read),
            written: elements(AccessKind::Write),
            updated: elements(AccessKind::Atomic),
            several_writers: shadow.several_writers(),
            sites: self.sites.into_iter().map(in_elements).collect(),
            detail: left.map(|_| Arc::new(shadow)),
        };
        (used, (self.id, if self.shared { Footprint::default() } else { footprint }))
    }
}
