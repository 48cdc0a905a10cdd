import { createHash } from "node:crypto";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import type { Release } from "./release.ts";

const WORKER = "service-worker.js";
const MARK = "<script data-keeps-offline>";

/** Gives a finished site its service worker. Run it again after changing any file of the site. */
export async function addOffline(folder: string): Promise<void> {
  const paths = (await listFiles(folder)).filter((path) => path !== WORKER);
  const script = `${MARK}${await bundle("register.ts")}</script>`;
  for (const page of paths.filter((path) => /^[^/]+\.html$/.test(path))) {
    await addScript(join(folder, page), script);
  }

  const files: Release["files"] = {};
  for (const path of paths) {
    files[encodeURI(path)] = `sha256-${digest(await readFile(join(folder, path)), "base64")}`;
  }
  const release: Release = { id: digest(JSON.stringify(files), "hex").slice(0, 16), files };
  const worker = await bundle("worker/main.ts", { RELEASE: JSON.stringify(release) });
  await writeFile(join(folder, WORKER), worker);
}

/** Every file's path within `folder`, with forward slashes, sorted. Hosts omit hidden files. */
export async function listFiles(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  return entries
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll(sep, "/"))
    .filter((path) => !/(^|\/)\./.test(path))
    .sort();
}

async function addScript(page: string, script: string): Promise<void> {
  const html = await readFile(page, "utf8");
  if (html.includes(MARK)) return;
  // Minifying drops the closing tag, which HTML allows.
  const end = html.includes("</body>") ? html.lastIndexOf("</body>") : html.length;
  await writeFile(page, html.slice(0, end) + script + html.slice(end));
}

async function bundle(entry: string, define: Record<string, string> = {}): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL(entry, import.meta.url))],
    bundle: true,
    minify: true,
    write: false,
    define,
  });
  return outputFiles.map((file) => file.text.trim()).join("");
}

function digest(data: string | Buffer, encoding: "base64" | "hex"): string {
  return createHash("sha256").update(data).digest(encoding);
}
