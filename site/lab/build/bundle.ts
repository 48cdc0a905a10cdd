import { createHash } from "node:crypto";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { build, type BuildOptions } from "esbuild";

/** A module and all that it imports, minified. */
export async function bundle(entry: string, options: BuildOptions): Promise<string> {
  const { outputFiles } = await build({
    ...options,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    write: false,
  });
  return outputFiles.map((file) => file.text).join("");
}

/** Writes a file with a hash of its contents in its name, so that releases never mix in a cache. */
export async function emit(folder: string, name: string, data: string | Buffer): Promise<string> {
  const hash = createHash("sha256").update(data).digest("hex").slice(0, 16);
  const hashed = name.replace(".", `-${hash}.`);
  await writeFile(join(folder, hashed), data);
  return hashed;
}
