//! As much HTTP as static files on loopback need: one GET or HEAD for each connection.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use percent_encoding::percent_decode_str;

use super::site::{FRONT_PAGE, Site};

/// Roomy, because every other program on this host's ports may have added cookies.
const LONGEST_REQUEST: u64 = 256 * 1024;
const MOST_HEADERS: usize = 100;
/// Browsers open spare connections that they may never use.
const IDLE_LIMIT: Duration = Duration::from_secs(60);

struct Response {
    status: &'static str,
    media_type: &'static str,
    body: Cow<'static, [u8]>,
}

pub(super) fn answer(mut connection: TcpStream, site: &Site) -> io::Result<()> {
    connection.set_read_timeout(Some(IDLE_LIMIT))?;
    let head = read_head(&connection)?;
    let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
    let mut request = httparse::Request::new(&mut headers);
    let complete = request.parse(&head).is_ok_and(|status| status.is_complete());

    let Response { status, media_type, body } = match (complete, request.method, request.path) {
        (true, Some("GET" | "HEAD"), Some(target)) => file(site, target),
        (true, ..) => refusal("501 Not Implemented"),
        (false, ..) => refusal("400 Bad Request"),
    };
    let length = body.len();
    let head = format!(
        "HTTP/1.1 {status}\r\nContent-Type: {media_type}\r\nContent-Length: {length}\r\n\
         Cache-Control: no-cache\r\nConnection: close\r\n\r\n"
    );
    connection.write_all(head.as_bytes())?;
    if request.method == Some("HEAD") { Ok(()) } else { connection.write_all(&body) }
}

/// Everything up to the blank line that ends the headers.
fn read_head(connection: &TcpStream) -> io::Result<Vec<u8>> {
    let mut reader = BufReader::new(connection.take(LONGEST_REQUEST));
    let mut head = Vec::new();
    while reader.read_until(b'\n', &mut head)? > "\r\n".len() {}
    Ok(head)
}

fn file(site: &Site, target: &str) -> Response {
    let path = target.split_once('?').map_or(target, |(path, _query)| path);
    let mut path = percent_decode_str(path).decode_utf8_lossy().into_owned();
    if path.ends_with('/') {
        path += FRONT_PAGE;
    }
    let Some(body) = path.strip_prefix('/').and_then(|path| site.file(path)) else {
        return refusal("404 Not Found");
    };
    let media_type = mime_guess::from_path(&path).first_raw().unwrap_or("text/plain");
    Response { status: "200 OK", media_type, body }
}

fn refusal(status: &'static str) -> Response {
    Response { status, media_type: "text/plain", body: status.as_bytes().into() }
}
