import { readdirSync } from "node:fs";
import type { Page } from "@playwright/test";
import { expect, expectAccessible, test } from "../support/test.ts";
import {
  button,
  drop,
  EXERCISES,
  launches,
  open,
  read,
  run,
  solutionOf,
  status,
  tab,
} from "./lab.ts";

const TWINS = "crates/report/tests/cases";
/** Their blocks are larger than the software adapter's, or they shuffle. */
const BEYOND_WEBGPU = ["tiled-transpose", "fault-bank-conflict", "dot-product"];
const verdict = (page: Page) => page.locator("#replay [data-verdict]");

/** Each launch's verdict and its words, once all are in. */
async function replayed(page: Page): Promise<{ name: string; words: string }[]> {
  await expect(page.locator("#bench")).not.toHaveAttribute("data-busy");
  await tab(page, "WGSL");
  const ask = button(page, "Replay through WebGPU");
  await ask.or(verdict(page)).waitFor();
  if (await ask.isVisible()) await ask.click();
  const count = await launches(page).locator("option").count();
  if (count > 1) await page.locator("#replay .replays").waitFor({ timeout: 120_000 });
  const all = [];
  for (let index = 0; index < Math.max(count, 1); index++) {
    if (count > 1) {
      await launches(page).getByLabel("launch").selectOption({ index });
      await expect(launches(page)).toHaveAttribute("data-launch", String(index));
    }
    await expect(verdict(page)).not.toHaveAttribute("data-verdict", "running", {
      timeout: 120_000,
    });
    const name = (await verdict(page).getAttribute("data-verdict")) ?? "";
    all.push({ name, words: await verdict(page).innerText() });
  }
  return all;
}

test("the WGSL stands beside the CUDA, and the verdict is honest @both", async ({
  page,
  webgpu,
}) => {
  await open(page);
  await expect(page.locator("#fix ins")).toBeVisible();
  // Beside a fix, it would read as the verdict on that.
  await expect(verdict(page)).toBeHidden();
  await tab(page, "WGSL");
  await expect(page.locator("#wgsl .code")).toContainText(
    /fn square[^]*blockIdx\.x \* blockDim\.x/,
  );
  if (webgpu) {
    await expect(verdict(page)).toContainText("A software adapter agrees");
    await expect(verdict(page)).toHaveAttribute("data-device-kind", "software");
  } else {
    await expect(verdict(page)).toHaveText("Not replayed on a GPU this browser offers no WebGPU");
    await expect(verdict(page)).toHaveAttribute("data-verdict", "skipped");
  }
  await expect(page.locator("#results")).not.toContainText("Your GPU");
  await expectAccessible(page);
});

test("a faulty launch is kept from the device, with the reason @webgpu", async ({ page }) => {
  await open(page, "example=image-without-guard");
  await expect(verdict(page)).toHaveAttribute("data-verdict", "skipped");
  await expect(verdict(page)).toContainText("kept away from the GPU");
});

test("a sabotaged shader shows its first differing elements @webgpu", async ({ page }) => {
  await page.addInitScript(() => {
    const create = Reflect.get(GPUDevice.prototype, "createShaderModule");
    GPUDevice.prototype.createShaderModule = function (descriptor) {
      return create.call(this, { ...descriptor, code: descriptor.code.replace("i * i", "i + i") });
    };
  });
  await open(page);
  await expect(verdict(page)).toHaveAttribute("data-verdict", "fail");
  await expect(page.getByRole("tab", { name: "WGSL differs" })).toBeVisible();
  await tab(page, "WGSL");
  await expect(page.locator(".differences li").first()).toHaveText(
    "d_out[1]: simulated 1, replayed 2 (written by block 0, thread 1)",
  );
  await expectAccessible(page);
});

test("every exercise's solution passes, replays and agrees @webgpu", async ({ page }) => {
  test.slow();
  for (const id of EXERCISES) {
    await open(page, `v=1&exercise=${id}`);
    await expect(status(page)).toContainText("Press Grade");
    await run(page, solutionOf(id));
    await expect(status(page), id).toHaveText("Passed");
    for (const { name, words } of await replayed(page)) {
      if (BEYOND_WEBGPU.includes(id)) expect.soft(words, id).toMatch(/1024 threads|on a warp/);
      else expect.soft(name, `${id}: ${words}`).toBe("pass");
    }
  }
});

test("at least 18 of the 22 twins agree, and the rest say why not @webgpu", async ({ page }) => {
  test.slow();
  const twins = readdirSync(TWINS).filter((name) => name.endsWith(".fixed.cu"));
  expect(twins).toHaveLength(22);
  await open(page, "work");
  const unconfirmed = [];
  for (const twin of twins) {
    await drop(page, { [twin]: read(`${TWINS}/${twin}`) });
    await expect(page.locator("h1:visible")).toHaveText(twin);
    await expect(status(page), twin).toHaveText(/^No faults found/);
    const others = (await replayed(page)).filter(({ name }) => name !== "pass");
    for (const { words } of others)
      expect.soft(words, twin).toMatch(/^Not replayed on a GPU\s+\w+ \w+/);
    if (others[0]) unconfirmed.push(`${twin}: ${others[0].words}`);
  }
  console.log([`${22 - unconfirmed.length} of 22 twins agree.`, ...unconfirmed].join("\n"));
  expect(unconfirmed.length).toBeLessThanOrEqual(4);
});
