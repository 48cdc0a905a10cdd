//! The memory that an instruction is about to touch.

use whichthread_lang::ir::{Atomic, Intrinsic};

use super::Scene;
use crate::BufferId;
use crate::code::{Extended, Operand, Reg, Site};
use crate::device::access::Access;
use crate::memory::{Id, locate};

/// What an instruction does with memory.
#[derive(Clone, Copy)]
pub(super) enum Movement<'c> {
    Load(Access),
    Store(Access),
    Atomic(Access, Atomic, &'c [Operand]),
    Copy {
        from: Access,
        to: Access,
    },
    /// With the register that holds the byte.
    Fill(Access, Reg),
}

impl Movement<'_> {
    pub(super) fn accesses(self) -> impl Iterator<Item = Access> {
        let (first, second) = match self {
            Self::Copy { from, to } => (from, Some(to)),
            Self::Load(it) | Self::Store(it) | Self::Atomic(it, ..) | Self::Fill(it, _) => {
                (it, None)
            }
        };
        std::iter::once(first).chain(second)
    }
}

/// Where one lane's access goes.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    pub id: Id,
    pub offset: i64,
    /// With the size of its elements. `None` for a thread's own memory.
    pub buffer: Option<(BufferId, u64)>,
    /// Its place in the allocation's contents, unless the access will be dropped.
    pub start: Option<usize>,
}

impl<'s> Scene<'s, '_, '_> {
    pub(super) fn get(self, reg: Reg, lane: u16) -> u64 {
        self.launch.registers.get(reg, lane)
    }

    pub(super) fn site(self, access: Access) -> Site {
        self.launch.code.sites[usize::from(access.site)]
    }

    pub(super) fn extended(self) -> Option<&'s Extended<'s>> {
        self.launch.code.extension(self.instr)
    }

    /// Each with the lanes that make it. Those of a `memcpy` or a `memset` go one at a time.
    pub(super) fn movements(self) -> Vec<(&'s [u16], Movement<'s>)> {
        let (instr, lanes) = (self.instr, &self.group.lanes[..]);
        let bytes = |site, base, size, align: u64| Access {
            site,
            base,
            index: None,
            size,
            align: align as usize,
            data: None,
        };
        let copy = |to, from, size, align| Movement::Copy {
            from: bytes(instr.site + 1, from, size, align),
            to: bytes(instr.site, to, size, align),
        };
        let movement = match self.extended() {
            None if instr.op.access_size() > 0 => {
                let (size, index) =
                    (instr.op.access_size() as u64, Some((instr.b, instr.c as i32)));
                let access = Access { index, ..bytes(instr.site, instr.a, size, size) };
                if instr.op.is_store() { Movement::Store(access) } else { Movement::Load(access) }
            }
            Some(&Extended::Copy { size, align }) => copy(instr.a, instr.b, size, align),
            Some(Extended::Intrinsic { which: Intrinsic::Atomic(atomic), args, .. }) => {
                let size = args[args.len() - 1].shape.scalar().size();
                Movement::Atomic(bytes(instr.site, args[0].reg, size, size), *atomic, args)
            }
            Some(Extended::Intrinsic {
                which: which @ (Intrinsic::Memcpy | Intrinsic::Memset),
                args,
                ..
            }) => {
                let alone = lanes.chunks(1).filter_map(|lane| {
                    let [to, second, size] = [0, 1, 2].map(|n| self.get(args[n].reg, lane[0]));
                    let align = |bits: u64| 1 << (bits | size | 4).trailing_zeros();
                    let movement = match which {
                        Intrinsic::Memcpy => {
                            copy(args[0].reg, args[1].reg, size, align(to | second))
                        }
                        _ => Movement::Fill(
                            bytes(instr.site, args[0].reg, size, align(to)),
                            args[1].reg,
                        ),
                    };
                    (size > 0).then_some((lane, movement))
                });
                return alone.collect();
            }
            _ => return Vec::new(),
        };
        vec![(lanes, movement)]
    }

    pub(super) fn aim(self, access: Access, lane: u16) -> Aim {
        let launch = self.launch;
        let (id, offset) = (locate(self.get(access.base, lane), 0).0, launch.offset(access, lane));
        let allocation =
            launch.pointer_fault(id, access).is_none().then(|| &launch.world.memory[id]);
        let start = allocation
            .filter(|it| it.holds(offset, access.size) && offset % access.align as i64 == 0)
            .map(|it| offset as usize + usize::from(lane) * it.stride);
        Aim { id, offset, buffer: self.names.get(&id).copied(), start }
    }
}
