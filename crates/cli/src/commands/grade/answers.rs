//! Fetches a class's files from the disk, and grades answers on every core.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::{Mutex, OnceLock};
use std::{fs, thread};

use indicatif::ProgressBar;
use walkdir::WalkDir;
use whichthread_grade::{Answer, Grader, Inbox, Upload, Verdict};
use whichthread_lang::SourceKind;

use crate::failure::Failure;
use crate::files;

/// The compiler recurses over the answer's nesting.
const STACK_BYTES: usize = 64 << 20;
/// Each may hold a few hundred MiB.
const MOST_WORKERS: usize = 8;

/// Among several paths, one that is missing gets a row that says so.
pub(super) fn fetch(paths: &[PathBuf]) -> Result<Inbox, Failure> {
    if let [only] = paths {
        fs::metadata(only).map_err(Failure::file(only))?;
    }
    let mut seen = HashSet::new();
    let mut found: Vec<_> = paths.iter().flat_map(|path| search(path)).collect();
    found.retain(|it| seen.insert(std::path::absolute(&it.path).unwrap_or(it.path.clone())));
    let mut inbox = Inbox::default();
    inbox.deliver(found.into_iter().map(read));
    Ok(inbox)
}

struct Found {
    path: PathBuf,
    depth: usize,
    /// Or why it cannot be searched.
    is_folder: Result<bool, String>,
}

fn search(root: &Path) -> Vec<Found> {
    let (mut walk, mut found) = (WalkDir::new(root).sort_by_file_name().into_iter(), Vec::new());
    while let Some(entry) = walk.next() {
        found.push(match entry {
            Ok(entry) => {
                let (depth, is_folder) = (entry.depth(), entry.path().is_dir());
                let is_passed_over = Inbox::passes_over(&entry.file_name().to_string_lossy());
                if depth > 0 && is_passed_over && entry.file_type().is_dir() {
                    walk.skip_current_dir();
                }
                let is_folder = match is_folder && depth > 0 && entry.path_is_symlink() {
                    true => Err("it is only a link to another folder".to_owned()),
                    false if depth > 0 && is_link_to_anothers_header(entry.path()) => {
                        Err("it is only a link to a file in another folder".to_owned())
                    }
                    false => Ok(is_folder),
                };
                Found { path: entry.into_path(), depth, is_folder }
            }
            Err(error) => Found {
                path: error.path().unwrap_or(root).to_owned(),
                depth: error.depth(),
                is_folder: Err(error.io_error().map_or(error.to_string(), ToString::to_string)),
            },
        });
        // A folder that would not open is listed first, and then fails.
        if let [.., opened, failed] = &found[..]
            && opened.path == failed.path
        {
            found.swap_remove(found.len() - 2);
        }
    }
    found
}

/// Through such a link, an answer could include what is not its author's.
fn is_link_to_anothers_header(path: &Path) -> bool {
    let is_beside =
        || Some(path.canonicalize().ok()?.starts_with(path.parent()?.canonicalize().ok()?));
    SourceKind::of(&path.to_string_lossy()) == Some(SourceKind::Header)
        && path.is_symlink()
        && is_beside() != Some(true)
}

fn read(Found { path: place, depth, is_folder }: Found) -> Upload {
    let mut path = place.to_string_lossy().replace(MAIN_SEPARATOR, "/");
    if is_folder == Ok(true) && !path.ends_with('/') {
        path.push('/');
    }
    let bytes = is_folder.and_then(|_| match Inbox::bytes_wanted(&path, depth) {
        0 => Ok(Vec::new()),
        wanted => files::read_bytes(&place, wanted).map_err(|error| error.to_string()),
    });
    Upload { path, depth, bytes }
}

pub(super) fn grade(graders: &[Grader], answers: &[Answer]) -> Vec<Verdict> {
    let verdicts: Vec<_> = answers.iter().map(|_| OnceLock::new()).collect();
    let waiting = Mutex::new(answers.iter().zip(&verdicts));
    let count = answers.len();
    let progress = if count > 1 { ProgressBar::new(count as u64) } else { ProgressBar::hidden() };
    let next = || waiting.lock().ok()?.next();
    let work = || {
        while let Some((answer, verdict)) = next() {
            let grader = &graders[answer.exercise];
            let grade = || grader.grade(answer.sources(grader.exercise()));
            let graded = catch_unwind(AssertUnwindSafe(grade));
            verdict.get_or_init(|| graded.unwrap_or_else(|_| Verdict::crashed()));
            progress.inc(1);
        }
    };
    let workers = thread::available_parallelism().map_or(1, usize::from);
    thread::scope(|scope| {
        for _ in 0..workers.min(MOST_WORKERS).min(count) {
            thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(scope, work)
                .expect("a thread starts");
        }
    });
    progress.finish_and_clear();
    verdicts.into_iter().filter_map(OnceLock::into_inner).collect()
}
