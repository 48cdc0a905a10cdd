// All that the page's Rust imports. crates/lab/src/host declares the same names.
export { formatDate } from "./dates.ts";
export { download, downloadZip } from "./downloads.ts";
export * as editor from "./editor/editor.ts";
export { fetchText, unzip } from "./files.ts";
export { exportWork, importWork } from "./work/archive.ts";
export * as classes from "./work/classes.ts";
export * as store from "./work/store.ts";
export * as workers from "./workers.ts";
