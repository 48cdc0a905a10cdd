//! A program's files, which give spans their text, lines and tokens.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use crate::fault::{self, limit};
use crate::lex::{Token, lex};
use crate::{FileId, FoundHeader, Limits, Loc, Override, Position, Span, library, paths};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    Compiled,
    Header,
    /// A header that comes with an exercise.
    Supplied,
    Library,
    /// Read as if it stood at the end of this compiled file.
    GeneratedAfter(FileId),
}

#[derive(Debug)]
struct File {
    name: String,
    /// The name, normalised.
    path: String,
    role: Role,
    text: String,
    line_starts: Vec<usize>,
}

impl File {
    fn new(name: String, role: Role, text: String) -> Arc<File> {
        let ends_line = |&(at, end): &(usize, &str)| end == "\n" || !text[at..].starts_with("\r\n");
        let ends = text.match_indices(['\n', '\r']).filter(ends_line);
        let line_starts = std::iter::once(0).chain(ends.map(|(at, _)| at + 1)).collect();
        Arc::new(File { path: paths::normalised(&name), name, role, text, line_starts })
    }

    /// The number of the line that holds a byte, from 1, and where that line starts.
    fn line_at(&self, offset: u32) -> (u32, usize) {
        let number = self.line_starts.partition_point(|&start| start <= offset as usize);
        (number as u32, self.line_starts[number - 1])
    }
}

static LIBRARY: LazyLock<Arc<File>> =
    LazyLock::new(|| File::new("<library>".to_owned(), Role::Library, library::SOURCE.to_owned()));

/// The user's files, under their paths from where the run starts, and the library. Clones share the
/// text.
#[derive(Clone, Debug)]
pub struct SourceMap {
    files: Vec<Arc<File>>,
    /// What a reader said of each path that it was asked for. Only the disk knows where links lead.
    looked_for: Arc<BTreeMap<String, Result<Option<FileId>, String>>>,
    /// Searched for headers after those of `-I`.
    pub(crate) search_folders: Arc<[String]>,
    overrides: Vec<Override>,
}

impl SourceMap {
    /// A program whose [`FileId::MAIN`] is this file. `name` is what `__FILE__` expands to.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        let files = vec![File::new(name.into(), Role::Compiled, text.into()), Arc::clone(&LIBRARY)];
        let (looked_for, search_folders, overrides) = Default::default();
        SourceMap { files, looked_for, search_folders, overrides }
    }

    /// Adds a file for `#include` to find.
    pub fn add(&mut self, name: impl Into<String>, text: impl Into<String>) -> FileId {
        self.push(name.into(), Role::Header, text.into())
    }

    /// Adds a file that is compiled by itself, and linked with the others.
    pub fn add_compiled(&mut self, name: impl Into<String>, text: impl Into<String>) -> FileId {
        self.push(name.into(), Role::Compiled, text.into())
    }

    /// Adds an exercise's header. It hides any other of its name, and no fix changes it.
    pub fn add_supplied(&mut self, name: &str, text: &str) -> FileId {
        let known = self.supplied(name);
        known.unwrap_or_else(|| self.push(name.to_owned(), Role::Supplied, text.to_owned()))
    }

    /// The same files, with code that nobody wrote after one of those that are compiled.
    pub fn with_generated(&self, after: FileId, text: String) -> Self {
        let mut sources = self.clone();
        sources.push("<generated>".to_owned(), Role::GeneratedAfter(after), text);
        sources
    }

    /// The same files, to be compiled with other values for some of their constants.
    pub fn with_overrides(&self, overrides: impl IntoIterator<Item = Override>) -> Self {
        let mut sources = self.clone();
        sources.overrides.extend(overrides);
        sources
    }

    pub(crate) fn overrides(&self) -> &[Override] {
        &self.overrides
    }

    fn push(&mut self, name: String, role: Role, text: String) -> FileId {
        self.files.push(File::new(name, role, text));
        FileId(self.files.len() as u32 - 1)
    }

    fn file(&self, id: FileId) -> &File {
        &self.files[id.0 as usize]
    }

    fn ids(&self) -> impl Iterator<Item = FileId> + use<> {
        (0..self.files.len() as u32).map(FileId)
    }

    fn role(&self, id: FileId) -> Option<Role> {
        self.files.get(id.0 as usize).map(|file| file.role)
    }

    /// Every file but the library and generated code.
    pub fn user_files(&self) -> impl Iterator<Item = FileId> {
        self.ids().filter(|&file| self.is_users(Span { file, ..Span::default() }))
    }

    pub fn compiled_files(&self) -> impl Iterator<Item = FileId> {
        self.ids().filter(|&id| self.role(id) == Some(Role::Compiled))
    }

    /// Whether a span is in one of the [`Self::user_files`].
    pub fn is_users(&self, span: Span) -> bool {
        matches!(self.role(span.file), Some(Role::Compiled | Role::Header | Role::Supplied))
    }

    /// Whether the user wrote a file, so that a fix may change it.
    pub fn is_editable(&self, file: FileId) -> bool {
        matches!(self.role(file), Some(Role::Compiled | Role::Header))
    }

    /// The user's file at a path, however that is spelled.
    pub fn find(&self, path: &str) -> Option<FileId> {
        let path = paths::normalised(path);
        self.user_files().find(|&id| self.file(id).path == path)
    }

    /// The bytes of all the user's files.
    pub fn size(&self) -> usize {
        self.user_files().map(|file| self.file_text(file).len()).sum()
    }

    pub(crate) fn generated_after(&self, file: FileId) -> Option<FileId> {
        self.ids().find(|&id| self.role(id) == Some(Role::GeneratedAfter(file)))
    }

    pub(crate) fn supplied(&self, header: &str) -> Option<FileId> {
        let mut supplied = self.ids().filter(|&id| self.role(id) == Some(Role::Supplied));
        supplied.find(|&id| paths::file_name(self.name(id)) == paths::file_name(header))
    }

    pub(crate) fn has_looked_for(&self, path: &str) -> bool {
        self.looked_for.contains_key(path)
    }

    pub(crate) fn remember(&mut self, path: &str, answer: Result<Option<FoundHeader>, String>) {
        let mut add = |FoundHeader { name, text }| {
            self.find(&name).unwrap_or_else(|| self.add(paths::normalised(&name), text))
        };
        let answer = answer.map(|found| found.map(&mut add));
        Arc::make_mut(&mut self.looked_for).insert(path.to_owned(), answer);
    }

    /// The file that an `#include` finds at a path, or why it was not read.
    pub(crate) fn header_at(&self, path: &str) -> Result<Option<FileId>, String> {
        self.looked_for.get(path).cloned().unwrap_or_else(|| Ok(self.find(path)))
    }

    pub(crate) fn check_file_count(&self, limits: Limits, loc: Loc) -> fault::Result<()> {
        match self.user_files().nth(limits.files) {
            Some(_) => Err(limit(loc, "file", limits.files, "files")),
            None => Ok(()),
        }
    }

    pub fn name(&self, file: FileId) -> &str {
        &self.file(file).name
    }

    pub fn file_text(&self, file: FileId) -> &str {
        &self.file(file).text
    }

    pub fn whole(&self, file: FileId) -> Span {
        Span { file, start: 0, end: self.file_text(file).len() as u32 }
    }

    /// The text covered, which is empty for a span that is not of these files.
    pub fn text(&self, span: Span) -> &str {
        let file = self.files.get(span.file.0 as usize);
        file.and_then(|file| file.text.get(span.range())).unwrap_or_default()
    }

    /// The line on which a span starts, from 1.
    pub fn line(&self, span: Span) -> u32 {
        self.file(span.file).line_at(span.start).0
    }

    /// "line 12", or "line 12 of common.h" in a program of several files.
    pub fn place(&self, span: Span) -> String {
        self.name_line(span.file, self.line(span))
    }

    pub fn name_line(&self, file: FileId, line: u32) -> String {
        match self.user_files().nth(1) {
            Some(_) => format!("line {line} of {}", self.name(file)),
            None => format!("line {line}"),
        }
    }

    /// Where a span starts.
    pub fn position(&self, span: Span) -> Position {
        let (line, start) = self.file(span.file).line_at(span.start);
        let before = self.text(span.with_range(start..span.start as usize));
        Position { line, column: 1 + before.chars().filter(|&c| c != '\u{feff}').count() as u32 }
    }

    /// The whole lines that a span touches, without the ending of the last.
    pub fn lines(&self, span: Span) -> Span {
        let file = self.file(span.file);
        let rest = file.text.get(span.end as usize..).unwrap_or_default();
        let end = span.end as usize + rest.find(['\n', '\r']).unwrap_or(rest.len());
        span.with_range(file.line_at(span.start).1..end)
    }

    /// The text of a file's line, counted from 1, without its ending.
    pub fn line_text(&self, file: FileId, line: u32) -> Option<&str> {
        let start = *self.file(file).line_starts.get(line.checked_sub(1)? as usize)? as u32;
        Some(self.text(self.lines(Span { file, start, end: start })))
    }

    /// The tokens of a span as they are written: no comments, and no macro expanded.
    pub fn tokens(&self, span: Span) -> Vec<Token<'_>> {
        let mut tokens = lex(self.text(span), span);
        tokens.pop();
        tokens
    }

    /// The same files with each span replaced, or `None` if two of the spans overlap or one is not
    /// in a file that the user wrote. Insertions at one place keep their order.
    pub fn edited<'e>(&self, edits: impl IntoIterator<Item = (Span, &'e str)>) -> Option<Self> {
        let mut edits = Vec::from_iter(edits);
        edits.sort_by_key(|&(span, _)| span);
        let mut edited = self.clone();
        for of_one_file in edits.chunk_by(|a, b| a.0.file == b.0.file) {
            let id = Some(of_one_file[0].0.file).filter(|&id| self.is_editable(id))?;
            let (old, mut text, mut done) = (self.file(id), String::new(), 0);
            for (span, new) in of_one_file {
                text.extend([old.text.get(done..span.start as usize)?, new]);
                done = span.end as usize;
            }
            text += old.text.get(done..)?;
            edited.files[id.0 as usize] = File::new(old.name.clone(), old.role, text);
        }
        Some(edited)
    }
}

/// A program of one file, `main.cu`.
impl<T: AsRef<str> + ?Sized> From<&T> for SourceMap {
    fn from(text: &T) -> Self {
        SourceMap::new("main.cu", text.as_ref())
    }
}

impl From<&SourceMap> for SourceMap {
    fn from(sources: &SourceMap) -> Self {
        sources.clone()
    }
}
