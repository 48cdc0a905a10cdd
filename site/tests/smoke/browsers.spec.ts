import { findProgram } from "../support/programs.ts";
import { serveSite } from "../support/server.ts";
import { Browser } from "./webdriver.ts";
import { expect, test } from "@playwright/test";

test("Firefox runs the lesson", async () => {
  const binary = findProgram("firefox", "firefox-esr");
  test.skip(!binary || !findProgram("geckodriver"), "Firefox or geckodriver is not on PATH");
  const capabilities = { "moz:firefoxOptions": { args: ["-headless"] } };
  await Browser.run({ program: "geckodriver", capabilities }, smokeTest);
});

test("WebKit runs the lesson", async () => {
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
  } finally {
    await server.close();
  }
  await browser.open(`${server.url}?offline`);
  await useFigures(browser);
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
