//! What every family of symptoms has to go on.

use whichthread_lang::ir::{BinaryOp, ExprKind, Program};
use whichthread_sim::{Buffer, BufferId, BufferUse, Comparison, Fault, Launch, Record};

use crate::reach::{Flow, Site};
use crate::{OwnCheck, Severity, own_check};

pub(super) struct Facts<'a> {
    pub program: &'a Program,
    pub record: &'a Record,
    pub flow: &'a Flow<'a>,
    pub own_check: OwnCheck,
    pub failed_comparison: Option<&'a Comparison>,
}

impl<'a> Facts<'a> {
    pub(super) fn new(flow: &'a Flow<'a>, record: &'a Record) -> Self {
        let (own_check, failed_comparison) = own_check::judge(flow, record);
        Facts { program: flow.program, record, flow, own_check, failed_comparison }
    }

    /// The element at which the program's own check first fails.
    pub(super) fn first_wrong(&self) -> Option<(BufferId, i64)> {
        let (place, _) = self.failed_comparison?.example?.source?;
        Some((place.buffer, place.offset / self.record.buffer(place.buffer).element.size as i64))
    }

    /// For what spoils values: a program that has checked its results knows better than we do.
    pub(super) fn suspicion(&self) -> Severity {
        if self.own_check == OwnCheck::Passed { Severity::Note } else { Severity::Warning }
    }

    /// The faults for which `key` gives one, gathered by it and by kernel. Each group holds only
    /// the first launch that showed it, as the later ones repeat the story.
    pub(super) fn groups<K: PartialEq>(
        &self,
        key: impl Fn(&Fault) -> Option<K>,
    ) -> impl Iterator<Item = Vec<&'a Fault>> {
        let mut groups: Vec<(_, Vec<&Fault>)> = Vec::new();
        for fault in &self.record.faults {
            let Some(key) = key(fault) else { continue };
            let key = (self.launch_of(fault).map(|launch| launch.kernel), key);
            match groups.iter_mut().find(|(known, _)| *known == key) {
                Some((_, group)) if group[0].launch == fault.launch => group.push(fault),
                Some(_) => {}
                None => groups.push((key, vec![fault])),
            }
        }
        groups.into_iter().map(|(_, group)| group)
    }

    pub(super) fn launch_of(&self, fault: &Fault) -> Option<&'a Launch> {
        self.record.launches.get(fault.launch?)
    }

    pub(super) fn buffer_of(&self, fault: &Fault) -> Option<&'a Buffer> {
        fault.buffer.map(|id| self.record.buffer(id))
    }

    pub(super) fn use_of(&self, fault: &Fault) -> Option<&'a BufferUse> {
        self.launch_of(fault)?.use_of(fault.buffer?)
    }

    /// Whether the program got to its end, so that what it has not done it never will.
    pub(super) fn completed(&self) -> bool {
        self.record.exit_code().is_some()
    }

    /// The numbers that are divided on the way to a launch's grid, and on the way to its block.
    pub(super) fn dividends(&self, launch: &Launch) -> [Vec<Site<'a>>; 2] {
        let flow = self.flow;
        let Some(call) = flow.call_at(launch.span) else { return Default::default() };
        let ExprKind::Launch(written) = &call.expr.kind else { return Default::default() };
        let dividend = |site: Site<'a>| match &site.expr.kind {
            ExprKind::Binary(BinaryOp::Div | BinaryOp::Shr, left, _) => Some(site.with(left)),
            _ => None,
        };
        [&written.grid, &written.block]
            .map(|shape| flow.slice([call.with(shape)]).into_iter().filter_map(dividend).collect())
    }

    /// Whether a launch's grid comes of a division, with nothing added first to round it up.
    pub(super) fn rounds_down(&self, launch: &Launch) -> bool {
        self.dividends(launch)[0].iter().any(|dividend| {
            !matches!(dividend.expr.kind, ExprKind::Binary(BinaryOp::Add | BinaryOp::Sub, ..))
        })
    }
}
