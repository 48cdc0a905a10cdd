//! The outline of an exercise file: `key: value` lines between two `---`, then Markdown sections.

use whichthread_diagnose::words;

const RULE: &str = "---";

/// Why some text is no exercise.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct FormatError {
    pub line: usize,
    pub message: String,
}

impl FormatError {
    pub(super) fn at(line: usize, message: impl ToString) -> Self {
        Self { line, message: message.to_string() }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub line: usize,
    /// In lower case.
    pub key: String,
    pub value: String,
}

impl Entry {
    pub(super) fn error(&self, message: impl std::fmt::Display) -> FormatError {
        FormatError::at(self.line, format!("in `{}`, {message}", self.key))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Header(pub Vec<Entry>);

impl Header {
    pub(super) fn all<'a>(&'a self, key: &'a str) -> impl Iterator<Item = &'a Entry> {
        self.0.iter().filter(move |entry| entry.key == key)
    }

    pub(super) fn optional<'a>(&'a self, key: &'a str) -> Result<Option<&'a Entry>, FormatError> {
        match self.all(key).nth(1) {
            Some(second) => Err(FormatError::at(second.line, format!("`{key}` is given twice"))),
            None => Ok(self.all(key).next()),
        }
    }

    pub(super) fn required<'a>(&'a self, key: &'a str) -> Result<&'a Entry, FormatError> {
        self.optional(key)?
            .ok_or_else(|| FormatError::at(1, format!("the header has no `{key}:` line")))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Task,
    Starter,
    Header,
    Hint,
    Solution,
}

#[derive(Clone, Debug)]
pub(super) struct Section {
    pub line: usize,
    pub part: Part,
    /// What its heading says after the first word.
    pub name: String,
    pub text: String,
}

impl Section {
    /// The contents of the first fenced block, and the text around it.
    pub(super) fn code_and_prose(&self) -> Result<(String, String), FormatError> {
        let lines: Vec<_> = self.text.lines().collect();
        let Some(&(open, close)) = fences(&lines).first() else {
            return Err(FormatError::at(
                self.line,
                "this section needs its code between two lines of ```",
            ));
        };
        let prose = [&lines[..open], &lines[close + 1..]].concat().join("\n");
        Ok((lines[open + 1..close].join("\n") + "\n", prose.trim().to_owned()))
    }
}

/// The positions of the lines that open and close each fenced block. One that is never closed
/// ends past the last line.
fn fences(lines: &[&str]) -> Vec<(usize, usize)> {
    let (mut blocks, mut at) = (Vec::new(), 0);
    while let Some(line) = lines.get(at).map(|line| line.trim_start()) {
        if line.starts_with("```") || line.starts_with("~~~") {
            let fence = &line[..line.len() - line.trim_start_matches(&line[..1]).len()];
            let rest = lines[at + 1..].iter().take_while(|it| !it.trim_start().starts_with(fence));
            let close = at + 1 + rest.count();
            blocks.push((at, close));
            at = close;
        }
        at += 1;
    }
    blocks
}

/// The contents of each fenced block.
pub(crate) fn code_blocks(markdown: &str) -> Vec<String> {
    let lines: Vec<_> = markdown.lines().collect();
    fences(&lines).into_iter().map(|(open, close)| lines[open + 1..close].join("\n")).collect()
}

type Lines<'a> = dyn Iterator<Item = (usize, &'a str)> + 'a;

/// Reads the header and leaves the rest, whose form depends on the version that the header gives.
pub(super) fn header(lines: &mut Lines) -> Result<Header, FormatError> {
    let mut lines =
        lines.map(|(line, text)| (line, text.trim())).filter(|(_, text)| !text.is_empty());
    if lines.next().is_none_or(|(_, first)| first != RULE) {
        return Err(FormatError::at(
            1,
            "this is no exercise file, which starts with a line of `---`",
        ));
    }
    let mut entries = Vec::new();
    for (line, text) in lines.filter(|(_, text)| !text.starts_with('#')) {
        if text == RULE {
            return Ok(Header(entries));
        }
        let Some((key, value)) = text.split_once(':') else {
            return Err(FormatError::at(
                line,
                "expected `key: value`, or the `---` that ends the header",
            ));
        };
        entries.push(Entry {
            line,
            key: key.trim().to_lowercase(),
            value: value.trim().to_owned(),
        });
    }
    Err(FormatError::at(1, "the header has no closing `---`"))
}

pub(super) fn sections(lines: &mut Lines) -> Result<Vec<Section>, FormatError> {
    let (numbers, lines): (Vec<_>, Vec<_>) = lines.unzip();
    let (fences, mut sections) = (fences(&lines), Vec::<Section>::new());
    if let Some(&(open, _)) = fences.last().filter(|(_, close)| *close == lines.len()) {
        let message = "a block of code is not closed: count the lines of ```";
        return Err(FormatError::at(numbers[open], message));
    }
    for (at, (&line, &text)) in numbers.iter().zip(&lines).enumerate() {
        let fence = fences.get(fences.partition_point(|&(_, close)| close < at));
        let part = match fence.is_some_and(|&(open, _)| open <= at) {
            true => None,
            false => heading(text.trim(), line, sections.last().map(|section| section.part))?,
        };
        if let Some(part) = part {
            let name = text.split_whitespace().skip(2).collect::<Vec<_>>().join(" ");
            sections.push(Section { line, part, name, text: String::new() });
        } else if let Some(section) = sections.last_mut() {
            section.text.extend([text.trim_end(), "\n"]);
        } else if !text.trim().is_empty() {
            return Err(FormatError::at(line, "expected `## Task` after the header"));
        }
    }
    Ok(sections)
}

/// The part that a line starts. "Solution" alone on a line starts one however it is marked up,
/// and an unknown `##` heading is refused, so that neither is handed out as the end of a hint.
fn heading(text: &str, line: usize, current: Option<Part>) -> Result<Option<Part>, FormatError> {
    let title = text.trim_start_matches('#');
    let level = text.len() - title.len();
    let untagged =
        title.split('<').map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text));
    let word: String = untagged.flat_map(str::chars).filter(|c| c.is_alphabetic()).collect();
    // The last word of a wrapped sentence is no heading.
    let is_marked = level > 0 || !text.starts_with('s') || text.ends_with(':');
    Ok(Some(match word.to_lowercase().as_str() {
        "solution" if is_marked && (level > 0 || current != Some(Part::Solution)) => Part::Solution,
        "task" if level > 0 => Part::Task,
        "starter" if level > 0 => Part::Starter,
        "hint" if level > 0 => Part::Hint,
        _ if level == 2 && title.trim_end().to_lowercase().starts_with(" header ") => Part::Header,
        _ if matches!(level, 1 | 2) && title.starts_with([' ', '\t']) => {
            let title = words::code(title);
            let message = format!(
                "the sections are Task, Starter, Header NAME, Hint and Solution, not {title}; a sub-heading starts with `###`"
            );
            return Err(FormatError::at(line, message));
        }
        _ => return Ok(None),
    }))
}
