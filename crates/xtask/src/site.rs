//! Builds and serves the site with Trunk.

use std::{
    fs,
    net::{Ipv4Addr, TcpListener},
    path::PathBuf,
    process::Command,
    thread,
    time::Duration,
};

use anyhow::{Context, Result};

use crate::{
    setup,
    shell::{CommandExt, Shell, say},
};

const USUAL_PORT: u16 = 8080;
const SERVED: &str = "target/serve";
/// Tells `site/lab/build/main.ts` how to build the lab, or to `skip` it.
const LAB_PROFILE: &str = "WHICHTHREAD_LAB";

/// Writes the release site and returns its folder.
pub(crate) fn build(shell: &mut Shell) -> Result<PathBuf> {
    setup::site_tools(shell)?;
    say("Building the release site");
    trunk(shell, "build --release --dist dist", "web")
        .env(LAB_PROFILE, lab_profile("web"))
        .run()?;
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
        let mut serve =
            trunk(shell, "serve --address 127.0.0.1 --disable-address-lookup --no-spa", profile);
        serve.args(["--dist", SERVED, "--port", &port.to_string()]).env(LAB_PROFILE, "skip");
        serve.args(self.open.then_some("--open"));

        // An earlier run's site would be taken for this one's.
        _ = fs::remove_dir_all(shell.root().join(SERVED));
        let server = thread::spawn(move || serve.run());
        let (lab, mut last_built) = (lab_profile(profile), None);
        while !server.is_finished() && lab != "skip" {
            let lesson = shell.root().join(SERVED).join("index.html");
            let built = fs::metadata(lesson).and_then(|file| file.modified()).ok();
            if built.is_some() && built != last_built {
                last_built = built;
                add_lab(shell, &lab).unwrap_or_else(|error| eprintln!("error: {error:#}"));
            }
            thread::sleep(Duration::from_millis(100));
        }
        server.join().expect("running a command does not panic")
    }
}

/// Builds the lab into the site that is being served. Until then, its address says so.
fn add_lab(shell: &Shell, profile: &str) -> Result<()> {
    let root = shell.root();
    fs::copy(root.join("target/pages/building.html"), root.join(SERVED).join("lab.html"))?;
    say("The lesson is ready. Building the lab beside it");
    let mut build = shell.command("tsx site/lab/build/main.ts");
    build.env("TRUNK_STAGING_DIR", SERVED).env(LAB_PROFILE, profile).run()?;
    say("The lab is ready");
    Ok(())
}

fn lab_profile(usual: &str) -> String {
    std::env::var(LAB_PROFILE).unwrap_or_else(|_| usual.to_owned())
}

/// Trunk builds before it listens, so a taken port is better found out first. 0 asks for any.
fn free_port(port: u16) -> Result<u16> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    Ok(listener.with_context(|| format!("cannot listen on port {port}"))?.local_addr()?.port())
}

fn trunk(shell: &Shell, arguments: &str, profile: &str) -> Command {
    let mut trunk = shell.command(&format!("trunk --skip-version-check {arguments}"));
    trunk.args(["--cargo-profile", profile]);
    // Trunk refuses to start on the usual `NO_COLOR=1`: it wants `true` or `false`.
    if let Some(value) = std::env::var_os("NO_COLOR") {
        trunk.env("NO_COLOR", (!value.is_empty()).to_string());
    }
    trunk
}
