//! A guard that is off by one, the wrong way round, or wrongly joined.

use whichthread_lang::Span;
use whichthread_lang::ir::Scalar;

use super::alike;
use crate::fix::Cause;
use crate::fix::candidate::{Candidate, Edit, Rank};
use crate::fix::clue::Clue;
use crate::fix::code::Binary;

pub(super) fn propose<'a>(clue: &Clue<'a>) -> Vec<Candidate> {
    let binaries = clue.code.binaries(&clue.conditions());
    let is_test = |binary: &&Binary| {
        !["&", "|"].contains(&binary.op) || binary.left.expr.ty == Scalar::Bool.id()
    };
    // With `>=`, a loop that halves `half > 0` would never end.
    let is_countdown = |test: &&Binary<'a>| {
        test.op == ">"
            && clue.code.coordinates(test.left).is_empty()
            && clue.code.text(test.written.right) == "0"
    };
    let operators: Vec<_> = binaries
        .iter()
        .filter(|test| is_test(test) && !is_countdown(test))
        .map(|binary| binary.written.op)
        .collect();
    let mut found: Vec<_> = binaries.iter().filter_map(|binary| drop_one(clue, binary)).collect();
    for places in alike(clue, &operators, &[]) {
        found.extend(other_operators(clue, &places));
    }
    // On the host, a guess could quietly switch off the program's own check.
    found.retain(|edit| {
        clue.launch.is_some() || (edit.cause, edit.rank) == (Cause::OffByOneGuard, Rank::Likely)
    });
    found
}

fn other_operators(clue: &Clue, places: &[Span]) -> Vec<Candidate> {
    use Cause::{OffByOneGuard, WronglyJoinedGuard};
    use Rank::{Likely, Plausible};
    const LAST_INDEX: &str = "the last index is one less than the size";
    const EVERY_ELEMENT: &str = "every element needs to get past the guard";
    let old = clue.code.text(places[0]);
    let others: &[_] = match old {
        "<=" => &[("<", OffByOneGuard, Likely, LAST_INDEX)],
        ">" => &[
            (">=", OffByOneGuard, Likely, "indices run from 0 to one less than the size"),
            ("<", OffByOneGuard, Plausible, EVERY_ELEMENT),
        ],
        "<" => &[
            ("<=", OffByOneGuard, Plausible, EVERY_ELEMENT),
            (">=", OffByOneGuard, Plausible, EVERY_ELEMENT),
        ],
        ">=" => &[
            (">", OffByOneGuard, Plausible, LAST_INDEX),
            ("<", OffByOneGuard, Plausible, EVERY_ELEMENT),
        ],
        "!=" => &[("<", OffByOneGuard, Plausible, "threads go more than one past the end")],
        "==" => &[(">=", OffByOneGuard, Plausible, "threads go more than one past the end")],
        "||" | "|" | "," => {
            &[("&&", WronglyJoinedGuard, Likely, "every coordinate must be in range")]
        }
        "&&" | "&" => {
            &[("||", WronglyJoinedGuard, Likely, "one coordinate out of range is enough to stop")]
        }
        _ => &[],
    };
    let candidate = |&(new, cause, rank, why): &(&str, Cause, Rank, &str)| {
        let spelled = if old == "," { format!(" {new}") } else { new.to_owned() };
        let edits = places.iter().map(|&span| Edit::replace(span, &spelled));
        Candidate::new(cause, rank, format!("Use `{new}`, not `{old}`: {why}."), edits)
    };
    others.iter().map(candidate).collect()
}

/// `i < n - 1` or `i < n + 1`.
fn drop_one<'a>(clue: &Clue<'a>, comparison: &Binary<'a>) -> Option<Candidate> {
    let code = clue.code;
    let limit = code.binary(comparison.right).filter(|_| ["<", ">="].contains(&comparison.op))?;
    let is_one = ["+", "-"].contains(&limit.op) && code.text(limit.written.right) == "1";
    let size = code.quote(limit.written.left);
    let message = format!(
        "Compare with {size}, not {}: `{}` already leaves {size} out.",
        code.quote(limit.written.whole),
        comparison.op
    );
    let edit = Edit::replace(limit.written.whole, code.text(limit.written.left));
    is_one.then(|| Candidate::new(Cause::OffByOneGuard, Rank::Likely, message, [edit]))
}
