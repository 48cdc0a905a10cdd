//! The files that a class has sent, with every zip unpacked in memory.

use std::io::{Cursor, Read};

use serde::{Deserialize, Serialize};
use whichthread_lang::{Limits, SourceKind, bytes_to_read, decode, tokens};
use zip::ZipArchive;
use zip::result::ZipError;

use super::names::{self, UploadKind};

const MIB: u64 = 1 << 20;
/// For the course system's download.
const OUTER_ZIP: Allowance = Allowance { bytes: 256 * MIB, files: 100_000, nesting: 4 };
/// For each zip inside another, so that one student's cannot use up the whole class's.
const INNER_ZIP: Allowance = Allowance { bytes: 32 * MIB, files: 10_000, nesting: 3 };

/// A file as it was found on a disk or dropped on a page.
pub struct Upload {
    /// An empty folder's ends with `/`.
    pub path: String,
    /// How many of the path's last parts were found by searching: 0 for a file that was chosen.
    pub depth: usize,
    /// Its first [`Inbox::bytes_wanted`] bytes, or why they cannot be had.
    pub bytes: Result<Vec<u8>, String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Inbox {
    /// Each holds the files that came together. A later one supersedes an earlier.
    pub(super) deliveries: Vec<Vec<File>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct File {
    /// A zip counts as a folder.
    pub(super) path: String,
    pub(super) content: Content,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Content {
    /// Code that defines `solve`.
    Answer(String),
    /// CUDA code that does not.
    Code(String),
    /// Any other C or C++, which an answer may need.
    Support(String),
    /// What might be an answer, and why it cannot be read.
    Unreadable(String),
    /// Code beyond the compiler's limit.
    TooLarge,
    Other,
    /// A hidden file or folder, or no file at all. It shows only that the folder around it exists.
    Trace,
}

impl Content {
    /// Whether nobody would take it for an answer.
    pub(super) fn is_other(&self) -> bool {
        matches!(self, Self::Other | Self::Support(_))
    }
}

#[derive(Clone, Copy)]
struct Allowance {
    bytes: u64,
    files: usize,
    nesting: usize,
}

impl Inbox {
    /// How much of a file [`Self::deliver`] needs, which for most is nothing.
    pub fn bytes_wanted(path: &str, depth: usize) -> u64 {
        match kind(path, depth) {
            _ if trace(path, depth).is_some() => 0,
            UploadKind::Zip => OUTER_ZIP.bytes + 1,
            UploadKind::Cuda | UploadKind::Text => bytes_to_read(most_code()),
            UploadKind::Other => 0,
        }
    }

    /// Whether a folder of this name need not be searched.
    pub fn passes_over(name: &str) -> bool {
        names::is_hidden(name)
    }

    pub fn deliver(&mut self, uploads: impl IntoIterator<Item = Upload>) {
        let mut files = Vec::new();
        for upload in uploads {
            receive(upload, &mut files, &mut { OUTER_ZIP });
        }
        files.dedup_by(|one, other| one.path == other.path);
        self.deliveries.push(files);
    }
}

fn most_code() -> usize {
    Limits::default().source_bytes
}

/// A file that was chosen by itself may be an answer under any name.
fn kind(path: &str, depth: usize) -> UploadKind {
    let name = path.rsplit('/').next().unwrap_or(path);
    match UploadKind::of(name) {
        UploadKind::Other if depth == 0 && !names::is_document(name) => UploadKind::Text,
        kind => kind,
    }
}

/// The path up to its first hidden part, if it has one.
fn trace(path: &str, depth: usize) -> Option<String> {
    let parts: Vec<_> = path.split('/').collect();
    let found = parts.len().saturating_sub(depth + usize::from(path.ends_with('/')));
    let hidden = (found..parts.len()).find(|&at| names::is_hidden(parts[at]))?;
    Some(parts[..=hidden].join("/"))
}

fn receive(Upload { path, depth, bytes }: Upload, files: &mut Vec<File>, left: &mut Allowance) {
    if let Some(path) = trace(&path, depth) {
        return files.push(File { path, content: Content::Trace });
    }
    let content = match (kind(&path, depth), bytes) {
        (_, Err(why)) => Content::Unreadable(why),
        (UploadKind::Other, _) => Content::Other,
        (UploadKind::Zip, Ok(bytes)) => match unpack(&path, &bytes, left) {
            Ok(mut inside) => return files.append(&mut inside),
            Err(why) => Content::Unreadable(why),
        },
        (kind, Ok(bytes)) => read_code(&path, &bytes, kind == UploadKind::Cuda),
    };
    files.push(File { path, content });
}

fn read_code(path: &str, bytes: &[u8], is_named_as_cuda: bool) -> Content {
    let text = decode(bytes);
    let is_cuda = is_named_as_cuda || text.contains("__global__");
    if text.contains('\0') || text.starts_with("{\\rtf") || text.starts_with("%PDF") {
        let why = "it is not plain text in UTF-8, or in UTF-16 with a byte-order mark";
        if is_named_as_cuda { Content::Unreadable(why.to_owned()) } else { Content::Other }
    } else if text.len() > most_code() {
        if is_cuda { Content::TooLarge } else { Content::Other }
    } else if defines(&text, "solve") {
        Content::Answer(text.into_owned())
    } else if is_cuda {
        Content::Code(text.into_owned())
    } else if SourceKind::of(path).is_some() {
        Content::Support(text.into_owned())
    } else {
        Content::Other
    }
}

/// From its tokens, since an answer that does not compile is still the answer.
pub(super) fn defines(code: &str, function: &str) -> bool {
    let words: Vec<_> = tokens(code).iter().map(|token| token.text).collect();
    let before_a_brace = words.split_inclusive(|word| matches!(*word, ";" | "{"));
    let mut heads = before_a_brace.filter(|head| head.last() == Some(&"{"));
    heads.any(|head| head.windows(2).any(|pair| pair == [function, "("]))
}

/// All of a zip's files, or why there are none. What it unpacks is taken from `left`.
fn unpack(path: &str, bytes: &[u8], left: &mut Allowance) -> Result<Vec<File>, String> {
    let allowed = *left;
    let too_large = || format!("the zip holds more than {} MiB", allowed.bytes.div_ceil(MIB));
    if bytes.len() as u64 > allowed.bytes {
        return Err(too_large());
    } else if allowed.nesting == 0 {
        return Err(format!("zips may lie only {} deep in one another", OUTER_ZIP.nesting));
    }
    // In a download that was cut short, a student's zip further in could be taken for the whole.
    let zip = ZipArchive::new(Cursor::new(bytes)).ok().filter(|zip| zip.offset() == 0);
    let mut zip = zip.ok_or("it is not a zip, or it is damaged or cut short")?;
    left.files = (left.files.checked_sub(zip.len()))
        .ok_or_else(|| format!("the zip holds more than {} files", allowed.files))?;

    let mut files = vec![File { path: format!("{path}/"), content: Content::Trace }];
    for position in 0..zip.len() {
        let name = name_in_zip(&mut zip, position);
        let depth = name.trim_end_matches('/').split('/').count();
        let path = format!("{path}/{name}");
        // An inner zip's own allowance is smaller than the one that `bytes_wanted` has in mind.
        let wanted = Inbox::bytes_wanted(&path, depth).min(INNER_ZIP.bytes + 1);
        let bytes = read_in_zip(&mut zip, position, wanted);
        let size = bytes.as_ref().map_or(0, |bytes| bytes.len() as u64);
        left.bytes = left.bytes.checked_sub(size).ok_or_else(too_large)?;

        let granted = Allowance {
            bytes: left.bytes.min(INNER_ZIP.bytes),
            files: left.files.min(INNER_ZIP.files),
            nesting: INNER_ZIP.nesting.min(allowed.nesting - 1),
        };
        let mut unspent = granted;
        receive(Upload { path, depth, bytes }, &mut files, &mut unspent);
        left.bytes -= granted.bytes - unspent.bytes;
        left.files -= granted.files - unspent.files;
    }
    Ok(files)
}

type Zip<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// macOS writes names in UTF-8 without saying so, and some Windows programs separate folders by
/// `\`. A zip has nothing outside it for `..` to mean.
fn name_in_zip(zip: &mut Zip, position: usize) -> String {
    let raw = zip.by_index_raw(position).map(|entry| entry.name_raw().to_vec());
    let name = raw.ok().and_then(|raw| String::from_utf8(raw).ok());
    let name = name.as_deref().or(zip.name_for_index(position)).unwrap_or("").replace('\\', "/");
    let parts: Vec<_> = name.split('/').filter(|part| !matches!(*part, "" | "." | "..")).collect();
    parts.join("/") + if name.ends_with('/') { "/" } else { "" }
}

fn read_in_zip(zip: &mut Zip, position: usize, wanted: u64) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    if wanted > 0 {
        let entry = zip.by_index(position).map_err(complaint)?;
        if entry.is_symlink() {
            return Err("it is only a link to another file".to_owned());
        }
        entry.take(wanted).read_to_end(&mut bytes).map_err(|error| complaint(error.into()))?;
    }
    Ok(bytes)
}

fn complaint(error: ZipError) -> String {
    match error {
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => "its zip needs a password",
        ZipError::Io(_) | ZipError::InvalidArchive(_) => "its zip is damaged",
        _ => "its zip is packed by another method than the usual Deflate",
    }
    .to_owned()
}
