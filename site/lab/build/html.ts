// Fills in the {{NAMES}} of site/lab/lab.html.
import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { transform } from "esbuild";

export async function writePage(site: string, files: Record<string, string>): Promise<void> {
  const parts: Record<string, string> = {
    ...files,
    ICON: /<link\s+rel="icon"[^>]*>/.exec(await readFile("index.html", "utf8"))?.[0] ?? "",
    STYLES: await styles(),
    EXAMPLES: await links("site/lab/examples", "example"),
    LISTINGS: await links(join(site, "listings"), "listing"),
  };
  const template = await readFile("site/lab/lab.html", "utf8");
  const html = template.replace(
    /(?:\/\* )?{{(\w+)}}(?: \*\/)?/g,
    (_, name: string) => parts[name] ?? "",
  );
  await writeFile(join(site, "lab.html"), html);
}

/** The lesson's shared sheets, then the lab's own. */
async function styles(): Promise<string> {
  let css = "";
  const own = (await list("site/lab/styles", ".css")).map((name) => `site/lab/styles/${name}`);
  const shared = (await list("site/styles", ".css")).map((name) => `site/styles/${name}`);
  for (const sheet of [...shared, "site/styles/figures/explorer.css", ...own]) {
    css += await readFile(sheet, "utf8");
  }
  return (await transform(css, { loader: "css", minify: true })).code;
}

/** A link to each program in a folder. */
async function links(folder: string, kind: string): Promise<string> {
  const link = (file: string) =>
    `<li><a href="#${kind}=${file.slice(0, -".cu".length)}">${file}</a></li>`;
  return (await list(folder, ".cu")).map(link).join("");
}

async function list(folder: string, extension: string): Promise<string[]> {
  return (await readdir(folder)).filter((name) => name.endsWith(extension)).sort();
}
