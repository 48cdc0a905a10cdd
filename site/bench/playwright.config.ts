import { defineConfig } from "@playwright/test";
import tests from "../../playwright.config.ts";
import { chromiumOptions } from "../tests/support/chromium.ts";

// One at a time, so that no benchmark disturbs another's clock.
export default defineConfig({
  testMatch: "*.bench.ts",
  outputDir: "../../target/benchmarks",
  workers: 1,
  reporter: "list",
  timeout: 900_000,
  expect: tests.expect,
  use: { ...tests.use, launchOptions: chromiumOptions({ webgpu: true }) },
});
