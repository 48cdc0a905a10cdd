// What the lab's tests do again and again, as a reader would.
import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import type { Locator, Page } from "@playwright/test";
import { expect } from "../support/test.ts";

export const status = (page: Page) => page.locator("#status");
export const output = (page: Page) => page.locator("#output");
export const launches = (page: Page) => page.locator("#launches");
export const story = (page: Page) => page.locator("#story");
export const editor = (page: Page) => page.getByRole("textbox", { name: "CUDA code" });
export const element = (page: Page, index: number) =>
  page.locator(`#panel-map [data-index="${index}"]`);
export const thread = (page: Page, id: number) => page.locator(`#panel-map [data-thread="${id}"]`);

export function button(page: Page | Locator, name: string | RegExp): Locator {
  return page.getByRole("button", { name, exact: true });
}

export async function open(page: Page, fragment = ""): Promise<void> {
  await page.goto(`lab.html#${fragment}`);
  await expect(page.locator("#loading")).toBeHidden();
  await expect(page.locator("#opening")).toBeHidden();
}

/** Chooses one of the views of a run, and gives its panel. */
export async function tab(page: Page, name: string): Promise<Locator> {
  await page.getByRole("tablist", { name: "Views" }).getByRole("tab", { name }).click();
  return page.locator(`#panel-${name.toLowerCase()}`);
}

/** Replaces all of the code, as a paste does. */
export async function write(page: Page, code: string): Promise<void> {
  await editor(page).focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(code);
}

/** Runs or grades the code, and waits for the result. */
export async function run(page: Page, code?: string): Promise<void> {
  if (code !== undefined) await write(page, code);
  await page.locator("#run").click();
  await expect(page.locator("#bench")).not.toHaveAttribute("data-busy");
}

/** Drops files, by name, on the page. */
export async function drop(page: Page, files: Record<string, string>): Promise<void> {
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await page.locator("main").dispatchEvent("drop", { dataTransfer });
}

interface Downloaded {
  name: string;
  text: string;
  bytes: Buffer;
}

export async function download(page: Page, from: Locator): Promise<Downloaded> {
  const [file] = await Promise.all([page.waitForEvent("download"), from.click()]);
  const bytes = await readFile(await file.path());
  return { name: file.suggestedFilename(), text: bytes.toString(), bytes };
}

/** The link that a button makes. */
export async function link(page: Page, name = "Share a link"): Promise<string> {
  await button(page, name).click();
  const address = await page.getByRole("textbox", { name: "The link" }).inputValue();
  await page.keyboard.press("Escape");
  return address;
}

/** Types into the fields of the Map or Values tab, whichever is on show, by their labels. */
export async function goTo(page: Page, fields: Record<string, string>): Promise<void> {
  for (const [name, value] of Object.entries(fields)) {
    await field(page, name).fill(value);
    await page.keyboard.press("Enter");
  }
}

export function field(page: Page, name: string): Locator {
  return page.locator("#results").getByRole("textbox", { name, exact: true });
}

/** Presses Tab until `target` has the focus. */
export async function tabTo(page: Page, target: Locator, key = "Tab"): Promise<void> {
  await target.waitFor();
  for (let presses = 0; presses < 80; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    const inEditor = await page.evaluate(() => document.activeElement?.matches(".cm-content"));
    if (inEditor) await page.keyboard.press("Escape");
    await page.keyboard.press(key);
  }
  throw new Error("The keyboard cannot reach it.");
}

/** A file of the repository. */
export function read(path: string): string {
  return readFileSync(new URL(`../../../${path}`, import.meta.url), "utf8");
}

export function solutionIn(exercise: string): string {
  return /## Solution\s+```cuda\n([^]*?)```/.exec(exercise)?.[1] ?? "";
}

export function solutionOf(id: string): string {
  return solutionIn(read(`site/exercises/${id}.md`));
}

/** The ids of the built-in exercises, in order. */
export const EXERCISES = [...read("site/exercises/src/lib.rs").matchAll(/^ {4}"([\w-]+)",$/gm)].map(
  ([, id = ""]) => id,
);
