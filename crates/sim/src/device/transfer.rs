//! The instructions that move data: loads, stores, copies and fills.

use super::access::Access;
use super::block::RunningLaunch;
use super::layout::Strip;
use super::steps;
use crate::Space;
use crate::code::{Instr, Reg};
use crate::memory::{Contents, locate, widen};
use crate::shadow::Hit;
use crate::world::Stop;

/// A copy stages at most about this many bytes at once.
const STAGING: u64 = 64 << 10;

impl Access {
    fn scalar(instr: &Instr, size: usize) -> Self {
        let (index, data) = (Some((instr.b, instr.c as i32)), Some(instr.d));
        Self { site: instr.site, base: instr.a, index, size: size as u64, align: size, data }
    }

    fn bytes(site: u16, base: Reg, size: u64, align: u64) -> Self {
        Self { site, base, index: None, size, align: align as usize, data: None }
    }
}

impl RunningLaunch<'_, '_> {
    #[inline(never)]
    pub(super) fn load<const N: usize>(
        &mut self,
        lanes: &[u16],
        instr: &Instr,
        extend: impl Fn(u64) -> u64,
    ) -> Result<(), Stop> {
        let access = Access::scalar(instr, N);
        let Some(cleared) = self.clear(lanes, access)? else {
            return self.access_each(lanes, access, &mut |contents, registers, hits, _| {
                let data = registers.row_mut(instr.d);
                for hit in hits {
                    data[usize::from(hit.lane)] = extend(contents.load(hit.offset, N));
                }
            });
        };
        let (layout, contents) =
            (&self.layouts[cleared.layout], &self.world.memory[cleared.id].contents);
        let load = |offset: usize| extend(contents.load(offset, N));
        if layout.spread.extent == N {
            self.registers.set_uniform(instr.d, lanes, load(cleared.base));
            return Ok(());
        }
        let data = self.registers.overwrite(instr.d, &layout.lanes());
        for Strip { lanes, offset, step } in &layout.strips {
            let (data, start) = (&mut data[lanes.clone()], cleared.base + offset);
            if *step == 0 {
                data.fill(load(start));
            } else if *step == N as isize {
                let (items, _) = contents.bytes[start..][..N * data.len()].as_chunks::<N>();
                data.iter_mut().zip(items).for_each(|(bits, item)| *bits = extend(widen(item)));
            } else {
                for (n, bits) in (0..).zip(data) {
                    *bits = load(start.wrapping_add_signed(n * step));
                }
            }
        }
        self.world.meter.charge(layout.steps_to_move)
    }

    #[inline(never)]
    pub(super) fn store<const N: usize>(
        &mut self,
        lanes: &[u16],
        instr: &Instr,
    ) -> Result<(), Stop> {
        let access = Access::scalar(instr, N);
        self.registers.spell_out(instr.d);
        let Some(cleared) = self.clear(lanes, access)? else {
            return self.access_each(
                lanes,
                access,
                &mut |contents, registers, hits, mut unchanged| {
                    let data = registers.row(instr.d);
                    for hit in hits {
                        let bits = data[usize::from(hit.lane)];
                        if let Some(unchanged) = &mut unchanged {
                            let changed_bits =
                                (contents.load(hit.offset, N) ^ bits) << (64 - 8 * N);
                            unchanged[usize::from(hit.lane)] = changed_bits == 0;
                        }
                        contents.store(hit.offset, N, bits);
                    }
                },
            );
        };
        let (layout, data) = (&self.layouts[cleared.layout], self.registers.row(instr.d));
        let contents = &mut self.world.memory[cleared.id].contents;
        for Strip { lanes, offset, step } in &layout.strips {
            let (data, start) = (&data[lanes.clone()], cleared.base + offset);
            if *step == N as isize {
                for (item, bits) in
                    contents.bytes[start..].as_chunks_mut::<N>().0.iter_mut().zip(data)
                {
                    item.copy_from_slice(&bits.to_le_bytes()[..N]);
                }
                contents.define(start..start + N * data.len(), true);
            } else {
                for (n, &bits) in (0..).zip(data) {
                    contents.store(start.wrapping_add_signed(n * step), N, bits);
                }
            }
        }
        self.world.meter.charge(2 * layout.steps_to_move)
    }

    /// Copies between the addresses in two registers. The write is at `site`, the read at the next.
    pub(super) fn copy(
        &mut self,
        lanes: &[u16],
        site: u16,
        [to, from]: [Reg; 2],
        size: u64,
        align: u64,
    ) -> Result<(), Stop> {
        let (len, at_once) = (size as usize, (STAGING / size.max(1)).max(1) as usize);
        for lanes in lanes.chunk_by(|&a, &b| usize::from(a) / at_once == usize::from(b) / at_once) {
            let (first, count) = (lanes[0], u64::from(lanes[lanes.len() - 1] - lanes[0]) + 1);
            let staged =
                |lane: u16| usize::from(lane - first) * len..usize::from(lane - first + 1) * len;
            let private = self.world.memory.get(locate(self.registers.get(from, first), 0).0);
            let private = private.is_some_and(|it| matches!(it.space, Space::Local | Space::Host));
            // A size that no allocation has is refused at both ends, and needs no room.
            let fits = size <= self.world.options.limits.memory;
            let staged_bytes = usize::try_from(size.saturating_mul(count)).ok().filter(|_| fits);
            let mut stage = staged_bytes.and_then(|it| Contents::new(it).ok()).unwrap_or_default();
            stage.define_all(true);
            self.world.meter.charge(2 * steps::ACCESS + stage.bytes.len() as u64 / 8)?;
            // Neighbouring lanes that copy neighbouring structs do it as one.
            let adjoin = |a: &Hit, b: &Hit| a.lane + 1 == b.lane && a.offset + len == b.offset;
            let (read, mut pieces) = (Access::bytes(site + 1, from, size, align), 0);
            self.access(lanes, read, &mut |contents, _, hits, _| {
                for hits in hits.chunk_by(adjoin) {
                    let whole = hits[0].offset..hits[0].offset + hits.len() * len;
                    if private || contents.all(whole.clone(), true) {
                        stage.copy_from(staged(hits[0].lane).start, contents, whole);
                        pieces += 1;
                        continue;
                    }
                    for hit in hits {
                        // What was reported as unwritten here is not reported again in the copy.
                        let range = hit.offset..hit.offset + len;
                        if !contents.all(range.clone(), false) {
                            stage.copy_from(staged(hit.lane).start, contents, range);
                        }
                        pieces += 2;
                    }
                }
            })?;
            let write = Access::bytes(site, to, size, align);
            self.access(lanes, write, &mut |contents, _, hits, mut unchanged| {
                for hits in hits.chunk_by(adjoin) {
                    if let Some(unchanged) = &mut unchanged {
                        for hit in hits {
                            unchanged[usize::from(hit.lane)] = contents.bytes[hit.offset..][..len]
                                == stage.bytes[staged(hit.lane)];
                        }
                    }
                    let start = staged(hits[0].lane).start;
                    contents.copy_from(hits[0].offset, &stage, start..start + hits.len() * len);
                    pieces += 1;
                }
            })?;
            self.world.meter.charge(steps::COPY_PIECE * pieces)?;
        }
        Ok(())
    }

    /// `memset`, for one lane.
    pub(super) fn fill(
        &mut self,
        lane: u16,
        site: u16,
        to: Reg,
        byte: u8,
        size: u64,
        align: u64,
    ) -> Result<(), Stop> {
        let mut filled = 0;
        self.access(
            &[lane],
            Access::bytes(site, to, size, align),
            &mut |contents, _, hits, unchanged| {
                let Some(hit) = hits.first() else { return };
                let range = hit.offset..hit.offset + size as usize;
                if let Some(unchanged) = unchanged {
                    unchanged[usize::from(lane)] =
                        contents.bytes[range.clone()].iter().all(|&old| old == byte);
                }
                contents.fill(range, byte, true);
                filled = size;
            },
        )?;
        self.world.meter.charge(filled / 8)
    }

    /// Zeroes these lanes' copies of the slot whose address a register holds.
    pub(super) fn reset(&mut self, lanes: &[u16], slot: Reg, defined: bool) -> Result<(), Stop> {
        let slot = &mut self.world.memory[locate(self.registers.get(slot, lanes[0]), 0).0];
        let (size, stride) = (slot.size as usize, slot.stride);
        for run in lanes.chunk_by(|a, b| a + 1 == *b) {
            let start = usize::from(run[0]) * stride;
            slot.contents.fill(start..start + (run.len() - 1) * stride + size, 0, defined);
        }
        self.world.meter.charge((lanes.len() * (1 + size / 16)) as u64)
    }
}
