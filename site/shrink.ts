// Makes the lesson that Trunk has built smaller: `tsx site/shrink.ts FOLDER`.
import { execFileSync } from "node:child_process";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import { transformSync } from "esbuild";

const WASM_OPT = createRequire(import.meta.url).resolve("binaryen/bin/wasm-opt");
const FEATURES = ["bulk-memory", "nontrapping-float-to-int", "sign-ext"];
/** What wasm-opt renames the one imported module to. */
const MODULE = "a";

interface Renamed {
  imports: [module: string, long: string, short: string][];
  exports: [long: string, short: string][];
}

/** wasm-bindgen's names end in hashes, which both files spell out and gzip cannot squeeze. */
function shortenNames(wasm: string, glue: string): string {
  const features = FEATURES.map((feature) => `--enable-${feature}`);
  const pass = "--minify-imports-and-exports-and-modules";
  const report = execFileSync(process.execPath, [WASM_OPT, ...features, pass, wasm, "-o", wasm]);
  const renamed = JSON.parse(String(report)) as Renamed;
  const imports = new Map(renamed.imports.map(([, long, short]) => [long, short]));
  const exports = new Map(renamed.exports);
  return glue
    .replace(/"[^"]+_bg\.js":/, `${MODULE}:`)
    .replace(/\b__wb\w+(?=: function)/g, (long) => imports.get(long) ?? long)
    .replace(/\bwasm\.(\w+)/g, (_, long: string) => `wasm.${exports.get(long) ?? long}`);
}

async function rewrite(path: string, change: (text: string) => string): Promise<void> {
  await writeFile(path, change(await readFile(path, "utf8")));
}

const folder = process.argv[2] ?? "dist";
const script = (await readdir(folder)).find((name) => /^whichthread-lesson-\w+\.js$/.test(name));
if (!script) throw new Error(`${folder} holds no built lesson`);
const wasm = join(folder, script.replace(".js", "_bg.wasm"));

await rewrite(
  join(folder, script),
  (glue) => transformSync(shortenNames(wasm, glue), { minify: true, format: "esm" }).code,
);
await rewrite(join(folder, "index.html"), (html) =>
  html.replace(
    /(?<=<style[^>]*>).*?(?=<\/style>)/s,
    (css) => transformSync(css, { loader: "css", minify: true }).code,
  ),
);
