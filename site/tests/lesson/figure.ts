import type { Locator, Page } from "@playwright/test";
import { expect } from "../support/test.ts";

/** One figure of the lesson, as a reader meets it. */
export class Figure {
  readonly root: Locator;
  readonly output: Locator;
  readonly verdict: Locator;
  readonly summary: Locator;

  constructor(page: Page, id: string) {
    this.root = page.locator(`#${id}`);
    this.output = this.root.locator("output");
    this.verdict = this.root.locator("[data-verdict]");
    this.summary = this.root.locator(".summary");
  }

  element(index: number): Locator {
    return this.root.locator(`[data-index="${index}"]`);
  }

  thread(id: number): Locator {
    return this.root.locator(`[data-thread="${id}"]`);
  }

  button(name: string): Locator {
    return this.root.getByRole("button", { name, exact: true });
  }

  box(name: string): Locator {
    return this.root.getByRole("spinbutton", { name, exact: true });
  }

  slider(name: string): Locator {
    return this.root.getByRole("slider", { name, exact: true });
  }

  async type(values: Record<string, number>): Promise<void> {
    for (const [name, value] of Object.entries(values)) await this.box(name).fill(String(value));
  }

  /** The verdict is a pass over this many owners, from the back end that this browser has. */
  async expectConfirmed(owners: number, webgpu: boolean): Promise<void> {
    await this.verdict.scrollIntoViewIfNeeded();
    const subject = webgpu ? "A software adapter" : "The CPU";
    await expect(this.verdict).toContainText(`${subject} wrote the same ${owners} owners`);
    await expect(this.verdict).toHaveAttribute("data-verdict", "pass");
    await expect(this.verdict).toHaveAttribute("data-backend", webgpu ? "webgpu" : "cpu");
    await expect(this.verdict).toHaveAttribute("data-device-kind", webgpu ? "software" : "cpu");
  }
}

/** Opens the lesson, and waits until the wasm has drawn it. */
export async function openLesson(page: Page, link = ""): Promise<void> {
  await page.goto(`./${link}`);
  await page.locator("html[data-view]").waitFor();
}

export async function openFigure(page: Page, id: string): Promise<Figure> {
  await openLesson(page, `#${id}`);
  return new Figure(page, id);
}

/** Presses a print button, and counts the pages that would come out. */
export async function printedPages(page: Page, button: string, format: string): Promise<number> {
  await page.evaluate(() => (window.print = () => {}));
  await page.getByRole("button", { name: button }).click();
  const margin = { top: "12mm", right: "12mm", bottom: "12mm", left: "12mm" };
  const pdf = await page.pdf({ format, margin });
  return pdf.toString("latin1").match(/\/Type \/Page\b/g)?.length ?? 0;
}
