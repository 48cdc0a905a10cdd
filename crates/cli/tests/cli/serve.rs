//! `whichthread serve`.

use std::fs;
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::{Deserializer, Value};
use tempfile::TempDir;

use crate::support::{companion, outcome, text};

struct Server {
    process: Child,
    address: String,
}

impl Server {
    fn start(command: &mut Command) -> Self {
        let mut process = command.arg("--json").stdout(Stdio::piped()).spawn().unwrap();
        let mut objects = Deserializer::from_reader(process.stdout.as_mut().unwrap()).into_iter();
        let announced: Value = objects.next().unwrap().unwrap();
        let address = announced["url"].as_str().unwrap().split('/').nth(2).unwrap().to_owned();
        Self { process, address }
    }

    fn of(files: &TempDir) -> Self {
        Self::start(companion("serve --port 0").arg(files.path().join("my site")))
    }

    /// The whole response to a request such as `GET /`.
    fn ask(&self, request: &str) -> String {
        let mut connection = TcpStream::connect(&self.address).unwrap();
        connection.write_all(format!("{request} HTTP/1.1\r\n\r\n").as_bytes()).unwrap();
        let mut response = String::new();
        connection.read_to_string(&mut response).unwrap();
        response
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

fn files() -> TempDir {
    let folder = TempDir::new().unwrap();
    for (path, contents) in [
        ("my site/index.html", "front page"),
        ("my site/lab/a b.wasm", "module"),
        ("my site/.hidden", "private"),
        ("outside.txt", "private"),
    ] {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }
    folder
}

#[test]
fn serves_a_folder_on_loopback_with_media_types() {
    let files = files();
    let server = Server::of(&files);
    assert!(server.address.starts_with("127.0.0.1:"));
    for (request, media_type, body) in [
        ("GET /", "text/html", "front page"),
        ("GET /?figure=fig-1d&n=19", "text/html", "front page"),
        ("GET /lab/a%20b.wasm?v=2", "application/wasm", "module"),
        ("HEAD /index.html", "text/html", ""),
    ] {
        let response = server.ask(request);
        assert!(response.starts_with("HTTP/1.1 200"), "{response}");
        assert!(response.contains(&format!("Content-Type: {media_type}\r\n")), "{response}");
        assert!(response.ends_with(&format!("\r\n\r\n{body}")), "{response}");
    }
}

#[test]
fn serves_nothing_hidden_or_outside_the_folder() {
    let files = files();
    let server = Server::of(&files);
    let absolute = format!("/{}", files.path().join("outside.txt").display()).replace(' ', "%20");
    let escapes = ["/../outside.txt", "/%2e%2e/outside.txt", "/lab%5C..%5C..%5Coutside.txt"];
    for path in
        escapes.into_iter().chain([absolute.as_str(), "/.hidden", "/missing", "/lab", "/%00"])
    {
        assert!(server.ask(&format!("GET {path}")).starts_with("HTTP/1.1 404"), "{path}");
    }
}

#[test]
fn an_idle_or_bad_connection_holds_up_no_other() {
    let files = files();
    let server = Server::of(&files);
    let _idle: Vec<_> = (0..8).map(|_| TcpStream::connect(&server.address).unwrap()).collect();
    assert!(server.ask("not a request").starts_with("HTTP/1.1 400"));
    assert!(server.ask("POST /").starts_with("HTTP/1.1 501"));
    assert!(server.ask("GET /").ends_with("front page"));
}

#[test]
fn a_taken_port_is_explained() {
    let files = files();
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let words = format!("serve --port {}", taken.local_addr().unwrap().port());
    let refusal = outcome(companion(&words).arg(files.path().join("my site")));
    assert_eq!(refusal.status, 2);
    assert!(refusal.stderr.contains("in use") && refusal.stderr.contains("--port"));
}

#[test]
fn an_empty_folder_or_the_source_is_not_a_site() {
    let folder = TempDir::new().unwrap();
    let refusal = || outcome(companion("serve --port 0").arg(folder.path())).stderr;
    assert!(refusal().contains("index.html cannot be read"));
    fs::write(folder.path().join("index.html"), r#"<link data-trunk rel="rust" />"#).unwrap();
    assert!(refusal().contains("cargo xtask build"));
}

/// Which of the two depends on whether `cargo xtask dist` has run in this checkout.
#[test]
fn with_no_folder_it_serves_the_carried_site_or_says_how_to_make_one() {
    match fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("site/index.html")) {
        Ok(page) => {
            let server = Server::start(&mut companion("serve --port 0"));
            assert!(server.ask("GET /").ends_with(&page));
        }
        Err(_) => {
            let refusal = text("serve --port 0");
            assert_eq!(refusal.status, 2);
            assert!(refusal.stderr.contains("cargo xtask build"));
        }
    }
}
