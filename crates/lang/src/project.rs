//! A program from files that are already in memory, with no command line to say how it is built.

use std::collections::BTreeSet;

use crate::paths::{self, SourceKind};
use crate::{SourceMap, tokens};

/// A file's path and its text.
type File = (String, String);

impl SourceMap {
    /// Compiles each `.cu`, `.cpp` and `.c` file that no other includes, the first of them as
    /// [`FileId::MAIN`](crate::FileId::MAIN). `None` if there is none.
    pub fn of_project(files: impl IntoIterator<Item = File>) -> Option<Self> {
        let files = Vec::from_iter(files);
        let by_others = |(path, text): &File| {
            let mut names = included_names(text);
            names.retain(|name| name != paths::file_name(path));
            names
        };
        let included: BTreeSet<_> = files.iter().flat_map(by_others).collect();
        let (compiled, headers): (Vec<_>, Vec<_>) = files.into_iter().partition(|(path, _)| {
            SourceKind::of(path).is_some_and(|kind| kind != SourceKind::Header)
                && !included.contains(paths::file_name(path))
        });
        let mut compiled = compiled.into_iter();
        Some(Self::of_files(compiled.next()?, compiled, headers))
    }

    /// Links `main` with `linked`. The headers' folders are searched in turn, as if by `-I`, each
    /// followed by those around it.
    pub fn of_files(
        main: File,
        linked: impl IntoIterator<Item = File>,
        headers: impl IntoIterator<Item = File>,
    ) -> Self {
        let mut sources = SourceMap::new(main.0, main.1);
        for (path, text) in linked {
            sources.add_compiled(path, text);
        }
        let (mut folders, mut seen) = (Vec::new(), BTreeSet::new());
        for (path, text) in headers {
            let outwards = std::iter::successors(Some(paths::folder(&path)), |&folder| {
                Some(paths::folder(folder)).filter(|&outer| outer != folder)
            });
            folders
                .extend(outwards.map(str::to_owned).filter(|folder| seen.insert(folder.clone())));
            sources.add(path, text);
        }
        sources.search_folders = folders.into();
        sources
    }
}

/// The files that a text names in an `#include "…"`, without their folders.
pub fn included_names(text: &str) -> Vec<String> {
    let tokens = tokens(text);
    let includes = tokens.windows(3).filter(|it| (it[0].text, it[1].text) == ("#", "include"));
    includes.map(|it| paths::file_name(it[2].text.trim_matches('"')).to_owned()).collect()
}
