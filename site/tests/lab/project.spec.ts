// Several files, arguments, input and data.
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Page } from "@playwright/test";
import { unzipSync, zipSync } from "fflate";
import { expect, expectAccessible, test } from "../support/test.ts";
import {
  button,
  download,
  drop,
  editor,
  link,
  open,
  output,
  read,
  run,
  status,
  tab,
  write,
} from "./lab.ts";

const MAIN = `#include <cstdio>
#include <cstdlib>
#include "scale.cuh"
int main(int argc, char** argv) {
    int factor = argc > 1 ? atoi(argv[1]) : 1, extra = 0;
    scanf("%d", &extra);
    unsigned char* bytes;
    cudaMallocManaged(&bytes, 5);
    fread(bytes, 1, 5, fopen("data/in.bin", "rb"));
    scale<<<2, 4>>>(bytes, factor, 5);
    cudaDeviceSynchronize();
    printf("last %d, then %d\\n", bytes[4], extra);
    FILE* out = fopen("out.bin", "wb");
    fwrite(bytes, 1, 5, out);
    fclose(out);
}
`;
const HEADER = "__global__ void scale(unsigned char* x, int factor, int n);\n";
const KERNEL = `#include "scale.cuh"\r
__global__ void scale(unsigned char* x, int factor, int n) {\r
    int i = blockIdx.x * blockDim.x + threadIdx.x;\r
    if (i < n) x[i] *= factor;\r
}\r
`;
const FILES: Record<string, Buffer> = {
  "kernel.cu": Buffer.from(KERNEL),
  "main.cu": Buffer.from(MAIN),
  "include/scale.cuh": Buffer.from(HEADER),
  "data/in.bin": Buffer.from([0, 255, 1, 2, 3]),
};
const PATHS = ["main.cu", "kernel.cu", "include/scale.cuh", "data/in.bin"];

const files = (page: Page) => page.getByRole("tablist", { name: "Files" }).getByRole("tab");
const file = (page: Page, name: string) => files(page).filter({ hasText: name });

async function chooseZip(page: Page, contents: Record<string, Buffer>): Promise<void> {
  const inFolder = Object.entries(contents).map(([path, bytes]) => [`week3/${path}`, bytes]);
  const buffer = Buffer.from(zipSync(Object.fromEntries(inFolder)));
  await page.locator("#any-files").setInputFiles({ name: "hand-in.zip", mimeType: "", buffer });
  await expect(page.locator("h1:visible")).toHaveText("week3");
}

async function name(page: Page, typed: string): Promise<void> {
  await page.getByRole("dialog").getByLabel("Name").fill(typed);
  await page.keyboard.press("Enter");
}

test("a zip runs with its arguments, input and data, and is saved, linked and exported", async ({
  page,
}) => {
  const expectWhole = async () => {
    await expect(files(page)).toHaveText(PATHS);
    await expect(output(page)).toHaveText("last 21, then 42");
  };
  await open(page);
  await chooseZip(page, { ...FILES, ".git/HEAD": Buffer.from("x"), "main.o": Buffer.from("x") });
  await expect(output(page)).toHaveText("last 3, then 0");
  await page.getByRole("tab", { name: "Input" }).click();
  await page.getByLabel("Standard input").fill("42\n");
  await expectAccessible(page);
  await page.getByLabel("Arguments").fill(` "7" `);
  await page.keyboard.press("Enter");
  await expectWhole();
  const written = await download(page, button(page, "Download out.bin (5 bytes)"));
  expect([written.name, [...written.bytes]]).toEqual(["out.bin", [0, 249, 7, 14, 21]]);
  await file(page, "in.bin").click();
  await expect(page.locator("#code")).toContainText("5 bytes of data");
  await expectAccessible(page);

  const zip = await download(page, button(page, "Download"));
  expect(zip.name).toBe("week3.zip");
  expect(Object.keys(unzipSync(zip.bytes))).toEqual(PATHS);
  const address = await link(page);
  await page.reload();
  await expectWhole();

  await open(page, "work");
  const exported = await download(page, button(page, "Export all"));
  await button(page, "Delete").click();
  await page.goto(address);
  await expectWhole();
  await drop(page, { "work.json": exported.text });
  await page.getByRole("link", { name: "week3" }).click();
  await expectWhole();
});

test("a project's link and export of version 1 open", async ({ page }) => {
  await open(page, read("site/tests/lab/fixtures/project-link-1.txt").trim());
  await expect(output(page)).toHaveText("last 21, then 42");
  await drop(page, { "work.json": read("site/tests/lab/fixtures/project-work-1.json") });
  await page.getByRole("link", { name: "week3" }).click();
  await expect(output(page)).toHaveText("last 21, then 42");
});

test("a finding and its fix lie in another file of a folder", async ({ page }, { outputDir }) => {
  const faulty = { ...FILES, "kernel.cu": KERNEL.replace("if (i < n) ", "") };
  for (const [path, contents] of Object.entries(faulty)) {
    await mkdir(dirname(join(outputDir, "week3", path)), { recursive: true });
    await writeFile(join(outputDir, "week3", path), contents);
  }
  await open(page);
  const chooser = page.waitForEvent("filechooser");
  await button(page, "Open a folder…").click();
  await (await chooser).setFiles(join(outputDir, "week3"));
  await expect(page.getByRole("tab", { name: "kernel.cu has a fault" })).toBeVisible();
  await button(page, "kernel.cu:4").first().click();
  await expect(file(page, "kernel.cu")).toHaveAttribute("aria-selected", "true");
  await expect(page.locator(".cm-lintRange-error").first()).toContainText("x[i]");

  await file(page, "main.cu").click();
  await expect(page.locator("#fix .hunk")).toContainText("kernel.cu");
  await expectAccessible(page);
  await button(page, "Apply the fix").click();
  await expect(status(page)).toHaveText(/^No faults found/);
  await file(page, "kernel.cu").click();
  await expect(editor(page)).toContainText(/i (<|>=) n/);
});

test("files are added, renamed and deleted, and each keeps its own history", async ({ page }) => {
  await open(page);
  await write(page, '#include <cstdio>\n#include "size.h"\nint main() { printf("%d", N); }');
  await button(page, "Add a file").click();
  await name(page, "../size.h");
  await expect(page.getByRole("dialog")).toContainText("a path inside the project");
  await expectAccessible(page);
  await name(page, " sizes.h ");
  await expect(editor(page)).toBeFocused();
  await run(page, "#define N 12");
  await expect(page.locator("#findings")).toContainText("size.h");

  await button(page, "Rename or delete this file").click();
  await name(page, "untitled.cu");
  await expect(page.getByRole("dialog")).toContainText("already");
  await name(page, "size.h");
  await run(page);
  await expect(output(page)).toHaveText("12");

  await file(page, "size.h").press("ArrowLeft");
  await expect(editor(page)).toContainText("int main");
  await page.keyboard.press("End");
  await editor(page).press("ControlOrMeta+z");
  await expect(editor(page)).toHaveText("");
  await editor(page).press("ControlOrMeta+Shift+z");

  await button(page, "Rename or delete this file").click();
  await button(page, "Delete").click();
  await expect(files(page)).toHaveText(["untitled.cu"]);
  await expect(editor(page)).toContainText("int main");
  await button(page, "Undo").click();
  await page.reload();
  await expect(output(page)).toHaveText("12");
});

test("of several programs the one on show runs, and dropped data joins the project", async ({
  page,
}) => {
  const printing = (text: string) => `#include <cstdio>\nint main() { ${text}; }`;
  await open(page);
  await drop(page, {
    "a.cu": printing('puts("first")'),
    "b.cu": printing('FILE* f = fopen("n.txt", "r"); putchar(f ? fgetc(f) : 63)'),
  });
  await expect(output(page)).toHaveText("first");
  await drop(page, { "n.txt": "8" });
  await expect(files(page)).toHaveText(["a.cu", "b.cu", "n.txt"]);
  await drop(page, { "n.txt": "9" });
  await expect(page.locator("#notices")).toContainText("n.txt is here already");
  await file(page, "b.cu").click();
  await run(page);
  await expect(output(page)).toHaveText("8");
});

test("what cannot be opened is named, and costs nothing that is open", async ({ page }) => {
  const notices = page.locator("#notices");
  await open(page);
  await chooseZip(page, { ...FILES, "huge.raw": Buffer.alloc(2 ** 25) });
  await expect(notices).toContainText("huge.raw was left out");
  await drop(page, { "cut.zip": "PK" });
  await expect(notices).toContainText("cut.zip is damaged");
  await page.getByLabel("Arguments").fill("'open");
  await page.keyboard.press("Enter");
  await expect(status(page)).toContainText("quotation mark");
  await expect(files(page)).toHaveText(PATHS);
  await expect(await tab(page, "Map")).toContainText("Run the program");
});
