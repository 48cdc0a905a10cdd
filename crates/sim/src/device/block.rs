//! The state of a running launch, and the running of its blocks.

use std::collections::VecDeque;
use std::ops::Range;

use whichthread_geometry::Dim3;
use whichthread_lang::Span;
use whichthread_lang::ir::Special;

use super::access::Scratch;
use super::activity::Activity;
use super::arithmetic::SpareRows;
use super::barrier::Exits;
use super::branch::Splits;
use super::exchange::ExchangeLog;
use super::forecast::Forecast;
use super::lane_set::LaneSet;
use super::layout::Layouts;
use super::pattern::Patterned;
use super::registers::Registers;
use super::schedule::{Group, Point, Schedule};
use super::usage::Usages;
use super::waiting::{Turn, WaitingBlock};
use super::{Request, WARP, steps};
use crate::code::Code;
use crate::costs::Counter;
use crate::memory::Slots;
use crate::shadow::Order;
use crate::world::{Stop, World};
use crate::{Launch, Limit, Space};

/// Once a thread has died, the others run for at most this many more steps, to count the faults.
const STEPS_AFTER_DEATH: u64 = 500_000_000;

pub(super) struct RunningLaunch<'r, 'p> {
    pub world: &'r mut World<'p>,
    pub code: &'r Code<'p>,
    /// The record being made, and its position among the launches.
    pub launch: &'r mut Launch,
    pub number: usize,
    pub usages: &'r mut Usages,
    pub registers: Registers,
    pub spare: SpareRows,
    pub layouts: Layouts,
    pub splits: Splits,
    pub slots: Slots<'r>,
    pub order: Order,
    /// The memory that `order` holds for signals.
    pub signal_bytes: u64,
    pub schedule: Schedule,
    pub exits: Exits,
    pub scratch: Scratch,
    /// While the first block runs, if its use of shared memory is being logged.
    pub exchange: Option<ExchangeLog>,
    /// The running block's index.
    pub block: Dim3,
    pub activity: Activity,
    /// For each lane, the registers of the routines that it has entered again.
    pub saved: Vec<Vec<u64>>,
    /// How much [`crate::code::PATIENCE`] has been used since lanes last yielded.
    pub spins: u32,
    pub turn: Turn,
    /// The blocks that have been set aside, longest first.
    pub waiting: VecDeque<WaitingBlock>,
    /// The error that the launch will end with.
    pub fatal_error: Option<i32>,
    /// The step at which to give up on a launch that has lost threads.
    pub deadline: Option<u64>,
    /// Lanes that the current instruction has killed.
    pub killed: Vec<u16>,
    /// Simulated nanoseconds spent reading the clock.
    pub waited: u64,
    /// If costs are asked for, or the program can tell how long a launch takes.
    pub counter: Option<Counter<'r>>,
}

impl<'r, 'p> RunningLaunch<'r, 'p> {
    pub(super) fn new(
        world: &'r mut World<'p>,
        code: &'r Code<'p>,
        launch: &'r mut Launch,
        usages: &'r mut Usages,
    ) -> Self {
        let (width, number) = (launch.block.volume() as usize, world.launches.len());
        Self {
            registers: Registers::new(&code.registers, width, world.options.lane_by_lane),
            order: Order::new(usages.means),
            exchange: None,
            waited: 0,
            world,
            code,
            launch,
            number,
            usages,
            spare: SpareRows::new(width),
            layouts: Layouts::default(),
            splits: Splits::default(),
            slots: Slots::new(&code.slots, width, Space::Local),
            signal_bytes: 0,
            schedule: Schedule::default(),
            exits: Exits::default(),
            scratch: Scratch::new(width),
            block: Dim3::default(),
            activity: Activity::new(width),
            saved: vec![Vec::new(); width],
            spins: 0,
            turn: Turn::default(),
            waiting: VecDeque::new(),
            fatal_error: None,
            deadline: None,
            killed: Vec::new(),
            counter: None,
        }
    }

    pub(super) fn width(&self) -> usize {
        self.saved.len()
    }

    pub(super) fn run_grid(&mut self, request: &Request) -> Result<(), Stop> {
        self.set_registers(request)?;
        self.begin_exchange();
        let blocks = request.grid.volume() as u64;
        let mut forecast = Forecast::new(self.world);
        for number in self.blocks_to_run().into_iter().flatten() {
            self.world.meter.progress.blocks = Some((number, blocks));
            self.begin_block(number)?;
            self.run_block(number)?;
            self.run_waiting(self.most_resident() - 1)?;
            if self.out_of_time() {
                self.world.faults.mark_partial(|fault| fault.launch == Some(self.number));
                break;
            }
            self.look_ahead(&mut forecast, request, number + 1)?;
        }
        self.run_waiting(0)
    }

    fn blocks_to_run(&self) -> Vec<Range<u64>> {
        let grid = self.launch.grid;
        match &self.world.watcher {
            Some(watcher) => watcher.blocks.clone(),
            None if self.world.options.survey => corners(grid).map(|it| it..it + 1).collect(),
            None => std::iter::once(0..grid.volume() as u64).collect(),
        }
    }

    /// Fills the registers that are the same in every block.
    fn set_registers(&mut self, request: &Request) -> Result<(), Stop> {
        let (code, registers) = (self.code, &mut self.registers);
        for (&param, &bits) in code.routines[0].params.iter().zip(&request.args) {
            registers.fill(param, Patterned::flat(bits));
        }
        for (n, slot) in code.slots.iter().enumerate() {
            let pointer = self.slots.pointer(&mut self.world.memory, n, 0)?;
            registers.fill(slot.reg, Patterned::flat(pointer));
        }
        for &(special, axis, reg) in &code.specials {
            let along = |shape: Dim3| <[u32; 3]>::from(shape)[axis as usize];
            let value = match special {
                Special::BlockDim => Patterned::flat(along(request.block).into()),
                Special::GridDim => Patterned::flat(along(request.grid).into()),
                Special::BlockIdx => continue,
                Special::ThreadIdx => {
                    let offsets = request.block.indices().map(|thread| along(thread).into());
                    Patterned { base: 0, pattern: registers.patterns.add(offsets.collect()) }
                }
            };
            registers.fill(reg, value);
        }
        Ok(())
    }

    fn begin_block(&mut self, number: u64) -> Result<(), Stop> {
        let width = self.width();
        // The race check numbers threads in 32 bits. No sensible limit on steps allows more.
        let end = u32::try_from((number + 1) * width as u64).map_err(|_| Limit::Steps)?;
        self.order.begin_block(end - width as u32);
        let (grid, last_first) = (self.launch.grid, self.world.options.last_first);
        self.block =
            grid.unflatten(if last_first { grid.volume() as u64 - 1 - number } else { number });
        for &(special, axis, reg) in &self.code.specials {
            if special == Special::BlockIdx {
                let index = <[u32; 3]>::from(self.block)[axis as usize];
                self.registers.fill(reg, Patterned::flat(index.into()));
            }
        }
        self.exits = Exits::new(width);
        self.spins = 0;
        let at = Point { calls: Vec::new(), pc: self.code.routines[0].entry };
        self.schedule.ready.push(Group { at, lanes: LaneSet::Run(0..width) });
        let cleared = self.usages.begin_block(&mut self.world.memory);
        let clocks = if self.code.syncs_warps { WARP / 8 } else { 0 };
        self.world.meter.charge(steps::BLOCK + (clocks * width) as u64 + cleared / 32)
    }

    /// Runs a block until it ends, or can only wait for another.
    pub(super) fn run_block(&mut self, number: u64) -> Result<(), Stop> {
        self.counter.iter_mut().for_each(|counter| counter.enter_block(number));
        loop {
            while let Some(group) = self.schedule.ready.pop() {
                self.run_group(group)?;
                if self.out_of_time() {
                    return Ok(());
                }
            }
            if self.only_waited() {
                return self.set_aside(number);
            }
            let moved = self.release_warps(false)?
                || self.resume_yielded()
                || self.release_warps(true)?
                || self.release_barrier()?;
            if self.order.exhausted() {
                return Err(Limit::Steps.into());
            }
            if !moved {
                self.end_block(number);
                return Ok(());
            }
        }
    }

    fn resume_yielded(&mut self) -> bool {
        std::mem::swap(&mut self.schedule.ready, &mut self.schedule.yielded);
        !self.schedule.ready.is_empty()
    }

    fn end_block(&mut self, number: u64) {
        self.end_exchange();
        self.counter.iter_mut().for_each(Counter::end_block);
        self.activity.end_block(self.launch);
        self.usages.end_block(number == 0);
    }

    pub(super) fn out_of_time(&self) -> bool {
        self.deadline.is_some_and(|deadline| self.world.meter.steps() > deadline)
    }

    /// Ends a lane at once, and the launch with this error.
    pub(super) fn kill(&mut self, lane: u16, error: i32) {
        self.fatal_error.get_or_insert(error);
        self.deadline.get_or_insert(self.world.meter.steps().saturating_add(STEPS_AFTER_DEATH));
        self.killed.push(lane);
    }

    /// Library code that was too deep to inline counts as the kernel's name.
    pub(super) fn visible(&self, span: Span) -> Span {
        if span.is_library() { self.world.program[self.launch.kernel].loc.span } else { span }
    }

    pub(super) fn span_at(&self, pc: u32) -> Span {
        self.visible(self.code.origins[pc as usize].span)
    }
}

/// The numbers of the blocks at a grid's corners, ascending.
fn corners(grid: Dim3) -> impl Iterator<Item = u64> {
    let ends = Dim3::from(<[u32; 3]>::from(grid).map(|length| length.min(2)));
    ends.indices().map(move |Dim3 { x, y, z }| {
        grid.flatten(Dim3::new(x * (grid.x - 1), y * (grid.y - 1), z * (grid.z - 1))) as u64
    })
}
