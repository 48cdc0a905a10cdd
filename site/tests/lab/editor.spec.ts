import { expect, expectAccessible, test } from "../support/test.ts";
import { editor, open, run, write } from "./lab.ts";

test("the editor indents as one types, in the colours of the lesson's listings", async ({
  page,
}) => {
  await open(page, "listing=global-index");
  await editor(page).press("ControlOrMeta+a");
  await page.keyboard.type("/* é😀 */ void k() {\nif (blockIdx.x) {\nf(); // threadIdx\ng();");
  expect(await editor(page).locator(".cm-line").allTextContents()).toEqual([
    "/* é😀 */ void k() {",
    "    if (blockIdx.x) {",
    "        f(); // threadIdx",
    "        g();",
    "    }",
    "}",
  ]);
  await expect(editor(page).locator(".keyword")).toHaveText(["void", "if"]);
  await expect(editor(page).locator(".block-idx")).toHaveText("blockIdx.x");
  await expect(editor(page).locator(".comment")).toHaveText(["/* é😀 */", "// threadIdx"]);
});

test("F8 goes to where the `;` is missing, and selects nothing", async ({ page }) => {
  await open(page);
  await write(page, "int main() {\n    int answer = 42\n    return answer;\n}");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("42");
  await page.keyboard.press("F8");
  await expect(page.locator(".cm-tooltip-lint")).toContainText("; is missing");
  await page.keyboard.type(";");
  await expect(editor(page)).toContainText("int answer = 42;");
});

test("CUDA's names are completed, but not in a comment or after a whole name", async ({ page }) => {
  await open(page);
  await write(page, "int total;\n");
  const offered = page.locator(".cm-tooltip-autocomplete [aria-selected]");
  await page.keyboard.type("syncth");
  await expect(offered).toContainText("__syncthreads");
  await expectAccessible(page);
  await page.keyboard.press("Tab");
  await page.keyboard.type("(); // threadI\ntotal");
  // Longer than the editor waits before it offers anything.
  await page.waitForTimeout(400);
  await expect(offered).toHaveCount(0);
  await expect(editor(page).locator(".cm-line")).toHaveText([
    "int total;",
    "__syncthreads(); // threadI",
    "total",
  ]);
});

test("search finds and replaces", async ({ page }) => {
  await open(page);
  await editor(page).press("ControlOrMeta+f");
  await page.keyboard.type("d_out");
  await expect(page.locator(".cm-searchMatch").first()).toHaveText("d_out");
  await page.getByRole("textbox", { name: "Replace" }).pressSequentially("squares");
  await expectAccessible(page);
  await page.getByRole("button", { name: "replace all" }).click();
  await expect(editor(page)).not.toContainText("d_out");
  await run(page);
  await expect(page.locator("#findings")).toContainText("elements of squares");
});
