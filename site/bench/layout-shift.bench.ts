// Holds the wasm back until the prose has been painted, as a slow network would, then scrolls past
// every figure. All shifts are added up, which is stricter than the windows of Core Web Vitals.
import { test } from "../tests/support/test.ts";
import { bringIntoView, openLesson, report } from "./measure.ts";

interface LayoutShift extends PerformanceEntry {
  value: number;
}

for (const [width, height] of [
  [1280, 900],
  [375, 667],
] as const) {
  test(`room kept for figures at ${width} px`, async ({ page }) => {
    await page.setViewportSize({ width, height });
    for (const url of ["./", "shared-memory.html"]) {
      for (const figure of await openLesson(page, url)) {
        const { id, kept, taken } = await figure.evaluate(
          (own, name) => ({
            id: own.id,
            kept: Number(own.style.getPropertyValue(name)),
            taken: own.querySelector<HTMLElement>(".stage")?.offsetHeight ?? NaN,
          }),
          width < 640 ? "--narrow" : "--wide",
        );
        if (kept !== taken)
          report({ what: `${id} keeps ${kept} px, and takes`, value: taken, unit: "px" });
      }
    }
  });

  for (const url of ["./", "./#fig-2d", "shared-memory.html"]) {
    test(`layout shift at ${width} px from ${url}`, async ({ page }) => {
      await page.setViewportSize({ width, height });
      let releaseWasm = () => {};
      const released = new Promise<void>((resolve) => (releaseWasm = resolve));
      await page.route("**/*.wasm", (route) => released.then(() => route.continue()));

      await page.goto(url, { waitUntil: "commit" });
      await page.waitForFunction(() => performance.getEntriesByName("first-contentful-paint")[0]);
      const shifts = await page.evaluateHandle(() => {
        const sum = { value: 0 };
        new PerformanceObserver((list) => {
          for (const shift of list.getEntries()) sum.value += (shift as LayoutShift).value;
        }).observe({ type: "layout-shift", buffered: true });
        return sum;
      });
      await page.waitForTimeout(1000);
      releaseWasm();
      await page.locator("#fig-opening [data-verdict]").waitFor({ state: "attached" });

      await page.waitForTimeout(1000);
      for (const figure of await page.locator("figure[id]").all()) {
        await bringIntoView(figure);
        await page.waitForTimeout(100);
      }
      const value = await shifts.evaluate((sum) => sum.value);
      report({ what: "cumulative layout shift", value, atMost: 0.05 });
    });
  }
}
