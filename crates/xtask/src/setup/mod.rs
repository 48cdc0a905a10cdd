//! Installs what a task needs, saying so, and reuses whatever is already there.

mod apt;
mod browsers;
mod tool;

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};

pub(crate) use self::browsers::{chromium, smoke_browsers};
use self::tool::Tool;
use crate::shell::{CommandExt, Shell, say};

pub(crate) const WASM_TARGET: &str = "wasm32-unknown-unknown";

/// Everything that building the site takes.
pub(crate) fn site_tools(shell: &mut Shell) -> Result<()> {
    npm_packages(shell)?;
    wasm_target(shell)?;
    Tool::TRUNK.provide(shell)?;
    let lock = fs::read_to_string(shell.root().join("Cargo.lock"))?;
    let version = locked_version(&lock, "wasm-bindgen").context("wasm-bindgen is not locked")?;
    Tool::wasm_bindgen(version).provide(shell)
}

/// The packages of `package-lock.json`, among them `wasm-opt` and `esbuild`.
pub(crate) fn npm_packages(shell: &mut Shell) -> Result<()> {
    ensure!(
        shell.find("npm").is_some(),
        "npm is not on PATH. Install Node.js 20.19 or newer from https://nodejs.org"
    );
    let folder = shell.root().join("node_modules");
    let installed_lock = folder.join(".installed-lock.json");
    let lock = fs::read(shell.root().join("package-lock.json"))?;
    if !fs::read(&installed_lock).is_ok_and(|installed| installed == lock) {
        say("Installing the npm packages into node_modules/");
        shell.command("npm ci --include=dev --ignore-scripts --no-audit --no-fund").run()?;
        fs::write(installed_lock, lock)?;
    }
    shell.prefer(folder.join(".bin"))
}

pub(crate) fn wasm_target(shell: &Shell) -> Result<()> {
    let libraries =
        shell.command("rustc --print target-libdir --target").arg(WASM_TARGET).read()?;
    if Path::new(libraries.trim()).exists() {
        return Ok(());
    }
    say(format!("Installing Rust's {WASM_TARGET} target"));
    let added = shell.command("rustup target add").arg(WASM_TARGET).run();
    added.context("without rustup, install the target the way that you installed Rust")
}

/// rustfmt and clippy, which a minimal Rust installation lacks.
pub(crate) fn rust_linters(shell: &Shell) -> Result<()> {
    for (subcommand, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
        if shell.command("cargo").args([subcommand, "--version"]).read().is_err() {
            say(format!("Installing {component}"));
            shell.command("rustup component add").arg(component).run()?;
        }
    }
    Ok(())
}

/// Whether `actionlint` is there to be run. It cannot be built with Rust or Node alone.
pub(crate) fn actionlint(shell: &mut Shell) -> bool {
    Tool::ACTIONLINT.provide(shell).is_ok()
}

/// Lets the native wgpu tests run with no GPU. Windows always has WARP, and macOS has Metal.
pub(crate) fn software_adapter(shell: &Shell) -> Result<()> {
    let drivers = fs::read_dir("/usr/share/vulkan/icd.d").into_iter().flatten().flatten();
    let mut names = drivers.map(|driver| driver.file_name());
    if !cfg!(target_os = "linux") || names.any(|name| name.to_string_lossy().starts_with("lvp_")) {
        return Ok(());
    }
    if !apt::install(shell, "a software Vulkan adapter", &["mesa-vulkan-drivers", "libvulkan1"])? {
        say("The wgpu tests need a Vulkan driver. With no GPU, install Mesa's lavapipe.");
    }
    Ok(())
}

fn locked_version<'a>(lock: &'a str, package: &str) -> Option<&'a str> {
    let name = format!("name = \"{package}\"");
    let line = lock.lines().skip_while(|line| *line != name).nth(1)?;
    line.strip_prefix("version = \"")?.strip_suffix('"')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_locked_version_is_that_of_the_exact_package() {
        let lock = "[[package]]\r\nname = \"wasm-bindgen-futures\"\r\nversion = \"0.4.80\"\r\n\r\n\
                    [[package]]\r\nname = \"wasm-bindgen\"\r\nversion = \"0.2.130\"\r\n";
        assert_eq!(locked_version(lock, "wasm-bindgen"), Some("0.2.130"));
        assert_eq!(locked_version(lock, "wasm"), None);
    }
}
