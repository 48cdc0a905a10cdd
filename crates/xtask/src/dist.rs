//! Makes a release: the site's archive, the companion that carries it, and the packaged crates.

use std::{
    env::consts::EXE_SUFFIX,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};

use crate::{
    shell::{CommandExt, Shell, say},
    site, verify,
    workspace::{Package, Workspace},
};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const LICENCES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];

#[derive(clap::Args)]
pub(crate) struct Dist {
    /// Ship this site, made earlier by `cargo xtask build`, and do not build one
    #[arg(long, value_name = "FOLDER")]
    site: Option<PathBuf>,
    /// Then install the companion from Git and from the packaged crates, and try both
    #[arg(long)]
    verify: bool,
}

impl Dist {
    pub(crate) fn run(self, shell: &mut Shell) -> Result<()> {
        let site = self.site.map_or_else(|| site::build(shell), Ok)?;
        ensure!(site.join("index.html").is_file(), "there is no site in {}", site.display());
        let workspace = Workspace::read(shell)?;
        let out = workspace.target_directory.join("dist");
        recreate(&out)?;

        archive(shell, &out, &format!("whichthread-site-{VERSION}"), |folder| copy(&site, folder))?;
        embed(shell, &site)?;
        companion(shell, &workspace, &out)?;
        crates(shell, &workspace, &out.join("crates"))?;
        if self.verify {
            verify::installations(shell, &workspace, &out.join("crates"))?;
        }
        say(format!("The release is in {}", out.display()));
        Ok(())
    }
}

/// Replaces the site that the companion is compiled with. Git tracks only the folder's ignore file.
fn embed(shell: &Shell, site: &Path) -> Result<()> {
    let folder = shell.root().join("crates/cli/site");
    let ignore_file = folder.join(".gitignore");
    let ignored = fs::read(&ignore_file)?;
    recreate(&folder)?;
    fs::write(ignore_file, ignored)?;
    copy(site, &folder)
}

fn companion(shell: &Shell, workspace: &Workspace, out: &Path) -> Result<()> {
    say("Building the companion");
    shell.command("cargo build --locked --release --package whichthread").run()?;
    let host = shell.command("rustc --print host-tuple").read()?;
    let program = format!("whichthread{EXE_SUFFIX}");
    let built = workspace.target_directory.join("release").join(&program);
    archive(shell, out, &format!("whichthread-{VERSION}-{}", host.trim()), |folder| {
        copy(&built, &folder.join(program))
    })
}

fn crates(shell: &Shell, workspace: &Workspace, out: &Path) -> Result<()> {
    say("Packaging the crates");
    // The embedded site is not in Git, which Cargo calls dirty. `--verify` does the building.
    let mut package = shell.command("cargo package --locked --allow-dirty --no-verify");
    package.args(workspace.select(Package::is_published)).run()?;
    fs::create_dir_all(out)?;
    for package in workspace.packages.iter().filter(|package| package.is_published()) {
        let file = format!("{}.crate", package.versioned_name());
        copy(&workspace.target_directory.join("package").join(&file), &out.join(file))?;
    }
    Ok(())
}

/// Writes `out/NAME.tar.gz`: a folder `NAME` with the licences and whatever `fill` puts there.
fn archive(
    shell: &Shell,
    out: &Path,
    name: &str,
    fill: impl FnOnce(&Path) -> Result<()>,
) -> Result<()> {
    let folder = out.join(name);
    fs::create_dir(&folder)?;
    fill(&folder)?;
    for licence in LICENCES {
        copy(&shell.root().join(licence), &folder.join(licence))?;
    }
    // Relative names, because GNU tar takes `C:` for a remote host.
    shell.command(&format!("tar -czf {name}.tar.gz {name}")).current_dir(out).run()?;
    Ok(fs::remove_dir_all(folder)?)
}

fn recreate(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    Ok(fs::create_dir_all(folder)?)
}

/// Copies a file, or a folder with all that is in it.
pub(crate) fn copy(from: &Path, to: &Path) -> Result<()> {
    if !from.is_dir() {
        fs::copy(from, to).with_context(|| format!("cannot copy {}", from.display()))?;
        return Ok(());
    }
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let name = entry?.file_name();
        copy(&from.join(&name), &to.join(&name))?;
    }
    Ok(())
}
