//! What the page's TypeScript provides. `site/lab/host.ts` exports it, and the sources there say more.

pub(crate) mod editor;
pub(crate) mod storage;

use js_sys::{Function, Promise};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "lab:host")]
extern "C" {
    pub(crate) fn download(name: &str, bytes: &[u8]);
    /// `files` maps paths to bytes.
    #[wasm_bindgen(js_name = downloadZip)]
    pub(crate) fn download_zip(name: &str, files: &js_sys::Map);
    #[wasm_bindgen(js_name = fetchText)]
    pub(crate) fn fetch_text(path: &str) -> Promise;
    #[wasm_bindgen(js_name = formatDate)]
    pub(crate) fn format_date(milliseconds: f64) -> String;
    #[wasm_bindgen(catch)]
    pub(crate) fn unzip(archive: Vec<u8>) -> Result<Vec<Given>, JsValue>;

    /// A file that the reader dropped or chose.
    #[derive(Clone)]
    pub(crate) type Given;
    #[wasm_bindgen(method, getter)]
    pub(crate) fn path(this: &Given) -> String;
    #[wasm_bindgen(method, getter)]
    pub(crate) fn depth(this: &Given) -> usize;
    #[wasm_bindgen(method, getter)]
    pub(crate) fn purpose(this: &Given) -> String;
    #[wasm_bindgen(method)]
    pub(crate) fn size(this: &Given) -> Promise;
    #[wasm_bindgen(method)]
    pub(crate) fn read(this: &Given, most: usize) -> Promise;
}

#[wasm_bindgen(raw_module = "lab:host", js_namespace = workers)]
extern "C" {
    #[wasm_bindgen(js_name = ask)]
    pub(crate) fn ask_worker(name: &str, request: Vec<u8>, on_progress: &Function) -> Promise;
    #[wasm_bindgen(js_name = end)]
    pub(crate) fn end_worker(name: &str);
    #[wasm_bindgen(js_name = interrupt)]
    pub(crate) fn interrupt_worker(name: &str);
}

pub(crate) fn to_js(value: &impl Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(value).expect("plain data has a JavaScript form")
}

pub(crate) fn from_js<T: DeserializeOwned>(value: JsValue) -> Option<T> {
    serde_wasm_bindgen::from_value(value).ok()
}
