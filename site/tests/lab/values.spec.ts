import type { Page } from "@playwright/test";
import { expect, expectAccessible, test } from "../support/test.ts";
import { button, editor, field, goTo, open, read, run, tab, tabTo } from "./lab.ts";

const account = (page: Page) => page.locator("#account");
const stop = (page: Page) => page.locator("#stepper output");
const example = (name: string) => read(`site/lab/examples/${name}.cu`);

async function openValues(page: Page, name: string, edit?: [string | RegExp, string]) {
  await open(page, `example=${name}`);
  await run(page, edit && example(name).replace(...edit));
  return tab(page, "Values");
}

test("a reduction is stepped both ways, with its numbers in the editor", async ({ page }) => {
  await openValues(page, "reduction");
  await expect(stop(page)).toHaveText("barrier 1 of 5");
  await goTo(page, { thread: "2" });
  await button(page, "Step forward").click();
  await button(page, "Step forward").click();
  await expect(stop(page)).toHaveText("barrier 3 of 5");
  await expect(account(page)).toContainText(
    "Thread 2 wrote s[2] = 20. It came from s[2] = 9 and s[6] = 11.",
  );
  await expect(page.locator("#timeline .source")).toHaveText(["9", "11"]);
  await expect(editor(page)).toContainText("s[2] = 9 + 11 = 20");
  await expect(page.locator("#warp [aria-current] td")).toHaveText([
    "2",
    "4",
    "true",
    "true",
    "9",
    "11",
    "20",
  ]);
  await expectAccessible(page);

  await button(page, "Step back").click();
  await expect(account(page)).toContainText("Thread 2 wrote s[2] = 9.");
  await goTo(page, { block: "1" });
  await expect(account(page)).toContainText("It came from s[2] = 8 and s[10] = 8.");
  await tab(page, "Findings");
  await expect(editor(page)).not.toContainText("8 + 8");
});

test("the keyboard walks the timeline, a loop's rounds and the warp", async ({ page }) => {
  await openValues(page, "reduction");
  await tabTo(page, page.locator('#timeline [tabindex="0"]'));
  for (const key of ["ArrowDown", "ArrowRight"]) await page.keyboard.press(key);
  await expect(account(page)).toContainText("Thread 1 wrote s[1] = 4.");
  await tabTo(page, page.getByRole("slider", { name: "loop on line 10" }));
  await page.keyboard.press("ArrowRight");
  await expect(stop(page)).toHaveText("barrier 3 of 5");
  await tabTo(page, page.locator("#warp [aria-current] button"));
  await page.keyboard.press("ArrowDown");
  await expect(account(page)).toContainText("Thread 2 wrote s[2] = 20.");
  await expect(field(page, "thread")).toHaveValue("2");
});

test("a missing barrier is on show as soon as the tab opens", async ({ page }) => {
  await openValues(page, "reduction", ["        __syncthreads();\n", ""]);
  await expect(stop(page)).toHaveText("no barrier after line 12");
  await expect(account(page)).toContainText(/writes s\[\d\] on line 12, and thread \d reads it/);
  await expect(page.locator("#timeline .faulty .label")).toHaveText(Array(3).fill("no barrier"));
  await expectAccessible(page);
});

test("a wrong shuffle shows in the lanes that never reach the total", async ({ page }) => {
  await openValues(page, "warp-shuffle");
  await expect(account(page)).toContainText("draws on all 32 lanes");
  await expectAccessible(page);
  await run(page, example("warp-shuffle").replace("d = 16", "d = 8"));
  await tab(page, "Values");
  await expect(account(page)).toContainText("draws on 16 of the 32 lanes");
  await expect(page.locator("#timeline .round").first().locator(".contributing")).toHaveCount(16);
});

test("tiles have their values, arrows, and any round of the inner loop", async ({ page }) => {
  await openValues(page, "tiled-product");
  await page.getByRole("option", { name: "As[2][1]" }).click();
  await expect(account(page)).toContainText(
    "Thread (1,2) wrote As[2][1] = 4.0. It came from A[25] = 4.0.",
  );
  await expect(page.locator(".flows path").first()).toHaveAttribute("d", /^M/);
  await button(page, "Step forward").click();
  await page.getByRole("slider", { name: "loop on line 18" }).fill("2");
  await expect(editor(page)).toContainText("sum = 6.0 + 4.0 * 5.0 = 26.0");
  await expect(page.locator("#shared .read")).toHaveText(["3", "4", "2", "5"]);
  await expectAccessible(page);
});

test("a picture stands beside its blur, and a pixel leads to its thread", async ({ page }) => {
  const panel = await openValues(page, "blur-picture");
  await expect(button(panel, "RGB")).toHaveAttribute("aria-pressed", "true");
  const firstPixel = (side: number) =>
    panel
      .locator("canvas")
      .nth(side)
      .evaluate((canvas: HTMLCanvasElement) => [
        ...(canvas.getContext("2d")?.getImageData(0, 0, 1, 1).data ?? []),
      ]);
  await expect.poll(() => firstPixel(0)).toEqual([60, 130, 235, 255]);
  await expect.poll(() => firstPixel(1)).toEqual([64, 133, 235, 255]);
  await goTo(page, { element: "30, 20" });
  await expect(account(page)).toContainText("wrote out[3630] = 140. It came from 25 values of in.");
  await panel.locator("canvas").nth(1).press("ArrowDown");
  await expect(account(page)).toContainText("wrote out[3810] = 144.");
  await expectAccessible(page);
});

test("NaNs and unset elements are marked, before and after", async ({ page }) => {
  await open(page);
  await run(
    page,
    `__global__ void root(const float* in, float* out) { out[threadIdx.x] = sqrtf(in[threadIdx.x]); }
     int main() {
       float *in, *out;
       cudaMallocManaged(&in, 12); cudaMalloc(&out, 16);
       in[0] = 4; in[1] = -1; in[2] = 2;
       root<<<1, 3>>>(in, out);
     }`,
  );
  const panel = await tab(page, "Values");
  await expect(panel.locator("#arrays .number")).toHaveText([
    "4",
    "-1",
    "2",
    "2",
    "NaN",
    "1.41",
    "·",
  ]);
  await panel.locator(".nan").click();
  await expect(account(page)).toContainText("out[1] = NaN. It came from in[1] = -1.0.");
  await expectAccessible(page);
  await panel.getByLabel("left array").selectOption("out before");
  await expect(panel.locator(".array-panel").first()).toContainText("All unset.");
  await goTo(page, { thread: "3" });
  await expect(panel.getByRole("alert")).toHaveText("A block has 3 threads, counted from 0.");
});

test("on a phone nothing is wider than the page", async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 740 });
  for (const name of ["warp-shuffle", "tiled-product", "blur-picture"]) {
    const panel = await openValues(page, name);
    await expect(account(page)).not.toBeEmpty();
    expect(await panel.evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
  }
});
