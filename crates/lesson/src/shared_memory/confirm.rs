//! Runs the kernel that a figure draws, and compares its results with the figure's.

use leptos::prelude::*;
use whichthread_checks::shared_memory::Problem;
use whichthread_checks::{Device, DeviceKind, Verdict};
use whichthread_figures::{Status, VerdictLine, dom};
use whichthread_webgpu::GpuError;

use crate::{
    device::{self, NoResult},
    parts::{Footer, answer_on_screen},
    words::thousands,
};

/// What a figure says that its kernels do.
#[derive(Clone, PartialEq)]
pub(super) struct Claim {
    /// Each launch, with the bits that the figure's model leaves in its output. There is at least one.
    pub(super) launches: Vec<(Problem, Vec<u32>)>,
    pub(super) proof: Proof,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Proof {
    /// A dispatch must give the same bits.
    Dispatch,
    /// A dispatch shows how a race fell this time.
    Race,
    /// No kernel in `shaders/` is the one drawn, so there is only the serial answer to compare with.
    Serial,
}

impl Claim {
    pub(super) fn of_integers(problem: Problem, drawn: Vec<u32>) -> Self {
        Self { launches: vec![(problem, drawn)], proof: Proof::Dispatch }
    }

    pub(super) fn of_floats(problem: Problem, drawn: &[u32]) -> Self {
        Self::of_integers(problem, drawn.iter().map(|&whole| (whole as f32).to_bits()).collect())
    }

    fn agreement(&self) -> String {
        match self.launches.iter().map(|(_, drawn)| drawn.len() as u64).sum() {
            1 => "got the same result".to_owned(),
            results => format!("got the same {} results", thousands(results)),
        }
    }

    /// `read` has each launch's output.
    fn judge(&self, device: Device, read: &[Vec<u32>]) -> Status {
        let compare = |((problem, drawn), words): (&(Problem, Vec<u32>), &Vec<u32>)| {
            Problem { expected: drawn.clone(), ..problem.clone() }.compare(words).err()
        };
        let (verdict, deed) = match self.launches.iter().zip(read).find_map(compare) {
            _ if self.proof == Proof::Race => {
                let wrong = self.launches[0].0.wrong_elements(&read[0]);
                let luck = if wrong == 0 { ", by luck" } else { "" };
                (Verdict::Pass, format!("ran it in its own order, and got {wrong} wrong{luck}"))
            }
            Some(difference) => (Verdict::Fail, format!("disagrees: {difference}")),
            None => (Verdict::Pass, self.agreement()),
        };
        let aside =
            if device.kind == DeviceKind::Software { "a program imitating a GPU" } else { "" };
        let text = format!("{} {deed}", device.kind.subject());
        Status::judged(verdict, device, text, aside)
    }

    /// With no dispatch, the figure is held to the answer of a serial loop.
    fn judge_on_cpu(&self, excuse: &str) -> Status {
        let agrees = self.launches.iter().all(|(problem, drawn)| problem.expected == *drawn);
        let (verdict, text) = match self.proof {
            Proof::Race => (Verdict::Skipped, "Not run: this is the CPU's model".to_owned()),
            _ if agrees => {
                (Verdict::Pass, format!("The CPU, in a plain loop, {}", self.agreement()))
            }
            _ => (Verdict::Fail, "The CPU, in a plain loop, disagrees".to_owned()),
        };
        Status::judged(verdict, Device::cpu(), text, excuse)
    }
}

async fn confirm(claim: Claim) -> Status {
    if claim.proof == Proof::Serial {
        return claim.judge_on_cpu("this tile has no kernel on the page");
    }
    // Whatever led to the check is painted first.
    dom::pause(0).await;
    let asked = claim.clone();
    let on_gpu = device::with_gpu(async move |gpu| {
        let (device, mut read) = (gpu.device().clone(), Vec::new());
        for (problem, _) in &asked.launches {
            match gpu.run(&problem.dispatch).await {
                Ok(read_back) => read.push(read_back.words),
                Err(error @ GpuError::Reported(_)) => {
                    return Ok(Status::judged(Verdict::Fail, device, error.to_string(), ""));
                }
                Err(error) => return Err(error),
            }
        }
        Ok(asked.judge(device, &read))
    });
    on_gpu.await.unwrap_or_else(|why: NoResult| claim.judge_on_cpu(why.excuse()))
}

/// A figure's tools, and the verdict on its claim.
#[component]
pub(super) fn ConfirmedFooter(
    /// What to confirm. Its last kernel is the one to show.
    claim: Signal<Claim>,
) -> impl IntoView {
    let claim = Memo::new(move |_| Some(claim.get()));
    let answer = answer_on_screen(claim.into(), confirm);
    let status = move || answer.get().unwrap_or_else(|| Status::running("Checking…", None));
    let kernel = move || {
        let last = |claim: &Option<Claim>| Some(claim.as_ref()?.launches.last()?.0.dispatch.kernel);
        claim.with(last).map_or("", |kernel| kernel.name)
    };
    view! {
        <Footer kernel share=true>
            <VerdictLine status />
        </Footer>
    }
}
