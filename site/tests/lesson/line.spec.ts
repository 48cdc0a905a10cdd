import { expect, test } from "../support/test.ts";
import { openFigure } from "./figure.ts";

test("a thread lights its element, and an element its thread", async ({ page }) => {
  const figure = await openFigure(page, "fig-1d");
  await figure.thread(6).hover();
  await expect(figure.element(6)).toHaveAttribute("data-lit");
  await expect(figure.output).toContainText(
    "i = blockIdx.x × blockDim.x + threadIdx.x = 1 × 4 + 2 = 6",
  );
  await figure.element(13).hover();
  await expect(figure.thread(13)).toHaveAttribute("data-lit");
  await expect(figure.root.locator("[data-lit]")).toHaveCount(2);
  await expect(figure.root.locator(".wires path")).toHaveAttribute("d", /^M[^M]+$/);
});

test(
  "every slider and box redraws and is confirmed",
  { tag: "@both" },
  async ({ page, webgpu }) => {
    const figure = await openFigure(page, "fig-1d");
    await figure.expectConfirmed(16, webgpu);
    await figure.slider("blocks").press("ArrowLeft");
    await figure.expectConfirmed(12, webgpu);
    await figure.slider("threads per block").press("ArrowRight");
    await figure.expectConfirmed(15, webgpu);
    await figure.slider("n").fill("9");
    await figure.expectConfirmed(9, webgpu);
    await expect(figure.box("n")).toHaveValue("9");

    await figure.type({ blocks: 7, "threads per block": 256, n: 2000 });
    await figure.expectConfirmed(1792, webgpu);
    await expect(figure.summary).toContainText("208 elements have no thread (1792 to 1999)");
    await figure.type({ blocks: 2, "threads per block": 1024 });
    await figure.expectConfirmed(2000, webgpu);
    await expect(figure.verdict).toContainText(webgpu ? "folded" : "no WebGPU");
    await figure.element(1337).hover();
    await expect(figure.output).toContainText("Block 1, thread 313 owns element 1337");
  },
);

const PRESETS = [
  ["Short grid", "3 elements have no thread", ".unwritten", 3, 16],
  ["Spare threads", "3 threads are idle", ".idle", 3, 17],
  ["No guard", "3 writes past the end", ".element.overrun", 3, 20],
  ["threadIdx only", "4 elements have 3 writers", ".contested", 4, 4],
  ["Swapped arguments", "Every element has one thread", ".block", 8, 16],
  ["Exact fit", "No thread is idle", ".block", 4, 16],
] as const;

test("each preset shows its case", { tag: "@both" }, async ({ page, webgpu }) => {
  const figure = await openFigure(page, "fig-1d");
  for (const [name, summary, marked, count, owners] of PRESETS) {
    await figure.button(name).click();
    await expect(figure.button(name)).toHaveAttribute("aria-pressed", "true");
    await expect(figure.summary).toContainText(summary);
    await expect(figure.root.locator(marked)).toHaveCount(count);
    await figure.expectConfirmed(owners, webgpu);
  }
  await figure.button("i = threadIdx.x").click();
  await figure.expectConfirmed(4, webgpu);
});

test("an idle thread shows its guard with the numbers in", async ({ page }) => {
  const figure = await openFigure(page, "fig-1d");
  await figure.type({ "threads per block": 256, n: 1000 });
  await figure.thread(1003).hover();
  await expect(figure.output).toContainText("1003 < 1000 is false");
});

test(
  "a launch that CUDA rejects is explained in place",
  { tag: "@both" },
  async ({ page, webgpu }) => {
    const figure = await openFigure(page, "fig-1d");
    await figure.type({ "threads per block": 1025 });
    await expect(figure.root.getByRole("alert")).toContainText("at most 1024 threads");
    await expect(figure.verdict).toHaveAttribute("data-verdict", "rejected");
    await figure.type({ "threads per block": 4, blocks: 0 });
    await expect(figure.root.getByRole("alert")).toContainText("at least one block");
    await figure.type({ blocks: 2 });
    await figure.expectConfirmed(8, webgpu);
  },
);

test("a launch too large to draw is still summed up and checked", async ({ page }) => {
  const figure = await openFigure(page, "fig-1d");
  await figure.type({ n: 1_000_000, "threads per block": 256, blocks: 3907 });
  await expect(figure.root).toContainText("too many cells");
  await expect(figure.summary).toContainText("192 threads are idle");
  await figure.expectConfirmed(1_000_000, false);
});

test("a box refuses what is no allowed number, and keeps the picture", async ({ page }) => {
  const figure = await openFigure(page, "fig-1d");
  for (const text of ["-1", "2.5", "99999999999999999999999", ""]) {
    await figure.box("blocks").fill(text);
    await expect(figure.root).toContainText("Type a whole number from 0 to 4096");
    await expect(figure.root.locator(".block")).toHaveCount(4);
    await figure.box("blocks").blur();
    await expect(figure.box("blocks")).toHaveValue("4");
  }
});

test("stepping fills the array thread by thread, and playing stops off screen", async ({
  page,
}) => {
  const figure = await openFigure(page, "fig-1d");
  const written = figure.root.locator(".element[class*=tint]");
  for (const count of [1, 2, 3]) {
    await figure.button("Step ▸").click();
    await expect(written).toHaveCount(count);
  }
  await figure.button("◂ Back").click();
  await expect(figure.output).toContainText("Block 0, thread 1 owns element 1");

  await figure.type({ blocks: 64, n: 256 });
  await figure.button("Play").click();
  await expect(figure.element(4)).toHaveClass(/tint/);
  await page.evaluate(() => scrollTo(0, 0));
  await expect(figure.button("Play")).toHaveAttribute("aria-pressed", "false");
  await expect(figure.element(255)).not.toHaveClass(/tint/);
});

test("the tools follow the settings", async ({ page }) => {
  const figure = await openFigure(page, "fig-1d");
  await figure.button("Check on NVIDIA").click();
  await figure.button("No guard").click();
  await expect(figure.root.locator(".source")).toHaveText(
    "whichthread check --size 17 --block 5 --grid 4 --kernel no-guard",
  );
  await figure.button("Show the kernel").click();
  await expect(figure.root.locator(".drawer")).toContainText("__global__ void no_guard");
  await expect(figure.root.locator(".drawer")).toContainText("fn kernel");
});
