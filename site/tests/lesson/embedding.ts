import type { Frame, Page } from "@playwright/test";
import { expect } from "../support/test.ts";
import type { Figure } from "./figure.ts";

/** Makes `page` somebody's page with `code` in a column, and gives the frame once it is drawn. */
export async function embed(page: Page, code: string, width: number): Promise<Frame> {
  await page.setContent(`<div style="width:${width}px">${code}</div>`);
  const frame = (await (await page.locator("iframe").elementHandle())!.contentFrame())!;
  await frame.locator("html[data-view=embed]").waitFor();
  return frame;
}

export async function expectWhole(frame: Frame, name: string): Promise<void> {
  const cutOff = () =>
    frame.evaluate(() => {
      const { scrollWidth, clientWidth, scrollHeight, clientHeight } = document.documentElement;
      return [scrollWidth - clientWidth, scrollHeight - clientHeight];
    });
  await expect.configure({ soft: true, timeout: 5000 }).poll(cutOff, name).toEqual([0, 0]);
}

export async function embedCode(figure: Figure): Promise<string> {
  await figure.button("Share").click();
  return (await figure.root.locator(".source").last().textContent())!;
}
