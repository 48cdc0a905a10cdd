//! A value's tag in every lane of a batch, without a tag for each.

use whichthread_lang::ir::Scalar;

use super::tag::{Kind, Operation, Tag, implied_expected, number};
use crate::host::loops::{NodeId, Step, Values};

/// A node's tag in the first lane, and how to find it in the others.
#[derive(Clone, Copy, Default)]
pub(super) struct Trail {
    pub tag: Tag,
    /// The address from which the result was loaded, unless that was before the batch.
    pub address: Option<NodeId>,
    pub difference: Option<Difference>,
}

/// Where a difference's numbers come from.
#[derive(Clone, Copy)]
pub(super) struct Difference {
    ty: Scalar,
    actual: NodeId,
    expected: Expected,
}

#[derive(Clone, Copy)]
enum Expected {
    Operand(NodeId),
    /// As in `c - a - b`: it is known only by the difference, of this type and this way round.
    Implied(NodeId, Scalar, bool),
}

impl Trail {
    #[inline]
    pub(super) fn tag_in(&self, values: &Values, lane: usize) -> Tag {
        let mut tag = self.tag;
        if let Some(address) = self.address {
            tag.place.offset += values.at(address, lane).wrapping_sub(values.at(address, 0)) as i64;
        }
        if let Some(Difference { ty, actual, expected }) = self.difference {
            tag.actual = number(values.at(actual, lane), ty);
            tag.expected = match expected {
                Expected::Operand(node) => number(values.at(node, lane), ty),
                Expected::Implied(node, ty, reversed) => {
                    implied_expected(tag.actual, number(values.at(node, lane), ty), reversed)
                }
            };
        }
        tag
    }
}

impl Difference {
    /// Writes the result, and what was expected of it, for each lane.
    pub(super) fn numbers(&self, values: &mut Values, [actual, expected]: [&mut [f64]; 2]) {
        numbers(values, self.actual, self.ty, actual);
        match self.expected {
            Expected::Operand(node) => numbers(values, node, self.ty, expected),
            Expected::Implied(node, ty, reversed) => {
                numbers(values, node, ty, expected);
                for (actual, it) in actual.iter().zip(expected) {
                    *it = implied_expected(*actual, *it, reversed);
                }
            }
        }
    }
}

/// Writes a node's value in each lane.
#[inline(never)]
pub(super) fn numbers(values: &mut Values, node: NodeId, ty: Scalar, out: &mut [f64]) {
    let [column] = values.columns([node]);
    out.iter_mut().zip(column).for_each(|(out, bits)| *out = number(bits.get(), ty));
}

/// The trail of what a step computes, whose tag in the first lane is `tag`.
pub(super) fn trail_after(
    tag: Tag,
    (operation, ty): (Operation, Scalar),
    step: &Step,
    [a, b, c]: [Trail; 3],
    values: &mut Values,
) -> Option<Trail> {
    // Only a fused multiply-add has a third operand of its own.
    (step.operands[2] == step.operands[0] || c.tag.is_own()).then_some(())?;
    let are_apart = !a.tag.is_own() && !b.tag.is_own() && a.address != b.address;
    let mut trail = match (a.tag.is_difference(), b.tag.is_difference()) {
        (true, false) => a,
        (false, true) => b,
        // The worst error so far stands until a lane has a worse one.
        (true, true) if are_apart => {
            let (worst, other) = if a.address.is_none() { (a, b) } else { (b, a) };
            (worst.address.is_none() && worst.difference.is_none()).then_some(())?;
            let stands = |lane: &usize| worst.tag.is_worse_than(&other.tag_in(values, *lane));
            values.keep((0..values.lanes()).take_while(stands).count())?;
            values.charge(12);
            worst
        }
        _ if are_apart && a.tag.place == b.tag.place => return None,
        _ if !a.tag.is_own() && a.tag.place == tag.place => a,
        _ => b,
    };
    if let Kind::Difference { reversed } = tag.kind {
        let [left, right, _] = step.operands;
        if !trail.tag.is_difference() {
            let (actual, expected) = if reversed { (right, left) } else { (left, right) };
            trail.difference =
                Some(Difference { ty, actual, expected: Expected::Operand(expected) });
        } else if a.tag.is_difference() && matches!(operation, Operation::Add | Operation::Subtract)
        {
            trail.difference.as_mut()?.expected = Expected::Implied(step.value, ty, reversed);
        }
    }
    Some(Trail { tag, ..trail })
}
