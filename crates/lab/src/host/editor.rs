//! `site/lab/editor/editor.ts`.

use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

#[wasm_bindgen(raw_module = "lab:host", js_namespace = editor)]
extern "C" {
    pub(crate) fn attach(parent: &HtmlElement);
    pub(crate) fn open(path: &str, text: &str);
    pub(crate) fn show(path: &str);
    #[wasm_bindgen(js_name = setText)]
    pub(crate) fn set_text(path: &str, text: &str);
    pub(crate) fn rename(path: &str, renamed: &str);
    #[wasm_bindgen(js_name = remove)]
    pub(crate) fn remove_file(path: &str);
    #[wasm_bindgen(js_name = noteRun)]
    pub(crate) fn note_run();
    pub(crate) fn annotate(annotations: JsValue);
    pub(crate) fn mark(marks: JsValue);
    pub(crate) fn locate(line: JsValue) -> JsValue;
    pub(crate) fn reveal(line: u32);
    pub(crate) fn search();
    pub(crate) fn focus();
}
