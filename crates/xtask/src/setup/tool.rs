//! Programs that are installed once per user, under Cargo's home, and never over the user's own.

use std::{
    env,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};

use crate::shell::{CommandExt, Shell, say};

pub(super) struct Tool<'a> {
    program: &'a str,
    /// The version to install.
    version: &'a str,
    /// A copy that is already there will do if its version starts with these numbers.
    accepts: &'a str,
    /// Whether conda-forge has it prebuilt, which saves minutes where micromamba is at hand.
    prebuilt: bool,
    /// What follows `cargo install` to build it.
    source: Option<&'a str>,
}

impl<'a> Tool<'a> {
    /// Trunk's default features only serve to download tools, which we supply.
    pub(super) const TRUNK: Self = Self {
        program: "trunk",
        version: "0.21.14",
        accepts: "0.21",
        prebuilt: true,
        source: Some("trunk --locked --no-default-features"),
    };

    pub(super) const GECKODRIVER: Self = Self {
        program: "geckodriver",
        version: "0.37.1",
        accepts: "0",
        prebuilt: true,
        source: Some("geckodriver --locked"),
    };

    pub(super) const ACTIONLINT: Self = Self {
        program: "actionlint",
        version: "1.7.12",
        accepts: "1",
        prebuilt: true,
        source: None,
    };

    /// The program must match the library exactly. Its own lock file does not resolve.
    pub(super) fn wasm_bindgen(version: &'a str) -> Self {
        Self {
            program: "wasm-bindgen",
            version,
            accepts: version,
            prebuilt: false,
            source: Some("wasm-bindgen-cli --bin wasm-bindgen --no-default-features"),
        }
    }

    /// Puts a suitable copy on the shell's `PATH`, installing one if there is none.
    pub(super) fn provide(&self, shell: &mut Shell) -> Result<()> {
        if self.is_usable(shell) {
            return Ok(());
        }
        let folder = tools_folder()?.join(format!("{}-{}", self.program, self.version));
        shell.prefer(folder.join("bin"))?;
        if !self.is_usable(shell) && !self.download(shell, &folder) {
            self.build(shell, &folder)?;
        }
        ensure!(self.is_usable(shell), "{} in {} does not run", self.program, folder.display());
        Ok(())
    }

    fn is_usable(&self, shell: &Shell) -> bool {
        let printed = shell.command(self.program).arg("--version").read();
        printed.is_ok_and(|printed| has_version(&printed, self.accepts))
    }

    fn download(&self, shell: &Shell, folder: &Path) -> bool {
        // Conda lays its folders out differently on Windows.
        if !self.prebuilt || cfg!(windows) || shell.find("micromamba").is_none() {
            return false;
        }
        let Self { program, version, .. } = self;
        say(format!("Installing {program} {version} from conda-forge into {}", folder.display()));
        let mut create = shell.command("micromamba create --yes --quiet --channel conda-forge");
        create.arg("--prefix").arg(folder).arg(format!("{program}={version}")).run().is_ok()
    }

    fn build(&self, shell: &Shell, folder: &Path) -> Result<()> {
        let Self { program, version, .. } = self;
        let source = self.source.with_context(|| format!("{program} is not on PATH"))?;
        say(format!("Installing {program} {version} into {} (minutes, once)", folder.display()));
        // Optimising these tools would take longer than they will ever run.
        shell
            .command(&format!("cargo install {source} --debug --force --version {version}"))
            .arg("--root")
            .arg(folder)
            .env("CARGO_PROFILE_DEV_DEBUG", "false")
            .env("CARGO_INCREMENTAL", "0")
            .run()
    }
}

fn tools_folder() -> Result<PathBuf> {
    let cargo_home = env::var_os("CARGO_HOME").map(PathBuf::from);
    let cargo_home = cargo_home.or_else(|| Some(env::home_dir()?.join(".cargo")));
    Ok(cargo_home.context("set CARGO_HOME")?.join("whichthread-tools"))
}

/// Whether the first version number that `--version` printed starts with the numbers in `wanted`.
fn has_version(printed: &str, wanted: &str) -> bool {
    let mut words = printed.split_whitespace().map(|word| word.trim_start_matches('v'));
    let version = words.find(|word| word.starts_with(|first: char| first.is_ascii_digit()));
    version.is_some_and(|version| format!("{version}.").starts_with(&format!("{wanted}.")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_match_by_whole_numbers() {
        assert!(has_version("trunk 0.21.14\n", "0.21"));
        assert!(has_version("wasm-bindgen 0.2.130 (0a1b2c3)", "0.2.130"));
        assert!(has_version("v1.7.12\nbuilt with go", "1"));
        assert!(!has_version("trunk 0.22.1", "0.21"));
        assert!(!has_version("wasm-bindgen 0.2.130", "0.2.13"));
        assert!(!has_version("", "0"));
    }
}
