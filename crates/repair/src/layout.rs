//! Carries out edits in the user's own style: spacing, indentation, braces and line endings.

use whichthread_lang::ir::Program;
use whichthread_lang::written::Statement;
use whichthread_lang::{SourceMap, Span, Token};

use crate::edit::Edit;
use crate::{EditedFile, spell};

pub(crate) struct Layout<'a> {
    program: &'a Program,
    /// The user's files, without a generated `main`.
    sources: &'a SourceMap,
    /// Those of every file, in the order of their spans.
    tokens: Vec<Token<'a>>,
    /// Spaced spellings that the user writes without the spaces, such as ` * `.
    tight: Vec<String>,
}

impl<'a> Layout<'a> {
    pub(crate) fn new(program: &'a Program, sources: &'a SourceMap) -> Self {
        let is_tight = |family: &&[&str]| {
            let ours =
                program.syntax.binaries().filter(|it| family.contains(&program.text(it.operator)));
            ours.map(|it| if it.left.end == it.operator.start { 1 } else { -1 }).sum::<i32>() > 0
        };
        let families: [&[&str]; 3] = [&["*", "/"], &["+", "-"], &["<", ">", ">=", "<="]];
        let tight = families.into_iter().filter(is_tight).flatten();
        let mut tight: Vec<_> = tight.map(|operator| format!(" {operator} ")).collect();
        let tokens: Vec<_> =
            sources.user_files().flat_map(|file| sources.tokens(sources.whole(file))).collect();
        let ifs = tokens.windows(2).filter(|pair| pair[0].text == "if");
        if ifs.map(|pair| if pair[1].follows_space { -1 } else { 1 }).sum::<i32>() > 0 {
            tight.push("if (".to_owned());
        }
        Layout { program, sources, tokens, tight }
    }

    /// The edited files, unless the edits overlap, change nothing, or lie outside the user's code.
    pub(crate) fn apply(&self, edits: &[Edit]) -> Option<SourceMap> {
        let mut splices = Vec::new();
        for edit in edits {
            self.sources.is_editable(edit.parts().0.file).then_some(())?;
            splices.extend(self.splices(edit)?);
        }
        let splices: Vec<_> =
            splices.iter().map(|(span, new)| (*span, self.styled(new, *span))).collect();
        let edited = self.sources.edited(splices.iter().map(|(span, new)| (*span, &**new)))?;
        (!EditedFile::between(self.sources, &edited).is_empty()).then_some(edited)
    }

    fn splices(&self, edit: &Edit) -> Option<Vec<(Span, String)>> {
        let (span, new) = edit.parts();
        match edit {
            Edit::Text(..) => return Some(vec![(span, new.to_owned())]),
            Edit::Expression(..) => return Some(vec![(span, self.fitted(span, new))]),
            _ => {}
        }
        let mut around = self.program.syntax.statements_around(span);
        let Statement { span, in_block } = around.pop()?;
        let gap = self.gap_before(span);
        let is_several = new.contains('\n');
        let new = new.replace('\n', &gap);
        let (splice, needs_block) = match edit {
            Edit::Guard(..) => ((span.before(), format!("if ({new}) ")), false),
            Edit::InsertBefore(..) => ((span.before(), new + &gap), true),
            Edit::InsertAfter(..) => match self.end_of_line(span).filter(|_| in_block) {
                Some(end) => ((end, format!("\n{}{new}", self.indent(span))), true),
                None => ((span.after(), gap.clone() + &new), true),
            },
            Edit::ReplaceStatement(..) => ((span, new), is_several),
            _ if in_block => ((self.with_its_line(span), new), false),
            _ => ((span, "{}".to_owned()), false),
        };
        if in_block || !needs_block {
            return Some(vec![splice]);
        }
        let source = self.sources.file_text(span.file);
        let header = source[..span.start as usize].trim_end().len();
        let (open, close) = match around.last() {
            Some(outer) if gap != " " && !source[..header].lines().last()?.contains("//") => {
                (span.with_range(header..header), format!("\n{}}}", self.indent(outer.span)))
            }
            _ => {
                return Some(vec![
                    (span.before(), "{ ".to_owned()),
                    splice,
                    (span.after(), " }".to_owned()),
                ]);
            }
        };
        Some(vec![(open, " {".to_owned()), splice, (span.after(), close)])
    }

    /// An expression, in parentheses if an operator beside its place binds more tightly.
    fn fitted(&self, place: Span, new: &str) -> String {
        let word = |at: usize| self.tokens.get(at).map_or("", |token| token.text);
        let before = word(
            self.tokens.partition_point(|it| it.span.after() <= place.before()).wrapping_sub(1),
        );
        let after = word(self.tokens.partition_point(|it| it.span.before() < place.after()));
        let is_macro = self.program.syntax.defines().iter().any(|define| define.body == place);
        let left = match before {
            "+" | "*" | "&&" | "||" => spell::precedence(before),
            "/" | "%" | ")" | "!" => Some(spell::TIGHTEST),
            _ => spell::precedence(before).map(|level| level + 1),
        };
        let right = spell::precedence(if after == "*" { "/" } else { after });
        let needed = if is_macro { spell::TIGHTEST } else { left.max(right).unwrap_or(0) };
        spell::binding(new, needed)
    }

    /// Restyles the text that replaces a span, but not a spelling that the span has itself.
    fn styled(&self, new: &str, old: Span) -> String {
        let newline = if self.sources.file_text(old.file).contains("\r\n") { "\r\n" } else { "\n" };
        let mut new = new.replace("\r\n", "\n").replace('\n', newline);
        for spaced in self.tight.iter().filter(|it| !self.program.text(old).contains(*it)) {
            // Closing up `a - -b` or `a / *p` would make other tokens.
            let closed = new.replace(spaced, &spaced.replace(' ', ""));
            if spell::words(&closed) == spell::words(&new) {
                new = closed;
            }
        }
        new
    }

    fn indent(&self, span: Span) -> &'a str {
        let line = self.program.text(self.program.sources.lines(span));
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    /// What goes between this statement and one put before it.
    fn gap_before(&self, statement: Span) -> String {
        let (line, indent) = (self.program.sources.lines(statement), self.indent(statement));
        let starts_line = line.start as usize + indent.len() == statement.start as usize;
        if starts_line { format!("\n{indent}") } else { " ".to_owned() }
    }

    /// The end of a statement's line, if only a comment follows it there.
    fn end_of_line(&self, statement: Span) -> Option<Span> {
        let end = self.program.sources.lines(statement).after();
        let rest = self.program.text(statement.between(end)).trim_start();
        (rest.is_empty() || rest.starts_with("//")).then_some(end)
    }

    /// A statement with the spaces after it, or its whole line if nothing else is on that.
    fn with_its_line(&self, statement: Span) -> Span {
        let lines = self.program.sources.lines(statement);
        let after = &self.sources.file_text(statement.file)[statement.end as usize..];
        let is_alone = self.program.text(lines).trim() == self.program.text(statement);
        let (start, more) = match after.find('\n') {
            Some(newline) if is_alone => (lines.start, newline + 1),
            _ => (statement.start, after.len() - after.trim_start_matches([' ', '\t']).len()),
        };
        statement.with_range(start as usize..statement.end as usize + more)
    }
}
