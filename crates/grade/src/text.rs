//! A verdict as plain text, for a terminal or a feedback file.

use whichthread_diagnose::words;

use crate::{Budget, GroupScore, SizeStatus, Spending, Verdict};

/// Replaces control characters: names and quoted output must not steer a terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

impl Verdict {
    /// The message and all that supports it, in paragraphs with an empty line between.
    pub fn lines(&self) -> Vec<String> {
        let help = self.diagnostic.iter().flat_map(|diagnostic| &diagnostic.help);
        let mut paragraphs = vec![
            vec![self.message.clone()],
            help.map(|help| format!("Help: {help}")).collect(),
            self.evidence(),
            self.size_lines(),
            self.budget_lines(),
            self.point_lines(),
            self.fault
                .iter()
                .map(|fault| format!("{}. {}", fault.title(), fault.advice()))
                .collect(),
            self.notes.iter().map(|note| format!("Note: {note}")).collect(),
        ];
        paragraphs.retain(|lines| !lines.is_empty());
        paragraphs.join(&String::new()).iter().map(|line| printable(line)).collect()
    }

    fn evidence(&self) -> Vec<String> {
        let Some(failure) = &self.failure else { return Vec::new() };
        let file = failure.span.zip(failure.file.as_ref());
        let file = file.map(|(span, name)| span.file.unless_main(name)).unwrap_or_default();
        let mut lines: Vec<_> =
            failure.line.iter().map(|line| format!("See line {line}{file}.")).collect();
        let size = self
            .sizes
            .iter()
            .find(|it| it.size == failure.size)
            .filter(|_| !failure.wrong.is_empty());
        lines.extend(size.map(|size| format!("At size {}:", size.name)));
        lines.extend(failure.wrong.iter().map(|wrong| format!("  {wrong}")));
        let more = failure.wrong_count.saturating_sub(failure.wrong.len() as u64);
        lines.extend((more > 0).then(|| format!("  and {more} more")));
        lines
    }

    fn size_lines(&self) -> Vec<String> {
        let outcomes = [
            (SizeStatus::Passed, "Passed at"),
            (SizeStatus::Failed, "Failed at"),
            (SizeStatus::NeedsReview, "Stopped at"),
            (SizeStatus::NotRun, "Not run at"),
        ];
        let line = |(outcome, label)| {
            let shown = self.shown_sizes().filter(|size| size.outcome == outcome);
            let mut names: Vec<_> = shown.map(|size| size.name.clone()).collect();
            let hidden =
                self.sizes.iter().filter(|size| size.outcome == outcome).count() - names.len();
            names.extend((hidden > 0).then(|| words::count(hidden as u64, "hidden size")));
            (!names.is_empty()).then(|| format!("{label}: {}", names.join(", ")))
        };
        outcomes.into_iter().filter_map(line).collect()
    }

    fn budget_lines(&self) -> Vec<String> {
        let line = |spending: &Spending| {
            let Budget { measure, most, .. } = spending.budget;
            let side = if spending.is_over() { "over" } else { "within" };
            let count = spending.spelled_count()?;
            Some(format!("{}: {count}, {side} the budget of {most}", measure.title()))
        };
        self.budgets.iter().filter_map(line).collect()
    }

    fn point_lines(&self) -> Vec<String> {
        let line = |GroupScore { name, points, score }: &GroupScore| match score {
            Some(score) => format!(
                "{name}: {score} of {points} {}",
                if *points == 1.0 { "point" } else { "points" }
            ),
            None => format!("{name}: not marked"),
        };
        self.groups.iter().map(line).collect()
    }
}
