// How long the Values tab takes to answer a step, on the lab's examples.
import { open, run, tab } from "../tests/lab/lab.ts";
import { expect, test } from "../tests/support/test.ts";
import { percentile, report } from "./measure.ts";

const STEPS = 20;

/** For each example, a control that moves in time and one that moves back. */
const EXAMPLES = {
  reduction: ["#stepper button:last-of-type", "#stepper button:first-of-type"],
  "tiled-product": ["#stepper button:last-of-type", "#stepper button:first-of-type"],
  "warp-shuffle": ["#stepper button:first-of-type", "#stepper button:last-of-type"],
  "blur-picture": ["#warp tbody tr:nth-child(9)", "#warp tbody tr:nth-child(20)"],
};

for (const [example, controls] of Object.entries(EXAMPLES)) {
  test(`stepping ${example}`, async ({ page }) => {
    await open(page, `example=${example}`);
    await run(page);
    await tab(page, "Values");
    await expect(page.locator("#account")).not.toBeEmpty();
    const times = [];
    for (let step = 0; step < STEPS; step++) {
      times.push(await page.evaluate(timeStep, controls[step % 2] ?? ""));
    }
    const what = `${example}: from a step to its paint, slowest of ${STEPS}`;
    report({ what, value: percentile(times, 1), unit: "ms", atMost: 100 });
  });
}

function timeStep(control: string): Promise<number> {
  return new Promise((resolve) => {
    const start = performance.now();
    const observer = new MutationObserver(() => {
      observer.disconnect();
      // A task that is queued in an animation frame runs after that frame's paint.
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    });
    const changes = { childList: true, characterData: true, subtree: true };
    observer.observe(document.querySelector("#account") ?? document, changes);
    document.querySelector<HTMLElement>(control)?.click();
  });
}
