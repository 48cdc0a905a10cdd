//! Installs the companion as its users do, and tries it away from the checkout.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    path::Path,
    process::{Child, Command, Stdio},
};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::{
    dist::copy,
    shell::{CommandExt, Shell, say},
    workspace::Workspace,
};

pub(crate) fn installations(shell: &Shell, workspace: &Workspace, crates: &Path) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let installer = Installer { shell, workspace, folder: scratch.path() };

    say("Installing the companion from the last commit");
    installer.install_from_git()?;
    installer.try_commands()?;
    let advice = installer.companion("serve --no-open --port 0").output()?.stderr;
    let advice = String::from_utf8_lossy(&advice);
    ensure!(advice.contains("cargo xtask build"), "with no site, `serve` said: {advice}");

    say("Installing the companion from the packaged crates");
    installer.install_from_crates(crates)?;
    installer.try_commands()?;
    installer.try_serving()
}

struct Installer<'a> {
    shell: &'a Shell,
    workspace: &'a Workspace,
    /// Outside the checkout. The companion is installed and run here.
    folder: &'a Path,
}

impl Installer<'_> {
    fn install_from_git(&self) -> Result<()> {
        let path = self.shell.root().to_string_lossy().replace('\\', "/");
        let url = format!("file:///{}", path.trim_start_matches('/'));
        self.cargo_install().args(["--locked", "--git", &url, "whichthread"]).run()
    }

    /// Each library's unpacked crate stands in for its copy in the registry.
    fn install_from_crates(&self, crates: &Path) -> Result<()> {
        copy(crates, self.folder)?;
        let mut install = self.cargo_install();
        for package in self.workspace.packages.iter().filter(|package| package.is_published()) {
            let name = package.versioned_name();
            let mut unpack = self.shell.command(&format!("tar -xzf {name}.crate"));
            unpack.current_dir(self.folder).read()?;
            if package.name == "whichthread" {
                install.args(["--path", &name]);
            } else {
                let path = json!(self.folder.join(name));
                install
                    .args(["--config", &format!("patch.crates-io.{}.path={path}", package.name)]);
            }
        }
        install.run()
    }

    fn cargo_install(&self) -> Command {
        let mut install = self.shell.command("cargo install --debug --force --root .");
        install.arg("--target-dir").arg(self.workspace.target_directory.join("verify"));
        install.current_dir(self.folder).env("CARGO_PROFILE_DEV_DEBUG", "false");
        install
    }

    fn companion(&self, arguments: &str) -> Command {
        let program = self.folder.join("bin").join("whichthread");
        let mut command = Command::new(program);
        command.args(arguments.split(' ')).current_dir(self.folder);
        command
    }

    fn try_commands(&self) -> Result<()> {
        let owner = self.companion("who 1337 --block 256 --json").read()?;
        let owner: Value = serde_json::from_str(&owner)?;
        ensure!(owner["thread"] == json!([57, 0, 0]), "`who` gave {owner}");
        self.companion("check --backend cpu").run()
    }

    fn try_serving(&self) -> Result<()> {
        let mut server =
            self.companion("serve --no-open --port 0").stdout(Stdio::piped()).spawn()?;
        let page = front_page(&mut server);
        server.kill()?;
        server.wait()?;
        ensure!(page?.contains("fig-1d"), "`serve` did not give the lesson");
        Ok(())
    }
}

fn front_page(server: &mut Child) -> Result<String> {
    let mut announcement = String::new();
    BufReader::new(server.stdout.as_mut().context("no output")?).read_line(&mut announcement)?;
    let address = announcement.split('/').nth(2).context("`serve` printed no URL")?;
    let mut connection = TcpStream::connect(address)?;
    connection.write_all(b"GET / HTTP/1.0\r\n\r\n")?;
    let mut page = String::new();
    connection.read_to_string(&mut page)?;
    Ok(page)
}
