//! Work that is split into equal chunks by a division, whose remainder then falls to nobody.

use whichthread_lang::Span;
use whichthread_lang::ir::{BinaryOp, ExprKind, FunctionKind, Node, Stmt, StmtKind};
use whichthread_sim::{Buffer, IndexSet, Launch, Space, TransferKind, Truncation};

use crate::detect::Facts;
use crate::reach::{Site, alike};
use crate::{Diagnosis, Evidence, Gap, Symptom};

/// The widest window that is taken for pooling over a plane.
const MOST_POOLED: u64 = 4;

/// The division whose remainder is just what a gap leaves out, in elements, bytes or rows.
/// `call` is the launch or the copy that it must go into.
pub(super) fn division(
    facts: &Facts,
    call: Span,
    in_kernel: &[Truncation],
    buffer: &Buffer,
    gap: &IndexSet,
) -> Option<Truncation> {
    let size = buffer.element.size as i64;
    let (start, end) = gap.runs().first().map(|run| (run.start * size, run.end * size))?;
    let fits = |it: &&Truncation| {
        end % it.dividend == 0 && end - start == it.dividend % it.divisor * (end / it.dividend)
    };
    let goes_in = |it: &&Truncation| {
        facts.flow.slice(facts.flow.call_at(call)).iter().any(|part| part.span() == it.span)
    };
    let on_host = facts.record.observations.truncations.iter().filter(fits).filter(goes_in);
    in_kernel.iter().filter(fits).chain(on_host).next().copied()
}

/// Whether a launch makes one result of each whole group, as pooling does, and so drops the rest
/// on purpose.
pub(super) fn is_pooled(
    facts: &Facts,
    launch: &Launch,
    input: &Buffer,
    division: Truncation,
) -> bool {
    let (divisor, quotient) =
        (division.divisor as u64, (division.dividend / division.divisor) as u64);
    let outputs = launch.uses.iter().filter(|used| !used.written.is_empty());
    let outputs = outputs.map(|used| facts.record.buffer(used.buffer));
    outputs.filter(|it| !it.is_shared() && it.elements() != divisor).any(|it| {
        it.elements() == quotient
            || divisor <= MOST_POOLED && it.elements() % quotient == 0 && 2 * it.bytes < input.bytes
    })
}

/// Whether a loop on the host runs over the remainder, or from where it starts.
pub(super) fn host_does_the_rest(facts: &Facts, division: Truncation) -> bool {
    let flow = facts.flow;
    let mut here = flow.sites.iter().filter(|site| site.span() == division.span);
    let Some((whole, left, right)) = here.find_map(|site| match &site.expr.kind {
        ExprKind::Binary(BinaryOp::Div | BinaryOp::Shr, left, right) => {
            Some((site.expr, left, right))
        }
        _ => None,
    }) else {
        return false;
    };
    let is = |site: Site, expr| {
        flow.chain(site).iter().any(|it| alike(Node::Expr(it.expr), Node::Expr(expr)))
    };
    let mut conditions = Vec::new();
    for (function, code) in
        facts.program.user_functions().filter(|it| it.1.kind == FunctionKind::Host)
    {
        code.body.iter().for_each(|stmt| {
            Node::Stmt(stmt).walk(&mut |node| {
                if let Node::Stmt(Stmt {
                    kind: StmtKind::Loop { condition: Some(expr), .. }, ..
                }) = node
                {
                    conditions.push(Site { function, expr });
                }
            })
        });
    }
    flow.slice(conditions).iter().any(|site| match &site.expr.kind {
        ExprKind::Binary(BinaryOp::Rem, a, b) => is(site.with(a), left) && is(site.with(b), right),
        ExprKind::Binary(BinaryOp::Mul | BinaryOp::Shl, a, b) => {
            [(a, b), (b, a)].iter().any(|(a, b)| is(site.with(a), whole) && is(site.with(b), right))
        }
        _ => false,
    })
}

/// A host array that goes to the device, or comes back, a chunk at a time.
pub(super) fn never_sent(facts: &Facts) -> Option<Diagnosis> {
    let record = facts.record;
    let mut arrays = std::collections::BTreeMap::<_, (_, u32, IndexSet)>::new();
    for transfer in &record.transfers {
        let (symptom, place, moved) = match transfer.kind {
            TransferKind::ToHost => (Symptom::Unwritten, transfer.to, &transfer.written),
            TransferKind::ToDevice => (Symptom::Unread, transfer.from, &transfer.read),
            _ => continue,
        };
        let Some(place) = place else { continue };
        let (_, chunks, all) = arrays.entry((symptom, place.buffer)).or_insert((
            transfer.span,
            0,
            IndexSet::default(),
        ));
        *chunks += u32::from(place.offset > 0);
        all.include(moved);
    }
    arrays.into_iter().find_map(|((symptom, id), (span, later_chunks, moved))| {
        let buffer =
            Some(record.buffer(id)).filter(|it| later_chunks > 0 && it.space != Space::Managed)?;
        let indices = IndexSet::from(0..buffer.elements() as i64).difference(&moved);
        let found = division(facts, span, &[], buffer, &indices)
            .filter(|&it| !host_does_the_rest(facts, it))?;
        let evidence = Evidence::Gap(Gap::Tail(found));
        Some(Diagnosis {
            buffer: Some(id),
            indices,
            ..Diagnosis::new(symptom, facts.suspicion(), evidence, span)
        })
    })
}
