import { embed, embedCode, expectWhole } from "../lesson/embedding.ts";
import { Figure, openLesson, printedPages } from "../lesson/figure.ts";
import { expect, expectAccessible, test } from "../support/test.ts";

const PAGE = "shared-memory.html";

/** Runs in the page. Axe takes minutes over thousands of cells that differ only in their numbers. */
function keepOneCellOfEachLook(): void {
  const seen = new Set<string>();
  for (const cell of document.querySelectorAll<HTMLElement>(".cell[tabindex='-1']")) {
    const group = cell.closest("[role=group]")?.className;
    const look = [cell.closest("figure")?.id, group, cell.className, cell.dataset.lit].join();
    if (seen.has(look)) cell.remove();
    seen.add(look);
  }
}

test("each lesson leads to the other, and loads nothing of it", async ({ page, site }) => {
  site.sent.length = 0;
  await openLesson(page);
  expect(site.sent.filter((path) => path.startsWith("shared-memory"))).toEqual([]);
  site.sent.length = 0;
  await page.locator("#contents").getByRole("link", { name: "Threads together" }).click();
  await page.locator("#fig-halo .cell").first().waitFor();
  expect(site.sent.filter((path) => !path.startsWith("shared-memory"))).toEqual([]);
  await expect(page.locator("h2 .kicker")).toHaveCount(6);
  await page.locator("#contents").getByRole("link", { name: "Which thread?" }).click();
  await expect(page.locator("#fig-1d")).toBeVisible();
});

for (const [width, colorScheme] of [
  [1280, "light"],
  [375, "dark"],
] as const) {
  test(`at ${width} px, each prediction lifts a veil, and the page is accessible`, async ({
    page,
  }) => {
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme });
    await openLesson(page, PAGE);
    await expect(page.locator("figure[data-veiled]")).toHaveCount(13);
    await page.locator(".predict .right input").evaluateAll((choices) => {
      for (const choice of choices) (choice as HTMLElement).click();
    });
    await expect(page.locator("figure[data-veiled]")).toHaveCount(0);
    await new Figure(page, "fig-barrier").button("One after another").click();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    await page.evaluate(keepOneCellOfEachLook);
    await expectAccessible(page);
  });
}

test("every dotted link sets its figure up", async ({ page }) => {
  await openLesson(page, PAGE);
  const links = await page.locator("a.try").all();
  expect(links.length).toBeGreaterThan(12);
  for (const link of links) {
    const { search, hash } = new URL(`${await link.getAttribute("href")}`, page.url());
    await link.dispatchEvent("click");
    const figure = new Figure(page, hash.slice(1));
    await figure.button("Share").dispatchEvent("click");
    const shared = new URL(`${await figure.root.locator(".drawer .source").first().textContent()}`);
    expect(shared.pathname).toContain(PAGE);
    expect([...shared.searchParams]).toEqual(
      expect.arrayContaining([...new URLSearchParams(search)]),
    );
    await figure.button("Share").dispatchEvent("click");
  }
});

test("a figure's embed is whole, in a wide column or a narrow one", async ({ page, context }) => {
  await openLesson(page, PAGE);
  const host = await context.newPage();
  await host.goto("./offline.html");
  for (const id of ["fig-barrier", "fig-indexings", "fig-phases"]) {
    const code = await embedCode(new Figure(page, id));
    for (const width of [680, 340])
      await expectWhole(await embed(host, code, width), `${id} in ${width} px`);
  }
});

test("every slide fits the projector, and keys run the warps", async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await openLesson(page, `${PAGE}?view=projector`);
  const bar = (await page.locator("#projector").boundingBox())!;
  for (const slide of await page.locator("section > :is(.figure, .predict, .listing)").all()) {
    const id = `${await slide.getAttribute("id")}`;
    await expect(slide).toBeVisible();
    await page.keyboard.press("r");
    if (id === "fig-barrier") {
      for (const key of "33") await page.keyboard.press(key);
      await expect(slide).toContainText("32 of 128 outputs are wrong");
    }
    const bottom = () => slide.evaluate((it) => it.getBoundingClientRect().bottom);
    await expect.poll(bottom, id).toBeLessThanOrEqual(bar.y);
    await page.keyboard.press("PageDown");
  }
});

test("the cheat sheet prints on one page", async ({ page }) => {
  await openLesson(page, PAGE);
  for (const format of ["A4", "Letter"])
    expect(await printedPages(page, "Print this page", format)).toBe(1);
});
