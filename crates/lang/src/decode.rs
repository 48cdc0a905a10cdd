//! From a file's bytes to its text.

use std::borrow::Cow;

/// UTF-8, or UTF-16 if a byte-order mark says so. The mark is dropped, and a byte that fits
/// neither becomes U+FFFD. Every text file that whichthread reads goes through this.
#[cfg(not(target_arch = "wasm32"))]
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// The same, by the browser's decoder. The library's would bring 130 kB of other encodings' tables.
#[cfg(target_arch = "wasm32")]
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let parts = js_sys::Array::of1(&js_sys::Uint8Array::from(bytes));
    let text = web_sys::Blob::new_with_u8_array_sequence(&parts)
        .and_then(|blob| web_sys::FileReaderSync::new()?.read_as_text(&blob));
    text.expect("a worker can read its own bytes").into()
}

/// How much of a file to read when its text may have `most` bytes: in any encoding, a longer file
/// then still decodes to more than that.
pub fn bytes_to_read(most: usize) -> u64 {
    (most as u64).saturating_add(2).saturating_mul(2)
}
