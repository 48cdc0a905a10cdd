//! The checks, and the one judge that serves every back end.
//!
//! A [`Check`] is data. A back end carries out its [`Plan`] and hands what it [`Observed`] to
//! [`Check::judge`], which compares that with the closed-form prediction.

mod catalogue;
mod cpu;
mod dispatch;
pub mod experiments;
mod inputs;
mod judge;
mod observed;
mod picture;
mod plan;
pub mod replay;
mod report;
pub mod shared_memory;
pub mod timing;

pub use catalogue::{catalogue, cuda_catalogue, shared_memory_catalogue, wrap_catalogue};
pub use dispatch::{Buffer, Dispatch};
pub use observed::{Observed, ReadBack};
pub use picture::Picture;
pub use plan::Plan;
pub use report::{Backend, CheckResult, Device, DeviceKind, Probe, Verdict, digest};

use crate::inputs::Operation;
use whichthread_geometry::picture::PictureLaunch;
use whichthread_geometry::{Dim3, Launch, Mapping, Rule, Size};

/// One launch with a predicted outcome.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Check {
    name: String,
    claim: Claim,
}

/// What a check predicts.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Claim {
    /// Each element's write count and owner. The report names the owner of `probe`.
    Owners { mapping: Mapping, probe: Option<u64> },
    /// Each element's value.
    Values { mapping: Mapping, operation: Operation },
    /// Each pixel's writers and colour.
    Pixels { launch: PictureLaunch, input: Picture },
    /// Each element of a second-lesson kernel's output.
    Solves(Box<shared_memory::Problem>),
    /// The hardware's lane number for each thread of one block.
    Lanes { block: Dim3 },
    /// That the driver refuses the launch.
    Rejected { launch: Launch },
    /// Which of more than 2^32 elements an index reaches, with the cast to 64 bits or without.
    Wrap { cast: bool },
}

impl Check {
    /// Predicts the write count and owner of every element under `mapping`.
    pub fn owners(mapping: Mapping) -> Self {
        let name = format!(
            "{} {} {}",
            mapping.rule().flag(),
            mapping.size().as_shape("x"),
            mapping.launch()
        );
        Self { name, claim: Claim::Owners { mapping, probe: None } }
    }

    /// Predicts the writers and the colour of every pixel that `launch` makes of `input`.
    pub fn picture(launch: PictureLaunch, input: Picture) -> Self {
        let name = format!("{} {}", launch.variant.kernel(), launch.launch());
        Self { name, claim: Claim::Pixels { launch, input } }
    }

    /// Predicts that CUDA refuses `launch`. Other back ends skip it.
    pub fn rejected(launch: Launch) -> Self {
        Self { name: format!("rejected {launch}"), claim: Claim::Rejected { launch } }
    }

    /// The problem, if this checks a kernel of the second lesson.
    pub fn problem(&self) -> Option<&shared_memory::Problem> {
        if let Claim::Solves(problem) = &self.claim { Some(problem) } else { None }
    }

    pub fn name(&self) -> &str {
        &self.name
    }
}

/// The companion's command that checks one launch, accepted by CUDA or not.
pub fn command_line(rule: Rule, launch: Launch, size: Size) -> String {
    let usual = rule == Rule::for_rank(launch.rank().max(size.rank()));
    let kernel = if usual { String::new() } else { format!(" --kernel {}", rule.flag()) };
    let [size, block, grid] =
        [size, launch.block.into(), launch.grid.into()].map(|s| s.as_shape("x"));
    format!("whichthread check --size {size} --block {block} --grid {grid}{kernel}")
}
