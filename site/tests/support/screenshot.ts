// Photographs the built site. `npm run screenshot` alone lists the options.
import { parseArgs } from "node:util";
import { chromium } from "@playwright/test";
import { chromiumOptions } from "./chromium.ts";
import { serveSite } from "./server.ts";

const USAGE = `npm run screenshot -- OUT.png [options]
  --path PATH          page to open, such as "lab.html" or "#fig-2d"
  --width N            viewport width (1280)
  --height N           viewport height (900)
  --scale N            device pixels per CSS pixel (1)
  --scheme light|dark  colour scheme (light)
  --selector CSS       photograph only this element
  --full               photograph the whole page
  --click CSS          click this first; may be repeated
  --hover CSS          then point at this
  --wait CSS           then wait for this to appear
  --no-webgpu          give the page no adapter`;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    path: { type: "string", default: "" },
    width: { type: "string", default: "1280" },
    height: { type: "string", default: "900" },
    scale: { type: "string", default: "1" },
    scheme: { type: "string", default: "light" },
    selector: { type: "string" },
    full: { type: "boolean" },
    click: { type: "string", multiple: true, default: [] },
    hover: { type: "string" },
    wait: { type: "string" },
    "no-webgpu": { type: "boolean" },
  },
});
const [path] = positionals;
if (!path) {
  console.error(USAGE);
  process.exit(2);
}

const server = await serveSite();
const browser = await chromium.launch(chromiumOptions({ webgpu: !options["no-webgpu"] }));
try {
  const page = await browser.newPage({
    viewport: { width: Number(options.width), height: Number(options.height) },
    deviceScaleFactor: Number(options.scale),
    colorScheme: options.scheme === "dark" ? "dark" : "light",
    serviceWorkers: "block",
  });
  page.on("pageerror", (error) => console.error(`uncaught: ${error.message}`));
  page.on("console", (message) => message.type() === "error" && console.error(message.text()));
  await page.goto(server.url + options.path, { waitUntil: "networkidle" });

  const element = (selector: string) => page.locator(selector).first();
  if (options.selector) await element(options.selector).scrollIntoViewIfNeeded();
  for (const selector of options.click) await element(selector).click();
  if (options.hover) await element(options.hover).hover();
  if (options.wait) await element(options.wait).waitFor();
  // A figure that is hidden or off screen is not checked until it is seen.
  await page.waitForFunction(() =>
    [...document.querySelectorAll('[data-verdict="running"]')].every((verdict) => {
      const { top, bottom } = verdict.getBoundingClientRect();
      return bottom <= 0 || top > innerHeight;
    }),
  );

  if (options.selector) await element(options.selector).screenshot({ path });
  else await page.screenshot({ path, fullPage: options.full });
} finally {
  await browser.close();
  await server.close();
}
