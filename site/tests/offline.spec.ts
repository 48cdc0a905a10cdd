// Going offline here means that the server really stops. The tests change their own copy of the
// site, as a publisher would.
import { cp, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { addOffline, listFiles } from "../offline/add.ts";
import { partOf } from "../offline/release.ts";
import { type Server, serveSite, SITE_FOLDER } from "./support/server.ts";
import { test as base, expect, expectAccessible } from "./support/test.ts";

const test = base.extend<{ folder: string; server: Server }>({
  serviceWorkers: "allow",
  folder: async ({}, use, { outputDir }) => {
    const folder = join(outputDir, "site");
    await cp(SITE_FOLDER, folder, { recursive: true });
    await release(folder, "first");
    await use(folder);
    await rm(folder, { recursive: true });
  },
  server: async ({ folder }, use) => {
    const server = await serveSite(folder);
    await use(server);
    await server.close();
  },
  baseURL: ({ server }, use) => use(server.url),
});

/** Writes a name into a page's title. */
async function retitle(folder: string, page: string, name: string): Promise<void> {
  const html = await readFile(join(folder, page), "utf8");
  await writeFile(join(folder, page), html.replace(/<title>[^<]*/, `<title>${name}`));
}

/** Makes a new release, which the pages' titles tell from the others. */
async function release(folder: string, name: string): Promise<void> {
  await retitle(folder, "index.html", name);
  await retitle(folder, "lab.html", name);
  await addOffline(folder);
}

async function visit(page: Page, url: string): Promise<void> {
  await page.goto(url);
  await expect(page.locator("html")).toHaveAttribute("data-offline", "ready");
}

/** Has the browser look for a new release now, and tells how the new worker ended up. */
function update(page: Page): Promise<ServiceWorkerState> {
  return page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    const worker = await new Promise<ServiceWorker | null>((resolve) => {
      registration.onupdatefound = () => resolve(registration.installing);
      void registration.update();
    });
    while (worker && worker.state !== "activated" && worker.state !== "redundant") {
      await new Promise((changed) => worker.addEventListener("statechange", changed));
    }
    return worker?.state ?? "redundant";
  });
}

const cacheNames = (page: Page) => page.evaluate(() => caches.keys());

test("the lesson works offline after one visit, from any link", async ({ page, server }) => {
  await visit(page, "./");
  await server.close();

  for (const url of ["./", "index.html", "./?from=slides#fig-2d"]) {
    await page.goto(url);
    await page.locator('#fig-2d [data-index="14"]').first().hover();
    await expect(page.locator("#fig-2d output").first()).toContainText("14");
    await expect(page.locator("#fig-2d [data-verdict]")).toHaveAttribute("data-verdict", "pass");
  }
  const saving = page.waitForEvent("download");
  await page.getByRole("link", { name: "Save image.cu" }).click();
  expect(await readFile(await (await saving).path(), "utf8")).toBe(
    await readFile(join(SITE_FOLDER, "listings/image.cu"), "utf8"),
  );
});

test("a first visit fetches each lesson file once, and none of the lab", async ({
  page,
  server,
  folder,
}) => {
  await visit(page, "./");
  const lesson = (await listFiles(folder)).filter((path) =>
    ["notice", "lesson"].includes(partOf(path)),
  );
  expect(server.sent.toSorted()).toEqual(lesson);
});

test("the second lesson is kept by itself, and works offline", async ({ page, server }) => {
  await visit(page, "shared-memory.html");
  expect(server.sent.filter((path) => !path.startsWith("shared-memory")).toSorted()).toEqual([
    "offline.html",
    "service-worker.js",
  ]);
  await server.close();

  await page.goto("shared-memory.html?figure=fig-banks&padding=1&v=1#fig-banks");
  await expect(page.locator("#fig-banks .summary")).toContainText("1,024 passes");
});

test("a link to what was never stored explains itself offline", async ({ page, server }) => {
  await visit(page, "./");
  await server.close();

  for (const url of ["lab.html#exercises", "lab.html#listing=image", "listings/image.cu"]) {
    await page.goto(url);
    await expect(page.getByRole("heading")).toHaveText("This page needs a connection");
    await expectAccessible(page);
    await page.getByRole("link", { name: "Back to the lesson" }).click();
    await expect(page).toHaveTitle("first");
  }
});

test("the whole lab is there offline once it has been opened", async ({ page, server, folder }) => {
  await visit(page, "lab.html");
  await server.close();

  await page.reload();
  await expect(page).toHaveTitle("first");
  const paths = (await listFiles(folder)).filter(
    (path) => path !== "service-worker.js" && partOf(path) !== "shared-memory",
  );
  const statuses = await page.evaluate(
    (paths) => Promise.all(paths.map(async (path) => (await fetch(`${path}?v=1`)).status)),
    paths,
  );
  expect(statuses).toEqual(paths.map(() => 200));
});

test("a reader who is online sees a new release at once", async ({ page, folder }) => {
  await visit(page, "./");
  await release(folder, "second");
  await page.reload();
  await expect(page).toHaveTitle("second");
});

test("a new release replaces the stored one, lab and all", async ({ page, server, folder }) => {
  await visit(page, "lab.html");
  await visit(page, "./");
  const [oldCache] = await cacheNames(page);
  await page.evaluateHandle(() => caches.open("another site"));

  await release(folder, "second");
  expect(await update(page)).toBe("activated");
  await server.close();

  const names = await cacheNames(page);
  expect(names).toHaveLength(2);
  expect(names).toContain("another site");
  expect(names).not.toContain(oldCache);
  for (const url of ["./", "lab.html"]) {
    await page.goto(url);
    await expect(page).toHaveTitle("second");
  }
});

test("a half-uploaded release leaves the stored one whole", async ({ page, server, folder }) => {
  await visit(page, "./");
  await release(folder, "second");
  await retitle(folder, "index.html", "not what the new worker expects");
  expect(await update(page)).toBe("redundant");
  await server.close();

  await page.reload();
  await expect(page).toHaveTitle("first");
  await expect(page.locator("#fig-1d [data-index]").first()).toBeVisible();
});
