// Counts what the server sends to a new reader who scrolls through a whole lesson, including all
// that the service worker stores for offline use.
import { test } from "../tests/support/test.ts";
import { bringIntoView, openLesson, report, weigh } from "./measure.ts";

test.use({ serviceWorkers: "allow" });

for (const [lesson, url, atMost] of [
  ["the first lesson", "./", 300],
  ["the second lesson", "shared-memory.html", 350],
] as const) {
  test(`bytes loaded by ${lesson}`, async ({ page, site }) => {
    site.sent.length = 0;
    for (const figure of await openLesson(page, url)) await bringIntoView(figure);
    await page.locator('html[data-offline="ready"]').waitFor();
    report({ what: `${lesson}, gzipped`, value: await weigh(site.sent), unit: "kB", atMost });
  });
}
