//! Runs the page's benchmarks (`site/bench/NAME.bench.ts`) and the crates' (`benches/NAME.rs`).

use std::{fs, process::Command};

use anyhow::{Result, bail};

use crate::{
    setup,
    shell::{Shell, run_all},
    site,
    workspace::Workspace,
};

#[derive(clap::Args)]
pub(crate) struct Bench {
    /// Run only these: a benchmark's name, `page`, or `crates`
    names: Vec<String>,
}

impl Bench {
    pub(crate) fn run(self, shell: &mut Shell) -> Result<()> {
        let mut page = page_benchmarks(shell)?;
        let mut crates = crate_benchmarks(shell)?;
        let mut known = vec!["page", "crates"];
        known.extend(page.iter().chain(crates.iter().map(|(name, _)| name)).map(String::as_str));
        if let Some(name) = self.names.iter().find(|name| !known.contains(&name.as_str())) {
            bail!("there is no benchmark `{name}`. Choose from: {}", known.join(", "));
        }
        page.retain(|name| self.wants("page", name));
        crates.retain(|(name, _)| self.wants("crates", name));

        let page = (!page.is_empty()).then(|| page_command(shell, &page)).transpose()?;
        run_all(page.into_iter().chain(crates.into_iter().map(|(_, command)| command)))
    }

    fn wants(&self, group: &str, name: &str) -> bool {
        self.names.is_empty() || self.names.iter().any(|wanted| wanted == group || wanted == name)
    }
}

fn page_benchmarks(shell: &Shell) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(shell.root().join("site/bench"))? {
        let file = entry?.file_name();
        names.extend(file.to_string_lossy().strip_suffix(".bench.ts").map(str::to_owned));
    }
    Ok(names)
}

fn page_command(shell: &mut Shell, names: &[String]) -> Result<Command> {
    let site = site::build(shell)?;
    setup::chromium(shell)?;
    let mut command = shell.command("playwright test --config site/bench/playwright.config.ts");
    command.args(names.iter().map(|name| format!("bench/{name}.bench.ts")));
    command.env("WHICHTHREAD_SITE", site);
    Ok(command)
}

/// One command each, since `cargo bench --workspace` would optimise crates that have none.
fn crate_benchmarks(shell: &Shell) -> Result<Vec<(String, Command)>> {
    let mut benchmarks = Vec::new();
    for package in Workspace::read(shell)?.packages {
        for name in package.targets_of_kind("bench") {
            let line = format!("cargo bench --package {} --bench {name}", package.name);
            benchmarks.push((name.to_owned(), shell.command(&line)));
        }
    }
    Ok(benchmarks)
}
