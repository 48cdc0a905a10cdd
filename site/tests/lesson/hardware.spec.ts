import { expect, test } from "../support/test.ts";
import { openFigure } from "./figure.ts";

test("a block's last warp wastes the lanes that it does not fill", async ({ page }) => {
  const figure = await openFigure(page, "fig-warps");
  for (const [block, wasted] of [
    ["1", 31],
    ["8", 24],
    ["250", 6],
    ["256", 0],
    ["5 × 3 × 7", 23],
  ] as const) {
    await figure.button(block).click();
    await expect(figure.root.locator(".wasted")).toHaveCount(wasted);
  }
  await figure.button("10 × 7").click();
  await figure.thread(43).hover();
  await expect(figure.output).toContainText("3 + 4 × 10 = 43");
  await expect(figure.output).toContainText("43 % 32 = 11");
  await figure.slider("blockDim.z").fill("2");
  await expect(figure.summary).toContainText("A block of 140 threads takes 5 warps.");
  await figure.type({ "blockDim.x": 100 });
  await expect(figure.root.getByRole("alert")).toContainText("1024");
});

test("x on rows fetches more sectors for the same floats", async ({ page }) => {
  const figure = await openFigure(page, "fig-sectors");
  const [along, down] = [0, 1].map((at) => figure.root.locator(".panel").nth(at));
  for (const [block, sectors] of [
    ["16 × 16", [4, 16]],
    ["8 × 32", [4, 8]],
    ["32 × 8", [4, 32]],
  ] as const) {
    await figure.button(block).click();
    await expect(along!.locator(".fetched")).toHaveCount(sectors[0]);
    await expect(down!.locator(".fetched")).toHaveCount(sectors[1]);
  }
  await figure.slider("warp").fill("3");
  await figure.thread(9).first().hover();
  await expect(figure.root.locator("[data-lit]")).toHaveCount(2);
  await expect(figure.output).toContainText("row 3, column 9: byte 420, in sector 13");
  await expect(figure.output).toContainText("row 9, column 3: byte 1164, in sector 36");
});

test("blocks go through a card in waves", async ({ page }) => {
  const figure = await openFigure(page, "fig-sms");
  const legend = figure.root.locator(".legend");
  await expect(figure.root).toContainText("A model");
  await expect(legend).toHaveText("0 finished 160 resident 260 waiting");
  await figure.button("◂ Back").click();
  await expect(legend).toHaveText("320 finished 100 resident 0 waiting");
  await figure.button("Next wave ▸").click();
  await figure.type({ "threads per block": 32, blocks: 5000 });
  await expect(figure.output).toContainText("An SM holds 16 blocks");
  await figure.button("H100 SXM").click();
  await expect(figure.root.locator(".sm")).toHaveCount(132);
  await expect(legend).toHaveText("0 finished 4224 resident 776 waiting");
});

test("the order of blocks is measured anew on request", { tag: "@webgpu" }, async ({ page }) => {
  const figure = await openFigure(page, "fig-sms");
  await expect(figure.verdict).toContainText("A software adapter ran every block exactly once");
  const dots = await figure.root.locator(".scatter path").getAttribute("d");
  expect(dots?.match(/M/g)).toHaveLength(420);

  const submissions = await page.evaluateHandle(() => {
    const seen = { count: 0 };
    const submit = Reflect.get(GPUQueue.prototype, "submit");
    GPUQueue.prototype.submit = function (buffers) {
      seen.count++;
      return submit.call(this, buffers);
    };
    return seen;
  });
  await figure.button("Run it again").click();
  await expect.poll(() => submissions.evaluate((seen) => seen.count)).toBeGreaterThan(0);
  await expect(figure.verdict).toHaveAttribute("data-verdict", "pass");
});

test("the atomic counter counts every thread", { tag: "@webgpu" }, async ({ page }) => {
  const figure = await openFigure(page, "fig-race");
  await figure.type({ blocks: 300, "threads per block": 100 });
  await expect(figure.output.locator(".amount").last()).toHaveText("30,000");
  await expect(figure.verdict).toHaveAttribute("data-verdict", "pass");
  await expect(figure.verdict).toHaveAttribute("data-device-kind", "software");
});

for (const id of ["fig-sms", "fig-race"]) {
  test(`with no adapter, ${id} is called a model and not a pass`, async ({ page }) => {
    const figure = await openFigure(page, id);
    await expect(figure.verdict).toContainText("this is the CPU's model");
    await expect(figure.verdict).toHaveAttribute("data-verdict", "skipped");
  });
}
