//! Refuses a launch that cannot end within the limit on steps, so that nobody waits to be told.

use whichthread_geometry::Dim3;

use super::Request;
use super::block::RunningLaunch;
use super::likeness::Likeness;
use super::steps::BLOCK;
use crate::Limit;
use crate::world::{Stop, World};

/// A launch runs for this long first, which shows what a block costs and finds its faults.
const TRIAL_STEPS: u64 = 50_000_000;

/// What the first blocks of a launch have cost.
pub(super) struct Forecast {
    began: u64,
    block_began: u64,
    cheapest_block: u64,
    is_due: bool,
}

impl Forecast {
    pub(super) fn new(world: &World) -> Self {
        let (now, runs_some_blocks) =
            (world.meter.steps(), world.watcher.is_some() || world.options.survey);
        Self { began: now, block_began: now, cheapest_block: u64::MAX, is_due: !runs_some_blocks }
    }
}

impl RunningLaunch<'_, '_> {
    /// Is called after each block, in order from the first.
    #[inline]
    pub(super) fn look_ahead(
        &mut self,
        forecast: &mut Forecast,
        request: &Request,
        done: u64,
    ) -> Result<(), Stop> {
        let now = self.world.meter.steps();
        forecast.cheapest_block = forecast.cheapest_block.min(now - forecast.block_began);
        forecast.block_began = now;
        // The first block pays for what the others find ready.
        if !forecast.is_due || now - forecast.began < TRIAL_STEPS || done < 2 {
            return Ok(());
        }
        forecast.is_due = false;
        let needed = self.least_steps_left(request, done, forecast.cheapest_block);
        if now.saturating_add(needed) <= self.world.options.limits.steps {
            return Ok(());
        }
        self.world.foreseen_steps = Some(now.saturating_add(needed));
        self.world.here.span = self.launch.span;
        Err(Limit::Steps.into())
    }

    /// The blocks that are sure to run the same instructions as the first will cost about as much
    /// as it did. They are counted at half of the cheapest so far, and the rest as doing nothing.
    #[cold]
    fn least_steps_left(&self, request: &Request, done: u64, cheapest: u64) -> u64 {
        let likeness =
            |corner: [u32; 3]| Likeness::of(self.code, request, corner.into(), &self.world.memory);
        let grid = <[u32; 3]>::from(request.grid);
        // A launch ends early when its threads die.
        if self.fatal_error.is_some() || likeness(grid) == Likeness::Overruns {
            return 0;
        }
        let mut corner = [1; 3];
        for axis in 0..3 {
            let mut too_far = grid[axis] + 1;
            while corner[axis] + 1 < too_far {
                let mut wider = corner;
                wider[axis] = corner[axis].midpoint(too_far);
                match likeness(wider) {
                    Likeness::Same => corner = wider,
                    _ => too_far = wider[axis],
                }
            }
        }
        let left = |blocks: Dim3| (blocks.volume() as u64).saturating_sub(done);
        // Reporting a fault takes steps that other blocks may be spared.
        let alike = if self.launch.faulted { 0 } else { left(corner.into()) };
        alike.saturating_mul(cheapest / 2).max(left(request.grid).saturating_mul(BLOCK))
    }
}
