//! The real standard input and files, as a simulated program sees them.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use serde::Serialize;
use whichthread_sim::{Record, System};

use super::project::Project;
use crate::failure::Failure;
use crate::files;
use crate::folders::ReadableFolders;

type Contents = Result<Option<Arc<Vec<u8>>>, String>;

/// Reads only what the program asks for, and keeps it so that every re-run sees the same.
pub(super) struct RealSystem {
    readable: ReadableFolders,
    /// By their real paths.
    sources: Vec<PathBuf>,
    most_bytes: u64,
    files: Mutex<BTreeMap<String, Contents>>,
    input: Mutex<Input>,
}

#[derive(Default)]
struct Input {
    bytes: Vec<u8>,
    has_ended: bool,
    /// How much of the program's output has been shown as a prompt.
    prompted: usize,
}

#[derive(Serialize)]
pub(super) struct WrittenFile {
    file: String,
    bytes: usize,
}

impl RealSystem {
    pub(super) fn new(project: &Project, most_bytes: u64) -> Self {
        let (readable, sources) = (project.folders.clone(), project.real_paths().collect());
        Self { readable, sources, most_bytes, files: Mutex::default(), input: Mutex::default() }
    }

    /// A person is asked for input by the first run only.
    pub(super) fn stop_asking(&self) {
        self.input.lock().expect("no run has panicked").has_ended |= io::stdin().is_terminal();
    }

    /// Saves what a program wrote, unless it was cut short, when half a file could replace a whole one.
    pub(super) fn save(&self, record: &Record) -> Result<Vec<WrittenFile>, Failure> {
        let save = |(file, bytes): (&String, &Vec<u8>)| {
            let target = self.target(file).and_then(|it| it.ok_or("cannot be made".to_owned()));
            let target = target.map_err(|why| Failure::Usage(format!("`{file}` {why}")))?;
            fs::write(&target, bytes).map_err(Failure::file(Path::new(file)))?;
            Ok(WrittenFile { file: file.clone(), bytes: bytes.len() })
        };
        record.files.iter().filter(|_| record.exit_code().is_some()).map(save).collect()
    }

    /// Where a file would really be written, after any links. `None` if none could be.
    fn target(&self, path: &str) -> Result<Option<PathBuf>, String> {
        let path = Path::new(".").join(path);
        let real = match path.canonicalize() {
            Ok(real) => real,
            Err(_) if path.is_symlink() => return Err("is a link that leads nowhere".to_owned()),
            Err(_) => {
                match path.parent().and_then(|it| it.canonicalize().ok()).zip(path.file_name()) {
                    Some((folder, name)) if folder.is_dir() => folder.join(name),
                    _ => return Ok(None),
                }
            }
        };
        if !Path::new(".").canonicalize().is_ok_and(|current| real.starts_with(current)) {
            return Err("is outside the current folder".to_owned());
        }
        match fs::metadata(&real) {
            Ok(it) if it.is_dir() || it.permissions().readonly() => Ok(None),
            Ok(it) if !it.is_file() => Err("is a pipe, a socket or a device".to_owned()),
            Ok(_)
                if self
                    .sources
                    .iter()
                    .any(|it| same_file::is_same_file(it, &real).unwrap_or(false)) =>
            {
                Err("is one of the program's sources".to_owned())
            }
            _ => Ok(Some(real)),
        }
    }

    fn read_now(&self, path: &Path) -> Contents {
        let outside = |_| "is outside the current folder, the sources' folders and those of `-I`";
        let Some(real) = self.readable.locate(path).map_err(outside)?.filter(|it| !it.is_dir())
        else {
            return Ok(None);
        };
        if fs::metadata(&real).is_ok_and(|it| it.len() > self.most_bytes) {
            return Err("is larger than the `memory` limit".to_owned());
        }
        match files::read_bytes(&real, self.most_bytes) {
            Ok(bytes) => Ok(Some(Arc::new(bytes))),
            Err(error) => Err(format!("cannot be read ({error})")),
        }
    }
}

/// Says what became of the files that a program wrote.
pub(super) fn notice(record: &Record) -> Option<String> {
    const NAMED: usize = 3;
    let names = record.files.keys().take(NAMED).map(|name| format!("`{}`", name.escape_debug()));
    let mut names = names.collect::<Vec<_>>().join(", ");
    if record.files.len() > NAMED {
        names += &format!(" and {} more", record.files.len() - NAMED);
    }
    (!names.is_empty()).then(|| match record.exit_code() {
        Some(_) => format!("The program wrote {names}."),
        None => format!("The program was stopped, so what it wrote to {names} was not saved."),
    })
}

impl System for RealSystem {
    fn input(&self, from: usize, printed: &[u8]) -> Vec<u8> {
        let mut input = self.input.lock().expect("no run has panicked");
        if from >= input.bytes.len() && !input.has_ended {
            if io::stdin().is_terminal() {
                let prompt =
                    String::from_utf8_lossy(printed.get(input.prompted..).unwrap_or_default());
                let prompt = prompt.replace(|it: char| it.is_control() && !"\n\t".contains(it), "");
                let hint = if prompt.is_empty() && from == 0 {
                    "The program is waiting for input (Ctrl+D ends it).\n"
                } else {
                    ""
                };
                _ = write!(io::stderr(), "{hint}{prompt}");
                input.prompted = printed.len();
            }
            let mut more = vec![0; 64 << 10];
            let count = io::stdin().read(&mut more).unwrap_or(0);
            input.bytes.extend_from_slice(&more[..count]);
            input.has_ended = count == 0;
        }
        input.bytes.get(from..).unwrap_or_default().to_vec()
    }

    fn read(&self, path: &str) -> Contents {
        let mut files = self.files.lock().expect("no run has panicked");
        files.entry(path.to_owned()).or_insert_with(|| self.read_now(Path::new(path))).clone()
    }

    fn can_write(&self, path: &str) -> Result<bool, String> {
        self.target(path).map(|target| target.is_some())
    }
}
