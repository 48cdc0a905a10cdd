//! Tells the page how a long job is getting on.

use wasm_bindgen::prelude::*;
use whichthread_lang::SourceMap;
use whichthread_protocol::{Progress, encode};

#[wasm_bindgen(raw_module = "lab:progress")]
extern "C" {
    fn report(progress: Vec<u8>);
}

pub(crate) fn tell(progress: &Progress) {
    report(encode(progress));
}

pub(crate) fn tell_running(now: whichthread_sim::Progress, _sources: &SourceMap) {
    let stage = match now.blocks {
        Some((done, all)) => format!("launch {}, block {done} of {all}", now.launches),
        None => format!("{} million steps", now.steps / 1_000_000),
    };
    tell(&Progress::Running { stage, at: None, printed: String::new() });
}
