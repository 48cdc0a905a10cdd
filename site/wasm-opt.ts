// Binaryen's passes, for the lesson and the lab.
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";

const WASM_OPT = createRequire(import.meta.url).resolve("binaryen/bin/wasm-opt");
const FEATURES = ["bulk-memory", "nontrapping-float-to-int", "sign-ext"];
/** What wasm-opt renames the one imported module to. */
const MODULE = "a";

interface Renamed {
  imports: [module: string, long: string, short: string][];
  exports: [long: string, short: string][];
}

/** Rewrites a module in place, and gives what wasm-opt printed. */
export function wasmOpt(wasm: string, ...passes: string[]): string {
  const features = FEATURES.map((feature) => `--enable-${feature}`);
  return String(
    execFileSync(process.execPath, [WASM_OPT, ...features, ...passes, wasm, "-o", wasm]),
  );
}

/** wasm-bindgen's names end in hashes, which both files spell out and gzip cannot squeeze. */
export function shortenNames(wasm: string, glue: string): string {
  const renamed = JSON.parse(wasmOpt(wasm, "--minify-imports-and-exports-and-modules")) as Renamed;
  const imports = new Map(renamed.imports.map(([, long, short]) => [long, short]));
  const exports = new Map(renamed.exports);
  return glue
    .replace(/"[^"]+_bg\.js":/, `${MODULE}:`)
    .replace(/\b__wb\w+(?=: )/g, (long) => imports.get(long) ?? long)
    .replace(/\bwasm\.(\w+)/g, (_, long: string) => `wasm.${exports.get(long) ?? long}`);
}
