//! Inheritance. A base is an unnamed field whose members are found as if they were the class's own.

use super::Checker;
use super::build::{conditional, converted, literal, load, sequence, store};
use super::classes::{CONSTRUCTOR, ClassId, DESTRUCTOR, Field, FieldRole};
use super::expressions::Operand;
use super::scopes::Entity;
use super::types::Ty;
use crate::fault::{Result, error, unsupported};
use crate::ir::{Expr, ExprKind, Scalar, TypeId};
use crate::syntax::ast::{self, Name};

impl<'a> Checker<'a> {
    pub(super) fn add_base(&mut self, id: ClassId, written: &'a ast::Type<'a>) -> Result<()> {
        let (ty, loc) = (self.resolve(written)?.plain(), written.loc);
        let base = self.types.class(ty).filter(|base| !self.classes[base.0].is_union);
        let base =
            base.ok_or_else(|| error(loc, format!("`{}` cannot be a base", self.show(ty))))?;
        self.require_complete(ty, loc)?;
        let (known, new) = (self.lineage(id), self.lineage(base));
        self.spend(known.len() * new.len(), loc)?;
        if new.iter().any(|class| known.contains(class)) {
            return Err(unsupported(loc, "inheriting from one class twice"));
        }
        let name = Name { text: self.classes[base.0].name.text, loc };
        self.classes[id.0].fields.push(Field { role: FieldRole::Base, ..Field::new(name, ty) });
        Ok(())
    }

    /// Each direct base, with its position among the fields.
    pub(super) fn bases(&self, id: ClassId) -> impl Iterator<Item = (usize, ClassId)> {
        let fields = self.classes[id.0].fields.iter().enumerate();
        let bases = fields.filter(|(_, field)| field.role == FieldRole::Base);
        bases.filter_map(|(index, field)| Some((index, self.types.class(field.ty)?)))
    }

    /// The class and all that it inherits from, each before its own bases.
    pub(super) fn lineage(&self, id: ClassId) -> Vec<ClassId> {
        std::iter::once(id).chain(self.bases(id).flat_map(|(_, base)| self.lineage(base))).collect()
    }

    /// What a name means in a class, or else in the first of its bases that has it.
    pub(super) fn class_member(&self, id: ClassId, name: &'a str) -> Option<Entity<'a>> {
        let is_inherited = !matches!(name, CONSTRUCTOR | DESTRUCTOR | "operator=");
        self.scopes.get(self.classes[id.0].scope, name).or_else(|| {
            self.bases(id)
                .filter(|_| is_inherited)
                .find_map(|(_, base)| self.class_member(base, name))
        })
    }

    /// The fields that lead from a class to one of its bases, or none to itself.
    pub(super) fn path_to_base(&self, from: Ty, to: Ty) -> Option<Vec<usize>> {
        if from.is(to) {
            return Some(Vec::new());
        }
        self.bases(self.types.class(from)?).find_map(|(index, base)| {
            Some([vec![index], self.path_to_base(self.classes[base.0].ty, to)?].concat())
        })
    }

    pub(super) fn is_or_inherits(&self, derived: Ty, base: Ty) -> bool {
        self.path_to_base(derived, base).is_some()
    }

    /// Where a base starts in a class, in bytes.
    pub(super) fn base_offset(&self, derived: Ty, base: Ty) -> Option<i64> {
        let (mut ty, mut offset) = (self.types.lower(derived), 0);
        for index in self.path_to_base(derived, base)? {
            let field = self.types.lowered.fields(ty).get(index)?;
            (ty, offset) = (field.ty, offset + field.offset as i64);
        }
        Some(offset)
    }

    /// The part of an object that is this base. Anything else is left as it is.
    pub(super) fn as_base(&mut self, object: Operand<'a>, base: Ty) -> Result<Operand<'a>> {
        let (path, loc) = (self.path_to_base(object.ty, base).unwrap_or_default(), object.loc);
        path.into_iter().try_fold(object, |object, index| self.field(object, index, loc))
    }

    /// A pointer of type `to`, so many bytes further on. A null one stays null.
    pub(super) fn shifted(&mut self, pointer: Expr, bytes: i64, to: TypeId) -> Expr {
        if bytes == 0 {
            return converted(pointer, to);
        }
        let (loc, ty) = (pointer.loc, self.types.lowered_pointer(Scalar::U8.id()));
        let kept = self.keep(ty, loc);
        let kind = ExprKind::Offset {
            pointer: Box::new(load(kept.clone())),
            index: Box::new(literal(bytes, Scalar::I64.id(), loc)),
            backwards: false,
        };
        let is_set = converted(load(kept.clone()), Scalar::Bool.id());
        let moved =
            conditional(is_set, converted(Expr { kind, ty, loc }, to), literal(0, to, loc), loc);
        sequence(vec![store(kept, converted(pointer, ty)), moved], loc)
    }
}
