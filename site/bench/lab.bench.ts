// What the lab weighs, and how long the page takes to grade a 1D exercise.
import { editor, open, solutionOf, status, write } from "../tests/lab/lab.ts";
import { expect, test } from "../tests/support/test.ts";
import { openLesson, percentile, report, weigh } from "./measure.ts";

const RUNS = 5;

test.describe("with the offline copy", () => {
  test.use({ serviceWorkers: "allow" });

  test("bytes that the lab adds", async ({ page, site }) => {
    await openLesson(page);
    await page.locator('html[data-offline="ready"]').waitFor();
    site.sent.length = 0;
    await open(page);
    await page.locator("#fix ins").waitFor();
    await page.locator('html[data-offline="ready"]').waitFor();
    report({ what: "the lab, gzipped", value: await weigh(site.sent), unit: "kB", atMost: 1500 });
  });
});

test("bytes before the editor can be typed in", async ({ page, site }) => {
  // No wasm ever arrives, so all that is sent is all that typing needs.
  await page.route("**/*.wasm*", () => {});
  site.sent.length = 0;
  await page.goto("lab.html");
  await editor(page).pressSequentially("int main");
  await expect(editor(page)).toHaveText("int main");
  report({ what: "the editor, gzipped", value: await weigh(site.sent), unit: "kB", atMost: 450 });
});

for (const id of ["add-index", "vector-add", "gelu"]) {
  test(`grading ${id}`, async ({ page }) => {
    const times = [];
    for (let run = 0; run < RUNS; run++) {
      // A new page each time, so that the worker's start is counted.
      await page.goto("about:blank");
      await open(page, `v=1&exercise=${id}`);
      await expect(status(page)).toContainText("Press Grade");
      await write(page, solutionOf(id));
      times.push(await page.evaluate(timeGrading));
      await expect(status(page)).toHaveText("Passed");
      await page.evaluate(() => localStorage.clear());
    }
    const what = `${id}: from Grade to the verdict, median of ${RUNS}`;
    report({ what, value: percentile(times, 0.5), unit: "ms", atMost: 500 });
  });
}

function timeGrading(): Promise<number> {
  return new Promise((resolve) => {
    const start = performance.now();
    const check = () => document.querySelector("#grade *") && resolve(performance.now() - start);
    new MutationObserver(check).observe(document.body, { childList: true, subtree: true });
    document.getElementById("run")?.click();
  });
}
