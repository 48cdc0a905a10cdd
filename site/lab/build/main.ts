// Trunk's post_build hook: adds lab.html and lab/ to the site that Trunk has staged.
//
// WHICHTHREAD_LAB names the Cargo profile, `dev` or `web`, and otherwise follows Trunk's own.
// `skip` leaves the lab out, which makes work on the lesson quicker.
import { cp, mkdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { bundle, emit } from "./bundle.ts";
import { writePage } from "./html.ts";
import { buildWasm } from "./wasm.ts";

async function buildLab(site: string, profile: string): Promise<void> {
  const folder = join(site, "lab");
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder, { recursive: true });

  const { page, worker } = await buildWasm(profile);
  const workerScript = await bundle("site/lab/worker.ts", {
    alias: { "lab:worker": worker.glue, "lab:progress": "./site/lab/worker.ts" },
  });
  const files = {
    PAGE_WASM: await emit(folder, "page.wasm", page.wasm),
    WORKER_WASM: await emit(folder, "worker.wasm", worker.wasm),
    WORKER_SCRIPT: await emit(folder, "worker.js", workerScript),
  };
  const pageScript = await bundle("site/lab/page.ts", {
    alias: { "lab:page": page.glue, "lab:host": "./site/lab/host.ts" },
    define: Object.fromEntries(Object.entries(files).map(([key, name]) => [key, `"${name}"`])),
  });
  await cp("site/lab/examples", join(folder, "examples"), { recursive: true });
  await writePage(site, { ...files, PAGE_SCRIPT: await emit(folder, "page.js", pageScript) });
}

const { TRUNK_STAGING_DIR = "dist", TRUNK_PROFILE, WHICHTHREAD_LAB } = process.env;
const profile = WHICHTHREAD_LAB ?? (TRUNK_PROFILE === "release" ? "web" : "dev");
if (profile !== "skip") await buildLab(TRUNK_STAGING_DIR, profile);
