//! A program from a folder that is already in memory, with no command line to say how it is built.

use std::collections::BTreeSet;

use crate::paths::{self, FileKind};
use crate::{SourceMap, tokens};

impl SourceMap {
    /// Compiles each `.cu`, `.cpp` and `.c` file that no other includes, the first of them as
    /// [`FileId::MAIN`](crate::FileId::MAIN). The rest may be included, and every folder is searched
    /// for them. `None` if nothing is to be compiled.
    pub fn of_project(files: impl IntoIterator<Item = (String, String)>) -> Option<Self> {
        let files = Vec::from_iter(files);
        let included: BTreeSet<_> = files.iter().flat_map(included_names).collect();
        let (compiled, headers): (Vec<_>, Vec<_>) = files.into_iter().partition(|(path, _)| {
            FileKind::of(path).is_some_and(|kind| kind != FileKind::Header)
                && !included.contains(paths::file_name(path))
        });
        let mut compiled = compiled.into_iter();
        let mut sources = compiled.next().map(|(path, text)| SourceMap::new(path, text))?;
        for (path, text) in compiled {
            sources.add_compiled(path, text);
        }
        let mut folders = BTreeSet::new();
        for (path, text) in headers {
            let outwards = std::iter::successors(Some(paths::folder(&path)), |&folder| {
                Some(paths::folder(folder)).filter(|&outer| outer != folder)
            });
            folders.extend(outwards.map(str::to_owned));
            sources.add(path, text);
        }
        sources.search_folders = folders.into_iter().collect();
        Some(sources)
    }
}

/// The other files that one names in an `#include "…"`, without their folders.
fn included_names((path, text): &(String, String)) -> Vec<String> {
    let tokens = tokens(text);
    let includes = tokens.windows(3).filter(|it| (it[0].text, it[1].text) == ("#", "include"));
    let names = includes.map(|it| paths::file_name(it[2].text.trim_matches('"')));
    names.filter(|&name| name != paths::file_name(path)).map(str::to_owned).collect()
}
