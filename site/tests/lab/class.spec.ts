import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, expectAccessible, test } from "../support/test.ts";
import {
  button,
  download,
  drop,
  editor,
  launches,
  link,
  open,
  run,
  solutionIn,
  solutionOf,
  status,
} from "./lab.ts";

test("a hand-out, by link or by file, has no solution and no fix", async ({ page, browser }) => {
  await open(page, "exercises");
  const template = (await download(page, button(page, "Download the template"))).text;
  const task = "## Task\n\n<img src=x onerror=alert(1)>";
  await drop(page, { "week2.md": template.replace("## Task", task) });
  await expect(page.getByText("The solution, explained")).toBeVisible();
  await page.getByText("For teachers").click();
  const address = await link(page, "Hand out a link");
  const file = await download(page, button(page, "Hand out a file"));
  expect(file.text).not.toMatch(/## Solution|hidden-sizes/);

  const student = await browser.newPage({ serviceWorkers: "block" });
  await student.goto(address);
  await expect(student.locator("#task")).toContainText("<img src=x onerror=alert(1)>");
  await run(student, solutionIn(template).replace("i < n", "i <= n"));
  await expect(student.locator("#status .failed")).toBeVisible();
  await expect(launches(student)).toContainText("<<<");
  await expect(student.locator("#fix")).toBeEmpty();
  await expect(student.getByText("The solution, explained")).toHaveCount(0);

  await student.getByRole("link", { name: "Exercises" }).click();
  await expect(student.locator("#catalogue")).toContainText("Opened from a file or a link");
  await drop(student, { [file.name]: file.text });
  await expect(editor(student)).toContainText("i <= n");
  await drop(student, { "notes.md": "# Not an exercise" });
  await expect(student.locator("#notices")).toContainText("This exercise cannot be read: line 1");
  await student.close();
});

test("a class's files give a table, a tally, a CSV file and feedback", async ({ page }) => {
  const right = solutionOf("add-index");
  await open(page, "v=1&exercise=add-index");
  await drop(page, {
    "README.md": "# Week 2",
    "ada.cu": right,
    "=bo.cu": right.replace("if (i < n)", ""),
    "cy.cu": right.replace("if (i < n)", ""),
    "di.cu": "not C at all",
    "ed.cu": " ".repeat(2 ** 20 + 1),
    "zoë.cu": right.replace("int threads", 'asm("nop"); int threads'),
  });
  const table = page.locator("#class");
  await expect(table.locator("h2")).toHaveText("6 answers: 1 passed, 3 failed, 2 need review");
  await expect(table.locator(".tally li").first()).toHaveText("2 × Missing guard =bo, cy");
  await expectAccessible(page);

  const csv = (await download(page, button(page, "Download CSV"))).text.split("\n");
  expect(csv[0]).toBe("\uFEFFstudent,file,exercise,status,score,fault,first_failing_size,message");
  expect(csv[1]).toMatch(/^'=bo,'=bo.cu,add-index,failed,0,Missing guard,1,/);
  expect(csv[6]).toMatch(/^zoë,zoë.cu,add-index,needs-review,,/);
  const row = table.getByRole("row").filter({ has: button(page, "cy") });
  await row.getByText("Feedback", { exact: true }).click();
  const feedback = await download(page, button(row, "Download cy.feedback.txt"));
  expect(feedback.name).toBe("cy.feedback.txt");
  expect(feedback.text).toContain("Add the index: cy\nResult: failed");

  await button(table, "cy").click();
  await expect(status(page)).toHaveText("Missing guard");
  await expect(table.locator("tbody tr")).toHaveCount(6);
  await page.getByRole("link", { name: "Your work" }).click();
  await expect(page.locator("#saved")).toHaveText("Nothing is saved in this browser.");
});

test("a folder is graded by the names of its folders", async ({ page }, { outputDir }) => {
  for (const path of ["ada/answer.cu", "bo/answer.cu", "bo/notes.txt", "__MACOSX/answer.cu"]) {
    await mkdir(join(outputDir, "week", path, ".."), { recursive: true });
    await writeFile(join(outputDir, "week", path), solutionOf("relu"));
  }
  await open(page, "v=1&exercise=relu");
  await page.getByText("For teachers").click();
  const chooser = page.waitForEvent("filechooser");
  await button(page, "Grade a folder…").click();
  await (await chooser).setFiles(join(outputDir, "week"));
  await expect(page.locator("#class tbody td:first-child")).toHaveText(["ada", "bo"]);
});

test("a table takes a late answer, outlasts a reload, and goes when cleared", async ({ page }) => {
  const wrong = solutionOf("relu").replace("i < n", "i <= n");
  const rows = page.locator("#class tbody tr");
  await open(page, "v=1&exercise=relu");
  await drop(page, { "ada.cu": wrong, "bo.cu": "?" });
  await expect(rows).toHaveText([/^adafailed/, /^bofailed/]);
  await drop(page, { "cy.cu": wrong });
  await expect(rows).toHaveCount(3);
  await page.reload();
  await expect(rows).toHaveCount(3);
  await drop(page, { "ada.cu": solutionOf("relu") });
  await expect(rows).toHaveText([/^adapassed/, /^bofailed/, /^cyfailed/]);

  await open(page, "work");
  await button(page, "Clear this browser…").click();
  await button(page, "Clear everything").click();
  await open(page, "v=1&exercise=relu");
  await drop(page, { "di.cu": "?", "ed.cu": "?" });
  await expect(rows).toHaveText([/^di/, /^ed/]);
});

test("an exercise that is not proved is not handed out", async ({ page }) => {
  await open(page, "exercises");
  const template = (await download(page, button(page, "Download the template"))).text;
  await drop(page, { "week2.md": template.replace("if (i < n)", "") });
  await page.getByText("For teachers").click();
  await button(page, "Hand out a link").click();
  await expect(page.locator("#notices")).toContainText("The solution does not pass.");

  await drop(page, { "week2.md": template.replace("## Solution", "And the answer is") });
  await expect(page.getByText("The solution, explained")).toHaveCount(0);
  for (const name of ["Hand out a link", "Share a link"]) {
    await button(page, name).click();
    await expect(page.locator("#notices")).toContainText("not proved");
    await button(page.locator("#notices"), "Close").click();
  }
  await expect(page.getByRole("dialog")).toHaveCount(0);

  await drop(page, { "week2.md": template.replace("## Solution", "**Solution**") });
  await expect(page.getByText("The solution, explained")).toBeVisible();
  expect((await download(page, button(page, "Hand out a file"))).text).not.toContain("blockIdx");
});

test("a class is graded with the teacher's copy, and says so", async ({ page }) => {
  await open(page, "exercises");
  const template = (await download(page, button(page, "Download the template"))).text;
  const sly = solutionIn(template).replace("i < n", "i < n && n != 777");
  const table = page.locator("#class");
  await drop(page, { "week2.md": template });
  await page.getByText("For teachers").click();
  const handOut = await link(page, "Hand out a link");

  await run(page, solutionIn(template));
  await button(page, "777 passed").click();
  await expect(page.locator(".sizes [aria-pressed=true]")).toHaveText("777 passed");
  expect(await link(page)).not.toContain("size=");
  await run(page, sly);
  expect(await link(page)).toContain("size=777");

  await open(page, "work");
  await button(page, "Clear this browser…").click();
  await button(page, "Clear everything").click();
  await page.goto(handOut);
  await expect(page.locator("#task")).toBeVisible();
  await drop(page, { "sly.cu": sly, "bo.cu": "?" });
  await expect(table).toContainText("Graded with the students’ copy");
  await expect(table.locator("h2")).toContainText("1 passed");

  await drop(page, { "week2.md": template.slice(0, template.indexOf("## Solution")) });
  await expect(table).toContainText("Graded with the teacher’s copy, and its 2 hidden sizes.");
  await page.goto(handOut);
  await drop(page, { "sly too.cu": `${sly}\n// too` });
  await expect(table.locator("h2")).toHaveText("3 answers: 0 passed, 3 failed, 0 need review");
  const row = table.getByRole("row").last();
  await expect(row.locator("pre")).toContainText("777");
  await expect(row.locator("pre")).not.toContainText("4099");
});
