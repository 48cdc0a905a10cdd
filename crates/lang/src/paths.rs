//! Files' names as text, with `/` between their parts. No disk is asked.

/// A path without `.`, doubled separators, or a `..` that has a folder to take away.
pub fn normalised(path: &str) -> String {
    let root = if path.starts_with(['/', '\\']) { "/" } else { "" };
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")) {
        if part != ".." || parts.pop_if(|last| *last != "..").is_none() && root.is_empty() {
            parts.push(part);
        }
    }
    root.to_owned() + &parts.join("/")
}

/// Empty for a file in the current folder.
pub(crate) fn folder(path: &str) -> &str {
    path.rfind(['/', '\\']).map_or("", |at| &path[..at.max(1)])
}

pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

pub(crate) fn joined(folder: &str, name: &str) -> String {
    let name = name.replace('\\', "/");
    if folder.is_empty() || name.starts_with('/') || name.get(1..3) == Some(":/") {
        return name;
    }
    format!("{}/{name}", folder.trim_end_matches(['/', '\\']))
}

/// What a file is written in, going by its name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SourceKind {
    #[default]
    Cuda,
    Cpp,
    C,
    Header,
}

impl SourceKind {
    pub fn of(path: &str) -> Option<Self> {
        Some(match file_name(path).rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            "cu" => Self::Cuda,
            "cpp" | "cc" | "cxx" => Self::Cpp,
            "c" => Self::C,
            "h" | "cuh" | "hpp" | "hh" | "hxx" | "inl" | "inc" | "tpp" => Self::Header,
            _ => return None,
        })
    }
}
