// Makes the site that Trunk has built smaller: `tsx site/shrink.ts FOLDER`.
import { readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { transformSync } from "esbuild";
import { emit } from "./lab/build/bundle.ts";
import { shortenNames, wasmOpt } from "./wasm-opt.ts";

const folder = process.argv[2] ?? "dist";
const names = await readdir(folder);

async function rewrite(name: string, change: (text: string) => string): Promise<void> {
  const path = join(folder, name);
  await writeFile(path, change(await readFile(path, "utf8")));
}

/** Minifies a lesson's script, and the names that it shares with its wasm. Gives both files. */
async function shrinkLesson(pattern: RegExp): Promise<string[]> {
  const script = names.find((name) => pattern.test(name));
  if (!script) throw new Error(`${folder} holds no script that matches ${pattern}`);
  const wasm = script.replace(".js", "_bg.wasm");
  await rewrite(script, (glue) => {
    const shortened = shortenNames(join(folder, wasm), glue);
    return transformSync(shortened, { minify: true, format: "esm" }).code;
  });
  // Trunk's own passes leave more for a second round to find. The lowest kilobyte of memory is the
  // far end of Rust's stack, and holds no data.
  wasmOpt(join(folder, wasm), "--zero-filled-memory", "--low-memory-unused", "-Oz");
  return [script, wasm];
}

await shrinkLesson(/^indexing-\w+\.js$/);
// Trunk puts a hash only in the names of the front page's files.
for (const name of await shrinkLesson(/^shared-memory\.js$/)) {
  const hashed = await emit(folder, name, await readFile(join(folder, name)));
  await rm(join(folder, name));
  await rewrite("shared-memory.html", (html) => html.replaceAll(name, hashed));
}
for (const page of names.filter((name) => name.endsWith(".html"))) {
  await rewrite(page, (html) =>
    html.replace(
      /(?<=<style[^>]*>).*?(?=<\/style>)/s,
      (css) => transformSync(css, { loader: "css", minify: true }).code,
    ),
  );
}
