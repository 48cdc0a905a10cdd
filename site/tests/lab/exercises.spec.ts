import { expect, expectAccessible, test } from "../support/test.ts";
import {
  button,
  download,
  editor,
  EXERCISES,
  goTo,
  launches,
  link,
  open,
  output,
  run,
  solutionOf,
  status,
  story,
  tab,
  thread,
  write,
} from "./lab.ts";

const SOLUTION = solutionOf("add-index");
const ROUNDED_DOWN = SOLUTION.replace("(n + threads - 1) / threads", "n < 256 ? 1 : n / threads");

test("an exercise goes from its starter, through hints and a failure, to a pass", async ({
  page,
}) => {
  await open(page, "exercises");
  await expect(page.locator(".card")).toHaveCount(EXERCISES.length);
  await page.getByRole("link", { name: "Add the index" }).click();
  await expect(editor(page)).toContainText("Which element is mine?");
  await run(page);
  await expect(page.locator("#status .failed")).toBeVisible();
  await expect((await tab(page, "Map")).locator(".unwritten")).toHaveCount(1);
  await tab(page, "Findings");
  await button(page, "Show hint 1 of 2").click();
  await expect(page.locator(".hint")).toHaveCount(1);

  await run(page, ROUNDED_DOWN);
  await expect(page.locator("#grade")).toContainText("Passes at n = 1024, fails at 611");
  await expect(page.locator("#grade .wrong li")).toHaveCount(10);
  await expect(page.locator("#grade .wrong li").last()).toContainText(
    /out\[521].*block 2, thread 9/,
  );
  await expectAccessible(page);
  await button(page, "out[515]").click();
  await expect(page.locator("#panel-map")).toContainText("99 never written");
  await expect(story(page)).toContainText("out[515]");
  await button(await tab(page, "Findings"), "31 passed").click();
  await expect(page.locator("#panel-map .element")).toHaveCount(31);
  await tab(page, "Findings");

  await run(page, SOLUTION.replace("if (i < n)", ""));
  await expect(status(page)).toHaveText("Missing guard");
  await button(page, "Look for a fix").click();
  await button(page, "Apply the fix").click();
  await expect(status(page)).toHaveText("Passed");
  await expect(page.locator("#grade")).toContainText(/zero blocks|no blocks/);
  const answer = await download(page, button(page, "Download"));
  expect(answer).toMatchObject({ name: "add-index.cu", text: expect.stringMatching(/i (<|>=) n/) });

  await page.reload();
  await expect(page.locator("#heading")).toContainText("Passed");
  await expect(page.locator(".hint")).toHaveCount(1);
  await page.getByRole("link", { name: "Exercises" }).click();
  const lessons = page.locator(".lesson-exercises");
  await expect(lessons).toHaveText([/1 of \d+ passed.*Add the index/, /0 of \d+ passed.*in tiles/]);
  await expectAccessible(page);
});

test("an exercise that only prints shows its lines and its threads", async ({ page }) => {
  await open(page, "v=1&exercise=print-index");
  await run(page, solutionOf("print-index"));
  await expect(status(page)).toHaveText("Passed");
  await expect(output(page)).toContainText("i = 31");
  await tab(page, "Map");
  await thread(page, 32).click();
  await expect(story(page)).toContainText("32 < 32 is false");
});

test("running the solution is no progress, and starting again loses nothing", async ({ page }) => {
  await open(page, "v=1&exercise=add-index");
  await run(page, "// my try");
  await page.getByText("The solution, explained").click();
  await expect(page.locator(".solution")).toContainText("This is the whole recipe.");
  await button(page, "Run the solution").click();
  await expect(status(page)).toHaveText("Passed");
  await button(page, "Back to my answer").click();
  await expect(editor(page)).toHaveText("// my try");
  await expect(page.locator("#heading")).not.toContainText("Passed");

  await button(page, "Start again").click();
  await expect(editor(page)).toContainText("Which element is mine?");
  await page.getByRole("link", { name: "Your work" }).click();
  await page.getByRole("link", { name: "(earlier try)" }).click();
  await expect(editor(page)).toHaveText("// my try");
});

test("a stuck student's link shows their place, and spares the reader's answer", async ({
  page,
}) => {
  await open(page, "v=1&exercise=add-index");
  await run(page, ROUNDED_DOWN);
  await button(page, "1025 failed").click();
  await expect(launches(page)).toContainText("<<<4, 256>>>");
  await goTo(page, { block: "3", thread: "7" });
  const address = await link(page);
  await run(page, "// the teacher's own answer");

  await page.goto(address);
  await expect(editor(page)).toContainText("n < 256 ? 1");
  await expect(page.locator(".sizes [aria-pressed=true]")).toHaveText("1025 failed");
  await expect(story(page)).toContainText("3 * 256 + 7 = 775");
  await run(page, SOLUTION);
  await expect(status(page)).toHaveText("Passed");
  await open(page, "v=1&exercise=add-index");
  await expect(editor(page)).toHaveText("// the teacher's own answer");

  await page.goto(address.slice(0, address.indexOf("code=") + 60));
  await expect(page.locator("#notices")).toContainText("This link is damaged");
  await open(page, "v=2&exercise=add-index");
  await expect(page.locator("#notices")).toContainText("newer version");
});

test("“Passed” stands only beside the code that passed", async ({ page }) => {
  await open(page, "v=1&exercise=add-index");
  await run(page, SOLUTION);
  await expect(page.locator("#heading .passed")).toBeVisible();
  await write(page, ROUNDED_DOWN);
  await expect(page.locator("#heading")).toContainText("An earlier try passed");
  await expect(page.locator("#bench")).not.toContainText(/Passed|Passes at/);
  await open(page, "work");
  await expect(page.locator("#saved .badge")).toHaveText("An earlier try passed");
  await page.goBack();
  await write(page, SOLUTION);
  await expect(page.locator("#heading .passed")).toBeVisible();
});

test("a grade shows each budget beside the learner's count", async ({ page }) => {
  await open(page, "v=1&exercise=tiled-matmul");
  await expect(page.locator("#task .budgets td").last()).toHaveText("8");
  const cells = page.locator("#grade .budgets td");
  await run(page);
  await expect(cells).toHaveText([/64/, "64, over", "8"]);
  await expectAccessible(page);
  await run(page, solutionOf("tiled-matmul"));
  await expect(status(page)).toHaveText("Passed");
  await expect(cells).toHaveText([/64/, "4", "8"]);
});
