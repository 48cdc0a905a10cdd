//! `printf` on a device that cannot print: its calls go to a buffer.

use serde::{Deserialize, Serialize};

use super::{LaunchOutput, Number};

/// The buffer's first word counts those that the calls need. Each call is its format's id, a
/// count, and that many numbers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PrintfLog {
    /// A position in [`DeviceJob::buffers`](super::DeviceJob::buffers).
    pub buffer: usize,
    /// Each with its id and the kinds of its numbers.
    pub formats: Vec<(u32, String, Vec<Number>)>,
}

impl PrintfLog {
    /// A line such as `printf("i = %d\n", 5)` for each call.
    pub fn lines(&self, mut calls: &[u32]) -> String {
        let mut lines = String::new();
        while let [id, count, rest @ ..] = calls
            && let Some((words, rest)) = rest.split_at_checked(*count as usize)
            && let Some((_, format, kinds)) = self.formats.iter().find(|format| format.0 == *id)
        {
            lines += &format!("printf({format:?}");
            for (place, &word) in words.iter().enumerate() {
                lines += &match kinds.get(place) {
                    Some(Number::Signed) => format!(", {}", word as i32),
                    Some(Number::Float) => format!(", {:?}", f32::from_bits(word)),
                    _ => format!(", {word}"),
                };
            }
            lines += ")\n";
            calls = rest;
        }
        if calls.is_empty() { lines } else { lines + MORE }
    }

    pub(super) fn read(&self, read_back: &LaunchOutput) -> String {
        let bytes = read_back.buffers.get(self.buffer).and_then(Option::as_deref);
        let words = bytes.unwrap_or_default().as_chunks().0.iter();
        let words: Vec<_> = words.map(|&word| u32::from_le_bytes(word)).collect();
        let calls = words.split_first().and_then(|(&needed, calls)| calls.get(..needed as usize));
        calls.map_or(MORE.to_owned(), |calls| self.lines(calls))
    }
}

const MORE: &str = "more calls than the simulator made\n";
