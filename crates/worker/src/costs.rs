//! Counts a run's costs when the page first asks, so that a run that is not asked is not slowed.

use std::cell::OnceCell;
use std::sync::Arc;

use whichthread_geometry::costs::{Column, LaunchCosts};
use whichthread_protocol::CostSheet;
use whichthread_sim::{Checkpoints, Options, run};

use crate::running::Latest;

pub(crate) struct LazyCosts {
    options: Options,
    /// One for each launch.
    counted: OnceCell<Vec<Option<Arc<LaunchCosts>>>>,
}

impl LazyCosts {
    /// For a run that had these options.
    pub(crate) fn new(options: &Options) -> Self {
        let options = Options {
            costs: true,
            detail_bytes: 0,
            snapshot_bytes: 0,
            checkpoints: Checkpoints::None,
            ..options.clone()
        };
        Self { options, counted: OnceCell::new() }
    }
}

impl Latest {
    pub(crate) fn costs(&self, launch: usize) -> CostSheet {
        let (LazyCosts { options, counted }, program) =
            (&self.costs, &self.inspector.analysis().program);
        let counted = counted.get_or_init(|| {
            let launches = run(program, options).into_iter().flat_map(|it| it.launches);
            launches.map(|launch| launch.costs).collect()
        });
        let started = counted.iter().enumerate().filter_map(|(n, it)| Some((n, it.as_deref()?)));
        CostSheet {
            launch: counted.get(launch).and_then(|costs| costs.as_deref().cloned()),
            columns: Column::side_by_side(started),
        }
    }
}
