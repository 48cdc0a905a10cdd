// Succeeds if the tests have a Chromium to drive. `cargo xtask` installs one when this fails.
import { existsSync } from "node:fs";
import { chromium } from "@playwright/test";
import { installedChromium } from "./chromium.ts";

process.exitCode = installedChromium() || existsSync(chromium.executablePath()) ? 0 : 1;
