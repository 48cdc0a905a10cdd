//! A size passed to the kernel wrongly: swapped with another, or in bytes.

use whichthread_lang::Span;

use crate::fix::candidate::{Candidate, Edit, Rank};
use crate::fix::clue::Clue;
use crate::fix::{Cause, text};

pub(super) fn propose(clue: &Clue) -> Vec<Candidate> {
    let Some(call) = clue.call.filter(|_| !clue.index.is_empty()) else { return Vec::new() };
    let code = clue.code;
    let parameters = code.program[call.launch.kernel].params();
    let written = text::arguments(code.source, call.site.spelling());
    let is_size =
        |ty: whichthread_lang::ir::TypeId| ty.scalar().is_some_and(|scalar| !scalar.is_float());
    let sizes: Vec<(&str, Span)> = parameters
        .iter()
        .zip(written)
        .filter(|(p, _)| is_size(p.ty))
        .map(|(p, span)| (p.name.as_str(), span))
        .collect();

    let mut found = Vec::new();
    for (at, &(name, span)) in sizes.iter().enumerate() {
        for &(other_name, other) in &sizes[at + 1..] {
            // `kernel(width, height)` called with `(height, width)` says so itself.
            let rank = if code.text(span).eq_ignore_ascii_case(other_name) {
                Rank::Likely
            } else {
                Rank::Plausible
            };
            let message = format!("Pass `{name}` and `{other_name}` in the kernel's order.");
            found.push(Candidate::new(
                Cause::WrongArgument,
                rank,
                message,
                Edit::swap(code.source, span, other),
            ));
        }
        let elements = clue.buffer().map_or(0, |buffer| buffer.elements() as i64);
        for count in clue.spellings_of(elements, call.site.function) {
            let message = format!("Pass `{count}`, the number of elements, as `{name}`.");
            found.push(Candidate::new(
                Cause::WrongArgument,
                Rank::Plausible,
                message,
                [Edit::replace(span, count)],
            ));
        }
    }
    found
}
