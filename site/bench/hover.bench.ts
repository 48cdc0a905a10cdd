// Moves a real pointer over each figure's cells, or across its canvas. A hover is timed from its
// first event to the end of the main thread's work on the next frame: script, style, layout and
// paint, less any idle wait for the display. Only hovers that change the readout are counted.
// `FIGURE=fig-2d` in the environment measures that figure alone.
import type { CDPSession, Locator } from "@playwright/test";
import { test } from "../tests/support/test.ts";
import { bringIntoView, openLesson, percentile, report } from "./measure.ts";

const SLOWDOWN = 4;
const HOVERS = 100;
const TARGETS = ".cell, canvas";

test(`hover with the CPU slowed ${SLOWDOWN} times`, async ({ page, context }) => {
  const figures = await openLesson(page);
  const devtools = await context.newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  for (const figure of figures) {
    const name = (await figure.getAttribute("id")) ?? "";
    if (process.env.FIGURE && process.env.FIGURE !== name) continue;
    await bringIntoView(figure);
    const points = await pointsToHover(figure);
    if (points.length === 0) {
      console.log(`    ${name} has nothing to hover`);
      continue;
    }
    await devtools.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
    const slowed = await timeHovers(figure, points, devtools);
    await devtools.send("Emulation.setCPUThrottlingRate", { rate: 1 });
    const what = `${name}: 95th percentile of ${slowed.wall.length} hovers`;
    report({ what, value: percentile(slowed.wall, 0.95), unit: "ms", atMost: 16 });

    // Other programs inflate the figure above far more than this one, which is for tuning.
    const { cpu } = await timeHovers(figure, points, devtools);
    const value = percentile(cpu, 0.95) * SLOWDOWN;
    report({ what: `  CPU time at full speed, times ${SLOWDOWN}`, value, unit: "ms" });
  }
});

type Point = [x: number, y: number];

/** The centre of each visible cell, and a lattice over each canvas. */
function pointsToHover(figure: Locator): Promise<Point[]> {
  return figure.locator(TARGETS).evaluateAll((targets) => {
    targets[0]?.scrollIntoView({ behavior: "instant", block: "center" });
    return targets.flatMap((target) => {
      const box = target.getBoundingClientRect();
      const side = target instanceof HTMLCanvasElement ? 10 : 1;
      const points = Array.from({ length: side * side }, (_, at): Point => [
        box.x + (box.width * ((at % side) + 0.5)) / side,
        box.y + (box.height * (Math.floor(at / side) + 0.5)) / side,
      ]);
      return points.filter((point) => target.contains(document.elementFromPoint(...point)));
    });
  });
}

async function timeHovers(figure: Locator, points: Point[], devtools: CDPSession) {
  const times = { wall: [] as number[], cpu: [] as number[] };
  for (let hover = 0; hover < HOVERS; hover++) {
    // A prime stride jumps between blocks, which changes more than a step to a neighbour does.
    const stride = points.length % 37 === 0 ? 41 : 37;
    const [x, y] = points[(hover * stride) % points.length] as Point;
    const stopwatch = await figure.evaluateHandle(armStopwatch);
    const cpuBefore = await cpuTime(devtools);
    await figure.page().mouse.move(x, y);
    const time = await stopwatch.evaluate(({ reading }) => reading);
    if (time === null) continue;
    times.wall.push(time);
    times.cpu.push((await cpuTime(devtools)) - cpuBefore);
  }
  return times;
}

/** Milliseconds that the page's main thread has worked, less those spent answering us. */
async function cpuTime(devtools: CDPSession): Promise<number> {
  const { metrics } = await devtools.send("Performance.getMetrics");
  const seconds = (name: string) => metrics.find((metric) => metric.name === name)?.value ?? NaN;
  return 1000 * (seconds("TaskDuration") - seconds("DevToolsCommandDuration"));
}

/** Runs in the page. The reading is null if the next hover leaves the readout as it was. */
function armStopwatch(figure: Element): { reading: Promise<number | null> } {
  const readout = () => [...figure.querySelectorAll("output")].map((out) => out.textContent).join();
  const before = readout();
  // A message arrives after the task that posted it, and an animation frame's task includes paint.
  const endOfTask = () =>
    new Promise<number>((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(performance.now());
      port2.postMessage(null);
    });
  const reading = new Promise<number | null>((resolve) => {
    const armed = new AbortController();
    const start = async () => {
      const began = performance.now();
      armed.abort();
      let handled = Infinity;
      void endOfTask().then((time) => (handled = time));
      await new Promise(requestAnimationFrame);
      const idle = Math.max(0, performance.now() - handled);
      const painted = await endOfTask();
      resolve(readout() === before ? null : painted - began - idle);
    };
    for (const type of ["pointerout", "pointerover", "pointermove"]) {
      addEventListener(type, () => void start(), { capture: true, signal: armed.signal });
    }
  });
  return { reading };
}
