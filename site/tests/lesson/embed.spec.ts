import { expect, test } from "../support/test.ts";
import { embed, embedCode, expectWhole } from "./embedding.ts";
import { Figure, openLesson } from "./figure.ts";

test("every figure's embed is whole, in a column of any width", async ({ page, context }) => {
  test.slow();
  await openLesson(page);
  const shared = page
    .locator("figure")
    .filter({ has: page.getByRole("button", { name: "Share" }) });
  const ids = await shared.evaluateAll((figures) => figures.map(({ id }) => id));
  expect(ids.length).toBeGreaterThan(15);
  const host = await context.newPage();
  await host.goto("./offline.html");
  for (const id of ids) {
    const frame = await embed(host, await embedCode(new Figure(page, id)), 680);
    for (const width of [680, 1100, 600, 480, 340]) {
      await host
        .locator("body > div")
        .evaluate((column, px) => (column.style.width = `${px}px`), width);
      await expectWhole(frame, `${id} in ${width} px`);
    }
  }
});

test("an embed that a teacher pasted earlier fits a 680 px column too", async ({
  page,
  baseURL,
}) => {
  await page.goto("./offline.html");
  const address = `${baseURL}?figure=fig-2d&view=embed&v=1#embed`;
  const code = `<iframe src="${address}" title="Which thread?" width="100%" height="653"></iframe>`;
  await expectWhole(await embed(page, code, 680), "fig-2d");
});

test("an embed's links open the lesson in a new tab", async ({ page, context, baseURL }) => {
  await page.goto("./offline.html");
  const address = `${baseURL}?figure=fig-1d&blocks=4000&threads=256&n=1000000&view=embed&v=1#embed`;
  const frame = await embed(
    page,
    `<iframe src="${address}" width="680" height="700"></iframe>`,
    680,
  );
  await frame.getByRole("button", { name: "Check on NVIDIA" }).click();
  for (const [name, id] of [
    [/companion/, "#the-companion"],
    [/explorer/, "#fig-explorer"],
  ] as const) {
    const opening = context.waitForEvent("page");
    await frame.getByRole("link", { name }).click();
    const tab = await opening;
    await expect(tab.locator("html")).toHaveAttribute("data-view", "lesson");
    await expect(tab.locator(id)).toBeInViewport();
    await tab.close();
  }
  await expect(frame.locator("figure:visible")).toHaveId("fig-1d");
});
