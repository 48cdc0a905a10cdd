// How long the lab takes over the workloads of `cargo xtask bench workloads`.
import { open, output, read, run, write } from "../tests/lab/lab.ts";
import { expect, test } from "../tests/support/test.ts";
import { percentile, report } from "./measure.ts";

const RUNS = 3;

/** What each program prints, which its twin in plain C does too. */
const WORKLOADS = {
  "matmul-naive": "1207952389",
  "matmul-tiled": "1207952389",
  reduction: "50331645",
  "vector-add": "100663291",
  stencil: "3000011.752",
  transpose: "100663290",
  histogram: "2139095336",
  "shuffle-sum": "50331645",
};

for (const [name, printed] of Object.entries(WORKLOADS)) {
  test(`running ${name}`, async ({ page }) => {
    const times = [];
    for (let turn = 0; turn < RUNS; turn++) {
      // A new page each time, so that every run pays for fresh memory.
      await page.goto("about:blank");
      await open(page);
      await run(page, "int main() {}");
      await write(page, read(`crates/report/benches/workloads/programs/${name}.cu`));
      times.push(await page.evaluate(timeRun));
      await expect(output(page)).toContainText(printed);
      await page.evaluate(() => localStorage.clear());
    }
    const what = `${name}: from Run to the results, median of ${RUNS}`;
    report({ what, value: percentile(times, 0.5), unit: "ms" });
  });
}

function timeRun(): Promise<number> {
  return new Promise((resolve) => {
    const start = performance.now();
    const check = () =>
      document.querySelector("#bench[data-busy]") ?? resolve(performance.now() - start);
    const changes = { subtree: true, attributeFilter: ["data-busy"] };
    new MutationObserver(check).observe(document.body, changes);
    document.getElementById("run")?.click();
  });
}
