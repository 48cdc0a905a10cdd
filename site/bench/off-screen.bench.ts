// Work is an animation frame or a timer firing, a GPU submission, or a change to a figure's DOM.
import type { Page } from "@playwright/test";
import { expect, test } from "../tests/support/test.ts";
import { bringIntoView, openLesson, report } from "./measure.ts";

const WATCH_MS = 2000;

declare global {
  interface Window {
    work: { callbacks: number; submissions: number; mutations: number };
  }
}

test.beforeEach(({ page }) => page.addInitScript(countWork));

test("figures that were never on screen", async ({ page }) => {
  // Too low a window to reach the first figure.
  await page.setViewportSize({ width: 1280, height: 1 });
  await openLesson(page);
  await page.waitForTimeout(WATCH_MS);
  const value = await page.evaluate(() => window.work.submissions);
  report({ what: "GPU submissions since the page loaded", value, atMost: 0 });
});

test("figures left playing, then scrolled away", async ({ page }) => {
  const figures = await openLesson(page);
  await page.evaluate(() => (document.documentElement.style.paddingBottom = "300vh"));
  let onScreen = 0;
  let offScreen = 0;
  for (const figure of figures) {
    await bringIntoView(figure);
    const play = figure.getByRole("button", { name: /\bplay\b/i }).first();
    if (!(await play.isVisible())) continue;
    await play.click();
    onScreen += await workDuring(page, WATCH_MS / 2);
    await page.evaluate(() => scrollTo({ top: 1e9, behavior: "instant" }));
    // Time for the figure to learn that it has left the screen.
    await page.waitForTimeout(WATCH_MS / 2);
    offScreen += await workDuring(page, WATCH_MS);
  }
  expect(onScreen, "the counters see a figure that plays on screen").toBeGreaterThan(0);
  report({ what: "pieces of work on screen, for comparison", value: onScreen });
  report({ what: "pieces of work off screen", value: offScreen, atMost: 0 });
});

async function workDuring(page: Page, milliseconds: number): Promise<number> {
  const total = () => page.evaluate(() => Object.values(window.work).reduce((a, b) => a + b));
  const before = await total();
  await page.waitForTimeout(milliseconds);
  return (await total()) - before;
}

/** Runs in the page, before its own scripts. */
function countWork(): void {
  const work = (window.work = { callbacks: 0, submissions: 0, mutations: 0 });
  const counted = <Original extends object>(original: Original, counter: keyof typeof work) =>
    new Proxy(original, {
      apply(target, self, values) {
        work[counter]++;
        return Reflect.apply(target as () => unknown, self, values);
      },
    });

  for (const name of ["requestAnimationFrame", "setTimeout", "setInterval"]) {
    const schedule = Reflect.get(window, name);
    Reflect.set(window, name, (callback: object, ...rest: unknown[]) =>
      schedule(counted(callback, "callbacks"), ...rest),
    );
  }
  const queue = GPUQueue.prototype;
  queue.submit = counted(Reflect.get(queue, "submit"), "submissions");
  new MutationObserver((records) => {
    const owners = records.map(({ target }) =>
      target instanceof Element ? target : target.parentElement,
    );
    work.mutations += owners.filter((owner) => owner?.closest("figure")).length;
  }).observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
}
