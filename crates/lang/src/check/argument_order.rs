//! The order of a call's arguments. C++ leaves it open, and g++ goes from right to left. Beginners
//! meet this in `make_float2(rand(), rand())`, so random arguments are evaluated in g++'s order.

use super::Checker;
use super::build::{after, load, sequence, store};
use super::expressions::{Form, Operand};
use crate::ir::{Expr, ExprKind, Intrinsic, Node};

impl<'a> Checker<'a> {
    /// Whether it calls `rand`, or a function that is known to.
    pub(super) fn draws(&self, node: Node) -> bool {
        let mut draws = false;
        node.walk(&mut |node| match node {
            Node::Expr(Expr { kind: ExprKind::Intrinsic(Intrinsic::Rand, _), .. }) => draws = true,
            Node::Expr(Expr { kind: ExprKind::Call(callee, _), .. }) => {
                draws |= self.functions[callee.index()].as_ref().is_some_and(|known| known.draws)
                    || self.distributions.contains(callee);
            }
            _ => {}
        });
        draws
    }

    /// If several arguments are random, moves them to temporaries and returns what fills those.
    pub(super) fn draw_right_to_left(&mut self, args: &mut [Operand<'a>]) -> Vec<Expr> {
        let is_random = |arg: &Operand| matches!(&arg.form, Form::Value(value) if value.ty.scalar().is_some() && self.draws(Node::Expr(value)));
        let random: Vec<usize> =
            (0..args.len()).rev().filter(|&at| args.len() > 1 && is_random(&args[at])).collect();
        let mut effects = Vec::new();
        for &at in random.iter().filter(|_| random.len() > 1) {
            if let Form::Value(value) = &mut args[at].form {
                let kept = self.keep(value.ty, value.loc);
                effects.push(store(kept.clone(), std::mem::replace(value, load(kept))));
            }
        }
        effects
    }
}

impl Operand<'_> {
    pub(super) fn after(self, mut effects: Vec<Expr>) -> Self {
        let form = match self.form {
            Form::Value(value) => {
                let loc = value.loc;
                effects.push(*value);
                Form::Value(Box::new(sequence(effects, loc)))
            }
            Form::Place { place, is_expiring, constant } if !effects.is_empty() => Form::Place {
                place: Box::new(after(sequence(effects, self.loc), *place)),
                is_expiring,
                constant,
            },
            form => form,
        };
        Operand { form, ..self }
    }
}
