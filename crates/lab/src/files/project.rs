//! Makes a project's files from loose files, a folder or a zip.

use std::collections::BTreeMap;

use whichthread_protocol::{Contents, FileRole, OrReason, ProjectFile};

use super::reading::MIB;
use crate::host::{self, Given};

const MOST_FILES: usize = 200;
/// A project has to fit in `localStorage`, and is saved at each key.
const MOST_BYTES: usize = 3 * MIB;
const MOST_ZIP_BYTES: usize = 32 * MIB;
/// More than this are not even looked through.
const MOST_ENTRIES: usize = 5000;
/// What compilers leave in a folder.
const BUILD_PRODUCTS: &[&str] = &[".o", ".obj", ".exe", ".exp", ".lib", ".pdb", ".ptx", ".cubin"];

pub(super) struct Gathered {
    /// Of the folder or the zip that held them all.
    pub(super) name: Option<String>,
    /// Sources, then headers, then data.
    pub(super) files: Vec<ProjectFile>,
    /// The data files for which there was no room.
    pub(super) left_out: Vec<String>,
}

/// `beside` are the files that the project has already.
pub(super) async fn gather(given: Vec<Given>, beside: &[ProjectFile]) -> OrReason<Gathered> {
    let (mut name, entries) = unpack(given).await?;
    if entries.len() > MOST_ENTRIES {
        return Err(format!(
            "That is {} files. A project has at most {MOST_FILES}.",
            entries.len()
        ));
    }
    let folder = common_folder(&entries);
    if let Some((top, _)) = folder.split_once('/') {
        name = Some(top.to_owned());
    }
    // Code comes first, and then the smallest data, so that as much as possible fits.
    let mut queue = BTreeMap::new();
    for entry in entries {
        let (path, length) = (entry.path()[folder.len()..].to_owned(), entry.length().await);
        let kind = FileRole::of(&path);
        queue
            .insert((kind, if kind == FileRole::Data { length } else { 0 }, path), (length, entry));
    }
    let mut bytes: usize = beside.iter().map(|file| file.contents.bytes().len()).sum();
    let (mut files, mut left_out) = (Vec::<ProjectFile>::new(), Vec::new());
    for ((kind, _, path), (length, entry)) in queue {
        if files.iter().any(|file| file.path == path) {
            return Err(format!("Two of those files are called `{path}`."));
        }
        let has_room =
            beside.len() + files.len() < MOST_FILES && length <= MOST_BYTES.saturating_sub(bytes);
        let contents = match kind {
            FileRole::Data if has_room => Contents::of(entry.bytes(MOST_BYTES).await?),
            FileRole::Data => {
                left_out.push(path);
                continue;
            }
            _ if has_room || length > MIB => Contents::Text(entry.text(MIB).await?),
            _ => return Err(format!("That is too much code. {}", limits())),
        };
        if !contents.bytes().starts_with(b"\x7fELF") {
            bytes += length;
            files.push(ProjectFile { path, contents });
        }
    }
    Ok(Gathered { name, files, left_out })
}

impl Gathered {
    /// A sentence on what was left out, if anything was.
    pub(super) fn omissions(&self) -> Option<String> {
        let named = match &self.left_out[..] {
            [] => return None,
            [only] => format!("`{only}` was"),
            [first, ..] => format!("`{first}` and {} more were", self.left_out.len() - 1),
        };
        Some(format!("{named} left out. {}", limits()))
    }
}

fn limits() -> String {
    format!("A project has at most {MOST_FILES} files and {} MiB.", MOST_BYTES / MIB)
}

/// The files that count, with each zip in its place opened, and a lone zip's name.
async fn unpack(given: Vec<Given>) -> OrReason<(Option<String>, Vec<Given>)> {
    let (mut name, mut entries, is_alone) = (None, Vec::new(), given.len() == 1);
    for file in given {
        if file.depth() > 0 || !file.ends_with(&[".zip"]) {
            entries.push(file);
            continue;
        }
        let path = file.path();
        let inside = host::unzip(file.bytes(MOST_ZIP_BYTES).await?);
        entries.extend(inside.map_err(|_| format!("`{path}` is damaged, or is not a zip."))?);
        name = is_alone.then(|| path[..path.len() - ".zip".len()].to_owned());
    }
    let is_hidden = |part: &str| part.is_empty() || part.starts_with('.') || part == "__MACOSX";
    entries.retain(|it| !it.path().split('/').any(is_hidden) && !it.ends_with(BUILD_PRODUCTS));
    Ok((name, entries))
}

/// The folders that hold every entry, with their last `/`.
fn common_folder(entries: &[Given]) -> String {
    let mut folder = entries.first().map(Given::path).unwrap_or_default();
    for path in entries.iter().map(Given::path) {
        while !(folder.is_empty() || folder.ends_with('/') && path.starts_with(&folder)) {
            folder.pop();
        }
    }
    folder
}
