//! What a program is handed from outside: its arguments, its standard input and some files.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

/// Everything outside the program that a run can see. Give the same one to every re-run.
#[derive(Clone)]
pub struct Environment {
    /// What follows the program's name in `argv`.
    pub arguments: Vec<String>,
    /// Its standard input and files.
    pub system: Arc<dyn System>,
}

/// A read-only view of standard input and of files, which gives the same answers each time.
/// What a program writes goes to [`crate::Record::files`].
///
/// A path has no `.` in it, and `..` only at its start. An error refuses the path, and completes
/// the words "reading `path`, which …".
pub trait System: Send + Sync {
    /// Some of standard input from byte `from` on, or nothing at its end. The program has
    /// `printed` this much, which may end in a prompt.
    fn input(&self, from: usize, printed: &[u8]) -> Vec<u8>;

    /// A file's bytes, if there is such a file.
    fn read(&self, path: &str) -> Result<Option<Arc<Vec<u8>>>, String>;

    /// Whether a file could be written there, as it cannot in a folder that does not exist.
    fn can_write(&self, path: &str) -> Result<bool, String>;
}

impl Environment {
    /// One with only these files, each under a relative path such as `data/a.txt`.
    pub fn in_memory(
        arguments: Vec<String>,
        input: Vec<u8>,
        files: BTreeMap<String, Vec<u8>>,
    ) -> Self {
        let files = files.into_iter().map(|(path, bytes)| (tidy_path(&path), Arc::new(bytes)));
        Self { arguments, system: Arc::new(InMemory { input, files: files.collect() }) }
    }
}

impl Default for Environment {
    fn default() -> Self {
        Self::in_memory(Vec::new(), Vec::new(), BTreeMap::new())
    }
}

impl fmt::Debug for Environment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Environment").field("arguments", &self.arguments).finish_non_exhaustive()
    }
}

struct InMemory {
    input: Vec<u8>,
    files: BTreeMap<String, Arc<Vec<u8>>>,
}

impl System for InMemory {
    fn input(&self, from: usize, _: &[u8]) -> Vec<u8> {
        self.input.get(from..).unwrap_or_default().to_vec()
    }

    fn read(&self, path: &str) -> Result<Option<Arc<Vec<u8>>>, String> {
        self.can_write(path).map(|_| self.files.get(path).cloned())
    }

    fn can_write(&self, path: &str) -> Result<bool, String> {
        match path.split('/').next() {
            Some("" | "..") => Err("is outside the program's folder".to_owned()),
            _ => Ok(true),
        }
    }
}

/// One spelling for each path, so that a file is found under whichever it was written with.
pub(crate) fn tidy_path(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split('/').filter(|part| !matches!(*part, "" | ".")) {
        if part != ".." || parts.pop_if(|last| *last != "..").is_none() {
            parts.push(part);
        }
    }
    let root = if path.starts_with('/') { "/" } else { "" };
    root.to_owned() + &parts.join("/")
}
