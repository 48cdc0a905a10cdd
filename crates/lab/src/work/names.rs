//! The names of work, and of its files.

use whichthread_protocol::{FileRole, OrReason};

pub(super) const UNTITLED: &str = "untitled.cu";

/// The name as it is, if it ends as a source file's does. `a.cu (imported)` is `a (imported).cu`.
pub(crate) fn file_name(name: &str) -> String {
    let name = name.rsplit('/').next().unwrap_or(name);
    let lower = name.to_ascii_lowercase();
    if FileRole::of(name) != FileRole::Data || lower.ends_with(".txt") {
        return name.to_owned();
    }
    match lower.rfind(".cu (") {
        Some(at) => format!("{}{}.cu", &name[..at], &name[at + ".cu".len()..]),
        None => format!("{name}.cu"),
    }
}

/// A program that has no name yet is called after its first kernel.
pub(crate) fn name_for_code(code: &str) -> String {
    let kernel = || {
        let head = code.split_once("__global__")?.1.split_once('(')?.0;
        let name = head.split_whitespace().last()?;
        let is_name = name.starts_with(char::is_alphabetic)
            && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
        is_name.then(|| format!("{name}.cu"))
    };
    kernel().unwrap_or_else(|| UNTITLED.to_owned())
}

/// A path within a project, from what the reader typed.
pub(crate) fn checked_path(typed: &str) -> OrReason<String> {
    let path = typed.trim().replace('\\', "/");
    let path = path.trim_start_matches("./");
    if path.is_empty() {
        return Err("Give the file a name, such as `check.h`.".to_owned());
    }
    if path.split('/').any(|part| ["", ".", ".."].contains(&part)) {
        return Err("Give a path inside the project, such as `include/check.h`.".to_owned());
    }
    Ok(path.to_owned())
}
