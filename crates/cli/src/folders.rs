//! The one rule for what `run` may read, whether a header or a program's data.

use std::path::{Component, Path, PathBuf};

use whichthread_lang::SourceKind;

/// The current folder, and those of the sources and of `-I`, with everything under them.
#[derive(Clone, Debug)]
pub(crate) struct ReadableFolders(Vec<PathBuf>);

#[derive(Debug, thiserror::Error)]
#[error(
    "`{}` is not read, because it is outside the current folder, the sources' folders and those \
     of `-I`: to allow it, add `-I {}`",
    path.display(),
    folder.display()
)]
pub(crate) struct Outside {
    path: PathBuf,
    folder: PathBuf,
}

impl ReadableFolders {
    pub(crate) fn new(folders: impl IntoIterator<Item = PathBuf>) -> Self {
        let all = folders.into_iter().chain([PathBuf::from(".")]);
        Self(all.filter_map(|folder| folder.canonicalize().ok()).collect())
    }

    /// Where a path really leads, after `..` and links. `None` if nothing is there.
    pub(crate) fn locate(&self, path: &Path) -> Result<Option<PathBuf>, Outside> {
        let Ok(real) = path.canonicalize() else { return Ok(None) };
        if self.0.iter().any(|folder| real.starts_with(folder)) {
            return Ok(Some(real));
        }
        let beside = if path.is_symlink() { &real } else { path };
        Err(Outside { path: path.to_owned(), folder: beside.parent().unwrap_or(beside).to_owned() })
    }

    /// As [`Self::locate`], but an `#include` may climb to source code, as `../common/common.h`
    /// does. That header is then one of the sources, and its folder one of theirs.
    pub(crate) fn locate_header(&mut self, path: &Path) -> Result<Option<PathBuf>, Outside> {
        self.locate(path).or_else(|outside| {
            let real = self.climbed_to(path).ok_or(outside)?;
            self.0.extend(real.parent().map(Path::to_owned));
            Ok(Some(real))
        })
    }

    /// The source file that a path reaches by `..` from a readable folder, through no link.
    fn climbed_to(&self, path: &Path) -> Option<PathBuf> {
        SourceKind::of(path.to_str()?)?;
        let mut parts = path.components().peekable();
        let start: PathBuf =
            std::iter::from_fn(|| parts.next_if(|part| *part != Component::ParentDir)).collect();
        let mut reached = self.locate(&Path::new(".").join(start)).ok()??;
        for part in parts {
            if part == Component::ParentDir {
                reached.pop();
            } else {
                reached.push(part);
            }
        }
        path.canonicalize().ok().filter(|real| *real == reached)
    }
}
