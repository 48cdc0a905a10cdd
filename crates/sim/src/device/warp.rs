//! Shuffles, votes and `__syncwarp`, for which the lanes of a mask wait for each other.

use whichthread_lang::ir::{Intrinsic, Shuffle};

use super::block::RunningLaunch;
use super::schedule::Group;
use super::{WARP, by_warp, members, steps};
use crate::absent_lanes::Filler;
use crate::code::{Instr, Operand, Reg};
use crate::faults::Occurrence;
use crate::world::Stop;
use crate::{Absence, FaultKind};

/// What a lane brings to a meeting.
#[derive(Clone, Copy, Debug)]
struct Offer {
    pc: u32,
    which: Intrinsic,
    /// The mask, the value or predicate, and a shuffle's lane and width.
    args: [u64; 4],
    /// What it takes away, once the meeting has been held.
    result: Option<u64>,
}

/// The lanes of one warp that make the same call with the same mask.
#[derive(Clone, Copy)]
struct Meeting {
    warp: usize,
    mask: u32,
    present: u32,
}

impl Meeting {
    fn named(self) -> u32 {
        self.mask & self.present
    }
}

impl RunningLaunch<'_, '_> {
    /// Holds the meetings of whole warps that name all their lanes, where nobody waits and nobody
    /// is absent. Returns false, and does nothing, for any others.
    pub(super) fn meet_at_once(
        &mut self,
        lanes: &[u16],
        instr: &Instr,
        which: Intrinsic,
        args: &[Operand],
    ) -> Result<bool, Stop> {
        let names_all = self.registers.uniform(args[0].reg, lanes) == Some(u32::MAX.into());
        let are_whole = by_warp(lanes).all(|(_, mask, _)| mask == u32::MAX);
        if !(names_all && are_whole && self.schedule.at_warp.is_empty()) {
            return Ok(false);
        }
        let each = match which {
            Intrinsic::Shuffle(shuffle) => self.shuffle_whole_warps(lanes, shuffle, args),
            Intrinsic::Ballot => self.vote_in_whole_warps(lanes, args[1].reg),
            _ => {
                by_warp(lanes).for_each(|(warp, mask, _)| self.order.sync_warp(warp, mask));
                return self.world.meter.charge(4 * lanes.len() as u64).map(|()| true);
            }
        };
        self.commit(lanes, instr);
        self.world.meter.charge(4 * steps::INSTRUCTION + each * lanes.len() as u64).map(|()| true)
    }

    /// Leaves its results for [`Self::commit`], and returns what a lane cost.
    fn shuffle_whole_warps(&mut self, lanes: &[u16], shuffle: Shuffle, args: &[Operand]) -> u64 {
        let (registers, [value, operand, width]) =
            (&mut self.registers, [1, 2, 3].map(|n| args[n].reg));
        registers.spell_out(value);
        let sources_of = |warp: &[u16]| -> [usize; WARP] {
            let arg = |reg, lane: usize| registers.get(reg, warp[lane]) as usize;
            std::array::from_fn(|it| source_lane(shuffle, it, arg(operand, it), arg(width, it)))
        };
        let common = registers.uniform(operand, lanes).zip(registers.uniform(width, lanes)).map(
            |(operand, width)| {
                std::array::from_fn(|it| source_lane(shuffle, it, operand as usize, width as usize))
            },
        );
        for (warp, results) in lanes.chunks(WARP).zip(self.spare.result.chunks_mut(WARP)) {
            let values = &registers.row(value)[warp[0].into()..][..WARP];
            let sources = match &common {
                Some(common) => common,
                None => &sources_of(warp),
            };
            results.iter_mut().zip(sources).for_each(|(it, source)| *it = values[source % WARP]);
        }
        if common.is_some() { 1 } else { 4 }
    }

    /// Leaves its results for [`Self::commit`], and returns what a lane cost.
    fn vote_in_whole_warps(&mut self, lanes: &[u16], predicate: Reg) -> u64 {
        self.registers.spell_out(predicate);
        for (warp, results) in lanes.chunks(WARP).zip(self.spare.result.chunks_mut(WARP)) {
            let votes = &self.registers.row(predicate)[warp[0].into()..][..WARP];
            results.fill(votes.iter().rfold(0, |mask, &vote| mask << 1 | u64::from(vote != 0)));
        }
        1
    }

    /// Holds each meeting that all its lanes have reached or, by `force`, every one. Returns
    /// whether any was held.
    pub(super) fn release_warps(&mut self, force: bool) -> Result<bool, Stop> {
        if self.schedule.at_warp.is_empty() {
            return Ok(false);
        }
        let groups = self.schedule.at_warp.take();
        let (first, mut offers) = self.offers(&groups);
        for (warp, offers) in (first / WARP..).zip(offers.chunks_mut(WARP)) {
            self.meet(warp, offers, force)?;
        }
        let mut any = false;
        for mut group in groups {
            let result = self.code.instrs[group.at.pc as usize].d;
            let mut released = group.split_off(|lane| {
                let bits = offers[usize::from(lane) - first].and_then(|offer| offer.result);
                bits.map(|bits| self.registers.set(result, lane, bits)).is_some()
            });
            any |= !released.lanes.is_empty();
            released.at.pc += 1;
            self.schedule.ready.push(released);
            self.schedule.at_warp.push(group);
        }
        self.world.meter.charge(200 + 20 * offers.len() as u64).map(|()| any)
    }

    /// The offers of whole warps, and the lane that they start from.
    fn offers(&self, groups: &[Group]) -> (usize, Vec<Option<Offer>>) {
        let ends =
            || groups.iter().flat_map(|group| [group.lanes.first(), group.lanes.last()]).flatten();
        let [first, last] =
            [ends().min(), ends().max()].map(|lane| lane.map_or(0, |&l| usize::from(l)));
        let first = first / WARP * WARP;
        let mut offers = vec![None; (last + 1 - first).next_multiple_of(WARP)];
        for group in groups {
            let (_, which, operands) = self.code.intrinsic_at(group.at.pc);
            for &lane in &group.lanes {
                let arg =
                    |n: usize| operands.get(n).map_or(0, |arg| self.registers.get(arg.reg, lane));
                let args = std::array::from_fn(arg);
                offers[usize::from(lane) - first] =
                    Some(Offer { pc: group.at.pc, which, args, result: None });
            }
        }
        (first, offers)
    }

    fn meet(&mut self, warp: usize, offers: &mut [Option<Offer>], force: bool) -> Result<(), Stop> {
        let those = |wanted: &dyn Fn(&Offer) -> bool, offers: &[Option<Offer>]| {
            let bit = |lane: usize| u32::from(offers[lane].as_ref().is_some_and(wanted)) << lane;
            (0..WARP).map(bit).sum::<u32>()
        };
        let mut waiting = those(&|_| true, offers);
        while let Some(Offer { pc, which, args: [mask, ..], .. }) =
            members(waiting).next().and_then(|lane| offers[lane])
        {
            let present = those(&|offer| offer.which == which && offer.args[0] == mask, offers);
            waiting &= !present;
            let awaited = mask as u32 & self.exits.live[warp] & !present;
            if !force && awaited != 0 {
                continue;
            }
            for lane in members(awaited) {
                let occurrence = Occurrence::new(FaultKind::WarpDivergence, self.span_at(pc));
                self.report((warp * WARP + lane) as u16, occurrence)?;
            }
            let named = present & mask as u32;
            let votes = named & those(&|offer| offer.args[1] != 0, offers);
            if which == Intrinsic::SyncWarp {
                self.order.sync_warp(warp, named);
            }
            let meeting = Meeting { warp, mask: mask as u32, present };
            for lane in members(present) {
                let Some(offer) = offers[lane] else { continue };
                let result = match which {
                    Intrinsic::Shuffle(shuffle) => {
                        self.shuffle(meeting, lane, shuffle, offer, offers)
                    }
                    Intrinsic::Ballot => self.vote(meeting, lane, offer.pc, votes).into(),
                    _ => 0,
                };
                offers[lane] = Some(Offer { result: Some(result), ..offer });
            }
        }
        Ok(())
    }

    fn shuffle(
        &mut self,
        meeting: Meeting,
        lane: usize,
        shuffle: Shuffle,
        own: Offer,
        offers: &[Option<Offer>],
    ) -> u64 {
        let source = source_lane(shuffle, lane, own.args[2] as usize, own.args[3] as usize);
        let offered = offers[source].filter(|_| meeting.present >> source & 1 == 1);
        let value = offered.map_or(0, |offer| offer.args[1]);
        if meeting.named() >> source & 1 == 1 {
            return value;
        }
        let shape = self.code.intrinsic_at(own.pc).2[1].shape;
        self.draw_on_absent(meeting, lane, source, own.pc)
            .map_or(value, |filler| filler.bits(shape, source))
    }

    /// CUDA counts a lane that has exited or does not exist as voting no. That misleads only a test
    /// for the whole mask. A mask that leaves out the caller makes a vote undefined.
    fn vote(&mut self, meeting: Meeting, lane: usize, pc: u32, votes: u32) -> u32 {
        if meeting.mask == meeting.present {
            return votes;
        }
        let (code, absent) = (self.code, meeting.mask & !meeting.present);
        let is_whole_mask = |reg| {
            let is_constant = code.registers[reg as usize] == meeting.mask.into();
            is_constant || reg == code.intrinsic_at(pc).2[0].reg
        };
        let misled =
            votes == meeting.named() && code.compared_with(pc as usize).is_some_and(is_whole_mask);
        let unsure = if misled { absent } else { 0 } | 1 << lane & !meeting.mask;
        match members(unsure)
            .next()
            .and_then(|source| self.draw_on_absent(meeting, lane, source, pc))
        {
            Some(_) => votes | unsure,
            None => votes,
        }
    }

    #[cold]
    fn draw_on_absent(
        &mut self,
        meeting: Meeting,
        lane: usize,
        source: usize,
        pc: u32,
    ) -> Option<Filler> {
        let absence = match source {
            _ if meeting.warp * WARP + source >= self.width() => Absence::Missing,
            _ if self.exits.live[meeting.warp] >> source & 1 == 0 => Absence::Exited,
            _ if meeting.present >> source & 1 == 0 => Absence::Elsewhere,
            _ => Absence::Unnamed,
        };
        let vote = self.code.intrinsic_at(pc).1 == Intrinsic::Ballot;
        let kind = FaultKind::AbsentLane { lane: source as u8, absence, vote };
        let lane = (meeting.warp * WARP + lane) as u16;
        let actor = Some((self.number, self.order.thread(lane).into()));
        let occurrence = Occurrence { actor, ..Occurrence::new(kind, self.span_at(pc)) };
        self.world.absent_lanes.note(lane, source, occurrence)
    }

    /// `__activemask`: each lane learns which lanes of its warp are here with it.
    pub(super) fn active_mask(&mut self, lanes: &[u16], result: u32) {
        if by_warp(lanes).all(|(_, mask, _)| mask == u32::MAX) {
            return self.registers.set_uniform(result, lanes, u32::MAX.into());
        }
        for (_, mask, together) in by_warp(lanes) {
            self.registers.set_uniform(result, together, mask.into());
        }
    }
}

/// The lane whose value a shuffle takes, as PTX's `shfl.sync` defines it.
pub(super) fn source_lane(shuffle: Shuffle, lane: usize, operand: usize, width: usize) -> usize {
    let (operand, segment) = (operand % WARP, WARP.wrapping_sub(width) % WARP);
    let (first, last) = (lane & segment, lane & segment | (WARP - 1) & !segment);
    let source = match shuffle {
        Shuffle::Index => Some(first | operand & !segment),
        Shuffle::Up => lane.checked_sub(operand).filter(|&source| source >= first),
        Shuffle::Down => Some(lane + operand),
        Shuffle::Xor => Some(lane ^ operand),
    };
    source.filter(|&source| source <= last).unwrap_or(lane)
}
