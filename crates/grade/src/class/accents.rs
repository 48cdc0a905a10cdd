//! The two ways of writing an accented letter. A page uses the browser's tables, and loads none.

#[cfg(not(target_arch = "wasm32"))]
mod forms {
    use unicode_normalization::UnicodeNormalization;

    pub(crate) fn composed(text: &str) -> String {
        text.nfc().collect()
    }

    pub(crate) fn decomposed(text: &str) -> String {
        text.nfd().collect()
    }
}

#[cfg(target_arch = "wasm32")]
mod forms {
    pub(crate) fn composed(text: &str) -> String {
        js_sys::JsString::from(text).normalize("NFC").into()
    }

    pub(crate) fn decomposed(text: &str) -> String {
        js_sys::JsString::from(text).normalize("NFD").into()
    }
}

pub(super) use forms::{composed, decomposed};
