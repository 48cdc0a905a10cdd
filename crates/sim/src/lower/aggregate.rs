//! Structs and arrays as values. They live in memory, and move by copying.

use whichthread_lang::Loc;
use whichthread_lang::ir::{Expr, ExprKind, Node, Place, Type, TypeId};

use super::place::Address;
use super::{Lowering, ZERO};
use crate::AccessKind;
use crate::code::{Extended, Reg, Shape, holds_pointer};

impl<'p> Lowering<'p> {
    /// Evaluates into memory that nothing else names.
    pub(super) fn temporary_copy(&mut self, expr: &'p Expr) -> Reg {
        let slot = self.slot(expr.ty, "", Loc::GENERATED);
        self.fill_slot(slot, expr);
        slot
    }

    /// Gives a whole slot its value.
    pub(super) fn fill_slot(&mut self, slot: Reg, value: &'p Expr) {
        if let ExprKind::Aggregate(_) = value.kind {
            self.extended(Extended::Reset { defined: true }, slot, ZERO);
        }
        self.fill(slot.into(), value);
    }

    /// Where `value` lists its parts, the memory is zeros already.
    fn fill(&mut self, to: Address, value: &'p Expr) {
        let types = &self.program.types;
        match &value.kind {
            ExprKind::Aggregate(parts) => {
                for (n, part) in parts.iter().enumerate() {
                    let offset = match &types[value.ty] {
                        Type::Struct(record) => record.fields[n].offset,
                        _ => n as u64 * types.size(part.ty),
                    };
                    self.scoped(|this| this.fill(to.plus(offset), part));
                }
            }
            _ if self.shape(value.ty) == Shape::Aggregate => self.copy_value(to, value),
            _ => {
                let bits = self.value(value);
                self.store(to, value.ty, bits);
            }
        }
    }

    pub(super) fn copy_value(&mut self, to: Address, value: &'p Expr) {
        let from = self.source(value);
        let to = self.pointer(to, None);
        self.at(Node::Expr(value), |this| this.copy(to, from, value.ty, None));
    }

    /// The address of a value that is about to be copied, and so needs no copy of its own.
    fn source(&mut self, value: &'p Expr) -> Reg {
        let ExprKind::Load(place) = &value.kind else { return self.value(value) };
        let address = self.address(place);
        self.pointer(address, None)
    }

    pub(super) fn assign_aggregate(
        &mut self,
        place: &'p Place,
        value: &'p Expr,
        used: bool,
    ) -> Reg {
        let from = if used { self.value(value) } else { self.source(value) };
        let to = self.address(place);
        let to = self.pointer(to, None);
        self.at(Node::Place(place), |this| this.copy(to, from, place.ty, Some(value)));
        self.observe_place(from, place);
        from
    }

    /// `source` is the expression read, if that is not the current origin.
    pub(super) fn copy(&mut self, to: Reg, from: Reg, ty: TypeId, source: Option<&'p Expr>) {
        let site = self.site(AccessKind::Write, Shape::Aggregate);
        let read = |this: &mut Self| this.site(AccessKind::Read, Shape::Aggregate);
        match source {
            Some(source) => self.at(Node::Expr(source), read),
            None => read(self),
        };
        let moves_pointer = holds_pointer(&self.program.types, ty);
        self.code
            .sites
            .iter_mut()
            .rev()
            .take(2)
            .for_each(|site| site.moves_pointer = moves_pointer);
        let (size, align) = (self.program.types.size(ty), self.program.types.align(ty));
        self.extended(Extended::Copy { size, align }, to, from).site = site;
    }
}
