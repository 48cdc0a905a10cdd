import { findProgram } from "../support/programs.ts";
import { serveSite } from "../support/server.ts";
import { Browser } from "./webdriver.ts";
import { expect, test } from "@playwright/test";

test("Firefox runs the lesson and the lab", async () => {
  const binary = findProgram("firefox", "firefox-esr");
  test.skip(!binary || !findProgram("geckodriver"), "Firefox or geckodriver is not on PATH");
  const capabilities = { "moz:firefoxOptions": { args: ["-headless"] } };
  await Browser.run({ program: "geckodriver", capabilities }, smokeTest);
});

test("WebKit runs the lesson and the lab", async () => {
  const program = "WebKitWebDriver";
  test.skip(!findProgram(program) || !findProgram("Xvfb"), `${program} or Xvfb is not on PATH`);
  await Browser.run({ program, capabilities: {}, needsDisplay: true }, smokeTest);
});

async function smokeTest(browser: Browser): Promise<void> {
  const server = await serveSite();
  try {
    await browser.open(server.url);
    await useFigures(browser);
    await expect.poll(() => browser.attribute("html", "data-offline")).toBe("ready");
    await useLab(browser, server.url);
    await expect.poll(() => browser.attribute("html", "data-offline")).toBe("ready");
  } finally {
    await server.close();
  }
  await browser.open(`${server.url}?offline`);
  await useFigures(browser);
  await useLab(browser, server.url, "?offline");
}

async function useLab(browser: Browser, site: string, query = ""): Promise<void> {
  await browser.open(`${site}lab.html${query}`);
  await expect.poll(() => browser.text("#fix")).toContain("Apply the fix");
  await browser.scrollTo("#fix .primary");
  await browser.click("#fix .primary");
  await expect.poll(() => browser.text("#status")).toContain("No faults found");
  // The next visit starts from the example again.
  await browser.click('[data-screen="work"]');
  await browser.click("#work .clear");
  await browser.click("dialog .danger");
}

async function useFigures(browser: Browser): Promise<void> {
  for (const [figure, index] of [
    ["#fig-1d", "11"],
    ["#fig-2d", "14"],
  ] as const) {
    const cell = `${figure} [data-index="${index}"]`;
    await browser.scrollTo(cell);
    await browser.click(cell);
    await expect.poll(() => browser.text(`${figure} output`)).toContain(index);
    await expect
      .poll(() => browser.attribute(`${figure} [data-verdict]`, "data-verdict"))
      .toBe("pass");
  }
}
