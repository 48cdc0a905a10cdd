//! A fix as a patch that applies to the files as they were saved.

use std::collections::VecDeque;
use std::path::{Component, Path, PathBuf};

use similar::{ChangeTag, TextDiff};
use whichthread_repair::Fix;

use super::project::Project;

const MARK: &str = "\u{feff}";

/// One patch for all the files that a fix changes, or why there can be none.
pub(super) fn of(fix: &Fix, project: &Project) -> Result<Vec<u8>, String> {
    let mut patch = Vec::new();
    for edited in &fix.files {
        let name = &edited.file;
        let diff = unified(project.saved(name), &edited.source, Path::new(name));
        patch.extend(diff.ok_or_else(|| {
            format!("{name} is UTF-16, which a patch cannot change: save it as UTF-8")
        })?);
    }
    Ok(patch)
}

/// A unified diff from the saved bytes to the fixed text. Bytes that are not UTF-8 stay as they are.
/// `None` for a UTF-16 file, which no patch program can change.
fn unified(saved: &[u8], fixed: &str, file: &Path) -> Option<Vec<u8>> {
    let old = String::from_utf8_lossy(saved);
    let text = whichthread_lang::decode(saved);
    let new =
        old.strip_suffix(&*text).filter(|start| ["", MARK].contains(start))?.to_owned() + fixed;
    let saved: Vec<_> = saved.split_inclusive(|&byte| byte == b'\n').collect();
    let [old, new] = [&*old, &new].map(|text| Vec::from_iter(text.split_inclusive('\n')));

    let path = path_in_patch(file);
    // A tab tells `patch` where a name with spaces ends.
    let end = if path.contains(' ') { "\t" } else { "" };
    let mut patch = format!("--- a/{path}{end}\n+++ b/{path}{end}\n").into_bytes();
    for hunk in TextDiff::from_slices(&old, &new).unified_diff().iter_hunks() {
        patch.extend(format!("{}\n", hunk.header()).bytes());
        let mut unreadable = VecDeque::new();
        for change in hunk.iter_changes() {
            patch.extend(change.tag().to_string().bytes());
            match change.old_index().map(|line| saved[line]) {
                Some(line) => {
                    patch.extend(line);
                    let chunks = line.utf8_chunks().filter(|_| change.tag() == ChangeTag::Delete);
                    unreadable.extend(chunks.map(|it| it.invalid()).filter(|it| !it.is_empty()));
                }
                None => {
                    for character in change.value().chars() {
                        let is_stand_in = character == char::REPLACEMENT_CHARACTER;
                        match is_stand_in.then(|| unreadable.pop_front()).flatten() {
                            Some(bytes) => patch.extend(bytes),
                            None => patch.extend(character.to_string().bytes()),
                        }
                    }
                }
            }
            if !change.value().ends_with('\n') {
                patch.extend(b"\n\\ No newline at end of file\n");
            }
        }
    }
    Some(patch)
}

/// Whether `patch -p1` and `git apply` will refuse to find the file: they stay in their own folder.
pub(super) fn is_outside(file: &Path) -> bool {
    from_here(file).components().any(|it| !matches!(it, Component::Normal(_) | Component::CurDir))
}

/// Links are followed, since no patch program goes through one.
fn from_here(file: &Path) -> PathBuf {
    let real = file.canonicalize().ok().zip(Path::new(".").canonicalize().ok());
    let inside = real.as_ref().and_then(|(file, here)| file.strip_prefix(here).ok());
    inside.unwrap_or(file).to_owned()
}

/// The path from the current folder, or just the name of a file that was given from the root.
fn path_in_patch(file: &Path) -> String {
    let path = from_here(file);
    let path =
        if path.has_root() { Path::new(path.file_name().unwrap_or_default()) } else { &path };
    let parts = path.components().filter(|part| *part != Component::CurDir);
    parts.map(|part| part.as_os_str().to_string_lossy()).collect::<Vec<_>>().join("/")
}
