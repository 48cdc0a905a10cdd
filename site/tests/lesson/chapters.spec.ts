import { expect, test } from "../support/test.ts";
import { Figure, openFigure, openLesson } from "./figure.ts";

const OWNERS = {
  "fig-opening": 18,
  "fig-classroom": 12,
  "fig-collide": 4,
  "fig-index": 16,
  "fig-owner": 2000,
  "fig-cover": 16,
  "fig-ceiling": 12,
  "fig-overrun": 18,
  "fig-stride": 45,
  "fig-3d": 48,
};

test("each figure is confirmed once it is seen", { tag: "@both" }, async ({ page, webgpu }) => {
  await openLesson(page);
  await expect(new Figure(page, "fig-opening").element(0)).toBeInViewport();
  await new Figure(page, "fig-opening").expectConfirmed(18, webgpu);
  await expect(new Figure(page, "fig-3d").verdict).toHaveAttribute("data-verdict", "running");
  for (const [id, owners] of Object.entries(OWNERS)) {
    await new Figure(page, id).expectConfirmed(owners, webgpu);
  }
});

test("the school turns into a grid", async ({ page }) => {
  const figure = await openFigure(page, "fig-classroom");
  await figure.thread(9).hover();
  await expect(figure.output).toContainText("my seat = 1 my room = 2");
  await figure.button("CUDA").click();
  await expect(figure.output).toContainText(
    "threadIdx.x = 1 blockIdx.x = 2 blockDim.x = 4 gridDim.x = 3",
  );
});

test("a contested element lights all of its writers", async ({ page }) => {
  const figure = await openFigure(page, "fig-collide");
  await figure.slider("blocks").fill("5");
  await figure.element(1).hover();
  await expect(figure.root.locator(".thread[data-lit]")).toHaveCount(5);
  await expect(figure.element(1)).toHaveText("1×5");
});

test("the ruler adds up to the index", async ({ page }) => {
  const figure = await openFigure(page, "fig-index");
  await figure.slider("threads per block").fill("5");
  await figure.element(13).hover();
  await expect(figure.root.locator(".ruler > *")).toHaveText(["+5", "+5", "+3"]);
});

test("element 1337 changes hands with the block size", async ({ page }) => {
  const figure = await openFigure(page, "fig-owner");
  for (const [size, owner, place] of [
    ["512", "block 2, thread 313", "warp 9, lane 25"],
    ["1024", "block 1, thread 313", "warp 9, lane 25"],
    ["8", "block 167, thread 1", "warp 0, lane 1"],
    ["250", "block 5, thread 87", "warp 2, lane 23"],
    ["256", "block 5, thread 57", "warp 1, lane 25"],
  ] as const) {
    await figure.button(size).click();
    await expect(figure.output).toContainText(`Element 1337 belongs to ${owner}.`);
    await expect(figure.output).toContainText(place);
  }
  await figure.type({ element: 1999 });
  await expect(figure.output).toContainText("Element 1999 belongs to block 7, thread 207.");
  await expect(figure.root.locator(".idle")).toHaveCount(16);
});

test("rounding up covers the tail, except that 0 blocks are rejected", async ({ page }) => {
  const figure = await openFigure(page, "fig-ceiling");
  await expect(figure.root.locator(".unwritten")).toHaveCount(2);
  await figure.button("up").click();
  await expect(figure.root).toContainText("(14 + 4 − 1) / 4 = 4");
  await expect(figure.root.locator(".unwritten")).toHaveCount(0);
  await figure.slider("n").fill("0");
  await expect(figure.verdict).toHaveAttribute("data-verdict", "rejected");
});

test("the guard saves the next buffer", async ({ page }) => {
  const figure = await openFigure(page, "fig-overrun");
  await expect(figure.root.locator(".beyond .overrun")).toHaveText(["14", "15", "16", "17"]);
  await figure.button("if (i < n)").click();
  await expect(figure.root.locator(".overrun")).toHaveCount(0);
  await expect(figure.output).toContainText("15 < 14 is false");
});

test("a grid-stride loop covers the array pass by pass", async ({ page }) => {
  const figure = await openFigure(page, "fig-stride");
  const written = figure.root.locator(".element[class*=tint]");
  await figure.thread(22).click();
  await figure.button("Step ▸").click();
  await expect(written).toHaveCount(25);
  await figure.button("Step ▸").click();
  await expect(written).toHaveCount(45);
  await expect(figure.output).toContainText("47 < 45 is false");
});

test("a volume's index skips slices, then rows", async ({ page }) => {
  const figure = await openFigure(page, "fig-3d");
  await figure.element(45).hover();
  await expect(figure.output).toContainText("(2 × 4 + 3) × 4 + 1 = 45");
  await expect(figure.root.locator(".idle")).toHaveCount(16);
  await figure.slider("block depth").fill("3");
  await expect(figure.root.locator(".idle")).toHaveCount(0);
  await figure.type({ "block depth": 65 });
  await expect(figure.root.getByRole("alert")).toContainText("at most 64 threads along z");
});
