//! Reads a report.

use serde::{Deserialize, de::DeserializeOwned};
use wasm_bindgen::JsValue;
use whichthread_checks::timing::Row;

use crate::parts::Column;

const NOT_A_REPORT: &str = "That is not a report. Save one as UTF-8 from “whichthread check --json” or “whichthread bench --json”.";
/// Where the recorded reports come from. `docs/benchmarks.md` has the method.
const RECORDED_ON: &str = "recorded: driver 580, CUDA 13.0";

/// One device's results.
#[derive(Clone, PartialEq)]
pub(crate) struct Report<Row> {
    /// The device, over its back end and whether it was no GPU.
    pub(crate) head: Column,
    pub(crate) rows: Vec<Row>,
}

/// One row of a `check` report.
#[derive(Clone, PartialEq, Deserialize)]
pub(super) struct Digest {
    pub(super) name: String,
    pub(super) verdict: String,
    pub(super) digest: Option<String>,
}

pub(super) enum Contents {
    Speeds(Report<Row>),
    Digests(Report<Digest>),
}

/// What any version of the format starts with.
#[derive(Deserialize)]
struct Envelope {
    schema: u32,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Body {
    error: Option<Failure>,
    device: String,
    device_kind: String,
    backend: String,
    benchmarks: Option<Vec<Row>>,
    checks: Option<Vec<Digest>>,
}

#[derive(Deserialize)]
struct Failure {
    message: String,
}

pub(super) fn read(text: &str) -> Result<Contents, String> {
    let json = js_sys::JSON::parse(text).map_err(|_| NOT_A_REPORT)?;
    let body: Body = match decode(&json)? {
        Envelope { schema: 0 } => return Err(NOT_A_REPORT.to_owned()),
        Envelope { schema: 1 } => decode(&json)?,
        _ => return Err("That report is from a newer companion than this page knows.".to_owned()),
    };
    let caveat = if body.device_kind == "hardware" { "" } else { ", not a GPU" };
    let head = Column::new(&body.device, &format!("{}{caveat}", body.backend));
    match body {
        Body { error: Some(Failure { message }), .. } => {
            Err(format!("That command did not run: {message}"))
        }
        Body { benchmarks: Some(rows), .. } => Ok(Contents::Speeds(Report { head, rows })),
        Body { checks: Some(rows), .. } => Ok(Contents::Digests(Report { head, rows })),
        _ => Err(NOT_A_REPORT.to_owned()),
    }
}

fn decode<T: DeserializeOwned>(json: &JsValue) -> Result<T, &'static str> {
    serde_wasm_bindgen::from_value(json.clone()).map_err(|_| NOT_A_REPORT)
}

/// `json` is a `bench` report in `recorded/`.
pub(crate) fn recorded_speeds(json: &str) -> Report<Row> {
    #[derive(Deserialize)]
    struct Recorded {
        device: String,
        benchmarks: Vec<Row>,
    }
    let recorded = js_sys::JSON::parse(json).ok().and_then(|json| decode(&json).ok());
    let Recorded { device, benchmarks } = recorded.expect("the browser tests read this file");
    Report { head: Column::new(&device, RECORDED_ON), rows: benchmarks }
}

pub(super) fn recorded_digests() -> Report<Digest> {
    match read(include_str!("../../recorded/h200-check.json")) {
        Ok(Contents::Digests(report)) => {
            Report { head: Column::new(&report.head.title, RECORDED_ON), ..report }
        }
        _ => unreachable!("the browser tests read this file"),
    }
}
