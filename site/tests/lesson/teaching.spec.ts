import type { Page } from "@playwright/test";
import { expect, expectAccessible, test } from "../support/test.ts";
import { Figure, openFigure, openLesson } from "./figure.ts";

/** Presses a print button, and counts the pages that would come out. */
async function printedPages(page: Page, button: string, format: string): Promise<number> {
  await page.evaluate(() => (window.print = () => {}));
  await page.getByRole("button", { name: button }).click();
  const margin = { top: "12mm", right: "12mm", bottom: "12mm", left: "12mm" };
  const pdf = await page.pdf({ format, margin });
  return pdf.toString("latin1").match(/\/Type \/Page\b/g)?.length ?? 0;
}

test("the projector hides answers until they are revealed", async ({ page }) => {
  const figure = await openFigure(page, "fig-1d");
  await page.getByRole("button", { name: "Projector" }).click();
  const answer = figure.output.locator(".step");
  await expect(page.locator("figure:visible")).toHaveId("fig-1d");
  await expect(answer).toBeHidden();
  await expectAccessible(page);

  for (const key of ["s", "s", "s", "b", "r"]) await page.keyboard.press(key);
  await expect(answer).toBeVisible();
  await expect(answer).toContainText("0 × 4 + 1 = 1");

  await figure.thread(11).click();
  await figure.thread(3).hover();
  await expect(answer).toContainText("2 × 4 + 3 = 11");

  await page.keyboard.press("PageDown");
  await expect(figure.root).toBeHidden();
  await page.keyboard.press("PageUp");
  await expect(answer).toBeHidden();
  await page.keyboard.press("q");
  await expect(answer).toBeInViewport();
  await expect(page.getByRole("navigation", { name: "Contents" })).toBeVisible();
});

test("on the projector, a vote does not give the answer away", async ({ page }) => {
  await openLesson(page, "?view=projector#predict-1");
  const predict = page.locator("#predict-1");
  await predict.getByRole("radio", { name: "All 12" }).check();
  await expect(predict.locator(".answer:visible, .mark:visible")).toHaveCount(0);
  await page.keyboard.press("r");
  await expect(predict.locator(".answer")).toBeVisible();
});

test("a seed gives its questions, and answers are marked", async ({ page }) => {
  await openLesson(page, "?figure=fig-whiteboard&seed=42&questions=4&v=1#fig-whiteboard");
  const figure = new Figure(page, "fig-whiteboard");
  const question = figure.root.locator(".sheet .ask").first();
  await expect(question).toContainText("Blocks have 256 threads. Which thread owns element 1389?");
  const answer = question.getByRole("textbox", { name: "threadIdx.x" });
  for (const [typed, mark] of [
    ["1", "✗ Not yet"],
    ["five", "Digits only"],
    [" 109 ", "✓ Yes"],
  ] as const) {
    await answer.fill(typed);
    await answer.press("Enter");
    await expect(question.locator(".mark").last()).toHaveText(mark);
  }
  await question.getByText("Show the working").click();
  await expect(question.locator(".readout")).toBeVisible();

  await figure.type({ sheet: 43 });
  await expect(question).not.toContainText("element 1389?");
  await expect(answer).toHaveValue("");
  await expect(question.locator(".mark").last()).toHaveText("");
  await expect(question.locator(".readout")).toBeHidden();
});

for (const format of ["A4", "Letter"]) {
  test(`on ${format}, the cheat sheet takes one page and a worksheet's key its own`, async ({
    page,
  }) => {
    await openLesson(page);
    expect(await printedPages(page, "Print this page", format)).toBe(1);
    expect(await printedPages(page, "Print with a key", format)).toBe(2);
  });
}
