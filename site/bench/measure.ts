import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, type Locator, type Page } from "@playwright/test";
import { SITE_FOLDER } from "../tests/support/server.ts";

export interface Measurement {
  what: string;
  value: number;
  unit?: string;
  /** The target. A figure without one is there to explain another. */
  atMost?: number;
}

/** Prints a figure beside its target. A miss fails the benchmark, but does not stop it. */
export function report({ what, value, unit = "", atMost }: Measurement): void {
  const missed = atMost !== undefined && !(value <= atMost);
  const figure = `${Number(value.toPrecision(value < 1000 ? 3 : 4))}`.padStart(7);
  const target = atMost === undefined ? "" : `at most ${atMost}: ${missed ? "MISSED" : "met"}`;
  console.log(`    ${what.padEnd(58)}${figure} ${unit.padEnd(3)} ${target}`.trimEnd());
  expect.soft(missed, `${what} missed its target`).toBe(false);
}

/** The smallest sample that at least this fraction of the samples do not exceed. */
export function percentile(samples: number[], fraction: number): number {
  return samples.toSorted((a, b) => a - b)[Math.ceil(samples.length * fraction) - 1] ?? NaN;
}

/** Reports the largest of these files of the site, and returns their total, in gzipped kB. */
export async function weigh(paths: string[]): Promise<number> {
  let total = 0;
  for (const path of paths) {
    const value = gzipSync(await readFile(join(SITE_FOLDER, path))).length / 1000;
    if (value >= 5) report({ what: path, value, unit: "kB" });
    total += value;
  }
  return total;
}

/** Opens a lesson and returns its figures, once they are live. */
export async function openLesson(page: Page, url = "./"): Promise<Locator[]> {
  await page.goto(url);
  await page.locator("#fig-opening [data-verdict]").waitFor({ state: "attached" });
  return page.locator("figure[id]").all();
}

/** Scrolls to a figure and waits for its dispatch. */
export async function bringIntoView(figure: Locator): Promise<void> {
  await figure.evaluate((element) => element.scrollIntoView({ behavior: "instant" }));
  await expect(figure.locator('[data-verdict="running"]')).toHaveCount(0);
}
