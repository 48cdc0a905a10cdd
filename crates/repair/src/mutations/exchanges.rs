//! Two names in each other's places, two arguments of a call, or a quotient and a remainder.

use whichthread_diagnose::Cause;
use whichthread_lang::Span;

use super::slice::{Part, Slice};
use crate::clue::Binary;
use crate::edit::{Candidate, Edit};
use crate::spell;

pub(super) fn propose(slice: &Slice) -> Vec<Candidate> {
    let (clue, pairs) = (slice.clue, pairs(slice));
    let names = clue.call.map(|call| clue.names(call.site)).unwrap_or_default();
    let declared = |span| names.iter().find(|it| it.text == clue.text(span)).map(|it| it.declared);
    let mut found = Vec::new();
    for &(a, b) in pairs.iter().filter(|it| slice.is_suspect(it.0) || slice.is_suspect(it.1)) {
        let is_launch = clue.call.is_some_and(|call| call.written.config.starts_with(&[a, b]));
        let cause = if is_launch { Cause::SwappedLaunchArguments } else { slice.cause() };
        let what = format!("Exchange {} and {}", clue.quote(a), clue.quote(b));
        // Sizes are usually passed in the order of their declarations.
        let is_unusual = slice.part == Part::Arguments && declared(a) < declared(b);
        let alike = pairs.iter().filter(|(c, d)| clue.text(c.to(*d)) == clue.text(a.to(b)));
        for places in [alike.copied().collect(), vec![(a, b)]] {
            let edits = places.into_iter().flat_map(|(a, b)| Edit::swap(clue.program, a, b));
            let plain = slice.candidate(cause, &what, edits.collect());
            found.push(Candidate { is_unusual, is_exchange: true, ..plain });
        }
    }
    found
}

fn pairs(slice: &Slice) -> Vec<(Span, Span)> {
    let (clue, syntax) = (slice.clue, &slice.clue.program.syntax);
    let home = |span: Span| {
        let subscripts = syntax.subscripts().map(|it| it.whole).filter(|it| it.contains(span));
        let statement = syntax.statements_around(span).pop().map(|it| it.span);
        subscripts.max_by_key(|it| it.len()).or(statement)
    };
    let list = |span: Span| syntax.calls().position(|call| call.arguments.contains(&span));
    let mut operands = Vec::new();
    for it in &slice.operands {
        let is_name = spell::is_name(clue.text(it.span));
        let kind = is_name.then(|| (clue.flow.varies(it.site), home(it.span)));
        operands.push((it.span, kind, list(it.span)));
    }
    let shapes = clue.call.filter(|_| slice.part == Part::Launch).map(|it| &it.written.config);
    let mut pairs = Vec::from_iter(shapes.map(|shapes| (shapes[0], shapes[1])));
    for &(a, kind, list) in &operands {
        for &(b, other_kind, other_list) in operands.iter().filter(|it| a.after() <= it.0) {
            let is_pair =
                kind.is_some() && kind == other_kind || list.is_some() && list == other_list;
            pairs.extend((is_pair && clue.text(a) != clue.text(b)).then_some((a, b)));
        }
    }
    let sides = |it: &Binary| [it.left, it.right].map(|side| clue.text(side.span));
    for quotient in slice.binaries.iter().filter(|it| it.op == "/") {
        let is_partner = |it: &&Binary| it.op == "%" && sides(it) == sides(quotient);
        let remainders = slice.binaries.iter().filter(is_partner);
        pairs.extend(remainders.map(|remainder| (quotient.operator, remainder.operator)));
    }
    pairs
}
