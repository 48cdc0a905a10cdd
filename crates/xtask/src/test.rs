//! Lints and tests. The quick steps come first, and a failed one does not stop the rest.

use std::{env::consts::EXE_SUFFIX, time::Instant};

use anyhow::{Result, ensure};
use clap::ValueEnum;

use crate::{
    setup,
    shell::{CommandExt, Shell, run_all, say},
    site,
    workspace::{Package, Workspace},
};

#[derive(clap::Args)]
pub(crate) struct Test {
    /// Run only these steps
    steps: Vec<Step>,
    /// Passed on to `cargo test` or `playwright test`
    #[arg(last = true, requires = "steps")]
    arguments: Vec<String>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Step {
    /// rustfmt, Prettier, oxlint, tsc and actionlint: seconds, with nothing built
    Lint,
    /// Clippy, for this machine and for wasm
    Clippy,
    /// Every Rust test
    Rust,
    /// Build the release site and test it in Chromium, Firefox and WebKit
    Browser,
}

impl Test {
    pub(crate) fn run(self, shell: &mut Shell) -> Result<()> {
        let steps = if self.steps.is_empty() { Step::value_variants() } else { &self.steps };
        let mut summary = String::from("Summary");
        let mut passed = true;
        for step in steps {
            say(format!("{step:?}"));
            let start = Instant::now();
            let outcome = match step {
                Step::Lint => lint(shell),
                Step::Clippy => clippy(shell),
                Step::Rust => rust(shell, &self.arguments),
                Step::Browser => browser(shell, &self.arguments, self.steps.is_empty()),
            };
            passed &= outcome.is_ok();
            let verdict =
                outcome.map_or_else(|error| format!("FAILED: {error:#}"), |()| "ok".into());
            let (name, seconds) = (format!("{step:?}"), start.elapsed().as_secs());
            summary += &format!("\n{name:<8}{seconds:>5} s  {verdict}");
        }
        say(summary);
        ensure!(passed, "some steps failed");
        Ok(())
    }
}

fn lint(shell: &mut Shell) -> Result<()> {
    setup::rust_linters(shell)?;
    setup::npm_packages(shell)?;
    let mut linters = vec![
        "cargo fmt --all --check",
        "prettier --check site/**/*.ts *.ts",
        "oxlint --type-aware --deny-warnings",
        "tsc --project tsconfig.json",
        "tsc --project site/offline/worker/tsconfig.json",
    ];
    if setup::actionlint(shell) {
        linters.push("actionlint");
    } else {
        say("Skipping the workflows' lint: actionlint is not installed");
    }
    run_all(linters.into_iter().map(|line| shell.command(line)))
}

fn clippy(shell: &Shell) -> Result<()> {
    setup::rust_linters(shell)?;
    setup::wasm_target(shell)?;
    let mut native = shell.command("cargo clippy --locked --all-targets --workspace");
    // Clippy also lints the workspace's libraries that these applications use.
    let mut wasm = shell.command("cargo clippy --locked --all-targets --target");
    wasm.arg(setup::WASM_TARGET).args(Workspace::read(shell)?.select(Package::is_web_app));
    for clippy in [&mut native, &mut wasm] {
        clippy.args(["--keep-going", "--", "-D", "warnings"]);
    }
    run_all([native, wasm])
}

fn rust(shell: &Shell, arguments: &[String]) -> Result<()> {
    setup::software_adapter(shell)?;
    shell.command("cargo test --locked --workspace --no-fail-fast").args(arguments).run()
}

fn browser(shell: &mut Shell, arguments: &[String], follows_rust: bool) -> Result<()> {
    setup::npm_packages(shell)?;
    setup::chromium(shell)?;
    setup::smoke_browsers(shell)?;
    let site = site::build(shell)?;
    let mut playwright = shell.command("playwright test");
    // The Rust tests have just built the companion, which saves the specs from building another.
    if follows_rust {
        let built = Workspace::read(shell)?.target_directory.join("debug");
        playwright.env("WHICHTHREAD", built.join(format!("whichthread{EXE_SUFFIX}")));
    }
    playwright.args(arguments).env("WHICHTHREAD_SITE", site).run()
}
