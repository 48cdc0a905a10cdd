// Builds the lab's two wasm modules, as Trunk builds the lesson's one.
import { execFileSync } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { shortenNames, wasmOpt } from "../../wasm-opt.ts";

const TARGET = "wasm32-unknown-unknown";

export interface Module {
  wasm: Buffer;
  /** The path of wasm-bindgen's JavaScript for it. */
  glue: string;
}

export async function buildWasm(profile: string): Promise<{ page: Module; worker: Module }> {
  const packages = ["--package", "whichthread-lab", "--package", "whichthread-worker"];
  run("cargo", ["build", "--target", TARGET, "--profile", profile, ...packages]);
  const metadata = execFileSync("cargo", ["metadata", "--no-deps", "--format-version", "1"]);
  const { target_directory: target } = JSON.parse(String(metadata)) as { target_directory: string };
  const built = join(target, TARGET, profile === "dev" ? "debug" : profile);
  const optimise = profile !== "dev";
  return {
    page: await bind(built, "whichthread-lab", optimise),
    worker: await bind(built, "whichthread-worker", optimise),
  };
}

async function bind(built: string, name: string, optimise: boolean): Promise<Module> {
  const [input, folder] = [join(built, `${name}.wasm`), join(built, "lab")];
  const [bound, finished] = [join(folder, `${name}_bg.wasm`), join(folder, `${name}.wasm`)];
  const glue = join(folder, `${name}.js`);
  if (!existsSync(finished) || statSync(finished).mtimeMs < statSync(input).mtimeMs) {
    const options = ["--target", "web", "--no-typescript", "--omit-default-module-path"];
    run("wasm-bindgen", [...options, "--out-dir", folder, input]);
    if (optimise) {
      wasmOpt(bound, "-Oz", "--zero-filled-memory", "--strip-producers");
      await writeFile(glue, shortenNames(bound, await readFile(glue, "utf8")));
    }
    await rename(bound, finished);
  }
  return { wasm: await readFile(finished), glue };
}

function run(program: string, args: string[]): void {
  execFileSync(program, args, { stdio: "inherit" });
}
