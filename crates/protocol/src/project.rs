//! The files of a program, and what it is given when it runs.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use serde::{Deserialize, Serialize};
use whichthread_lang::SourceKind;

/// The first file is always text. A single file is a project of one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Project {
    pub files: Vec<ProjectFile>,
    /// As they would be typed after the program's name.
    pub arguments: String,
    /// Its standard input.
    pub input: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ProjectFile {
    /// From the folder in which the program runs, with `/` between folders.
    pub path: String,
    pub contents: Contents,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Contents {
    Text(String),
    Bytes(Vec<u8>),
}

/// What a file is for, going by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FileRole {
    Source,
    Header,
    Data,
}

/// What a project has beside the text of its first file, as saved work and links spell it in JSON.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ProjectExtras {
    /// The first file's.
    path: String,
    files: Vec<SpelledFile>,
    arguments: String,
    input: String,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
struct SpelledFile {
    path: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    base64: Option<String>,
}

impl FileRole {
    pub fn of(path: &str) -> Self {
        let path = path.to_ascii_lowercase();
        // Course systems and Notepad add `.txt`.
        match SourceKind::of(path.trim_end_matches(".txt")) {
            Some(SourceKind::Header) => Self::Header,
            Some(SourceKind::Cuda | SourceKind::Cpp | SourceKind::C) => Self::Source,
            None => Self::Data,
        }
    }
}

impl Contents {
    /// Text if the bytes are text, so that a data file can be edited. They are kept exactly.
    pub fn of(bytes: Vec<u8>) -> Self {
        let is_control = |byte: &u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
        match bytes.iter().any(is_control) {
            true => Self::Bytes(bytes),
            false => {
                String::from_utf8(bytes).map_or_else(|it| Self::Bytes(it.into_bytes()), Self::Text)
            }
        }
    }

    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            Self::Bytes(_) => None,
        }
    }

    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::Text(text) => text.as_bytes(),
            Self::Bytes(bytes) => bytes,
        }
    }
}

impl ProjectFile {
    pub fn of_text(path: &str, text: String) -> Self {
        Self { path: path.to_owned(), contents: Contents::Text(text) }
    }
}

impl Project {
    pub fn of_files(files: Vec<ProjectFile>) -> Self {
        Self { files, arguments: String::new(), input: String::new() }
    }

    pub fn of_one_file(path: &str, code: String) -> Self {
        Self::of_files(vec![ProjectFile::of_text(path, code)])
    }

    /// The first file's text.
    pub fn code(&self) -> &str {
        self.files[0].contents.text().unwrap_or_default()
    }

    pub fn position(&self, path: &str) -> Option<usize> {
        self.files.iter().position(|file| file.path == path)
    }

    pub fn text(&self, path: &str) -> Option<&str> {
        self.files[self.position(path)?].contents.text()
    }

    pub fn set_text(&mut self, path: &str, text: String) {
        if let Some(position) = self.position(path) {
            self.files[position].contents = Contents::Text(text);
        }
    }

    /// Nothing for a lone file at `usual_path` with no arguments and no input.
    pub fn extras(&self, usual_path: &str) -> Option<ProjectExtras> {
        let (first, others) = self.files.split_first()?;
        let is_bare = others.is_empty() && self.arguments.is_empty() && self.input.is_empty();
        let spell = |ProjectFile { path, contents }: &ProjectFile| SpelledFile {
            path: path.clone(),
            text: contents.text().map(str::to_owned),
            base64: contents.text().is_none().then(|| BASE64.encode(contents.bytes())),
        };
        (!is_bare || first.path != usual_path).then(|| ProjectExtras {
            path: first.path.clone(),
            files: others.iter().map(spell).collect(),
            arguments: self.arguments.clone(),
            input: self.input.clone(),
        })
    }

    /// The reverse of [`Self::extras`]. Nothing if they are damaged.
    pub fn with_extras(
        usual_path: &str,
        code: String,
        extras: Option<ProjectExtras>,
    ) -> Option<Self> {
        let Some(ProjectExtras { path, files, arguments, input }) = extras else {
            return Some(Self::of_one_file(usual_path, code));
        };
        let mut project = Self { arguments, input, ..Self::of_one_file(&path, code) };
        for SpelledFile { path, text, base64 } in files {
            let contents = match text {
                _ if project.position(&path).is_some() => return None,
                Some(text) => Contents::Text(text),
                None => Contents::Bytes(BASE64.decode(base64?).ok()?),
            };
            project.files.push(ProjectFile { path, contents });
        }
        Some(project)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_has_the_role_that_the_compiler_gives_its_name() {
        let roles = ["a.cu", "src/A.CPP.TXT", "a.tpp", "a.txt", "a.c/data"].map(FileRole::of);
        use FileRole::{Data, Header, Source};
        assert_eq!(roles, [Source, Source, Header, Data, Data]);
    }

    #[test]
    fn a_project_comes_back_from_its_extras() {
        let mut project = Project::of_one_file("src/a.cu", "int main() {}".to_owned());
        assert_eq!(project.extras("src/a.cu"), None);
        for (path, bytes) in [("in.txt", &b"1\r\n2"[..]), ("in.pgm", b"P5\0\xff")] {
            let contents = Contents::of(bytes.to_vec());
            assert_eq!(contents.bytes(), bytes);
            project.files.push(ProjectFile { path: path.to_owned(), contents });
        }
        assert_eq!((project.text("in.txt"), project.text("in.pgm")), (Some("1\r\n2"), None));
        project.arguments = "64".to_owned();
        let back = Project::with_extras("x.cu", project.code().to_owned(), project.extras("x.cu"));
        assert_eq!(back, Some(project));
    }
}
