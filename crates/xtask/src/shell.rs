//! Runs programs in the repository's root, with the tools that set-up has found on their `PATH`.

use std::{
    env,
    ffi::OsString,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use anyhow::{Context, Result, ensure};

pub(crate) struct Shell {
    root: PathBuf,
    path: OsString,
}

impl Shell {
    pub(crate) fn new() -> Result<Self> {
        let xtask = env::var_os("CARGO_MANIFEST_DIR").context("run this as `cargo xtask`")?;
        let root = Path::new(&xtask).ancestors().nth(2).context("xtask is not in crates/")?;
        Ok(Self { root: root.to_owned(), path: env::var_os("PATH").unwrap_or_default() })
    }

    pub(crate) fn root(&self) -> &Path {
        &self.root
    }

    /// Makes the programs in `folder` the first choice, for us and for whatever we start.
    pub(crate) fn prefer(&mut self, folder: PathBuf) -> Result<()> {
        self.path = env::join_paths([folder].into_iter().chain(env::split_paths(&self.path)))?;
        Ok(())
    }

    /// Unlike `Command`'s own search, this finds the `.cmd` files that npm uses on Windows.
    pub(crate) fn find(&self, program: &str) -> Option<PathBuf> {
        which::which_in(program, Some(&self.path), &self.root).ok()
    }

    /// A program and its fixed arguments, split at spaces. Add paths with [`Command::arg`].
    pub(crate) fn command(&self, line: &str) -> Command {
        let mut words = line.split_whitespace();
        let program = words.next().unwrap_or_default();
        let mut command = Command::new(self.find(program).unwrap_or_else(|| program.into()));
        command.args(words).current_dir(&self.root).env("PATH", &self.path);
        // `cargo run` describes xtask in these. Build scripts that watch them would run again,
        // and rebuild their crates, at each change between `cargo xtask` and plain `cargo`.
        for (name, _) in env::vars_os() {
            let text = name.to_string_lossy();
            if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
                command.env_remove(name);
            }
        }
        command
    }
}

pub(crate) trait CommandExt {
    /// Runs in view of the user, and fails unless the program succeeds.
    fn run(&mut self) -> Result<()>;
    /// Runs out of view and returns the standard output, and fails unless the program succeeds.
    fn read(&mut self) -> Result<String>;
}

impl CommandExt for Command {
    fn run(&mut self) -> Result<()> {
        let line = describe(self);
        eprintln!("$ {line}");
        let status = self.status().with_context(|| format!("cannot start `{line}`"))?;
        ensure!(status.success(), "`{line}` failed ({status})");
        Ok(())
    }

    fn read(&mut self) -> Result<String> {
        let line = describe(self);
        let output = self.stdin(Stdio::null()).output();
        let output = output.with_context(|| format!("cannot start `{line}`"))?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "`{line}` failed ({})\n{complaint}", output.status);
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }
}

/// Runs every command, then names all that failed.
pub(crate) fn run_all(commands: impl IntoIterator<Item = Command>) -> Result<()> {
    let errors = commands.into_iter().filter_map(|mut command| command.run().err());
    let failures: Vec<_> = errors.map(|error| format!("{error:#}")).collect();
    ensure!(failures.is_empty(), failures.join("; "));
    Ok(())
}

/// The command much as one would type it.
fn describe(command: &Command) -> String {
    let program = Path::new(command.get_program()).file_stem().unwrap_or_default();
    let words: Vec<_> = [program].into_iter().chain(command.get_args()).collect();
    words.join(" ".as_ref()).to_string_lossy().into_owned()
}

/// Announces a stage, so that it stands out among the output of the programs it runs.
pub(crate) fn say(message: impl std::fmt::Display) {
    eprintln!("\n==> {message}");
}
