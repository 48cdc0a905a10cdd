//! Cuts a program down to what NVRTC takes: its device code, and the declarations that this names.
//!
//! The rest turns to spaces, so what is left is the learner's own text on its own lines.

use std::collections::BTreeSet;

use whichthread_lang::ir::Program;
use whichthread_lang::written::{Declaration, DeclarationKind};
use whichthread_lang::{FileId, MacroOption, Span, Token, tokens};

/// `kernel` may name types that only the host code mentions, as in `scale<Pixel>`. `compiled`
/// are the files whose functions it runs, which NVRTC reads one after another.
pub(crate) fn device_code(program: &Program, kernel: &str, compiled: &BTreeSet<FileId>) -> String {
    let needed = needed(program, kernel);
    let mut dropped = unshared(program.syntax.declarations(), |it| !needed.contains(&it));
    for record in &needed {
        let methods = unshared(&record.members, |it| it.kind == DeclarationKind::HostFunction);
        dropped.extend(methods.into_iter().filter(|&span| span != record.span));
    }
    let mut text = String::new();
    for option in program.syntax.macro_options() {
        text += &match option {
            MacroOption::Define(line) => format!("#define {line}\n"),
            MacroOption::Undefine(name) => format!("#undef {name}\n"),
        };
    }
    let (mut done, mut previous) = (BTreeSet::new(), None);
    for &file in compiled {
        // Headers are read once for all, so only their macros have to last.
        for define in program.syntax.defines().iter().filter(|it| Some(it.name.file) == previous) {
            text += &format!("\n#undef {}\n", program.text(define.name));
        }
        if !text.is_empty() || program.sources.user_files().nth(1).is_some() {
            text += &line_mark(program, file, 1);
        }
        text += &file_text(program, file, &dropped, &mut done);
        previous = Some(file);
    }
    text
}

/// Tells NVRTC where the next line is from, for its messages.
fn line_mark(program: &Program, file: FileId, line: u32) -> String {
    let name =
        program.sources.name(file).replace(|c: char| c.is_control() || "\"\\".contains(c), "/");
    match program.sources.user_files().nth(1) {
        Some(_) => format!("\n#line {line} \"{name}\"\n"),
        None => format!("\n#line {line}\n"),
    }
}

fn needed<'a>(program: &'a Program, kernel: &'a str) -> Vec<&'a Declaration> {
    let all = program.syntax.declarations().iter();
    let mut waiting: Vec<_> = all.filter(|it| it.kind != DeclarationKind::HostFunction).collect();
    let (mut needed, mut named) = (Vec::new(), BTreeSet::new());
    add_names(program, tokens(kernel), &mut named);
    loop {
        let is_needed = |it: &mut &Declaration| {
            matches!(it.kind, DeclarationKind::DeviceCode | DeclarationKind::UsingNamespace)
                || it.names.iter().any(|name| named.contains(name.as_str()))
        };
        let more: Vec<_> = waiting.extract_if(.., is_needed).collect();
        if more.is_empty() {
            return needed;
        }
        more.iter().for_each(|it| add_names(program, program.sources.tokens(it.span), &mut named));
        needed.extend(more);
    }
}

/// Adds the tokens' texts, and those of every macro that they lead to.
fn add_names<'a>(program: &'a Program, mut tokens: Vec<Token<'a>>, named: &mut BTreeSet<&'a str>) {
    while let Some(token) = tokens.pop() {
        if named.insert(token.text) {
            let defines = program.syntax.defines().iter();
            let own = defines.filter(|define| program.text(define.name) == token.text);
            tokens.extend(own.flat_map(|define| program.sources.tokens(define.body)));
            let given = program.syntax.constants().iter().filter(|it| it.span.is_library());
            let own = given.filter(|it| it.name == token.text);
            tokens.extend(own.flat_map(|it| whichthread_lang::tokens(&it.value)));
        }
    }
}

/// The places of the unwanted declarations, but for a macro's use that also makes a wanted one.
fn unshared<'a>(
    all: &'a [Declaration],
    is_unwanted: impl Fn(&'a Declaration) -> bool,
) -> Vec<Span> {
    let (unwanted, wanted): (Vec<_>, Vec<_>) = all.iter().partition(|it| is_unwanted(it));
    let spans = unwanted.into_iter().map(|it| it.span);
    spans.filter(|&span| !wanted.iter().any(|it| it.span.overlaps(span))).collect()
}

/// A file without the dropped code, and with each of the user's headers in place. `done`
/// has those that are open, and those that would be empty if they were read again.
fn file_text(
    program: &Program,
    file: FileId,
    dropped: &[Span],
    done: &mut BTreeSet<FileId>,
) -> String {
    let (sources, whole) = (&program.sources, program.sources.whole(file));
    let blank = |span| sources.text(span).replace(|c| c != '\n', " ");
    let tokens = sources.tokens(whole);
    // A byte-order mark and a notebook's `%%` line come before the first token.
    let mut end = tokens.first().map_or(whole.after(), |first| first.span.before());
    let mut text = blank(whole.before().between(end));
    done.insert(file);
    let set: Vec<_> = program.syntax.constants().iter().filter(|it| it.is_set).collect();
    for line in tokens.chunk_by(|_, next| !next.starts_line) {
        let include = program.syntax.includes().iter().find(|it| it.span.contains(line[0].span));
        let is_dropped = |span| match include {
            // Of the headers that the simulator knows, NVRTC can read only this one.
            Some(include) => !sources.text(include.span).contains("cooperative_groups.h"),
            None => line[0].text != "#" && dropped.iter().any(|code| code.contains(span)),
        };
        for token in line {
            text += sources.text(end.between(token.span));
            text += &match set.iter().find(|it| it.span.contains(token.span)) {
                _ if is_dropped(token.span) => blank(token.span),
                Some(constant) if constant.span.start == token.span.start => constant.value.clone(),
                Some(_) => String::new(),
                None => token.text.to_owned(),
            };
            end = token.span;
        }
        if let Some(header) = include.and_then(|it| it.file).filter(|it| !done.contains(it)) {
            text += &line_mark(program, header, 1);
            text += &file_text(program, header, dropped, done);
            text += &line_mark(program, file, sources.line(end));
        }
    }
    if !program.syntax.is_read_once(file) {
        done.remove(&file);
    }
    (text + sources.text(end.between(whole.after()))).replace('\0', " ")
}
