//! Builds and serves the site with Trunk.

use std::{
    net::{Ipv4Addr, TcpListener},
    path::PathBuf,
    process::Command,
};

use anyhow::{Context, Result};

use crate::{
    setup,
    shell::{Run, Shell, say},
};

const USUAL_PORT: u16 = 8080;
/// Tells `site/lab/build/main.ts` how to build the lab, or to `skip` it.
const LAB_PROFILE: &str = "WHICHTHREAD_LAB";

/// Writes the release site and returns its folder.
pub(crate) fn build(shell: &mut Shell) -> Result<PathBuf> {
    setup::site_tools(shell)?;
    say("Building the release site");
    trunk(shell, "build --release --dist dist", "web").run()?;
    shell.command("tsx site/shrink.ts dist").run()?;
    shell.command("tsx site/offline/cli.ts dist").run()?;
    let folder = shell.root().join("dist");
    say(format!("The site is in {}", folder.display()));
    Ok(folder)
}

#[derive(clap::Args)]
pub(crate) struct Serve {
    /// The port to listen on [default: 8080, or a free one if that is taken]
    #[arg(long)]
    port: Option<u16>,
    /// Open the lesson in the default browser
    #[arg(long)]
    open: bool,
    /// Do not optimise: Rust rebuilds faster, and the page runs slower
    #[arg(long)]
    debug: bool,
}

impl Serve {
    pub(crate) fn run(self, shell: &mut Shell) -> Result<()> {
        setup::site_tools(shell)?;
        let port = match self.port {
            Some(port) => free_port(port)?,
            None => free_port(USUAL_PORT).or_else(|_| free_port(0))?,
        };
        say(format!("Building the lesson, then serving it at http://127.0.0.1:{port}/"));
        let profile = if self.debug { "dev" } else { "web" };
        trunk(shell, "serve --address 127.0.0.1 --disable-address-lookup --no-spa", profile)
            .args(["--dist", "target/serve", "--port", &port.to_string()])
            .args(self.open.then_some("--open"))
            .run()
    }
}

/// Trunk builds before it listens, so a taken port is better found out first. 0 asks for any.
fn free_port(port: u16) -> Result<u16> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    Ok(listener.with_context(|| format!("cannot listen on port {port}"))?.local_addr()?.port())
}

fn trunk(shell: &Shell, arguments: &str, profile: &str) -> Command {
    let mut trunk = shell.command(&format!("trunk --skip-version-check {arguments}"));
    trunk.args(["--cargo-profile", profile]);
    if std::env::var_os(LAB_PROFILE).is_none() {
        trunk.env(LAB_PROFILE, profile);
    }
    // Trunk refuses to start on the usual `NO_COLOR=1`: it wants `true` or `false`.
    if let Some(value) = std::env::var_os("NO_COLOR") {
        trunk.env("NO_COLOR", (!value.is_empty()).to_string());
    }
    trunk
}
