//! System packages, on Debian and its relatives.

use std::{
    io::{self, IsTerminal},
    sync::OnceLock,
};

use anyhow::Result;

use crate::shell::{CommandExt, Shell, say};

/// Installs `packages`, or returns false where apt is absent, may not be used, or lacks them.
pub(super) fn install(shell: &Shell, purpose: &str, packages: &[&str]) -> Result<bool> {
    let Some(sudo) = prepare(shell) else { return Ok(false) };
    if !packages.iter().all(|package| offers(shell, package)) {
        return Ok(false);
    }
    say(format!("Installing {purpose} with apt: {}", packages.join(", ")));
    shell
        .command(&format!("{sudo} env DEBIAN_FRONTEND=noninteractive"))
        .args(["apt-get", "install", "--yes", "--quiet", "--no-install-recommends"])
        .args(packages)
        .run()?;
    Ok(true)
}

/// Refreshes the package lists once a run, and returns the prefix that runs a command as root.
fn prepare(shell: &Shell) -> Option<&'static str> {
    static SUDO: OnceLock<Option<&str>> = OnceLock::new();
    *SUDO.get_or_init(|| {
        shell.find("apt-get")?;
        say("Looking for missing system packages");
        let sudo = become_root(shell)?;
        // One broken source fails the update, but the packages we want may be in another.
        if let Err(error) = shell.command(&format!("{sudo} apt-get update -qq")).run() {
            eprintln!("warning: {error}");
        }
        Some(sudo)
    })
}

fn become_root(shell: &Shell) -> Option<&'static str> {
    if shell.command("id -u").read().is_ok_and(|id| id.trim() == "0") {
        return Some("");
    }
    let sudo = if io::stdin().is_terminal() { "sudo" } else { "sudo --non-interactive" };
    shell.command(sudo).arg("true").run().ok().map(|()| sudo)
}

/// A real package of that name. On Ubuntu `chromium` is only an alias of a snap's installer.
fn offers(shell: &Shell, package: &str) -> bool {
    let record = shell.command("apt-cache show").arg(package).read();
    record.is_ok_and(|record| record.starts_with("Package:"))
}
