import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect, type Page } from "@playwright/test";
import { type Server, serveSite } from "./server.ts";

export interface Options {
  /** Whether this browser has a WebGPU adapter. */
  webgpu: boolean;
}

interface Fixtures {
  /**
   * Uncaught errors, and requests that left the site. Any that remain fail the test, so a test
   * that provokes one on purpose takes it out of this list.
   */
  problems: string[];
}

/** Playwright's `test`, with the built site as its base URL: open it with `page.goto("./")`. */
export const test = base.extend<Fixtures, Options & { site: Server }>({
  webgpu: [false, { option: true, scope: "worker" }],
  site: [
    async ({}, use) => {
      const server = await serveSite();
      await use(server);
      await server.close();
    },
    { scope: "worker" },
  ],
  baseURL: ({ site }, use) => use(site.url),
  problems: [
    async ({ context, baseURL }, use) => {
      const problems: string[] = [];
      context.on("weberror", (event) => problems.push(`uncaught: ${event.error().message}`));
      context.on("request", (request) => {
        const url = request.url();
        if (url.startsWith("http") && !url.startsWith(baseURL ?? "")) {
          problems.push(`request outside the site: ${url}`);
        }
      });
      await use(problems);
      expect(problems).toEqual([]);
    },
    { auto: true },
  ],
});

export { expect };

/** Fails with one line for each element that breaks one of axe-core's rules. */
export async function expectAccessible(page: Page): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const lines = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id} at ${node.target.join(" ")}: ${node.failureSummary}`),
  );
  expect(lines).toEqual([]);
}
