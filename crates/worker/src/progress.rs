//! Tells the page how a long job is getting on.

use std::cell::RefCell;

use wasm_bindgen::prelude::*;
use whichthread_lang::SourceMap;
use whichthread_protocol::{Progress, encode};

use crate::notes;

#[wasm_bindgen(raw_module = "lab:progress")]
extern "C" {
    fn report(progress: Vec<u8>);
}

pub(crate) fn tell(progress: &Progress) {
    report(encode(progress));
}

thread_local! {
    /// What the program has printed since the last report.
    static PRINTED: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// For [`whichthread_sim::Options::echo`].
pub(crate) fn echo(printed: &[u8]) {
    PRINTED.with_borrow_mut(|all| all.extend_from_slice(printed));
}

/// Tells of one run: where it is, and what it has printed. Stop leaves the page with only this.
pub(crate) fn of_run(sources: &SourceMap) -> impl FnMut(whichthread_sim::Progress) {
    PRINTED.take();
    let (mut part, mut at) = (None, None);
    move |now| {
        // The last loop that was seen holds until a launch begins or ends.
        let part_now = Some((now.launches, now.blocks.is_some()));
        if std::mem::replace(&mut part, part_now) != part_now {
            at = None;
        }
        at = now.in_loop.and_then(|span| notes::line(sources, span)).or(at.take());
        let stage = match now.blocks {
            Some((done, all)) => format!("launch {}, block {done} of {all}", now.launches),
            None => format!("host code, {} million steps", now.steps / 1_000_000),
        };
        let printed = notes::shortened(&String::from_utf8_lossy(&PRINTED.take()));
        tell(&Progress::Running { stage, at: at.clone(), printed });
    }
}
