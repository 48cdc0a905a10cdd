import { expect, test } from "../support/test.ts";
import { openFigure } from "./figure.ts";

test("each of the 48 pixels shows its arithmetic", { tag: "@both" }, async ({ page, webgpu }) => {
  const figure = await openFigure(page, "fig-2d");
  await figure.expectConfirmed(48, webgpu);
  await expect(figure.root.locator("[data-index]")).toHaveCount(48);
  for (let index = 0; index < 48; index++) {
    const [col, row] = [index % 8, Math.floor(index / 8)];
    const [bx, tx, by, ty] = [Math.floor(col / 4), col % 4, Math.floor(row / 3), row % 3];
    await figure.element(index).hover();
    await expect(figure.output).toContainText(
      `col = blockIdx.x × blockDim.x + threadIdx.x = ${bx} × 4 + ${tx} = ${col} ` +
        `row = blockIdx.y × blockDim.y + threadIdx.y = ${by} × 3 + ${ty} = ${row} ` +
        `idx = row × width + col = ${row} × 8 + ${col} = ${index} `,
    );
    await expect(figure.element(index)).toHaveText(`${index}(${tx},${ty})`);
    await expect(figure.root.locator(".memory [data-lit]")).toHaveText(String(index));
  }
});

test("every control reshapes the image", { tag: "@both" }, async ({ page, webgpu }) => {
  const figure = await openFigure(page, "fig-2d");
  await figure.slider("image width").fill("7");
  await figure.expectConfirmed(42, webgpu);
  await figure.slider("image height").fill("5");
  await figure.expectConfirmed(35, webgpu);
  await expect(figure.root.locator(".idle")).toHaveCount(13);
  await figure.thread(15).hover();
  await expect(figure.output).toContainText("7 < 7 is false");

  await figure.slider("block width").fill("3");
  await figure.slider("block height").fill("2");
  await expect(figure.root).toContainText("grid 3 × 3");
  await figure.type({ "image width": 20, "image height": 9, "block width": 16, "block height": 4 });
  await figure.expectConfirmed(180, webgpu);
  await figure.button("warp").click();
  await expect(figure.element(40)).toHaveText("40w1");
  await figure.button("sector").click();
  await expect(figure.element(40)).toHaveText("40s5");

  await figure.type({ "block height": 65 });
  await expect(figure.root.getByRole("alert")).toContainText("16 × 65 = 1040");
  await expect(figure.verdict).toHaveAttribute("data-verdict", "rejected");
  for (const [preset, owners] of [
    ["Wide blocks", 48],
    ["Ragged edges", 35],
    ["Exact fit", 48],
  ] as const) {
    await figure.button(preset).click();
    await figure.expectConfirmed(owners, webgpu);
  }
});

test("arrow keys cross blocks and stop at the edges, in one tab stop", async ({ page }) => {
  const figure = await openFigure(page, "fig-2d");
  await figure.box("block height").press("Tab");
  await expect(figure.element(14)).toBeFocused();
  const walk = [
    ["ArrowRight", 15],
    ["ArrowRight", 15],
    ["ArrowDown", 23],
    ["ArrowDown", 31],
    ["Home", 24],
    ["ArrowLeft", 24],
    ["ArrowUp", 16],
    ["End", 23],
    ["Control+End", 47],
    ["Control+Home", 0],
  ] as const;
  for (const [key, index] of walk) {
    await page.keyboard.press(key);
    await expect(figure.element(index)).toBeFocused();
    await expect(figure.output).toContainText(`owns pixel ${index}.`);
  }
  await page.keyboard.press("Tab");
  await expect(figure.root.locator(".memory :focus")).toHaveCount(1);
});

test("a pinned pixel comes back when the mouse leaves", async ({ page }) => {
  const figure = await openFigure(page, "fig-2d");
  await figure.element(30).click();
  await figure.element(2).hover();
  await expect(figure.output).toContainText("owns pixel 2.");
  await figure.verdict.hover();
  await expect(figure.output).toContainText("owns pixel 30.");
  await expect(figure.element(30)).toHaveAttribute("aria-selected", "true");
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, viewport: { width: 375, height: 700 } });

  test("a tap picks a pixel", async ({ page }) => {
    const figure = await openFigure(page, "fig-2d");
    for (const index of [47, 9]) {
      await figure.element(index).tap();
      await expect(figure.output).toContainText(`owns pixel ${index}.`);
    }
  });
});
