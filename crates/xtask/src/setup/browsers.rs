//! The browsers that the tests drive.

use anyhow::{Context, Result};

use super::{apt, tool::Tool};
use crate::shell::{CommandExt, Shell, say};

/// Chromium from the system's packages, or else Playwright's own build. Needs the npm packages.
pub(crate) fn chromium(shell: &Shell) -> Result<()> {
    // The tests' own search decides, so that the two cannot disagree.
    let found = shell.command("tsx site/tests/support/has-chromium.ts").read().is_ok();
    if found || apt::install(shell, "a browser", &["chromium", "fonts-dejavu-core"])? {
        return Ok(());
    }
    say("Installing Playwright's Chromium");
    let installed = shell.command("playwright install --no-shell chromium").run();
    installed.context("install Chromium or Chrome, and set WHICHTHREAD_CHROMIUM to its path")
}

/// Firefox and WebKit with their WebDriver servers, as far as they can be had. The smoke test of
/// a browser that is still missing reports itself skipped.
pub(crate) fn smoke_browsers(shell: &mut Shell) -> Result<()> {
    let has = |program| shell.find(program).is_some();
    if !has("WebKitWebDriver") || !has("Xvfb") {
        apt::install(shell, "WebKit", &["webkit2gtk-driver", "xvfb"])?;
    }
    if has("firefox") || has("firefox-esr") || apt::install(shell, "Firefox", &["firefox-esr"])? {
        Tool::GECKODRIVER.provide(shell)?;
    }
    Ok(())
}
