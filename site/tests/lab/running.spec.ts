import { expect, expectAccessible, test } from "../support/test.ts";
import {
  button,
  drop,
  editor,
  element,
  launches,
  open,
  output,
  read,
  run,
  status,
  tab,
  write,
} from "./lab.ts";

test("a finding leads to its line and its cells, and a fix applies and undoes", async ({
  page,
}) => {
  await open(page);
  await expect(status(page)).toHaveText("1 fault found");
  const finding = page.locator("#findings");
  await expect(finding).toContainText("never writes 3 of the 19 elements");
  await expect(output(page)).toContainText("196 225 0 0 0");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("out[i]");

  await button(finding, "line 8").click();
  await expect(editor(page)).toBeFocused();
  await expect(page.locator(".lit-line")).toContainText(["out[i] = i * i"]);
  await button(finding, "Show element 16").click();
  await expect(element(page, 16)).toHaveAttribute("aria-selected", "true");
  await expect(page.locator("#panel-map .unwritten")).toHaveText(["16", "17", "18"]);

  await tab(page, "Findings");
  await expect(button(finding.locator(".finding"), "Apply the fix")).toBeInViewport();
  await expect(page.locator("#fix del")).toContainText("n / threads");
  await expect(page.locator("#fix ins")).toContainText("(n + threads - 1) / threads");
  await expectAccessible(page);
  await button(page, "Apply the fix").click();
  await expect(status(page)).toHaveText(/^No faults found/);
  await expect(output(page)).toContainText("225 256 289 324");
  await button(page, "Undo the fix").click();
  await expect(status(page)).toHaveText("1 fault found");
  await expect(editor(page)).toContainText("blocks = n / threads");

  await expect(button(page, "Apply the fix")).toBeVisible();
  await editor(page).press("x");
  await expect(button(page, "Apply the fix")).toBeHidden();
  await expect(status(page)).toContainText("The code has changed");
});

test("an error is marked in place while typing, after accents too", async ({ page }) => {
  await open(page);
  await write(page, "// é😀\nint main() { return wrong; }");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("wrong");
  await run(page);
  await expect(status(page)).toHaveText("It does not compile");
  await expect(page.locator("#findings")).toContainText("line 2");
  await expect(launches(page)).toBeEmpty();
  await write(page, "int main() { return 0; }");
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
});

test("a new run takes the last one's results off show, and Stop keeps its output", async ({
  page,
}) => {
  await open(page);
  await expect(page.locator("#fix ins")).toBeVisible();
  await write(
    page,
    `#include <cstdio>
     __global__ void churn(unsigned* x) {
       for (long i = 0; i < 4000000000; i++) x[0] = x[0] * 3 + i;
     }
     int main() {
       unsigned* x; cudaMalloc(&x, 4); cudaMemset(x, 0, 4);
       printf("so far, so good\\n");
       churn<<<1, 1>>>(x);
     }`,
  );
  await button(page, "Run").click();
  await expect(status(page)).toContainText("Running: launch 1");
  await expect(page.locator("#results")).not.toContainText(/never writes|square/);
  await expect(output(page)).toHaveText("so far, so good");
  await editor(page).pressSequentially(" // alive");
  await expect(editor(page)).toContainText("// alive");
  await button(page, "Stop").click();
  await expect(status(page)).toHaveText("Stopped near line 3 (launch 1, block 0 of 1).");
  await expect(output(page)).toHaveText("so far, so good");
  await expectAccessible(page);
  await run(page, `#include <cstdio>\nint main() { printf("<b>again</b>"); }`);
  await expect(output(page)).toHaveText("<b>again</b>");
});

test("a line link follows its line through an edit above it", async ({ page }) => {
  await open(page);
  const finding = page.locator("#findings");
  await button(finding, "line 8").waitFor();
  await editor(page).press("ControlOrMeta+Home");
  await page.keyboard.insertText("// one\n// two\n");
  await button(finding, "line 10").click();
  await page.keyboard.type("@");
  await expect(editor(page)).toContainText("@out[i] = i * i");
});

test("Ctrl+Z straight after Apply takes the fix out again", async ({ page }) => {
  await open(page);
  await button(page, "Apply the fix").click();
  await expect(status(page)).toHaveText(/^No faults found/);
  await page.keyboard.press("ControlOrMeta+z");
  await expect(editor(page)).toContainText("blocks = n / threads");
  await expect(status(page)).toHaveText("1 fault found");
});

test("other sizes show the fault that a round size hides", async ({ page }) => {
  await open(page);
  await run(page, read("site/lab/examples/missing-block.cu").replace("n = 19", "n = 16"));
  await expect(status(page)).toHaveText(/^No faults found/);
  await button(await tab(page, "Findings"), "Try other sizes").click();
  await expect(page.locator(".trials li").first()).toContainText(
    /^n = \d+square never writes.*line 8/,
  );
  await expectAccessible(page);
  await run(page);
  await expect(page.locator(".trials")).toHaveCount(0);
});

test("where edits disagree, each is offered as an alternative", async ({ page }) => {
  await open(page);
  await run(page, read("crates/report/tests/harder-cases/dense-layer.cu"));
  await expect(page.locator("#fix .edit")).toHaveCount(2);
  await expect(button(page, "Apply the fix")).toHaveCount(0);
  await expectAccessible(page);
  await button(page, "Apply alternative 2").click();
  await expect(status(page)).toHaveText(/^No faults found/);
});

test("a dropped file opens as it was saved, and one too large is refused", async ({ page }) => {
  await open(page);
  const code = '\uFEFF// Größe\r\n#include <cstdio>\r\nint main() { printf("%d", 6 * 7); }\r\n';
  await drop(page, { "mine.cu": code });
  await expect(page.locator("h1:visible")).toHaveText("mine.cu");
  await expect(output(page)).toContainText("42");
  await drop(page, { "huge.cu": " ".repeat(2 ** 20 + 1) });
  await expect(page.locator("#notices")).toContainText("larger than 1 MiB");
  await expect(editor(page)).toContainText("Größe");
});

test("a kernel with no main is launched from a form, which is remembered", async ({ page }) => {
  await open(page);
  await write(
    page,
    "__global__ void fill(int* out, int n) { int i = blockIdx.x * blockDim.x + threadIdx.x; if (i < n) out[i] = i; }",
  );
  const form = page.locator("#launch");
  await form.getByLabel("grid").fill("many");
  await page.keyboard.press("Enter");
  await expect(status(page)).toContainText("The grid cannot be read");
  await form.getByLabel("grid").fill(" 3 ");
  await page.keyboard.press("Enter");
  await expect(launches(page)).toContainText("fill<<<3, 8>>>");
  await expect((await tab(page, "Map")).locator(".unwritten")).toHaveCount(6);
  await expectAccessible(page);
  await page.reload();
  await expect(launches(page)).toContainText("fill<<<3, 8>>>");
});

test("the lesson's listings open in the lab, which loads only then", async ({ page, site }) => {
  site.sent.length = 0;
  await page.goto("./", { waitUntil: "networkidle" });
  expect(site.sent.filter((path) => path.startsWith("lab"))).toEqual([]);
  await page.locator('a[href="lab.html#listing=global-index"]').first().click();
  await expect(page.getByRole("heading", { name: "global-index.cu" })).toBeVisible();
  await expect(status(page)).toHaveText(/^No faults found/);

  await button(page, "Examples").click();
  await expectAccessible(page);
  await page.getByRole("link", { name: "no-guard.cu" }).click();
  await expect(output(page)).toContainText("48 writes past the end");
  await expect(status(page)).toHaveText(/^No faults found/);
  const listing = await (await page.request.get(`${site.url}listings/no-guard.cu`)).text();
  await run(page, listing.replace("watched = blocks * threads", "watched = n"));
  await tab(page, "Findings");
  await expect(page.locator("#findings")).toContainText("48 threads");
  await expect(page.locator("#fix ins")).toContainText("i < n");
  await open(page, "listing=nothing");
  await expect(page.locator("#notices")).toContainText("nothing.cu could not be loaded");
});

test("the second lesson's listings open in the lab, which finds the missing barrier", async ({
  page,
}) => {
  await page.goto("shared-memory.html");
  const links = await page
    .locator('a[href^="lab.html#listing="]')
    .evaluateAll((all) => all.map((link) => (link as HTMLAnchorElement).hash.slice(1)));
  const sound = new Set(links.filter((link) => link !== "listing=reverse-no-barrier"));
  expect(sound.size).toBeGreaterThan(10);
  for (const link of sound) {
    await open(page, link);
    await expect(page.getByRole("heading", { name: `${link.split("=")[1]}.cu` })).toBeVisible();
    await expect(status(page), link).toHaveText(/^No faults found/);
  }
  await open(page, "listing=reverse-no-barrier");
  await expect(page.locator("#findings")).toContainText("while others write them");
  await expect(page.locator("#fix ins")).toContainText("__syncthreads();");
});
