import { availableParallelism } from "node:os";
import { defineConfig } from "@playwright/test";
import { chromiumOptions } from "./site/tests/support/chromium.ts";
import type { Options } from "./site/tests/support/test.ts";

// A test runs without WebGPU, unless it is tagged `@webgpu` (with) or `@both` (with and without).
export default defineConfig<object, Options>({
  testDir: "site/tests",
  testMatch: "**/*.spec.ts",
  outputDir: "target/browser-tests",
  fullyParallel: true,
  // The default of half the cores would leave a small machine with one.
  workers: Math.max(2, Math.floor(availableParallelism() / 2)),
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  // A software adapter on a busy machine is slow. Speed is judged by the benchmarks, not here.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: { viewport: { width: 1280, height: 900 }, serviceWorkers: "block" },
  projects: [
    {
      name: "cpu",
      grepInvert: /@webgpu/,
      use: { webgpu: false, launchOptions: chromiumOptions({ webgpu: false }) },
    },
    {
      name: "webgpu",
      grep: /@webgpu|@both/,
      use: { webgpu: true, launchOptions: chromiumOptions({ webgpu: true }) },
    },
  ],
});
