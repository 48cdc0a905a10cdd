import type { Page } from "@playwright/test";
import recorded from "../../../crates/lesson/recorded/h200-bench-shared-memory.json" with { type: "json" };
import { Figure, openLesson } from "../lesson/figure.ts";
import { expect, test } from "../support/test.ts";

/** Opens a figure as a link would, which also lifts its veil. */
async function open(page: Page, id: string, state = ""): Promise<Figure> {
  await openLesson(page, `shared-memory.html?figure=${id}${state}&v=1#${id}`);
  return new Figure(page, id);
}

async function expectConfirmed(figure: Figure, results: string, webgpu: boolean): Promise<void> {
  await figure.verdict.scrollIntoViewIfNeeded();
  const subject = webgpu ? "A software adapter" : "The CPU, in a plain loop,";
  await expect(figure.verdict).toContainText(`✓ ${subject} got the same ${results}`);
  await expect(figure.verdict).toHaveAttribute("data-backend", webgpu ? "webgpu" : "cpu");
}

const numbers = async (figure: Figure, cells: string) =>
  (await figure.root.locator(`${cells} .number`).allTextContents()).map(Number);
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

test(
  "every figure is confirmed, in each of its kernels",
  { tag: "@both" },
  async ({ page, webgpu }) => {
    await openLesson(page, "shared-memory.html");
    // A figure, its results, and then what to press or type and the results after that.
    for (const [id, results, change, changed] of [
      ["opening", "result", { n: 1 }, "result"],
      ["reads", "16 results", { radius: 3 }, "16 results"],
      ["halo", "16 results", { n: 13 }, "13 results"],
      ["sectors", "16,384 results", "load", "16,384 results"],
      ["transpose", "16,384 results", "plain", "16,384 results"],
      ["banks", "16,384 results", { padding: 5 }, "16,384 results"],
      ["reduce", "result", "2 * d * t", "result"],
      ["indexings", "24 results", { n: 1000 }, "12 results"],
      ["shuffle", "result", "Step ▸", "result"],
      ["histogram", "10 results", "plain", "10 results"],
      ["scan", "16 results", { n: 11 }, "11 results"],
      ["product", "64 results", { m: 3, k: 1 }, "24 results"],
      ["phases", "64 results", { m: 6, k: 10, n: 7 }, "42 results"],
    ] as const) {
      const figure = new Figure(page, `fig-${id}`);
      await expectConfirmed(figure, results, webgpu);
      await (typeof change === "string" ? figure.button(change).click() : figure.type(change));
      await expectConfirmed(figure, changed, webgpu);
    }

    const barrier = new Figure(page, "fig-barrier");
    await barrier.verdict.scrollIntoViewIfNeeded();
    await expect(barrier.verdict).toContainText(
      webgpu ? /in its own order, and got \d+ wrong/ : "Not run",
    );
    await barrier.button("put in").click();
    await expectConfirmed(barrier, "128 results", webgpu);
  },
);

test("a kernel that gives other values is not confirmed", { tag: "@webgpu" }, async ({ page }) => {
  await page.addInitScript(() => {
    const { value: create } = Object.getOwnPropertyDescriptor(
      GPUDevice.prototype,
      "createShaderModule",
    )!;
    GPUDevice.prototype.createShaderModule = function ({ code }) {
      return Reflect.apply(create, this, [{ code: code.replace("s[t] +=", "s[t] -=") }]);
    };
  });
  const figure = await open(page, "fig-reduce");
  await expect(figure.verdict).toHaveAttribute("data-verdict", "fail");
  await expect(figure.verdict).toContainText("disagrees");
});

test("a veiled figure does not show which inputs go into a value", async ({ page }) => {
  await openLesson(page, "shared-memory.html");
  const inputs = new Figure(page, "fig-scan").root.locator(".round:first-child .cell");
  const looks = () =>
    inputs.evaluateAll((cells) => {
      const styles = cells.map((cell) => getComputedStyle(cell));
      return new Set(styles.map((it) => [it.background, it.boxShadow, it.fontWeight].join())).size;
    });
  expect(await looks()).toBe(1);
  await expect(page.locator("[data-veiled] .board [data-lit=partner]")).toHaveCount(0);
  await page.locator(".predict:has(+ p + #fig-scan)").getByRole("radio").first().check();
  await expect(inputs.and(page.locator("[data-lit=partner]"))).toHaveCount(8);
  expect(await looks()).toBe(2);
});

test("the first step leaves the stepper where it was", async ({ page }) => {
  const step = (await open(page, "fig-reduce")).button("Step ▸");
  const before = await step.boundingBox();
  await step.click();
  await expect(page.locator("#fig-reduce .progress")).toHaveText("1 of 4 done");
  expect(await step.boundingBox()).toEqual(before);
});

test("a tile cuts the loads, and only its halo is loaded twice", async ({ page }) => {
  const figure = await open(page, "fig-halo");
  await expect(figure.summary).toContainText("20 loads for 16 inputs. The plain kernel makes 74");
  await figure.element(1007).hover();
  await expect(figure.output).toContainText("in[7] is loaded twice");
  await expect(figure.root.locator(".tile [data-lit]")).toHaveCount(2);
  await figure.element(3000).hover();
  await expect(figure.output).toContainText("off the array, so thread 0 stores 0");
  await figure.button("4").click();
  await expect(figure.summary).toContainText("28 loads");
});

test("the reader orders the warps, and the barrier holds them", async ({ page }) => {
  const figure = await open(page, "fig-barrier");
  const warp = (number: number) => figure.root.locator(".turns button").nth(number);
  for (const number of [0, 0]) await warp(number).click();
  await expect(figure.summary).toContainText("32 of 128 outputs are wrong");
  await figure.button("put in").click();
  await expect(warp(0)).toContainText("waiting");
  for (const number of [1, 2, 3]) await warp(number).press("Enter");
  await expect(figure.summary).toContainText("32 of 128 outputs so far");
  await figure.button("One after another").click();
  await expect(figure.summary).toContainText("All 128 are right");
  await figure.button("left out").click();
  await expect(figure.root.locator(".racing")).toHaveCount(64);
  await figure.button("Share").click();
  await expect(figure.root.locator(".drawer .source").first()).toContainText(
    "barrier=off&order=00112233",
  );

  await open(page, "fig-barrier", "&order=0004");
  await expect(page.locator("#notice")).toContainText("its value for “order”");
});

test("a transpose's sectors and banks follow its tile", async ({ page }) => {
  const sectors = await open(page, "fig-sectors");
  await expect(sectors.root.locator(".cost")).toContainText("32 sectors, where 4 would do");
  const figure = await open(page, "fig-transpose", "&kernel=plain");
  await expect(figure.summary).toContainText("All the stores touch 16,384 sectors");
  await figure.button("through a tile").click();
  await expect(figure.summary).toContainText("All the stores touch 2,048 sectors");
  await expect(figure.output).toContainText("reads tile[20][2], which warp 4 loaded");

  const banks = new Figure(page, "fig-banks");
  for (const [padding, passes, total] of [
    [0, "32 passes", "16,896"],
    [2, "2 passes", "1,536"],
    [1, "1 pass:", "1,024"],
  ] as const) {
    await banks.type({ padding });
    await expect(banks.root.locator(".cost")).toContainText(passes);
    await expect(banks.summary).toContainText(`takes ${total} passes`);
  }
  await banks.button("16 × 16").click();
  await expect(banks.root.locator(".cost")).toContainText("2 passes");
  await banks.button("tile[0][0]").click();
  await expect(banks.root.locator(".cost")).toContainText("1 pass:");
  await expect(banks.summary).toContainText("reads the word once");
});

test("the rounds add up what was loaded", async ({ page }) => {
  const figure = await open(page, "fig-reduce", "&n=11&indexing=interleaved");
  const loaded = await numbers(figure, ".round:first-child");
  expect(loaded.slice(11)).toEqual([0, 0, 0, 0, 0]);
  await expect(figure.element(64)).toHaveText(`${sum(loaded)}`);
  await figure.element(36).hover();
  await expect(figure.output).toContainText("With d = 2, thread 1 adds s[6] to s[4]");
  await figure.button("Step ▸").click();
  await expect(figure.root.locator(".round.later")).toHaveCount(3);

  const scan = new Figure(page, "fig-scan");
  const inputs = await numbers(scan, ".round:first-child");
  const totals = inputs.map((_, last) => sum(inputs.slice(0, last + 1)));
  expect(await numbers(scan, ".round:last-child")).toEqual(totals);

  const shuffle = new Figure(page, "fig-shuffle");
  await shuffle.element(52).hover();
  await expect(shuffle.output).toContainText("Lane 20 asks for lane 36, and gets its own value");
  await expect(shuffle.element(160)).toHaveText(
    `${sum(await numbers(shuffle, ".round:first-child"))}`,
  );
});

test("three indexings are counted side by side", async ({ page }) => {
  const figure = await open(page, "fig-indexings");
  const totals = figure.root.locator(".amount");
  await expect(totals).toHaveText(["1,200", "1,200", "360", "1,200", "360", "360"]);
  await expect(figure.root.locator(".cost")).toContainText("4 passes");
  await figure.type({ n: 1000 });
  await expect(totals).toHaveText(["600", "600", "180", "600", "180", "180"]);
  await expect(figure.summary).toContainText("24 spare threads");
});

test("a product is loaded phase by phase, with zeros over its edges", async ({ page }) => {
  const figure = await open(page, "fig-phases");
  const loads = figure.root.locator(".amount");
  await expect(loads).toHaveText(["128", "512"]);
  for (const _ of [2, 3, 4]) await figure.button("Step ▸").click();
  await expect(loads).toHaveText(["256", "1,024"]);
  const plain = new Figure(page, "fig-product");
  expect(await numbers(figure, ".c")).toEqual(await numbers(plain, ".c"));
  await plain.element(5021).hover();
  await expect(plain.root.locator(":is(.a, .b) [data-lit]")).toHaveCount(16);

  await figure.type({ m: 6, k: 10, n: 7 });
  await figure.button("Step ▸").click();
  await figure.element(5034).click();
  await expect(figure.root.locator(".a-tile .halo")).toHaveCount(12);
  await expect(figure.root.locator(".b-tile .halo")).toHaveCount(10);
});

test("every map is one tab stop, and arrows move through it", async ({ page }) => {
  await openLesson(page, "shared-memory.html");
  for (const figure of await page.locator("figure:has([role=listbox])").all()) {
    const id = `${await figure.getAttribute("id")}`;
    const maps = figure.getByRole("listbox", { includeHidden: true });
    await expect(figure.locator(".cell[tabindex='0']"), id).toHaveCount(await maps.count());
    await figure.getByRole("button").first().focus();
    const readout = figure.locator("output, .pointed").first();
    await maps.first().locator("[tabindex='0']").press("Control+Home");
    const before = await readout.textContent();
    await page.keyboard.press("ArrowRight");
    await expect(readout, id).not.toHaveText(`${before}`);
  }
});

test(
  "the speeds are timed beside the recorded card's",
  { tag: "@both" },
  async ({ page, webgpu }) => {
    const figure = await open(page, "fig-bench");
    const cases = recorded.benchmarks.length;
    await expect(figure.root.locator(".speed")).toHaveCount(cases);
    await figure.button("Time this device").click();
    const verdict = webgpu
      ? `ran ${cases - 1} cases, every element right`
      : "this browser offers no WebGPU";
    await expect(figure.verdict).toContainText(verdict, { timeout: 150_000 });
    await expect(figure.root.locator(".speed")).toHaveCount(webgpu ? 2 * cases - 1 : cases);
    // The WGSL has no shuffles, so its time would be shown as theirs.
    await expect(figure.root.getByRole("row", { name: "then shuffles" })).toContainText(
      webgpu ? "skipped: the WGSL only imitates the shuffles" : "–",
    );
    await figure.button("Check on NVIDIA").click();
    await figure.root.getByRole("link", { name: "the companion" }).click();
    await expect(page.getByRole("heading", { name: "The companion" })).toBeInViewport();
  },
);
