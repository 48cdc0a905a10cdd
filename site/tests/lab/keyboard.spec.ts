import { expect, expectAccessible, test } from "../support/test.ts";
import { button, editor, element, open, output, solutionOf, status, tab, tabTo } from "./lab.ts";

test("the keyboard alone goes from a finding to the map, a fix and a link", async ({ page }) => {
  const press = async (name: string, key?: string) => {
    await tabTo(page, button(page, name), key);
    await page.keyboard.press("Enter");
  };
  await open(page);
  await press("Show element 16");
  await tabTo(page, page.locator('#panel-map .element[tabindex="0"]'));
  await page.keyboard.press("Control+Home");
  await page.keyboard.press("ArrowRight");
  await expect(element(page, 1)).toBeFocused();

  await tabTo(page, page.getByRole("tab", { name: "Map" }), "Shift+Tab");
  for (const name of ["Values", "Cost", "WGSL", "Findings"]) {
    await page.keyboard.press("ArrowRight");
    await expect(page.getByRole("tab", { name })).toBeFocused();
    await expect(page.getByRole("tabpanel", { name })).toBeVisible();
  }
  await press("Apply the fix");
  await expect(status(page)).toHaveText(/^No faults found/);
  await expect(button(page, "Undo the fix")).toBeFocused();
  await press("Try other sizes");
  await expect(page.locator(".trials li").first()).toContainText("No faults found");
  await press("Share a link", "Shift+Tab");
  await expect(page.getByRole("textbox", { name: "The link" })).toBeFocused();
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await expect(button(page, "Share a link")).toBeFocused();
});

test("the keyboard alone adds a file and gives input", async ({ page }) => {
  await open(page);
  await tabTo(page, editor(page));
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText('#include "io.h"\nint main() { putchar(getchar() + 1); }');
  await tabTo(page, button(page, "Add a file"), "Shift+Tab");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog").getByLabel("Name")).toBeFocused();
  await page.keyboard.type("io.h\n");
  await expect(editor(page)).toBeFocused();
  await page.keyboard.insertText("#include <cstdio>");
  await tabTo(page, page.getByRole("tab", { name: "Output" }));
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Tab");
  await page.keyboard.type("a");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(output(page)).toHaveText("b");
  await expect(output(page)).toBeFocused();
});

test("the keyboard alone takes an exercise", async ({ page }) => {
  await open(page, "exercises");
  await tabTo(page, page.getByRole("link", { name: "Add the index" }));
  await page.keyboard.press("Enter");
  await expect(page.locator("h1:visible")).toBeFocused();
  await tabTo(page, button(page, "Show hint 1 of 2"));
  await page.keyboard.press("Enter");
  await expect(button(page, "Show hint 2 of 2")).toBeFocused();
  await tabTo(page, editor(page), "Shift+Tab");
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(solutionOf("add-index"));
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(status(page)).toHaveText("Passed");
  await tabTo(page, button(page, "611 passed"));
  await page.keyboard.press("Enter");
  await expect(page.locator("#panel-map")).toBeFocused();
  await expect(page.locator("#launches")).toContainText("<<<3, 256>>>");
});

test("the workbench fits the window, whatever a tab holds", async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  await open(page, "example=image-without-guard");
  await expect(button(page, "Apply the fix")).toBeInViewport();
  for (const name of ["Map", "Values", "Cost", "WGSL"]) {
    await expect((await tab(page, name)).locator("> :not(.empty)").first()).toBeVisible();
    expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(800);
    await expect(status(page)).toBeInViewport({ ratio: 1 });
  }
});

test.describe("on a phone, in the dark", () => {
  test.use({ viewport: { width: 375, height: 700 }, colorScheme: "dark" });

  test("every screen fits and is accessible, and the verdict stays in sight", async ({ page }) => {
    const screens = [
      ["example=image-without-guard", "#fix ins"],
      ["example=kernel-alone", "#panel-map .cell"],
      ["v=1&exercise=fault-square-images&size=5*3", "#grade .sizes"],
      ["exercises", ".card"],
      ["work", "#saved"],
    ] as const;
    for (const [fragment, ready] of screens) {
      await open(page, fragment);
      await page.locator(ready).first().scrollIntoViewIfNeeded();
      if (fragment.includes("=")) await expect(status(page)).toBeInViewport({ ratio: 1 });
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
      await page.evaluate(() => scrollTo(0, 0));
      await expectAccessible(page);
    }
  });
});
