import { expect, test } from "../support/test.ts";
import { Figure, openLesson, printedPages } from "./figure.ts";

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

test("answers outlast a change in the number of questions, or of sheet", async ({ page }) => {
  await openLesson(page, "?figure=fig-whiteboard&seed=42&questions=8&v=1#fig-whiteboard");
  const figure = new Figure(page, "fig-whiteboard");
  const blanks = figure.root.getByRole("textbox");
  await blanks.first().fill("5");
  await blanks.last().fill("77");
  for (const length of ["12", "4", "8"]) await figure.button(length).click();
  for (const sheet of [43, 42]) await figure.type({ sheet });
  await expect(blanks.first()).toHaveValue("5");
  await expect(figure.root.locator(".mark").first()).toHaveText("✓ Yes");
  await expect(blanks.last()).toHaveValue("77");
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
