// Trunk's post_build hook: adds lab.html and lab/ to the site that Trunk has staged.
//
// WHICHTHREAD_LAB names the Cargo profile, `dev` or `web`, and otherwise follows Trunk's own.
// `skip` leaves the lab out, as `cargo xtask serve` does so as to build it afterwards.
import { cp, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import lzma from "lzma-native";
import { bundle, emit } from "./bundle.ts";
import { buildWasm } from "./wasm.ts";

async function buildLab(site: string, profile: string): Promise<void> {
  const { page, worker } = await buildWasm(profile);
  const folder = join(site, "lab");
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder, { recursive: true });

  const workerScript = await bundle("site/lab/worker.ts", {
    alias: { "lab:worker": worker.glue, "lab:progress": "./site/lab/worker.ts" },
  });
  // A quarter smaller than the gzip that static hosts offer.
  const packedWorker = await buffer(lzma.createCompressor().end(worker.wasm));
  const files = {
    PAGE_WASM: await emit(folder, "page.wasm", page.wasm),
    WORKER_WASM: await emit(folder, "worker.wasm.xz", packedWorker),
    WORKER_SCRIPT: await emit(folder, "worker.js", workerScript),
  };
  const pageScript = await bundle("site/lab/page.ts", {
    alias: { "lab:page": page.glue, "lab:host": "./site/lab/host.ts" },
    define: Object.fromEntries(Object.entries(files).map(([key, name]) => [key, `"${name}"`])),
  });
  await cp("site/lab/examples", join(folder, "examples"), { recursive: true });
  await writePage(site, [...Object.values(files), await emit(folder, "page.js", pageScript)]);
}

/** Copies the page that crates/pages rendered, with the hashed names of the files that it loads. */
async function writePage(site: string, hashedNames: string[]): Promise<void> {
  let html = await readFile("target/pages/lab.html", "utf8");
  for (const hashed of hashedNames) {
    html = html.replaceAll(`lab/${hashed.replace(/-\w+\./, ".")}`, `lab/${hashed}`);
  }
  await writeFile(join(site, "lab.html"), html);
}

const { TRUNK_STAGING_DIR = "dist", TRUNK_PROFILE, WHICHTHREAD_LAB } = process.env;
const profile = WHICHTHREAD_LAB ?? (TRUNK_PROFILE === "release" ? "web" : "dev");
if (profile !== "skip") await buildLab(TRUNK_STAGING_DIR, profile);
