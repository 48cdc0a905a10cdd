//! Colours CUDA and WGSL. A built-in has one colour in prose, code and figures alike.

use pulldown_cmark_escape::escape_html;

const KEYWORDS: &[&str] = &[
    "__device__",
    "__global__",
    "__shared__",
    "bool",
    "const",
    "dim3",
    "do",
    "else",
    "extern",
    "f32",
    "float",
    "fn",
    "for",
    "i32",
    "if",
    "int",
    "let",
    "long",
    "return",
    "size_t",
    "sizeof",
    "struct",
    "u32",
    "unsigned",
    "var",
    "vec3u",
    "void",
    "while",
];

pub(crate) fn escape(text: &str) -> String {
    let mut html = String::new();
    escape_html(&mut html, text).expect("writing to a String cannot fail");
    html
}

/// A listing: comments, strings, keywords and built-ins.
pub(crate) fn code(source: &str) -> String {
    paint(source, |token| match token {
        _ if token.starts_with("//") => Some("comment"),
        _ if token.starts_with('"') => Some("string"),
        _ if KEYWORDS.contains(&token) => Some("keyword"),
        _ => built_in(token),
    })
}

/// Code within a sentence, where only the built-ins stand out.
pub(crate) fn inline(source: &str) -> String {
    paint(source, built_in)
}

fn built_in(token: &str) -> Option<&'static str> {
    match token.split('.').next()? {
        "threadIdx" | "local_invocation_id" => Some("thread-idx"),
        "blockIdx" | "workgroup_id" => Some("block-idx"),
        "blockDim" | "workgroup_size" => Some("block-dim"),
        "gridDim" | "num_workgroups" => Some("grid-dim"),
        _ => None,
    }
}

fn paint(source: &str, class_of: impl Fn(&str) -> Option<&'static str>) -> String {
    let mut html = String::new();
    let mut rest = source;
    while !rest.is_empty() {
        let (token, after) = rest.split_at(token_length(rest));
        html += &match class_of(token) {
            Some(class) => format!("<span class=\"{class}\">{}</span>", escape(token)),
            None => escape(token),
        };
        rest = after;
    }
    html
}

/// The length of the comment, string, dotted name or single character that `text` starts with.
fn token_length(text: &str) -> usize {
    let in_name = |c: char| c.is_alphanumeric() || c == '_' || c == '.';
    let end = match text.chars().next() {
        _ if text.starts_with("//") => text.find('\n'),
        Some('"') => text[1..].find(['"', '\n']).map(|close| close + 2),
        Some(first) if !in_name(first) => Some(first.len_utf8()),
        _ => text.find(|c| !in_name(c)),
    };
    end.unwrap_or(text.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_built_in_keeps_its_axis_and_launch_brackets_stay_text() {
        assert_eq!(
            inline("k<<<blockDim.x>>>"),
            "k&lt;&lt;&lt;<span class=\"block-dim\">blockDim.x</span>&gt;&gt;&gt;"
        );
    }

    #[test]
    fn nothing_is_coloured_inside_a_comment() {
        assert_eq!(code("// if threadIdx\n"), "<span class=\"comment\">// if threadIdx</span>\n");
    }
}
