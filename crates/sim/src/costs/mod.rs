//! Counts what a launch costs, and makes a time of it.
//!
//! A [`Counter`] is shown each instruction before it runs, and changes nothing. It counts every
//! block if costs are asked for, and otherwise only the few that a timed launch's time comes from.

mod requests;
mod summary;
mod threads;
mod time;

use requests::{Access, Requests, Service};
use threads::ThreadAccesses;
pub(crate) use time::LAUNCH_NANOSECONDS;
use time::Timing;
use whichthread_geometry::Launch;
use whichthread_geometry::hardware::WIDEST_ACCESS;
use whichthread_lang::ir::{Atomic, Intrinsic, Scalar};

use crate::code::{Code, Condition, Extended, Instr, Op, Reg};
use crate::device::{Registers, WARP, by_warp, gapless};
use crate::memory::{Id, Memory};

/// What one instruction has done, apart from its accesses.
#[derive(Clone, Copy, Debug, Default)]
struct InstrCounts {
    warps: u64,
    lanes: u64,
    branches: u64,
    divergent_branches: u64,
    barriers: u64,
}

pub(crate) struct Counter<'r> {
    code: &'r Code<'r>,
    shape: Launch,
    instrs: Vec<InstrCounts>,
    requests: Requests,
    /// `None` if only the time is wanted.
    threads: Option<ThreadAccesses>,
    timing: Timing,
    /// The running block.
    block: u64,
}

/// Whether host code can tell how long a launch takes.
pub(crate) fn reads_time(host: &Code) -> bool {
    use Intrinsic::{Clock, CudaEventElapsedTime, CudaEventQuery, CudaStreamQuery};
    host.intrinsics().any(|(_, which, _)| {
        matches!(which, Clock | CudaEventElapsedTime | CudaEventQuery | CudaStreamQuery)
    })
}

impl<'r> Counter<'r> {
    /// `shared` has each shared array with where it starts in a block's shared memory.
    pub(crate) fn new(
        code: &'r Code<'r>,
        shape: Launch,
        shared: &[(Id, i64)],
        every_block: bool,
    ) -> Self {
        Self {
            code,
            shape,
            instrs: vec![InstrCounts::default(); code.instrs.len()],
            requests: Requests::new(code.sites.len(), shared),
            threads: every_block.then(|| ThreadAccesses::new(shape.block.volume() as usize)),
            timing: Timing::new(shape),
            block: 0,
        }
    }

    /// A block starts, or goes on after waiting for others.
    pub(crate) fn enter_block(&mut self, number: u64) {
        self.block = number;
        self.timing.enter_block(number);
        self.threads.iter_mut().for_each(|threads| threads.enter_block(number));
    }

    pub(crate) fn end_block(&mut self) {
        self.threads.iter_mut().for_each(ThreadAccesses::end_block);
    }

    /// Whether the running block's instructions are wanted.
    #[inline]
    pub(crate) fn counts_block(&self) -> bool {
        self.threads.is_some() || self.timing.is_sampling()
    }

    /// Counts an instruction that these lanes are about to run.
    pub(crate) fn instruction(
        &mut self,
        pc: u32,
        lanes: &[u16],
        registers: &Registers,
        memory: &Memory,
    ) {
        let (code, instr) = (self.code, &self.code.instrs[pc as usize]);
        let extended = (instr.op == Op::Extended).then(|| &code.extended[instr.c as usize]);
        let is_check = matches!(
            extended,
            Some(Extended::Observe { .. } | Extended::CheckRange { .. } | Extended::Name { .. })
        );
        if is_check || instr.op == Op::Unless {
            return;
        }
        let (counts, warps) = (&mut self.instrs[pc as usize], warps_among(lanes));
        counts.warps += warps;
        counts.lanes += lanes.len() as u64;
        // Our library branches where CUDA's has one instruction.
        let is_test = instr.op.is_jump() && instr.op != Op::Jump && !code.in_library[pc as usize];
        if is_test && self.threads.is_some() {
            counts.branches += warps;
            counts.divergent_branches += divided_warps(instr, lanes, registers);
        }
        let is_barrier = matches!(
            extended,
            Some(Extended::Intrinsic {
                which: Intrinsic::SyncThreads | Intrinsic::SyncThreadsCount,
                ..
            })
        );
        counts.barriers += u64::from(is_barrier);
        if let Some(load) = self.timing.load() {
            load.add_instruction(code, instr, warps, is_barrier);
        }

        let mut count = |lanes: &[u16], access: Access| {
            let access = Access { direction: code.sites[access.site].kind.into(), ..access };
            let touched =
                self.requests.count(self.block, lanes, access, registers, memory, &mut self.timing);
            if let Some(threads) = &mut self.threads {
                threads.add(access.site, touched, access.pieces);
            }
        };
        let site = usize::from(instr.site);
        let size = instr.op.access_size() as u64;
        if size > 0 {
            let index = Some((instr.b, instr.c as i32));
            return count(lanes, Access { index, ..Access::new(site, instr.a, size, size) });
        }
        match extended {
            Some(&Extended::Copy { size, align }) => {
                let width = align.min(WIDEST_ACCESS);
                count(lanes, Access::new(site + 1, instr.b, size, width));
                count(lanes, Access::new(site, instr.a, size, width));
            }
            Some(Extended::Intrinsic { which: Intrinsic::Atomic(atomic), args, .. }) => {
                let scalar = args[args.len() - 1].shape.scalar();
                let access = Access::new(site, args[0].reg, scalar.size(), scalar.size());
                count(lanes, Access { service: service(*atomic, scalar), ..access });
            }
            // These know nothing of their pointers' alignment, so they go a byte at a time.
            Some(Extended::Intrinsic {
                which: which @ (Intrinsic::Memcpy | Intrinsic::Memset),
                args,
                ..
            }) => {
                for (size, lanes) in by_value(lanes, args[2].reg, registers) {
                    if *which == Intrinsic::Memcpy {
                        count(lanes, Access::new(site + 1, args[1].reg, size, 1));
                    }
                    count(lanes, Access::new(site, args[0].reg, size, 1));
                }
            }
            _ => {}
        }
    }

    /// Simulated nanoseconds, from the launch's start on the device to its end.
    pub(crate) fn nanoseconds(&self) -> u64 {
        self.timing.nanoseconds()
    }
}

fn warps_among(lanes: &[u16]) -> u64 {
    let in_run = |run: std::ops::Range<usize>| run.end.div_ceil(WARP) - run.start / WARP;
    gapless(lanes).map_or_else(|| by_warp(lanes).count(), in_run) as u64
}

fn divided_warps(jump: &Instr, lanes: &[u16], registers: &Registers) -> u64 {
    if [jump.a, jump.b].iter().all(|&reg| registers.uniform(reg, lanes).is_some()) {
        return 0;
    }
    let condition = Condition::of(jump.op);
    let taken =
        |&lane: &u16| condition.holds(registers.get(jump.a, lane), registers.get(jump.b, lane));
    let divides =
        |lanes: &[u16]| (1..lanes.len()).contains(&lanes.iter().filter(|it| taken(it)).count());
    by_warp(lanes).filter(|(.., lanes)| divides(lanes)).count() as u64
}

/// Runs of lanes that agree on a register, with its value.
fn by_value<'l>(lanes: &'l [u16], reg: Reg, registers: &Registers) -> Vec<(u64, &'l [u16])> {
    let value = |lane: u16| registers.get(reg, lane);
    lanes.chunk_by(|&a, &b| value(a) == value(b)).map(|run| (value(run[0]), run)).collect()
}

fn service(atomic: Atomic, scalar: Scalar) -> Service {
    match atomic {
        Atomic::Add if scalar.is_float() => Service::Retried,
        Atomic::Cas => Service::CompareAndSwap,
        _ => Service::Direct,
    }
}
