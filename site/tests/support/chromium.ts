import type { LaunchOptions } from "@playwright/test";
import { findProgram } from "./programs.ts";

const QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update"];
// The software adapter is asked for by name, so that every machine tests the same thing.
const WITH_WEBGPU = ["--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader"];
const WITHOUT_WEBGPU = ["--disable-gpu"];

/** The browser in `WHICHTHREAD_CHROMIUM`, or one on `PATH`. With neither, Playwright uses its own. */
export function installedChromium(): string | undefined {
  return process.env.WHICHTHREAD_CHROMIUM ?? findProgram("chromium", "google-chrome");
}

/** Headless Chromium, in which `requestAdapter()` gives a software adapter or nothing. */
export function chromiumOptions({ webgpu }: { webgpu: boolean }): LaunchOptions {
  const executablePath = installedChromium();
  return {
    ...(executablePath ? { executablePath } : { channel: "chromium" }),
    args: [...QUIET, ...(webgpu ? WITH_WEBGPU : WITHOUT_WEBGPU)],
  };
}
