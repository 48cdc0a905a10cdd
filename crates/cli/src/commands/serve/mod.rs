//! `whichthread serve`: the lesson on loopback, where browsers allow WebGPU without HTTPS.

mod http;
mod site;

use std::io::{ErrorKind, IsTerminal, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::thread;

use serde_json::json;

use self::site::Site;
use crate::failure::{ExitStatus, Failure};
use crate::output::Output;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A built site to serve, in place of the one that this program carries
    #[arg(value_hint = clap::ValueHint::DirPath)]
    folder: Option<PathBuf>,
    /// The port to listen on, or 0 for any. A browser keeps saved work apart for each port
    #[arg(long, default_value_t = 1337)]
    port: u16,
    /// Only print the address, and do not open a browser
    #[arg(long)]
    no_open: bool,
}

pub(crate) fn execute(args: &Args, output: &mut Output) -> Result<ExitStatus, Failure> {
    let site = args.folder.as_deref().map_or_else(Site::carried, Site::in_folder)?;
    let listener = listen(args.port)?;
    let url = format!("http://{}/", listener.local_addr()?);
    writeln!(output, "The lesson is at {url}\nPress Ctrl+C to stop.")?;
    output.json(json!({ "url": url }))?;
    output.flush()?;
    if !args.no_open && std::io::stdout().is_terminal() {
        // With no browser to open, the printed address is all that is needed.
        let _ = open::that_detached(&url);
    }

    thread::scope(|scope| {
        for connection in listener.incoming().flatten() {
            // An error here is a browser that hung up, which concerns no other connection.
            scope.spawn(|| http::answer(connection, &site).ok());
        }
    });
    Ok(ExitStatus::AllWell)
}

fn listen(port: u16) -> Result<TcpListener, Failure> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
        let cause = match error.kind() {
            ErrorKind::AddrInUse => "it is in use, perhaps by another `whichthread serve`".into(),
            _ => error.to_string(),
        };
        Failure::usage(format!(
            "cannot listen on port {port}: {cause}. Choose another with --port."
        ))
    })
}
