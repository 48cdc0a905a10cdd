//! A report as a beginner reads it in a terminal.

use std::io::{self, Write};
use std::path::Path;

use annotate_snippets::{Level, Renderer};
use whichthread_diagnose::{Finding, Severity, words};
use whichthread_lang::{SourceMap, snippets};
use whichthread_repair::{EditedFile, Fix, SizeTrial};
use whichthread_report::{Report, Status};

use super::patch;
use crate::style::{BAD, CAUTION, FAINT, GOOD, STRONG};

/// Prose is wrapped to this, which with its indentation fits 100 columns.
pub(super) const PROSE_WIDTH: usize = 84;

pub(super) struct Page<'a> {
    pub(super) sources: &'a SourceMap,
    pub(super) report: &'a Report,
}

impl Page<'_> {
    /// What the program printed, on the streams that it printed to.
    pub(super) fn program_output(
        &self,
        out: &mut dyn Write,
        err: &mut dyn Write,
    ) -> io::Result<()> {
        let Report { stdout, stderr, .. } = self.report;
        for (text, stream) in [(stdout, &mut *out as &mut dyn Write), (stderr, err)] {
            let newline = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
            write!(stream, "{}{newline}", as_text(text))?;
            stream.flush()?;
        }
        if stdout.is_empty() && stderr.is_empty() { Ok(()) } else { writeln!(out) }
    }

    /// They are flushed, since the search for a fix comes next.
    pub(super) fn findings(&self, out: &mut dyn Write) -> io::Result<()> {
        for finding in &self.report.findings {
            writeln!(out, "{}\n", self.finding(finding))?;
        }
        out.flush()
    }

    /// Everything else that we have to say about the program.
    pub(super) fn conclusion(&self, out: &mut dyn Write, searched: bool) -> io::Result<()> {
        match &self.report.fix {
            Some(fix) => self.fix(out, fix)?,
            None if !self.report.alternatives.is_empty() => self.alternatives(out)?,
            None if searched && self.report.status == Status::Findings => {
                writeln!(out, "No small edit was confirmed to fix this, so none is offered.\n")?;
            }
            None => {}
        }
        for notice in &self.report.notices {
            writeln!(out, "{CAUTION}Note:{CAUTION:#} {}\n", textwrap::fill(notice, PROSE_WIDTH))?;
        }
        self.diagnostics(out)?;
        self.summary(out)?;
        self.report.sizes.as_ref().map_or(Ok(()), |trials| sizes(out, trials, self.sources))
    }

    /// What the patch does, or why there is none.
    pub(super) fn beside_patch(&self, err: &mut dyn Write) -> io::Result<()> {
        self.diagnostics(err)?;
        let is_outside = |it: &EditedFile| patch::is_outside(Path::new(&it.file));
        match (&self.report.fix, self.report.status) {
            (Some(fix), _) if fix.files.iter().any(is_outside) => {
                let how = match &fix.files[..] {
                    [only] => format!(
                        "The file is outside this folder, so name it to apply the patch: patch {:?}",
                        only.file
                    ),
                    _ => "A patch cannot reach the files outside this folder: run this command \
                          from a folder that holds them all."
                        .to_owned(),
                };
                writeln!(err, "{}\n{how}", prose(&fix.message))
            }
            (None, _) if !self.report.alternatives.is_empty() => {
                writeln!(err, "Several edits could be meant. Run without --diff to see them.")
            }
            (Some(fix), _) => writeln!(err, "{}", prose(&fix.message)),
            (None, Status::Ok) => writeln!(err, "No faults found, so there is no patch."),
            (None, Status::Findings) => {
                writeln!(err, "No fix was confirmed. Run without --diff to see the faults.")
            }
            (None, _) => Ok(()),
        }
    }

    fn diagnostics(&self, out: &mut dyn Write) -> io::Result<()> {
        for diagnostic in &self.report.diagnostics {
            writeln!(out, "{}\n", diagnostic.render(self.sources, true))?;
        }
        if self.report.status == Status::Limit {
            writeln!(out, "Each limit has a flag: see `whichthread run --help`.")?;
        }
        Ok(())
    }

    fn finding(&self, finding: &Finding) -> String {
        let level = match finding.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let help = finding.help.iter().map(|help| Level::HELP.message(prose(help)));
        let group = level
            .primary_title(&finding.message)
            .id(finding.symptom.name())
            .elements(snippets(self.sources, finding.span, &finding.label, &finding.related))
            .elements(help);
        Renderer::styled().render(&[group])
    }

    fn fix(&self, out: &mut dyn Write, fix: &Fix) -> io::Result<()> {
        self.edit(out, &format!("{GOOD}fix{GOOD:#}:"), fix)?;
        writeln!(out, "     {FAINT}To get it as a patch, add --diff.{FAINT:#}\n")
    }

    fn alternatives(&self, out: &mut dyn Write) -> io::Result<()> {
        let why = "Each of these edits removes the fault, but they compute different results, and \
                   nothing in the file says which is meant. Choose the one that fits your data.";
        writeln!(out, "{}\n", prose(why))?;
        for (number, alternative) in (1..).zip(&self.report.alternatives) {
            self.edit(out, &format!("{CAUTION}({number}){CAUTION:#} "), alternative)?;
            writeln!(out)?;
        }
        Ok(())
    }

    /// An edit under a heading of four columns, and how the program runs with it.
    fn edit(&self, out: &mut dyn Write, heading: &str, fix: &Fix) -> io::Result<()> {
        let indented = |text: &str| prose(text).replace('\n', "\n     ");
        writeln!(out, "{heading} {STRONG}{}{STRONG:#}\n", indented(&fix.message))?;
        for edited in &fix.files {
            if self.sources.user_files().nth(1).is_some() {
                writeln!(out, "     {FAINT}in{FAINT:#} {}", as_text(&edited.file))?;
            }
            changed_lines(out, &edited.diff(self.sources))?;
        }
        let printed: Vec<_> = fix.stdout.lines().collect();
        let outcome = match printed[..] {
            _ if fix.stdout == self.report.stdout => ".".to_owned(),
            [only] => format!(", and prints:\n       {}", as_text(only)),
            _ => ", and its output changes.".to_owned(),
        };
        writeln!(out, "\n     With this edit the program runs again without the fault{outcome}")?;
        if !fix.sizes.is_empty() {
            let sizes = format!("It also ran without a fault at {}.", words::list(&fix.sizes));
            writeln!(out, "     {}", indented(&sizes))?;
        }
        Ok(())
    }

    fn summary(&self, out: &mut dyn Write) -> io::Result<()> {
        let report = self.report;
        let tally = |severity, noun| {
            let count =
                report.findings.iter().filter(|finding| finding.severity == severity).count();
            (count > 0).then(|| format!("{count} {noun}{}", if count == 1 { "" } else { "s" }))
        };
        let faults = [tally(Severity::Error, "error"), tally(Severity::Warning, "warning")];
        let faults = faults.into_iter().flatten().collect::<Vec<_>>().join(" and ");
        let launches = match report.launches {
            1 => "1 launch".to_owned(),
            count => format!("{count} launches"),
        };
        let exit = match report.exit_code {
            None | Some(0) => String::new(),
            Some(code) => format!(" The program ended with status {code}."),
        };
        match report.status {
            Status::Ok => writeln!(
                out,
                "{GOOD}No faults found{GOOD:#} in {launches}, simulated on the CPU.{exit}\n{}",
                prose(&report.own_check.scope_of_a_clean_run())
            ),
            Status::Findings => {
                writeln!(out, "{BAD}{faults}{BAD:#} in {launches}, simulated on the CPU.{exit}")
            }
            _ => Ok(()),
        }
    }
}

/// What happened at each other size.
fn sizes(out: &mut dyn Write, trials: &[SizeTrial], sources: &SourceMap) -> io::Result<()> {
    if trials.is_empty() {
        let why = "No other size was tried: no array's length comes from a name that is set from a \
                   number, as in `const int N = 1024`.";
        return writeln!(out, "\n{}", prose(why));
    }
    for of_one_size in trials.chunk_by(|a, b| (&a.name, a.original) == (&b.name, b.original)) {
        let SizeTrial { name, original, .. } = &of_one_size[0];
        writeln!(out, "\nThat was at {name} = {original}.")?;
        for SizeTrial { value, findings, stopped, .. } in of_one_size {
            let (style, what) = match (findings.first(), stopped) {
                (Some(first), _) => (
                    BAD,
                    format!(
                        "{} ({})",
                        first.message,
                        sources.name_line(first.span.file, first.line)
                    ),
                ),
                (None, Some(why)) => (CAUTION, why.clone()),
                (None, None) => (GOOD, "no faults found".to_owned()),
            };
            let what = prose(&what).replace('\n', "\n    ");
            writeln!(out, "  {style}At {name} = {value}{style:#}, {what}.")?;
        }
    }
    Ok(())
}

/// The lines that a patch takes out and puts in, numbered, with one line on each side.
fn changed_lines(out: &mut dyn Write, patch: &str) -> io::Result<()> {
    let (mut old, mut new) = (0_u32, 0_u32);
    let lines: Vec<_> = patch.lines().collect();
    let is_change = |at: usize| lines.get(at).is_some_and(|line| line.starts_with(['-', '+']));
    for (at, line) in lines.iter().enumerate() {
        let Some((mark, text)) = line.split_at_checked(1) else { continue };
        let text = as_text(text.trim_start_matches('\u{feff}'));
        match mark {
            "@" => {
                let start = |sign| line.split(sign).nth(1)?.split([',', ' ']).next()?.parse().ok();
                (old, new) = (start('-').unwrap_or(1), start('+').unwrap_or(1));
            }
            "-" => writeln!(out, "{old:>4} {BAD}-{BAD:#} {text}")?,
            "+" => writeln!(out, "{new:>4} {GOOD}+ {text}{GOOD:#}")?,
            " " if is_change(at.wrapping_sub(1)) || is_change(at + 1) => {
                writeln!(out, "{FAINT}{new:>4}   {text}{FAINT:#}")?;
            }
            _ => {}
        }
        old += u32::from(["-", " "].contains(&mark));
        new += u32::from(["+", " "].contains(&mark));
    }
    Ok(())
}

fn prose(text: &str) -> String {
    textwrap::fill(&as_text(text), PROSE_WIDTH)
}

/// Shows control characters, so that a file cannot send commands to the terminal.
pub(super) fn as_text(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() && !"\n\r\t".contains(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}
