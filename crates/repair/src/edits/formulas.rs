//! The usual formulas for an index, written afresh where more than one token is wrong.

use whichthread_diagnose::reach::{Site, variable_at};
use whichthread_diagnose::{Cause, Evidence, Gap, Overrun, Race, Symptom};
use whichthread_lang::ir::{BinaryOp, ExprKind, Node, Scalar, Special, StmtKind, TypeId, tree};

use crate::clue::{Clue, access_span, subscript};
use crate::edit::{Candidate, Edit, Rank};
use crate::spell::{self, AXES};

pub(super) fn propose(clue: &Clue) -> Vec<Candidate> {
    let mut found = global_index(clue);
    found.extend(missing_terms(clue));
    found.extend(row_major(clue).into_iter().flatten());
    found.extend(clue.nearby.iter().filter_map(|&step| grid_stride(clue, step)).flatten());
    found
}

/// Replaces an expression, and all in the kernel that read the same; then just that one.
fn rewrite(clue: &Clue, old: Site, new: &str, message: &str) -> [Candidate; 2] {
    let index = clue.addresses(&clue.every_access()).into_iter().map(Site::span);
    let alike = index.filter(|&span| clue.text(span) == clue.text(old.span()));
    [alike.collect(), vec![old.span()]].map(|places: Vec<_>| {
        let edits = places.into_iter().map(|span| Edit::expression(span, new));
        Candidate::certain(Cause::WrongIndex, message, edits).ranked(Rank::Slip)
    })
}

/// `blockIdx.x * blockDim.x + threadIdx.x`, in place of something else made of those names.
fn global_index<'a>(clue: &Clue<'a>) -> Vec<Candidate> {
    let axis_of = |site: Site| {
        let parts = tree::expressions(Node::Expr(site.expr));
        let is_formula = parts.iter().all(|it| {
            use ExprKind::{Binary, Constant, Convert, Literal};
            matches!(
                it.kind,
                ExprKind::Special(..) | Binary(..) | Convert(_) | Literal(_) | Constant(_)
            )
        });
        parts.iter().filter(|_| is_formula).find_map(|it| match it.kind {
            ExprKind::Special(_, axis) => Some(axis as usize),
            _ => None,
        })
    };
    let all: Vec<_> = clue.index.iter().filter_map(|&site| Some((site, axis_of(site)?))).collect();
    let is_outermost = |(site, _): &&(Site, _)| {
        all.iter()
            .all(|(other, _)| other.span() == site.span() || !other.span().contains(site.span()))
    };
    let formula = |old: Site, axis: usize| {
        let (old, axis) = (clue.text(old.spelling()), AXES[axis]);
        // A cast keeps the product from wrapping, so it stays.
        let cast =
            old.split_inclusive(')').next().filter(|it| it.starts_with('(') && !it.contains('.'));
        let product = format!("{}blockIdx.{axis} * blockDim.{axis}", cast.unwrap_or_default());
        match old.starts_with("threadIdx") && old.contains('+') {
            true => format!("threadIdx.{axis} + {product}"),
            false => format!("{product} + threadIdx.{axis}"),
        }
    };
    let axes = clue.axes().len();
    let is_called_for = axes == 1
        && matches!(
            clue.diagnosis.evidence,
            Evidence::Gap(Gap::BlockIgnored { .. } | Gap::BlockNotScaled { .. })
                | Evidence::Race(Race::BlockIgnored)
        );
    let outermost: Vec<_> = all.iter().filter(is_outermost).collect();
    let mut found = Vec::new();
    for &&(site, _) in &outermost {
        for new in (0..axes).map(|axis| formula(site, axis)) {
            let message =
                format!("Find the element with `{new}`, not {}.", clue.quote(site.span()));
            let is_plain = is_called_for && outermost.len() == 1 && !clue.threads_meet();
            let rank = if is_plain { Rank::Certain } else { Rank::Slip };
            found.extend(rewrite(clue, site, &new, &message).map(|it| it.ranked(rank)));
        }
    }
    // Both axes tend to have the same slip.
    let edits =
        outermost.iter().map(|&&(site, axis)| Edit::expression(site.span(), formula(site, axis)));
    let message = "Along each axis, find the element with `blockIdx * blockDim + threadIdx`.";
    found.push(Candidate::certain(Cause::WrongIndex, message, edits).ranked(Rank::Slip));
    found
}

/// The block's start, the thread's place in it, or the rows above, in an index that lacks them.
fn missing_terms<'a>(clue: &Clue<'a>) -> Vec<Candidate> {
    let is_whole = |site: &&Site<'a>| {
        clue.suspects.iter().filter_map(|&it| subscript(it)).any(|it| it.span() == site.span())
            || clue
                .index
                .iter()
                .any(|&it| clue.flow.chain(it).get(1).is_some_and(|it| it.span() == site.span()))
    };
    let mut sums = Vec::new();
    for &site in clue.index.iter().filter(is_whole) {
        let [(which, axis)] = clue.flow.coordinates(site)[..] else { continue };
        let (old, axis) = (spell::term(clue.text(site.span())), AXES[axis as usize]);
        sums.push(match which {
            Special::ThreadIdx => (site, format!("blockIdx.{axis} * blockDim.{axis} + {old}")),
            _ => (site, format!("{old} + threadIdx.{axis}")),
        });
    }
    let shapes = clue
        .launch
        .iter()
        .flat_map(|it| [("threadIdx", "blockDim", it.block), ("blockIdx", "gridDim", it.grid)]);
    for (index, size, _) in shapes.filter(|(.., shape)| shape.y > 1) {
        let xs = clue.index.iter().filter(|site| clue.text(site.span()) == format!("{index}.x"));
        sums.extend(xs.map(|&site| (site, format!("{index}.y * {size}.x + {index}.x"))));
    }
    let propose = |(site, new): (Site, String)| {
        let message = format!(
            "Use `{new}`, not {}, so that each thread has its own element.",
            clue.quote(site.span())
        );
        rewrite(clue, site, &new, &message)
    };
    sums.into_iter().flat_map(propose).collect()
}

/// `(z * height + y) * width + x`, if the guarded extents multiply to the array's size.
fn row_major(clue: &Clue) -> Option<[Candidate; 2]> {
    let access =
        *clue.suspects.iter().find(|it| access_span(it.expr) == Some(clue.diagnosis.span))?;
    let mut axes: Vec<(usize, &str, &str, i64)> = Vec::new();
    for bound in clue.access()?.bounds() {
        let axis = clue.flow.coordinates(access.with(bound.value_expr)).first()?.1 as usize;
        let [value, limit] = [bound.value_expr, bound.limit_expr].map(|it| clue.text(it.loc.span));
        if axes.iter().all(|&(known, ..)| known != axis) {
            axes.push((axis, value, limit, bound.limit));
        }
    }
    // One block for each plane needs no guard.
    let planes = i64::from(clue.launch?.grid.z);
    if axes.len() == 2 && planes > 1 {
        let mut names = clue
            .nearby
            .iter()
            .filter(|&&it| clue.text(clue.flow.origin(it).span()) == "blockIdx.z");
        axes.push((
            2,
            names.next_back().map_or("blockIdx.z", |it| clue.text(it.span())),
            "",
            planes,
        ));
    }
    axes.sort();
    let size = axes.iter().try_fold(1_i64, |size, axis| size.checked_mul(axis.3))?;
    let (_, outermost, ..) = axes.pop()?;
    (size == clue.buffer()?.elements() as i64 && !axes.is_empty()).then_some(())?;
    let new = axes.iter().rfold(outermost.to_owned(), |outer, (_, value, extent, _)| {
        format!("{} + {}", spell::product(&outer, extent), spell::term(value))
    });
    let (index, origin) = subscript(access).map(|it| (it, clue.flow.origin(it)))?;
    let is_coordinate = spell::words(&new).contains(&clue.text(index.span()));
    let message = format!("Step over whole rows, then add the column: `{new}`.");
    Some(rewrite(clue, if is_coordinate { index } else { origin }, &new, &message))
}

/// A loop that starts at a thread's index steps by the number of threads.
fn grid_stride<'a>(clue: &Clue<'a>, step: Site<'a>) -> Option<Vec<Candidate>> {
    let flow = clue.flow;
    let (place, amount) = match &step.expr.kind {
        ExprKind::Update { place, op: BinaryOp::Add, value, .. } => (place, step.with(value)),
        ExprKind::Assign(place, value) => {
            let sum = clue.binary(step.with(value)).filter(|sum| sum.op == "+")?;
            (flow.variable(sum.left.site) == variable_at(step.function, place))
                .then_some((place, sum.right.site))?
        }
        _ => return None,
    };
    let counter = variable_at(step.function, place)?;
    let coordinates =
        flow.coordinates(*clue.index.iter().find(|it| flow.variable(**it) == Some(counter))?);
    let axis = AXES[coordinates.first()?.1 as usize];
    let sizes = [(Special::ThreadIdx, "blockDim"), (Special::BlockIdx, "gridDim")].into_iter();
    let sizes = sizes.filter(|(which, _)| coordinates.iter().any(|it| it.0 == *which));
    let stride = sizes.map(|(_, size)| format!("{size}.{axis}")).collect::<Vec<_>>().join(" * ");
    let edits = match clue.text(step.span()).contains("++") {
        true => vec![Edit::text(step.span(), format!("{} += {stride}", clue.text(place.loc.span)))],
        false => {
            [flow.origin(amount), amount].map(|it| Edit::expression(it.span(), &stride)).to_vec()
        }
    };
    let message = format!("Step by `{stride}`, the number of threads that share the loop.");
    // A step that is made of the launch's sizes was meant to be this one.
    let is_of_launch = |it: &Site| matches!(it.expr.kind, ExprKind::Special(..));
    let is_meant =
        flow.slice([amount]).iter().any(is_of_launch) && !clue.is(&[Symptom::OutOfBounds]);
    let rank = if is_meant { Rank::Certain } else { Rank::Slip };
    Some(
        edits
            .into_iter()
            .map(|edit| Candidate::certain(Cause::WrongStride, &message, [edit]).ranked(rank))
            .collect(),
    )
}

/// A product that overflows on its way to a result that fits is worked out in 64 bits.
pub(super) fn widen(clue: &Clue) -> Option<Vec<Candidate>> {
    let overflow = match clue.diagnosis.evidence {
        Evidence::Overrun(Overrun::Overflow(span)) => span,
        _ => clue.diagnosis.span,
    };
    let binaries = clue.binaries(&clue.nearby);
    let mut first = *binaries.iter().find(|it| it.whole.site.span() == overflow && it.op == "*")?;
    let shrinks = binaries
        .iter()
        .any(|it| ["/", "%", ">>"].contains(&it.op) && it.left.span.contains(first.whole.span));
    let is_widened = clue.nearby.iter().any(|it| {
        matches!(it.expr.kind, ExprKind::Convert(_))
            && it.span().contains(overflow)
            && clue.program.types.size(it.expr.ty) == 8
    });
    while let Some(inner) =
        clue.binary(first.left.site).filter(|it| it.whole.span == first.left.span)
    {
        first = inner;
    }
    let message =
        format!("Work out {} in 64 bits: it does not fit an `int`.", clue.quote(overflow));
    let edit = Edit::text(first.left.span.before(), "(long long)");
    (shrinks || is_widened).then(|| vec![Candidate::certain(Cause::IndexOverflow, message, [edit])])
}

/// A difference that is tested or clamped at zero has to be able to go below it.
pub(super) fn make_signed(clue: &Clue) -> Option<Vec<Candidate>> {
    let Evidence::Wrap { subtractions, .. } = &clue.diagnosis.evidence else { return None };
    let subtraction = *subtractions.first()?;
    let is_unsigned = |ty: TypeId| matches!(ty.scalar(), Some(Scalar::U32 | Scalar::U64));
    let site = *clue.flow.sites.iter().rfind(|it| it.span() == subtraction)?;
    let sides = clue.binary(site).into_iter().flat_map(|it| [it.left, it.right]);
    let cast = |span| format!("(int){}", spell::binding(clue.text(span), spell::TIGHTEST));
    let unsigned = sides.filter(|it| is_unsigned(it.site.expr.ty));
    let mut edits: Vec<_> = unsigned.map(|it| Edit::text(it.span, cast(it.span))).collect();
    if let StmtKind::Declare { local, .. } = clue.flow.statements_around(subtraction).last()?.kind {
        let holder = &clue.program[site.function][local];
        let is_tested_later = !clue.diagnosis.span.contains(subtraction);
        edits.extend(
            (is_tested_later && is_unsigned(holder.ty))
                .then(|| Edit::text(holder.type_loc.span, "int")),
        );
    }
    let message =
        format!("Work out {} as an `int`, which can be negative.", clue.quote(subtraction));
    Some(vec![Candidate::certain(Cause::UnsignedWrap, message, edits)])
}
