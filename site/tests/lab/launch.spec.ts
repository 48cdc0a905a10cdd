// The form that launches a kernel with no `main`.
import type { Page } from "@playwright/test";
import { expect, expectAccessible, test } from "../support/test.ts";
import {
  button,
  download,
  drop,
  editor,
  launches,
  open,
  output,
  read,
  run,
  status,
  write,
} from "./lab.ts";

const FILL = "__global__ void fill(int* out, int n) { if (threadIdx.x < n) out[threadIdx.x] = 1; }";
const OTHER = "__global__ void other(float* a) { a[0] = 1; }";
const field = (page: Page, label: string) => page.locator("#launch").getByLabel(label);

async function fillIn(page: Page): Promise<void> {
  await field(page, "grid").fill("1");
  await field(page, "int* out").fill("5");
  await field(page, "int n").fill("5");
}

async function expectFilledIn(page: Page): Promise<void> {
  await expect(field(page, "grid")).toHaveValue("1");
  await expect(field(page, "int* out")).toHaveValue("5");
  await expect(field(page, "int n")).toHaveValue("5");
}

test("a launch outlasts edits, a reload, another kernel and a new parameter", async ({ page }) => {
  await open(page);
  await write(page, `${FILL}\n${OTHER}`);
  await fillIn(page);
  await editor(page).press("ControlOrMeta+End");
  await editor(page).pressSequentially(" // edited");
  await page.waitForTimeout(600);
  await button(page, "Launch").click();
  await page.reload();
  await expectFilledIn(page);

  await field(page, "kernel").selectOption("other");
  await field(page, "float* a").fill("9");
  await page.reload();
  await expect(field(page, "float* a")).toHaveValue("9");
  await field(page, "kernel").selectOption("fill");
  await expectFilledIn(page);

  await write(page, FILL.replace("(int* out", "(float scale, int* out").replace("fill", "renamed"));
  await expect(field(page, "float scale")).toHaveValue("2.5");
  await expectFilledIn(page);
  await page.reload();
  await expectFilledIn(page);
  await open(page, "work");
  const { text } = await download(page, button(page, "Export all"));
  const { work } = JSON.parse(text) as { work: Record<string, { launch: string[] }> };
  expect(Object.values(work)[0]?.launch).toEqual(["renamed", "1", "8", "0", "2.5", "5", "5"]);
});

test("a file that is opened again keeps its launch, and its name", async ({ page }) => {
  await open(page);
  await drop(page, { "my.custom.cu": FILL });
  await fillIn(page);
  for (const code of [FILL, `// changed elsewhere\n${FILL}`]) {
    await open(page, "work");
    await drop(page, { "my.custom.cu": code });
    await expectFilledIn(page);
  }
  expect((await download(page, button(page, "Download"))).name).toBe("my.custom.cu");
});

test("an import that differs only in its launch is kept beside the work", async ({ page }) => {
  const exported = read("site/tests/lab/fixtures/work-1.json");
  await open(page, "work");
  await drop(page, { "work.json": exported });
  await expect(page.locator("#saved a")).toHaveCount(2);
  await drop(page, { "work.json": exported.replace('"fill", "1", "5"', '"fill", "1", "3"') });
  await page.getByRole("link", { name: "fill.cu (imported)" }).click();
  await expect(launches(page)).toContainText("fill<<<1, 3>>>");
  expect((await download(page, button(page, "Download"))).name).toBe("fill (imported).cu");

  // Version 1 kept the values by position alone.
  await write(page, "__global__ void fill(int n, int* out) { out[threadIdx.x] = n; }");
  await expect(field(page, "int n")).toHaveValue("30");
  await expect(field(page, "int* out")).toHaveValue("5");
});

test("a value that does not suit its parameter is the form's fault", async ({ page }) => {
  await open(page);
  await write(page, FILL);
  for (const [label, value, why] of [
    ["int n", "3.5", "cannot pass `n`: `3.5` is not a whole number"],
    ["int* out", "1,2", "cannot pass `out`: write a list as"],
  ] as const) {
    await field(page, label).fill(value);
    await button(page, "Launch").click();
    await expect(status(page)).toContainText(`Check the form: ${why.replaceAll("`", "")}`);
    await expect(page.locator("#bench")).not.toContainText(/--grid|does not compile/);
  }
});

test("a field is as wide as what it holds", async ({ page }) => {
  await open(page);
  await write(page, FILL);
  for (const value of ["1920x1080", "1920x1080:random"]) {
    await field(page, "int* out").fill(value);
    const hidden = () => field(page, "int* out").evaluate((it) => it.scrollWidth - it.clientWidth);
    await expect.poll(hidden).toBe(0);
  }
});

test("a practice site's solve is called, and no launch is invented", async ({ page }) => {
  await open(page);
  await run(
    page,
    `__global__ void twice(const float* in, float* out, int n) {
       int i = blockIdx.x * blockDim.x + threadIdx.x;
       if (i < n) out[i] = 2 * in[i];
     }
     extern "C" void solve(const float* in, float* out, int N) {
       twice<<<N / 256, 256>>>(in, out, N);
     }`,
  );
  await expect(page.locator("#launch")).toContainText("How should solve be called?");
  await expect(field(page, "grid")).toHaveCount(0);
  await expect(status(page)).toHaveText("1 fault found");
  await expect(page.locator("#fix ins")).toContainText("N + ");
  await expectAccessible(page);

  await field(page, "int N").fill("512");
  await button(page, "Call").click();
  await expect(launches(page)).toHaveText("twice<<<2, 256>>>");
  await expect(output(page)).toContainText("out = ");
  await field(page, "int N").fill("many");
  await page.keyboard.press("Enter");
  await expect(status(page)).toContainText("Check the form");
});
