// The lab's entry point. The page itself is Rust (crates/lab), which calls into host.ts.
//
// The editor works as soon as this script has run, so the wasm is asked for only now.
import start, { colour } from "lab:page";
import { colourWith } from "./editor/cuda.ts";
import { watchForFiles } from "./files.ts";
import { watchOtherTabs } from "./work/store.ts";
import { workerModule } from "./workers.ts";

watchOtherTabs();
const started = start({ module_or_path: new URL(PAGE_WASM, import.meta.url) });
workerModule().catch(() => undefined);
watchForFiles(started);
await started;
colourWith(colour);
