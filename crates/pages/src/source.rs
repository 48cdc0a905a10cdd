//! Cuts excerpts out of real source files, and joins files into one program.

use std::path::Path;

use anyhow::{Context, Result};

use crate::files;

/// The top-level function or macro called `name`, with the comment and attributes above it.
///
/// The sources are formatted, so an item starts in the first column and a function ends there.
pub(crate) fn item(source: &str, name: &str) -> Option<String> {
    let lines: Vec<&str> = source.lines().collect();
    let opening = format!(" {name}(");
    let head =
        lines.iter().position(|line| !line.starts_with([' ', '/']) && line.contains(&opening))?;
    let preamble = lines[..head].iter().rev().take_while(|line| line.starts_with(['/', '@']));
    let is_last = |line: &&str| match lines[head].starts_with("#define") {
        true => !line.ends_with('\\'),
        false => !line.starts_with(' ') && line.ends_with('}'),
    };
    let last = head + lines[head..].iter().position(is_last)?;
    Some(lines[head - preamble.count()..=last].join("\n"))
}

/// The one-line constants and workgroup arrays of `source` that `code` mentions, as in
/// `const int TILE = 16;`. An excerpt makes no sense without them.
pub(crate) fn declarations(source: &str, code: &str) -> String {
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_';
    let is_mentioned = |line: &&str| {
        let name = line.split([':', '=']).next().and_then(|head| head.split_whitespace().last());
        code.split(|c| !is_in_name(c)).any(|word| Some(word) == name)
    };
    let declares = |line: &&str| line.starts_with("const ") || line.starts_with("var<workgroup> ");
    source.lines().filter(declares).filter(is_mentioned).collect::<Vec<_>>().join("\n")
}

/// The file with each `#include "..."` replaced by that file's text, so that it builds alone.
pub(crate) fn program(path: &Path) -> Result<String> {
    let mut text = String::new();
    for line in files::read(path)?.lines().filter(|line| *line != "#pragma once") {
        match line.strip_prefix("#include \"").and_then(|rest| rest.strip_suffix('"')) {
            Some(name) => {
                let included = program(&path.with_file_name(name));
                text += included.with_context(|| format!("in {}", path.display()))?.trim();
            }
            None => text += line,
        }
        text.push('\n');
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::{declarations, item};

    const SOURCE: &str = "\
#define TWICE(x) \\
    add(x, x)

// Calls add(a, b).
void caller() {
    add(1, 2);
}

// Adds.
int add(int a,
        int b) {
    if (a) {
    }
}
";

    #[test]
    fn a_function_is_found_by_its_definition_and_keeps_its_comment() {
        let expected = "// Adds.\nint add(int a,\n        int b) {\n    if (a) {\n    }\n}";
        assert_eq!(item(SOURCE, "add").unwrap(), expected);
    }

    #[test]
    fn a_macro_ends_with_its_last_continued_line() {
        assert_eq!(item(SOURCE, "TWICE").unwrap(), "#define TWICE(x) \\\n    add(x, x)");
    }

    #[test]
    fn only_the_declarations_that_an_excerpt_uses_come_with_it() {
        let source = "const int TILE = 16;\nconst T = 2;\nvar<workgroup> s: array<f32, 4>;\n";
        assert_eq!(
            declarations(source, "s[TILE]"),
            "const int TILE = 16;\nvar<workgroup> s: array<f32, 4>;"
        );
    }

    #[test]
    fn a_missing_name_gives_nothing() {
        assert_eq!(item(SOURCE, "subtract"), None);
    }
}
