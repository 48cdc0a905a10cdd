//! `site/lab/work/`: saved work in `localStorage`, and classes' tables in IndexedDB.

use js_sys::Promise;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "lab:host", js_namespace = store)]
extern "C" {
    pub(crate) fn load(key: &str) -> JsValue;
    pub(crate) fn keys() -> Vec<String>;
    pub(crate) fn save(key: &str, work: JsValue, base: JsValue);
    #[wasm_bindgen(js_name = keepCopy)]
    pub(crate) fn keep_copy(work: JsValue, why: &str) -> String;
    #[wasm_bindgen(js_name = newKey)]
    pub(crate) fn new_key() -> String;
    pub(crate) fn remove(key: &str);
    pub(crate) fn clear();
    pub(crate) fn trouble() -> Option<String>;
    pub(crate) fn unreadable() -> u32;
}

#[wasm_bindgen(raw_module = "lab:host")]
extern "C" {
    #[wasm_bindgen(js_name = exportWork)]
    pub(crate) fn export_work() -> String;
    #[wasm_bindgen(js_name = importWork, catch)]
    pub(crate) fn import_work(text: &str) -> Result<u32, JsValue>;
}

#[wasm_bindgen(raw_module = "lab:host", js_namespace = classes)]
extern "C" {
    #[wasm_bindgen(js_name = load)]
    pub(crate) fn load_class(exercise: &str) -> Promise;
    #[wasm_bindgen(js_name = save)]
    pub(crate) fn save_class(exercise: &str, text: &str) -> Promise;
    #[wasm_bindgen(js_name = remove)]
    pub(crate) fn remove_class(exercise: &str);
    #[wasm_bindgen(js_name = clear)]
    pub(crate) fn clear_classes();
}
