//! Blocks queueing for SMs. A model: every block takes equally long, and only the limits on
//! threads and blocks count, not those on registers or shared memory.

use super::Warps;
use crate::{Dim3, WARP_SIZE};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Card {
    pub name: &'static str,
    pub sms: u32,
    pub cores: u32,
    pub threads_per_sm: u32,
    pub blocks_per_sm: u32,
}

impl Card {
    pub const H100_SXM: Self =
        Self { name: "H100 SXM", sms: 132, cores: 16_896, threads_per_sm: 2048, blocks_per_sm: 32 };
    pub const ALL: [Self; 3] = [
        Self { name: "T4", sms: 40, cores: 2560, threads_per_sm: 1024, blocks_per_sm: 16 },
        Self {
            name: "H100 PCIe",
            sms: 114,
            cores: 14_592,
            threads_per_sm: 2048,
            blocks_per_sm: 32,
        },
        Self::H100_SXM,
    ];
}

/// `<<<blocks, threads>>>` on one card, for a launch that CUDA accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Waves {
    pub card: Card,
    pub blocks: u32,
    pub threads: u32,
}

impl Waves {
    /// How many blocks one SM holds. A part-filled warp takes a whole warp's room.
    pub fn per_sm(self) -> u32 {
        let room = Warps { block: Dim3::line(self.threads) }.count() * WARP_SIZE;
        (self.card.threads_per_sm / room).min(self.card.blocks_per_sm)
    }

    /// How many blocks the whole card holds.
    pub fn at_once(self) -> u32 {
        self.per_sm() * self.card.sms
    }

    pub fn count(self) -> u32 {
        self.blocks.div_ceil(self.at_once())
    }

    /// How many blocks are finished, resident and waiting during `wave`, from 0.
    pub fn during(self, wave: u32) -> [u32; 3] {
        let finished = self.blocks.min(wave.saturating_mul(self.at_once()));
        let resident = (self.blocks - finished).min(self.at_once());
        [finished, resident, self.blocks - finished - resident]
    }

    /// How many blocks `sm` holds during `wave`, when they are dealt out like cards.
    pub fn on_sm(self, wave: u32, sm: u32) -> u32 {
        let [_, resident, _] = self.during(wave);
        resident / self.card.sms + u32::from(sm < resident % self.card.sms)
    }
}
