//! Records a block's reads and writes, and follows lineages through memory.

use std::collections::HashMap;
use std::rc::Rc;

use whichthread_lang::ir::Atomic;

use super::Scene;
use super::movement::{Aim, Movement};
use super::recorder::Recorder;
use crate::code::Operand;
use crate::device::access::Access;
use crate::device::atomic::apply;
use crate::memory::{Id, locate};
use crate::record::Lineage;
use crate::{AccessEffect, StepKind, TracedAccess};

const PAGE: usize = 32;

/// A number for each byte that the block has written. In a buffer it is [`TracedAccess::follows`], and
/// in a thread's own memory a [`Lineage`].
#[derive(Default)]
pub(super) struct ByteTags(HashMap<(Id, usize), [u32; PAGE]>);

impl ByteTags {
    pub(super) fn bytes(&self) -> usize {
        self.0.len() * 2 * size_of::<[u32; PAGE]>()
    }

    /// Those of a piece, which never crosses from one page to the next.
    fn get(&self, id: Id, start: usize, size: usize) -> &[u32] {
        let page = self.0.get(&(id, start / PAGE)).unwrap_or(&[0; PAGE]);
        &page[start % PAGE..][..size]
    }

    fn get_mut(&mut self, id: Id, start: usize, size: usize) -> &mut [u32] {
        &mut self.0.entry((id, start / PAGE)).or_default()[start % PAGE..][..size]
    }
}

/// A byte on its way between memory and a register, or between two places in memory.
type Staged = (u8, Lineage);

impl Aim {
    /// The access in aligned pieces of at most eight bytes, none of which spans two elements.
    fn pieces(self, access: Access) -> impl Iterator<Item = (Self, usize)> {
        let element = self.buffer.map_or(8, |(_, size)| size);
        let size = 1 << (element | access.size | access.align as u64 | 8).trailing_zeros();
        (0..access.size as usize).step_by(size).map(move |skipped| {
            let (offset, start) =
                (self.offset.wrapping_add(skipped as i64), self.start.map(|at| at + skipped));
            (Self { offset, start, ..self }, size)
        })
    }
}

impl Recorder {
    pub(super) fn carry_out(&mut self, scene: Scene, lanes: &[u16], movement: Movement) {
        let (data, mut staged) = (scene.instr.d, Vec::new());
        match movement {
            Movement::Load(from) => self.each(scene, lanes, from, |this, lane| {
                staged.clear();
                this.read(scene, lane, from, &mut staged);
                let lineage = this.lineage_of(&staged);
                this.lineages.set(data, lane, lineage);
            }),
            Movement::Store(to) => self.each(scene, lanes, to, |this, lane| {
                let lineage = this.lineages.of(data, lane);
                this.write(scene, lane, to, &spread(scene.get(data, lane), lineage));
            }),
            Movement::Fill(to, byte) => self.each(scene, lanes, to, |this, lane| {
                let byte = (scene.get(byte, lane) as u8, this.lineages.of(byte, lane));
                this.write(scene, lane, to, &vec![byte; to.size as usize]);
            }),
            Movement::Copy { from, to } => {
                self.each(scene, lanes, from, |this, lane| {
                    this.read(scene, lane, from, &mut staged)
                });
                let mut copies = staged.chunks(to.size as usize);
                self.each(scene, lanes, to, |this, lane| {
                    this.write(scene, lane, to, copies.next().expect("each lane has read"));
                });
            }
            Movement::Atomic(at, atomic, args) => self.update(scene, lanes, at, atomic, args),
        }
    }

    /// Makes one step of the accesses that `make` records for each lane.
    fn each(
        &mut self,
        scene: Scene,
        lanes: &[u16],
        access: Access,
        mut make: impl FnMut(&mut Self, u16),
    ) {
        let (first, site) = (self.accesses.len() as u32, scene.site(access));
        lanes.iter().for_each(|&lane| make(self, lane));
        let made = first..self.accesses.len() as u32;
        if !made.is_empty() {
            let span = scene.launch.visible(site.span);
            self.add_step(span, StepKind::Accessed(site.kind, made), lanes, Rc::default(), 0);
        }
    }

    /// The lanes take their turns in order, so each finds what the one before has left.
    fn update(
        &mut self,
        scene: Scene,
        lanes: &[u16],
        at: Access,
        atomic: Atomic,
        args: &[Operand],
    ) {
        let (shape, size) = (args[args.len() - 1].shape, at.size as usize);
        let (mut left, mut staged) = (HashMap::<_, u64>::new(), Vec::new());
        self.each(scene, lanes, at, |this, lane| {
            let (aim, first) = (scene.aim(at, lane), this.accesses.len());
            staged.clear();
            this.read(scene, lane, at, &mut staged);
            let (mut old, place) = (gather(&staged), aim.start.map(|start| (aim.id, start)));
            if let Some(&bits) = place.and_then(|place| left.get(&place)) {
                old = bits;
                for read in &mut this.accesses[first..] {
                    let skipped = 8 * (read.offset - aim.offset) as usize;
                    read.bits = gather(&spread(bits >> skipped, Lineage::NONE)[..read.size.into()]);
                    read.effect = AccessEffect::Moved;
                }
            }
            let [expected, value] = [1, args.len() - 1].map(|n| scene.get(args[n].reg, lane));
            let new = apply(atomic, shape, shape.extend(old), expected, value);
            left.extend(place.map(|place| (place, new)));

            let found = this.lineage_of(&staged);
            let mut lineage = this.lineages.of_all(args[1..].iter().map(|arg| arg.reg), lane);
            if atomic != Atomic::Exch {
                lineage = this.lineages.join(found, lineage);
            }
            this.write(scene, lane, at, &spread(new, lineage)[..size]);
            this.lineages.set(scene.instr.d, lane, found);
        });
    }

    fn read(&mut self, scene: Scene, lane: u16, access: Access, staged: &mut Vec<Staged>) {
        let address = self.address_lineage(access, lane);
        for (aim, size) in scene.aim(access, lane).pieces(access) {
            let (mut bits, mut effect, mut tags) = (0, AccessEffect::Dropped, [0; 8]);
            if let Some(start) = aim.start {
                let contents = &scene.launch.world.memory[aim.id].contents;
                bits = contents.load(start, size);
                effect = if contents.scalar_defined(start, size) {
                    AccessEffect::Moved
                } else {
                    AccessEffect::ReadUnset
                };
                tags[..size].copy_from_slice(self.tags.get(aim.id, start, size));
            }
            if let Some((buffer, _)) = aim.buffer {
                let writes = tags[..size].iter().filter(|&&tag| tag > 0);
                let lineage = writes.fold(Lineage::NONE, |all, &tag| {
                    self.lineages.join(all, self.accesses[tag as usize - 1].lineage)
                });
                let follows = tags.into_iter().max().unwrap_or(0);
                tags.fill(Lineage::read(self.accesses.len()).0);
                let (step, offset, size) = (self.steps.len() as u32, aim.offset, size as u8);
                self.accesses.push(TracedAccess {
                    step,
                    lane,
                    size,
                    is_write: false,
                    effect,
                    buffer,
                    offset,
                    bits,
                    follows,
                    lineage,
                });
            }
            for (byte, tag) in bits.to_le_bytes().into_iter().zip(tags).take(size) {
                staged.push((byte, self.lineages.join(address, Lineage(tag))));
            }
        }
    }

    fn write(&mut self, scene: Scene, lane: u16, access: Access, mut staged: &[Staged]) {
        let address = self.address_lineage(access, lane);
        for (aim, size) in scene.aim(access, lane).pieces(access) {
            let (piece, mut tags) = (&staged[..size], [0; 8]);
            staged = &staged[size..];
            if let Some((buffer, _)) = aim.buffer {
                let data = self.lineage_of(piece);
                let lineage = self.lineages.join(address, data);
                let earlier = aim.start.map(|start| self.tags.get(aim.id, start, size));
                let follows = earlier.into_iter().flatten().copied().max().unwrap_or(0);
                let effect =
                    if aim.start.is_some() { AccessEffect::Moved } else { AccessEffect::Dropped };
                let (step, offset, size, bits) =
                    (self.steps.len() as u32, aim.offset, size as u8, gather(piece));
                self.accesses.push(TracedAccess {
                    step,
                    lane,
                    size,
                    is_write: true,
                    effect,
                    buffer,
                    offset,
                    bits,
                    follows,
                    lineage,
                });
                tags.fill(self.accesses.len() as u32);
            } else {
                for (tag, &(_, data)) in tags.iter_mut().zip(piece) {
                    *tag = self.lineages.join(address, data).0;
                }
            }
            if let Some(start) = aim.start {
                self.tags.get_mut(aim.id, start, size).copy_from_slice(&tags[..size]);
            }
        }
    }

    /// A variable that is declared again, as in a loop, owes nothing to what it held.
    pub(super) fn reset(&mut self, scene: Scene) {
        for &lane in &scene.group.lanes {
            let id = locate(scene.get(scene.instr.a, lane), 0).0;
            let slot = &scene.launch.world.memory[id];
            let start = usize::from(lane) * slot.stride;
            for start in (start..start + slot.size as usize).step_by(8) {
                if self.tags.get(id, start, 8) != [0; 8] {
                    self.tags.get_mut(id, start, 8).fill(0);
                }
            }
        }
    }

    fn address_lineage(&mut self, access: Access, lane: u16) -> Lineage {
        let index = access.index.map(|(reg, _)| reg);
        self.lineages.of_all(index.into_iter().chain([access.base]), lane)
    }

    fn lineage_of(&mut self, bytes: &[Staged]) -> Lineage {
        let runs = bytes.chunk_by(|one, next| one.1 == next.1);
        runs.fold(Lineage::NONE, |all, run| self.lineages.join(all, run[0].1))
    }
}

fn spread(bits: u64, lineage: Lineage) -> [Staged; 8] {
    bits.to_le_bytes().map(|byte| (byte, lineage))
}

fn gather(bytes: &[Staged]) -> u64 {
    bytes.iter().rev().fold(0, |bits, &(byte, _)| bits << 8 | u64::from(byte))
}
