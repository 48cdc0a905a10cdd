import type { Locator, Page } from "@playwright/test";
import { expect, expectAccessible, test } from "../support/test.ts";
import { button, open, read, run, tab, tabTo } from "./lab.ts";

const TRANSPOSES = read("site/lab/examples/transposes.cu");

const lines = (panel: Locator) => panel.getByRole("table", { name: "Costs of each line" });
const detail = (panel: Locator) => panel.getByRole("region", { name: "The chosen line" });
const measure = (panel: Locator, name: string) =>
  panel.getByRole("table", { name: "Launches" }).getByRole("row", { name }).getByRole("cell");

async function openTransposes(page: Page): Promise<Locator> {
  await open(page, "example=transposes");
  const panel = await tab(page, "Cost");
  await detail(panel).waitFor();
  return panel;
}

test("it opens at the worst line, with one warp over its sectors", async ({ page }) => {
  const panel = await openTransposes(page);
  await expect(detail(panel)).toContainText("Most wasteful: line 11");
  await expect(detail(panel)).toContainText(
    "touches 32 sectors for each request, where 4 would do: neighbouring threads are 64 floats apart",
  );
  await expect(panel.locator(".sector")).toHaveCount(32);
  await panel.getByRole("option", { name: "lane 5", exact: true }).hover();
  await expect(panel.locator(".pointed")).toHaveText("Lane 5 writes out[320]: sector 40.");
  await expect(measure(panel, "store sectors")).toHaveText(["4,096 512 would do", "512", "512"]);
  await expect(panel).toContainText("an optimising compiler may merge accesses");
  await expectAccessible(page);
});

test("the gutter leads to a bank conflict in another launch", async ({ page }) => {
  await open(page, "example=transposes");
  const counts = page.locator(".line-count");
  await expect(counts.first()).toHaveText("32 sectors");
  await counts.getByText("32 passes").click();
  const panel = page.locator("#panel-cost");
  await expect(detail(panel)).toContainText("32 different words of bank 0");
  await expect(button(panel, "tiled")).toHaveAttribute("aria-pressed", "true");
  await expect(panel.locator(".waited")).toHaveCount(31);
  await expectAccessible(page);

  await button(panel, "Sectors").click();
  await expect(panel.locator(".sector")).toHaveCount(4);
});

test("the keyboard walks the launches, the lines and the lanes", async ({ page }) => {
  const panel = await openTransposes(page);
  await tabTo(page, button(panel, "padded"));
  await page.keyboard.press("Enter");
  await expect(lines(panel)).toContainText("35");
  await expect(button(panel, "padded")).toBeFocused();
  await tabTo(page, lines(panel).getByRole("button", { name: /^35/ }), "Shift+Tab");
  await page.keyboard.press("Enter");
  await expect(detail(panel)).toContainText("tile[x][y] on this line takes 1 pass");
  await tabTo(page, button(panel, "Banks"));
  await page.keyboard.press("Enter");
  await page.keyboard.press("Tab");
  await page.keyboard.press("End");
  await expect(panel.locator(".pointed")).toHaveText(
    "Lane 31 reads tile[31][0]: bank 31, in pass 1.",
  );
  await expect(panel.locator(".waited")).toHaveCount(0);
});

test("it shows the change since the last run", async ({ page }) => {
  const panel = await openTransposes(page);
  await button(panel, "tiled").click();
  await expect(panel.locator(".cost-change")).toHaveCount(0);
  await run(page, TRANSPOSES.replace("tile[TILE][TILE];", "tile[TILE][TILE + 2];"));
  await expect(panel.locator(".cost-change")).toContainText("shared passes 4,224 → 384");
  await expect(measure(panel, "shared passes").nth(1)).toContainText("▼ from 4,224");
  await expectAccessible(page);
  await run(page);
  await expect(panel.locator(".cost-change")).toHaveText("No change since the last run.");
});

test("thousands of launches make one column, and a rejected one costs nothing", async ({
  page,
}) => {
  await open(page, "example=transposes");
  const kernel = "__global__ void k(int* a) { if (threadIdx.x % 2) atomicAdd(a, 1); }";
  const main = (launches: string) =>
    `${kernel}\nint main() { int* a; cudaMalloc(&a, 4); cudaMemset(a, 0, 4); ${launches} }`;
  await run(page, main("for (int n = 0; n < 2000; n++) k<<<1, 32>>>(a);"));
  const panel = await tab(page, "Cost");
  await expect(panel).toContainText("launch 1, and 1999 alike");
  await expect(detail(panel)).toContainText("makes 15 of its 16 atomics wait");

  await run(page, main("k<<<1, 2000>>>(a);"));
  await expect(await tab(page, "Cost")).toContainText("never started");
  await expect(page.locator(".line-count")).toHaveCount(0);
});

test("it fits a phone", async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 720 });
  const panel = await openTransposes(page);
  await button(panel, "tiled").click();
  await expect(detail(panel)).toContainText("32 passes, where 1 would do: a bank conflict");
  expect(await panel.evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
  await expectAccessible(page);
});
