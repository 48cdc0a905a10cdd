//! The command with which a program that reached a limit runs to its end.

use whichthread_diagnose::{Analysis, Options, words};
use whichthread_repair::smaller_sizes;
use whichthread_report::Report;

/// Puts it in the help of the limit's diagnostic, if there is one.
pub(super) fn suggest(analysis: &Analysis, options: &Options, report: &mut Report) {
    let overrides = smaller_sizes(analysis, options);
    let Some(limit) = report.diagnostics.first_mut().filter(|_| !overrides.is_empty()) else {
        return;
    };
    let typed: Vec<_> =
        std::env::args_os().skip(1).map(|it| it.to_string_lossy().into_owned()).collect();
    let (ours, programs) =
        typed.split_at(typed.iter().position(|it| it == "--").unwrap_or(typed.len()));
    let quoted = |word: &String| shlex::try_quote(word).unwrap_or_default().into_owned();
    let added = overrides.iter().map(|set| format!("--set {set}"));
    let command: Vec<_> =
        ours.iter().map(quoted).chain(added).chain(programs.iter().map(quoted)).collect();
    let names = words::list(&overrides.iter().map(|it| words::code(it.name())).collect::<Vec<_>>());
    let looks = if overrides.len() == 1 { "looks like its size" } else { "look like its sizes" };
    limit.help =
        Some(format!("{names} {looks}. This runs to its end:\nwhichthread {}", command.join(" ")));
}
