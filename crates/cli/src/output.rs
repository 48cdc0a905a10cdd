//! Standard output, which carries either text or exactly one JSON object.

use std::io::{self, Write};

use anstream::AutoStream;
use serde::Serialize;
use serde_json::json;

use crate::failure::Failure;
use crate::style::BAD;

const SCHEMA: u32 = 1;

/// Commands write both forms, and only the one asked for gets through: text by [`Write`], with
/// its colours dropped under `NO_COLOR` or in a pipe, and JSON by [`Output::json`].
pub(crate) struct Output {
    stdout: AutoStream<io::Stdout>,
    json: bool,
}

#[derive(Serialize)]
struct Envelope<T> {
    schema: u32,
    #[serde(flatten)]
    fields: T,
}

impl Output {
    pub(crate) fn new(json: bool) -> Self {
        Self { stdout: anstream::stdout(), json }
    }

    pub(crate) fn is_json(&self) -> bool {
        self.json
    }

    /// Under `--json`, prints `fields` beside the schema number. Call it once.
    pub(crate) fn json(&mut self, fields: impl Serialize) -> io::Result<()> {
        if self.json {
            let object = serde_json::to_string_pretty(&Envelope { schema: SCHEMA, fields })?;
            writeln!(io::stdout(), "{object}")?;
        }
        Ok(())
    }

    pub(crate) fn failure(&mut self, failure: &Failure) {
        // There is nowhere left to report a failure to write these.
        let _ = if self.json {
            self.json(
                json!({ "error": { "kind": failure.kind(), "message": failure.to_string() } }),
            )
        } else {
            writeln!(anstream::stderr(), "{BAD}error:{BAD:#} {failure}")
        };
    }
}

impl Write for Output {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        if self.json { Ok(text.len()) } else { self.stdout.write(text) }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stdout.flush()
    }
}
