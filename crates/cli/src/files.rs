//! Reading the user's files without hanging, and writing ours without destroying theirs.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use crate::failure::Failure;

/// Enough of any file that we write to tell whose it is.
const MOST_RECOGNISED: usize = 64 << 20;

/// What a shell connects on request, unlike a pipe or a device that merely lies in a folder.
pub(crate) fn is_standard_stream(path: &Path) -> bool {
    let streams = ["/dev/stdin", "/dev/stdout", "/dev/stderr", "/dev/null", "/dev/fd"];
    streams.iter().any(|stream| path.starts_with(stream))
}

/// At most `limit` bytes of an ordinary file.
pub(crate) fn read_bytes(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    // Even opening a pipe waits for its writer, so this comes first.
    let kind = fs::metadata(path)?.file_type();
    if kind.is_dir() {
        return Err(io::Error::other("it is a folder"));
    } else if !kind.is_file() && !is_standard_stream(path) {
        return Err(io::Error::other("it is a pipe, a socket or a device, and not a file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A text file's bytes, up to just past `most` bytes of text, so that its parser can refuse it.
pub(crate) fn read(path: &Path, most: usize) -> io::Result<Vec<u8>> {
    read_bytes(path, whichthread_lang::bytes_to_read(most))
}

pub(crate) fn read_text(path: &Path, most: usize) -> io::Result<String> {
    Ok(whichthread_lang::decode(&read(path, most)?).into_owned())
}

/// Knows an earlier output by its text.
pub(crate) type IsOurs = fn(&str) -> bool;

/// Whether a command's output may take the place of a file that whichthread did not write.
#[derive(Clone, Copy, clap::Args)]
pub(crate) struct Overwriting {
    /// Replace a file that whichthread did not write
    #[arg(long)]
    force: bool,
}

impl Overwriting {
    /// Refuses a path that holds anything but what `is_ours` knows for an earlier output.
    pub(crate) fn permit(self, path: &Path, is_ours: IsOurs) -> Result<(), Failure> {
        if self.force || is_standard_stream(path) {
            return Ok(());
        }
        match read_text(path, MOST_RECOGNISED) {
            Ok(text) if text.is_empty() || is_ours(&text) => Ok(()),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            Err(error) => Err(Failure::file(path)(error)),
            Ok(_) => Err(Failure::Usage(format!(
                "{} is not as whichthread wrote it, so nothing was written: choose another name, \
                 or pass --force to replace it",
                path.display()
            ))),
        }
    }
}

pub(crate) fn write(path: &Path, text: &str) -> Result<(), Failure> {
    fs::write(path, text).map_err(Failure::file(path))
}
