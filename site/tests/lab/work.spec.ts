import type { Page } from "@playwright/test";
import { expect, expectAccessible, test } from "../support/test.ts";
import {
  button,
  download,
  drop,
  editor,
  element,
  field,
  goTo,
  launches,
  link,
  open,
  output,
  read,
  run,
  status,
  tab,
  write,
} from "./lab.ts";

const EXPORT = read("site/tests/lab/fixtures/work-1.json");
const saved = (page: Page) => page.locator("#saved a");

async function expectFixtureWork(page: Page): Promise<void> {
  await open(page, "v=1&exercise=relu");
  await expect(editor(page)).toHaveText("// my answer");
  await expect(page.locator("#heading")).toContainText("Passed");
  await expect(page.locator(".hint")).toHaveCount(2);
  await open(page);
  await expect(launches(page)).toContainText("fill<<<1, 5>>>");
}

test("work stored in version 1 opens, and a newer item is left alone", async ({ page }) => {
  await open(page, "work");
  await page.evaluate((text) => {
    const { work } = JSON.parse(text) as { work: object };
    for (const [key, item] of Object.entries({ ...work, later: { version: 2 } })) {
      localStorage.setItem(`whichthread.work.${key}`, JSON.stringify(item));
    }
  }, EXPORT);
  await expectFixtureWork(page);
  await open(page, "work");
  await expect(page.locator("#saved")).toContainText("from a newer version: 1 saved item");
});

test("a link of version 1 opens", async ({ page }) => {
  await open(page, read("site/tests/lab/fixtures/link-1.txt").trim());
  await expect(launches(page)).toContainText("fill<<<1, 5>>>");
  await expect(element(page, 3)).toHaveAttribute("aria-selected", "true");
});

test("work is imported, exported and cleared, and an import overwrites nothing", async ({
  page,
}) => {
  await open(page, "work");
  await drop(page, { "work.json": EXPORT });
  await expect(page.locator("#notices")).toContainText("Imported 2 items");
  const exported = await download(page, button(page, "Export all"));
  expect(JSON.parse(exported.text)).toEqual(JSON.parse(EXPORT));
  await expectFixtureWork(page);

  await write(page, "// edited since");
  await drop(page, { "work.json": EXPORT });
  await expect(saved(page)).toHaveText(["fill.cu (imported)", "fill.cu", "ReLU"]);
  await drop(page, { "cut.json": EXPORT.slice(0, 200) });
  await expect(page.locator("#notices")).toContainText("damaged");

  await button(page, "Delete").last().click();
  await expect(saved(page)).toHaveCount(2);
  await button(page, "Undo").click();
  await expect(saved(page)).toHaveCount(3);
  await expectAccessible(page);

  await button(page, "Clear this browser…").click();
  await expectAccessible(page);
  await button(page, "Clear everything").click();
  await expect(saved(page)).toHaveCount(0);
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
  await page.goBack();
  await expect(editor(page)).toContainText("This program has a fault");
});

test("two tabs keep each other's work, and follow the same file", async ({ page, context }) => {
  const other = await context.newPage();
  await open(page, "v=1&exercise=relu");
  await open(other, "v=1&exercise=silu");
  await write(page, "// relu");
  await write(other, "// silu");
  await open(other, "v=1&exercise=relu");
  await expect(editor(other)).toHaveText("// relu");
  await write(other, "// relu, improved");
  await expect(editor(page)).toHaveText("// relu, improved");

  // An edit that this tab has not heard of yet.
  await page.evaluate(() => {
    const key = "whichthread.work.answer-relu";
    localStorage.setItem(key, localStorage.getItem(key)?.replace("improved", "unheard") ?? "");
  });
  await write(page, "// relu, at the same moment");
  await open(page, "work");
  await expect(saved(page)).toHaveCount(3);
  await page.getByRole("link", { name: "from another tab" }).click();
  await expect(editor(page)).toHaveText("// relu, unheard");

  await open(page, "work");
  await button(page, "Clear this browser…").click();
  await button(page, "Clear everything").click();
  await expect(other.locator("#notices")).toContainText("removed in another tab");
  await expect(other.locator("#editor")).not.toContainText("relu");
});

test("full storage gives a notice, and the work can still be exported", async ({ page }) => {
  await open(page);
  await page.evaluate(() => {
    for (let size = 2 ** 22; size >= 1; size /= 2) {
      try {
        for (;;) localStorage.setItem(`${localStorage.length}`, "x".repeat(size));
      } catch {
        // Try a smaller piece.
      }
    }
  });
  await write(page, "// precious");
  const notices = page.locator("#notices");
  await expect(notices).toContainText("storage is full");
  expect((await download(page, button(notices, "Export all"))).text).toContain("// precious");
  await page.evaluate(() => localStorage.clear());
  await editor(page).press("!");
  await expect(notices).toHaveText("");
  await page.reload();
  await expect(editor(page)).toHaveText("// precious!");
});

test("blocked storage gives a notice, and the lab still runs", async ({ page }) => {
  await page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    });
  });
  await open(page);
  await expect(page.locator("#notices")).toContainText("blocks storage");
  await run(page, "int main() {}");
  await expect(status(page)).toHaveText(/^No faults found/);
  await expectAccessible(page);
});

test("New in two tabs makes two files, which the browser is asked to keep", async ({
  page,
  context,
}) => {
  await context.addInitScript(() => {
    if (!isSecureContext) return;
    navigator.storage.persist = async () => Boolean((document.body.dataset.persist = "asked"));
  });
  const tabs = [page, await context.newPage()];
  for (const tab of tabs) {
    await open(tab, "work");
    await button(tab, "New file").click();
    await expect(tab.locator("h1:visible")).toHaveText("untitled.cu");
  }
  for (const [number, tab] of tabs.entries()) await write(tab, `// tab ${number}`);
  for (const [number, tab] of tabs.entries()) {
    await expect(tab.locator("body")).toHaveAttribute("data-persist", "asked");
    await tab.reload();
    await expect(editor(tab)).toHaveText(`// tab ${number}`);
  }
  await open(page, "work");
  await expect(page.locator("#work")).toContainText("A browser may clear it");
});

test("a corrected hand-out takes up the answer, and so does the first again", async ({ page }) => {
  const first = read("crates/grade/tests/grade/fixtures/handed-out-1.md");
  await open(page, "exercises");
  await drop(page, { "week.md": first });
  await expect(page.locator("#task")).toBeVisible();
  await write(page, "// my answer");
  await drop(page, { "week.md": first.replace("## Task\n", "## Task\n\nCorrected.\n") });
  await expect(page.locator("#task")).toContainText("Corrected.");
  await expect(editor(page)).toHaveText("// my answer");
  await write(page, "// my answer, improved");
  await drop(page, { "week.md": first });
  await expect(page.locator("#task")).not.toContainText("Corrected.");
  await expect(editor(page)).toHaveText("// my answer, improved");
  await page.getByRole("link", { name: "Exercises" }).click();
  await expect(page.locator(".topic").first().locator(".card")).toHaveCount(1);
});

test("a file in UTF-16 opens as any other", async ({ page }) => {
  await open(page);
  const buffer = Buffer.from("\uFEFF// Größe\r\nint main() {}", "utf16le").swap16();
  await page.locator("#any-files").setInputFiles({ name: "a.cu", mimeType: "", buffer });
  await expect(editor(page)).toContainText("// Größe");
  await expect(status(page)).toHaveText(/^No faults found/);
});

test("a program pasted over an example takes a name of its own, and a date", async ({ page }) => {
  await page.clock.setFixedTime(new Date(2031, 2, 14, 15, 9));
  await open(page, "example=missing-block");
  await editor(page).press("x");
  await expect(page.locator("h1:visible")).toHaveText("missing-block.cu");
  await page.reload();
  await write(page, "__global__ void saxpy(float* y) { y[0] = 1; }");
  await expect(page.locator("h1:visible")).toHaveText("saxpy.cu");

  await button(page, "Rename…").click();
  await page.getByLabel("Name", { exact: true }).fill("week 3.cu");
  await page.keyboard.press("Enter");
  await write(page, "__global__ void other(float* y) { y[0] = 2; }");
  await open(page, "work");
  await expect(saved(page)).toHaveText(["week 3.cu"]);
  await expect(page.locator("#saved time")).toHaveText(/^Mar 14, 2031, 3:09\sPM$/);
});

test("a link that is cut short anywhere never blames a newer version", async ({ page }) => {
  const whole = read("site/tests/lab/fixtures/link-1.txt").trim();
  for (const cut of ["v", "v=", "v=1", "v=1&co", whole.slice(0, 40), "v=1&exercise=add-ind"]) {
    await open(page, "work");
    await open(page, cut);
    await expect(page.locator("#notices"), cut).toContainText(/only a part of/);
  }
});

test("what is typed before the wasm has loaded is kept, cursor and all", async ({ page }) => {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route("**/*.wasm", (route) => released.then(() => route.continue()));
  await page.goto("lab.html#example=shared-sum");
  await editor(page).pressSequentially("int main() { return");
  await expectAccessible(page);
  release();
  await expect(page.locator("#loading")).toBeHidden();
  await page.keyboard.type(" 7; ");
  await expect(editor(page)).toHaveText("int main() { return 7; }");
  await page.reload();
  await expect(output(page)).toContainText("exited with status 7");
  await page.goBack();
  await expect(page.locator("h1:visible")).toHaveText("shared-sum.cu");
});

test("a link with a thread selected keeps its array and its tab", async ({ page }) => {
  await open(page, "example=shared-sum");
  const arrays = (await tab(page, "Map")).locator("[aria-pressed]");
  await arrays.filter({ hasText: "part" }).click();
  await goTo(page, { block: "1", thread: "3" });
  await tab(page, "Values");
  const address = await link(page);
  await open(page, "example=kernel-alone");
  await page.goto(address);
  await expect(page.getByRole("tab", { name: "Values" })).toHaveAttribute("aria-selected", "true");
  await tab(page, "Map");
  await expect(arrays.filter({ hasText: "part" })).toHaveAttribute("aria-pressed", "true");
  await expect(field(page, "thread")).toHaveValue("3");
});
