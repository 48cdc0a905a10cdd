//! A patterned access that runs off its buffer is three plain ones: lanes that are all outside,
//! lanes that are all inside, and lanes that are all outside again.

use super::access::{Access, Mover};
use super::block::RunningLaunch;
use super::layout::Placed;
use crate::shadow::Hit;
use crate::world::Stop;
use crate::{AccessKind, FaultKind, Space};

impl RunningLaunch<'_, '_> {
    /// Carries out and reports such an access, unless a lane dies of it. Returns whether it did.
    pub(super) fn overrun(
        &mut self,
        lanes: &[u16],
        access: Access,
        mover: Mover,
    ) -> Result<bool, Stop> {
        let Some(whole @ Placed { id, .. }) = self.place(lanes, access)? else { return Ok(false) };
        let Some([before, inside, after]) = self.divide(lanes, access, whole) else {
            return Ok(false);
        };
        let mut outside = Vec::new();
        for lanes in [before, after].into_iter().filter(|lanes| !lanes.is_empty()) {
            match self.place(lanes, access)?.filter(|it| self.is_outside(access, it)) {
                Some(placed) => outside.push((lanes, placed)),
                None => return Ok(false),
            }
        }
        let site = self.code.sites[usize::from(access.site)];
        let Some(usage) = self.usages.enter(self.world, id, site.shape)? else { return Ok(false) };
        for &(lanes, Placed { reach, layout, .. }) in &outside {
            self.note_activity(lanes, id, site.kind);
            self.usages.note_site(usage, access.site, &site, lanes.len(), reach);
            if !self.world.options.survey {
                self.check_shared_reach(id, reach);
                self.fault_throughout(
                    FaultKind::OutOfBounds(site.kind),
                    access,
                    id,
                    (reach.0, layout),
                )?;
            }
        }
        if !inside.is_empty() {
            self.access(inside, access, mover)?;
        }
        if let Some(data) = access.data.filter(|_| site.kind != AccessKind::Write) {
            outside.iter().for_each(|(lanes, _)| self.registers.set_uniform(data, lanes, 0));
        }
        Ok(true)
    }

    /// The lanes before the first that is inside, those from it to the last, and those after.
    fn divide<'a>(
        &mut self,
        lanes: &'a [u16],
        access: Access,
        whole @ Placed { id, reach, layout }: Placed,
    ) -> Option<[&'a [u16]; 3]> {
        let allocation = &self.world.memory[id];
        let is_plain = !matches!(allocation.space, Space::Local | Space::Host)
            && !self.order.follows_signals()
            && self.stays_within_elements(access, id)
            && [reach.0, reach.1].iter().all(|&at| !self.is_far(access, id, at));
        if self.is_outside(access, &whole) {
            return is_plain.then_some([lanes, &[], &[]]);
        }
        let hits = &self.layouts[layout].spread.hits;
        let is_inside = |hit: &Hit| allocation.holds(reach.0 + hit.offset as i64, access.size);
        let start = hits.iter().position(is_inside).filter(|_| is_plain)?;
        let end = hits.iter().rposition(is_inside)? + 1;
        self.world.meter.add((lanes.len() - (end - start)) as u64);
        (end - start < lanes.len()).then(|| [&lanes[..start], &lanes[start..end], &lanes[end..]])
    }

    fn is_outside(&self, access: Access, &Placed { id, reach, .. }: &Placed) -> bool {
        reach.1 <= -(access.size as i64) || reach.0 >= self.world.memory[id].size as i64
    }
}
