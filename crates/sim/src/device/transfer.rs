//! The instructions that move data: loads, stores, copies and fills.

use super::access::Access;
use super::block::RunningLaunch;
use crate::Space;
use crate::code::{Instr, Reg};
use crate::memory::{Contents, locate};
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
    pub(super) fn load<const N: usize>(
        &mut self,
        lanes: &[u16],
        instr: &Instr,
        extend: impl Fn(u64) -> u64,
    ) -> Result<(), Stop> {
        let data = self.registers.row(instr.d);
        self.access(lanes, Access::scalar(instr, N), &mut |contents, hits, _| {
            for hit in hits {
                data[usize::from(hit.lane)].set(extend(contents.load(hit.offset, N)));
            }
        })
    }

    pub(super) fn store<const N: usize>(
        &mut self,
        lanes: &[u16],
        instr: &Instr,
    ) -> Result<(), Stop> {
        let data = self.registers.row(instr.d);
        self.access(lanes, Access::scalar(instr, N), &mut |contents, hits, mut unchanged| {
            for hit in hits {
                let bits = data[usize::from(hit.lane)].get();
                if let Some(unchanged) = &mut unchanged {
                    let changed_bits = (contents.load(hit.offset, N) ^ bits) << (64 - 8 * N);
                    unchanged[usize::from(hit.lane)] = changed_bits == 0;
                }
                contents.store(hit.offset, N, bits);
            }
        })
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
            self.world.meter.charge(30 * lanes.len() as u64 + stage.bytes.len() as u64)?;
            self.access(
                lanes,
                Access::bytes(site + 1, from, size, align),
                &mut |contents, hits, _| {
                    for hit in hits {
                        // What was reported as unwritten here is not reported again in the copy.
                        let range = hit.offset..hit.offset + len;
                        if private || !contents.all(range.clone(), false) {
                            stage.copy_from(staged(hit.lane).start, contents, range);
                        }
                    }
                },
            )?;
            self.access(
                lanes,
                Access::bytes(site, to, size, align),
                &mut |contents, hits, mut unchanged| {
                    for hit in hits {
                        if let Some(unchanged) = &mut unchanged {
                            unchanged[usize::from(hit.lane)] = contents.bytes[hit.offset..][..len]
                                == stage.bytes[staged(hit.lane)];
                        }
                        contents.copy_from(hit.offset, &stage, staged(hit.lane));
                    }
                },
            )?;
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
            &mut |contents, hits, unchanged| {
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
        self.world.meter.charge(filled)
    }

    /// Zeroes these lanes' copies of the slot whose address a register holds.
    pub(super) fn reset(&mut self, lanes: &[u16], slot: Reg, defined: bool) -> Result<(), Stop> {
        let slot = &mut self.world.memory[locate(self.registers.get(slot, lanes[0]), 0).0];
        let (size, stride) = (slot.size as usize, slot.stride);
        for run in lanes.chunk_by(|a, b| a + 1 == *b) {
            let start = usize::from(run[0]) * stride;
            slot.contents.fill(start..start + (run.len() - 1) * stride + size, 0, defined);
        }
        self.world.meter.charge((lanes.len() * (4 + size / 16)) as u64)
    }
}
