//! Dispatches a figure's launch and reports the judge's verdict.

use leptos::prelude::*;
use whichthread_figures::{Outcome, Status, dom, live, verdict};
use whichthread_model::check::{Check, Device, Verdict};

use super::count;
use crate::{
    device::{self, Run},
    figure::Figure,
    scene::Request,
};

/// The verdict on whatever `request` is now.
///
/// A result is stored with the request that it answers, and shown only while the two agree, so a
/// late one cannot land on newer settings. One dispatch is in flight at a time.
pub(crate) fn confirm(figure: Figure, request: Memo<Request>) -> AnyView {
    let answered = RwSignal::new(None::<(Request, Run)>);
    let busy = StoredValue::new(false);
    Effect::new(move || {
        let asked = request.get();
        let is_answered = answered.read().as_ref().is_some_and(|(request, _)| *request == asked);
        let wanted = figure.visible.get() && !is_answered && !busy.get_value();
        let Some(mapping) = asked.mapping().ok().filter(|_| wanted) else { return };
        busy.set_value(true);
        dom::spawn(async move {
            // The new picture is painted first.
            dom::pause(0).await;
            let run = device::run(&Check::owners(mapping)).await;
            busy.set_value(false);
            answered.set(Some((asked, run)));
        });
    });
    live(move || verdict(status(request.get(), answered.get())))
}

fn status(asked: Request, answered: Option<(Request, Run)>) -> Status {
    let waiting = |outcome, device, text: &str| Status {
        outcome,
        device,
        text: text.to_owned(),
        aside: String::new(),
    };
    match answered {
        _ if asked.mapping().is_err() => {
            waiting(Outcome::Rejected, Some(Device::cpu()), "CUDA would reject this: nothing ran")
        }
        Some((request, run)) if request == asked => {
            let owners = run.result.coverage.map_or(0, |seen| seen.written + seen.overrun);
            let agreement = match owners {
                0 => "also wrote nothing".to_owned(),
                1 => "wrote the same owner".to_owned(),
                _ => format!("wrote the same {}", count(owners, "owner")),
            };
            status_of(&run, &agreement)
        }
        earlier => waiting(Outcome::Running, earlier.map(|(_, run)| run.device), "Checking…"),
    }
}

/// `agreement` follows the device's honest name if the check passed.
pub(crate) fn status_of(Run { result, device, excuse }: &Run, agreement: &str) -> Status {
    let subject = device.kind.subject();
    let text = match result.verdict {
        Verdict::Pass => format!("{subject} {agreement}"),
        Verdict::Fail => format!("{subject} disagrees: {}", result.detail),
        Verdict::Skipped => format!("Not checked: {}", result.detail),
    };
    let aside = if result.folded { "folded to fit its limits" } else { excuse };
    let (outcome, device) = (Outcome::Judged(result.verdict), Some(device.clone()));
    Status { outcome, device, text, aside: aside.to_owned() }
}
