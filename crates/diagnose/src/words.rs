//! Small phrases that messages share.

pub use whichthread_geometry::count;
use whichthread_sim::{AccessKind, IndexSet};

pub fn plural<'a>(number: u64, one: &'a str, many: &'a str) -> &'a str {
    if number == 1 { one } else { many }
}

/// `a`, `a and b`, `a, b and c`.
pub fn list(items: &[String]) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [rest @ .., last] => format!("{} and {last}", rest.join(", ")),
    }
}

/// `index 7`, `indices -1 and 500`, `indices 0 to 7, 32 to 39, 64 to 71 and more`.
pub fn indices(set: &IndexSet) -> String {
    const SHOWN: usize = 3;
    let spell = |run: &std::ops::Range<i64>| match run.end - 1 {
        last if last == run.start => last.to_string(),
        last => format!("{} to {last}", run.start),
    };
    let mut runs: Vec<_> = set.runs().iter().take(SHOWN).map(spell).collect();
    if set.runs().len() > SHOWN {
        runs.push("more".to_owned());
    }
    format!("{} {}", plural(set.len(), "index", "indices"), list(&runs))
}

/// The verb for an access, agreeing with this many subjects.
pub fn verb(kind: AccessKind, subjects: u64) -> String {
    let stem = match kind {
        AccessKind::Read => "read",
        AccessKind::Write => "write",
        AccessKind::Atomic => "update",
    };
    format!("{stem}{}", plural(subjects, "s", ""))
}

/// Source text on one line and in backticks, cut short if it is long.
pub fn code(text: &str) -> String {
    const LONGEST: usize = 72;
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    match line.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!("`{}…`", &line[..cut]),
        None => format!("`{line}`"),
    }
}
