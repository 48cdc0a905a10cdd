//! What Cargo knows of the workspace, so that no list of crates is kept by hand.

use std::path::PathBuf;

use anyhow::Result;
use serde::Deserialize;

use crate::shell::{CommandExt, Shell};

#[derive(Deserialize)]
pub(crate) struct Workspace {
    pub(crate) packages: Vec<Package>,
    pub(crate) target_directory: PathBuf,
}

#[derive(Deserialize)]
pub(crate) struct Package {
    pub(crate) name: String,
    pub(crate) version: String,
    /// The registries it may go to, where `None` is any.
    publish: Option<Vec<String>>,
    dependencies: Vec<Dependency>,
    targets: Vec<Target>,
}

#[derive(Deserialize)]
struct Dependency {
    name: String,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
}

impl Workspace {
    pub(crate) fn read(shell: &Shell) -> Result<Self> {
        let json = shell.command("cargo metadata --no-deps --format-version 1").read()?;
        Ok(serde_json::from_str(&json)?)
    }

    /// Cargo's arguments to select the packages that `keep` accepts.
    pub(crate) fn select(&self, keep: fn(&Package) -> bool) -> impl Iterator<Item = &str> {
        let packages = self.packages.iter().filter(move |package| keep(package));
        packages.flat_map(|package| ["--package", &package.name])
    }
}

impl Package {
    pub(crate) fn is_published(&self) -> bool {
        self.publish.is_none()
    }

    pub(crate) fn is_web_app(&self) -> bool {
        let binds = self.dependencies.iter().any(|dependency| dependency.name == "wasm-bindgen");
        binds && self.targets_of_kind("bin").next().is_some()
    }

    pub(crate) fn targets_of_kind(&self, kind: &str) -> impl Iterator<Item = &str> {
        let targets = self.targets.iter().filter(move |target| target.kind == [kind]);
        targets.map(|target| target.name.as_str())
    }

    /// `NAME-VERSION`, as in the name of its `.crate` file.
    pub(crate) fn versioned_name(&self) -> String {
        format!("{}-{}", self.name, self.version)
    }
}
