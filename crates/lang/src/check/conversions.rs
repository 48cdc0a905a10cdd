//! Conversions: how good each is, and making them.

use std::cmp::Ordering;

use super::Checker;
use super::build::{conditional, deref, literal, load};
use super::classes::CONVERSION;
use super::expressions::{Form, Operand};
use super::functions::{Callee, FuncId};
use super::types::{Kind, Length, Ty};
use crate::arithmetic::Arith;
use crate::fault::{Result, error};
use crate::ir::{Expr, ExprKind, Place, PlaceKind};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Grade {
    Exact,
    Promotion,
    /// From a class to its base, by value, pointer or reference.
    ToBase,
    Conversion,
    UserDefined,
    Ellipsis,
}

/// How far an argument is from a parameter. Less is better.
#[derive(Clone, Copy)]
pub(super) struct Rank {
    grade: Grade,
    /// Breaks ties within a grade, as between `const T*` and `T*`.
    detail: u8,
    /// For a reference, whether it adds `const` or takes a temporary as `const T&`.
    loose_binding: Option<bool>,
}

impl Rank {
    pub(super) const fn of(grade: Grade) -> Rank {
        Rank { grade, detail: 0, loose_binding: None }
    }

    pub(super) fn detailed(self, detail: u8) -> Rank {
        Rank { detail, ..self }
    }

    pub(super) fn binding(self, is_loose: bool) -> Rank {
        Rank { loose_binding: Some(is_loose), ..self }
    }

    pub(super) fn compare(self, other: Rank) -> Ordering {
        let binding =
            self.loose_binding.zip(other.loose_binding).map_or(Ordering::Equal, |(a, b)| a.cmp(&b));
        (self.grade, self.detail).cmp(&(other.grade, other.detail)).then(binding)
    }
}

/// Loads a place. For `test ? a : b` as a place, loads the arms instead of taking their addresses.
fn load_arms(place: Place) -> Expr {
    let is_address = |arm: &Expr| matches!(arm.kind, ExprKind::AddressOf(_));
    let PlaceKind::Deref(pointer) = place.kind else { return load(place) };
    match pointer.kind {
        ExprKind::AddressOf(inner) => load_arms(*inner),
        ExprKind::Conditional { condition, then, otherwise }
            if is_address(&then) && is_address(&otherwise) =>
        {
            let arm = |arm: Box<Expr>| load_arms(deref(*arm, place.ty, place.loc));
            conditional(*condition, arm(then), arm(otherwise), place.loc)
        }
        _ => load(Place { kind: PlaceKind::Deref(pointer), ..place }),
    }
}

impl<'a> Checker<'a> {
    /// The operand's value, of its decayed type. An object is copied.
    pub(super) fn value(&mut self, operand: Operand<'a>) -> Result<Expr> {
        let (ty, loc) = (operand.ty, operand.loc);
        if let Some(element) = self.types.element(ty) {
            let place = self.as_place(operand)?;
            if self.types.is_variable_length(ty) {
                return Ok(self.address(place));
            }
            let ty = self.types.lowered_pointer(self.types.lower(element));
            return Ok(Expr { kind: ExprKind::Decay(Box::new(place)), ty, loc });
        }
        match operand.form {
            Form::Value(value) => Ok(*value),
            Form::Place { constant: Some(id), place, .. } => {
                Ok(Expr { kind: ExprKind::Constant(id), ty: place.ty, loc })
            }
            Form::Place { .. } if self.class_within(ty).is_some_and(|class| class.needs_copy) => {
                self.call_constructor(ty.plain(), vec![operand], true, loc)
            }
            Form::Place { place, .. } => self.require_complete(ty, loc).map(|()| load_arms(*place)),
            Form::Functions(overloads) => self.function_pointer(&overloads, ty, loc),
            Form::List(_) => Err(error(loc, "a list in braces cannot be used here")),
            Form::Designated(name, _) => {
                Err(error(loc, format!("there is no field `{name}` here")))
            }
        }
    }

    /// The conversion function that takes an object to `to`, or else to any number or pointer.
    pub(super) fn conversion_function(
        &self,
        operand: &Operand,
        to: Option<Ty>,
        is_explicit: bool,
    ) -> Option<FuncId> {
        let callees = self.members_named(self.types.class(operand.ty)?, CONVERSION);
        let usable = callees.iter().filter_map(|callee| match *callee {
            Callee::Func(id) if is_explicit || !self.funcs[id.0].specifiers.is_explicit => {
                let result = self.funcs[id.0].result?;
                Some((id, self.types.referent(result).unwrap_or(result).plain()))
            }
            _ => None,
        });
        let distance = |result: Ty| match to {
            Some(to) if result.is(to) => Some(0),
            Some(to) => match (self.types.kind(result), self.types.kind(to)) {
                (Kind::Pointer(a), Kind::Pointer(b)) => {
                    (self.adds_const(a, b) || b.is(Ty::VOID)).then_some(1)
                }
                (Kind::Pointer(_), Kind::Arith(Arith::Bool)) => Some(1),
                (_, Kind::Arith(_)) => self.as_arith(result).map(|_| 1),
                _ => None,
            },
            None => self.types.class(result).is_none().then_some(0),
        };
        usable.filter_map(|(id, result)| Some((distance(result)?, id))).min().map(|(_, id)| id)
    }

    /// Converts an object to a number or pointer, if its class says how.
    pub(super) fn unwrap_class(&mut self, operand: Operand<'a>) -> Result<Operand<'a>> {
        let loc = operand.loc;
        match self.conversion_function(&operand, None, false) {
            Some(func) => self.call_operator(func, vec![operand], loc),
            None => Ok(operand),
        }
    }

    /// `None` if the operand does not convert implicitly.
    pub(super) fn rank(
        &mut self,
        operand: &Operand<'a>,
        to: Ty,
        may_construct: bool,
    ) -> Result<Option<Rank>> {
        if let Kind::Reference { target, is_rvalue } = self.types.kind(to) {
            let takes_temporaries = is_rvalue || target.is_const;
            if let Some(rank) = self.base_rank(operand.ty, target) {
                let is_lvalue = operand.is_lvalue();
                let binds = (target.is_const || !operand.ty.is_const)
                    && if is_lvalue { !is_rvalue } else { takes_temporaries };
                return Ok(binds.then_some(rank.binding(target.is_const != operand.ty.is_const)));
            }
            let rank =
                if takes_temporaries { self.rank(operand, target, may_construct)? } else { None };
            return Ok(rank.map(|rank| rank.binding(!is_rvalue)));
        }
        if let Some(function) = self.lambda_as_function(operand, to) {
            return Ok(self.rank(&function, to, false)?.map(|_| Rank::of(Grade::UserDefined)));
        }
        match &operand.form {
            Form::List(items) => {
                return self
                    .nested(operand.loc, |checker| checker.list_rank(items, to, operand.loc));
            }
            Form::Functions(overloads) if self.types.class(to).is_none() => {
                let signature = self.types.pointee(to).unwrap_or(to);
                return Ok(self
                    .function_of_type(overloads, signature, operand.loc)?
                    .map(|_| Rank::of(Grade::Exact)));
            }
            _ => {}
        }
        if let Some(rank) = self.standard_rank(operand, to.plain()) {
            return Ok(Some(rank));
        }
        let converts = may_construct
            && (self.conversion_function(operand, Some(to), false).is_some()
                || self
                    .choose_constructor(to, std::slice::from_ref(operand), false, operand.loc)?
                    .is_some());
        Ok(converts.then_some(Rank::of(Grade::UserDefined)))
    }

    /// For a type and itself, or a class and one of its bases. The nearer base is the better.
    fn base_rank(&self, from: Ty, to: Ty) -> Option<Rank> {
        Some(match self.path_to_base(from, to)?.len() {
            0 => Rank::of(Grade::Exact),
            steps => Rank::of(Grade::ToBase).detailed(steps.min(u8::MAX.into()) as u8),
        })
    }

    fn standard_rank(&mut self, operand: &Operand, to: Ty) -> Option<Rank> {
        let from = self.types.decayed(operand.ty);
        let detailed = |grade, detail| Some(Rank::of(grade).detailed(detail));
        let is_c = self.surroundings.is_c() && !operand.loc.is_library();
        match (self.types.kind(from), self.types.kind(to)) {
            // C has only the `sqrt` that takes a `double`.
            (Kind::Arith(Arith::Float), Kind::Arith(wide @ (Arith::Float | Arith::Double)))
                if is_c =>
            {
                detailed(Grade::Exact, (wide == Arith::Float).into())
            }
            (Kind::Arith(_) | Kind::Enum(_), Kind::Enum(_)) if is_c && from != to => {
                Some(Rank::of(Grade::Conversion))
            }
            _ if from == to => Some(Rank::of(Grade::Exact)),
            (Kind::Pointer(_) | Kind::Nullptr, Kind::Arith(Arith::Bool)) => {
                detailed(Grade::Conversion, 2)
            }
            (_, Kind::Arith(wide)) => {
                let narrow = self.as_arith(from)?;
                let promotes =
                    narrow.promoted() == wide || (narrow, wide) == (Arith::Float, Arith::Double);
                Some(Rank::of(if promotes { Grade::Promotion } else { Grade::Conversion }))
            }
            (Kind::Class(_), Kind::Class(_)) => self.base_rank(from, to),
            (_, Kind::Pointer(_)) if operand.is_null() => Some(Rank::of(Grade::Conversion)),
            (Kind::Pointer(a), Kind::Pointer(b)) => {
                // Compilers let a string literal be a `char*`, with a warning.
                let is_literal = matches!(&operand.form, Form::Place { place, .. } if matches!(place.kind, PlaceKind::String(_)));
                if self.adds_const(a, b) {
                    detailed(Grade::Exact, 1)
                } else if is_literal && a.is(b) {
                    detailed(Grade::Conversion, 1)
                } else if !a.is(b) && self.is_or_inherits(a, b) && (b.is_const || !a.is_const) {
                    self.base_rank(a, b).map(|rank| rank.binding(b.is_const != a.is_const))
                } else if b.is(Ty::VOID)
                    && (b.is_const || !a.is_const)
                    && !matches!(self.types.kind(a), Kind::Function(..))
                {
                    detailed(Grade::Conversion, (b.is_const != a.is_const).into())
                } else if is_c && (a.is(Ty::VOID) || b.is(Ty::VOID) || a.is(b)) {
                    detailed(Grade::Conversion, 2)
                } else {
                    None
                }
            }
            _ => None,
        }
    }

    /// Whether a pointer to `from` may safely become a pointer to `to`.
    pub(super) fn adds_const(&self, from: Ty, to: Ty) -> bool {
        let inner = self.types.pointee(from).zip(self.types.pointee(to));
        (from.is(to) && (to.is_const || !from.is_const))
            || (to.is_const && inner.is_some_and(|(a, b)| self.adds_const(a, b)))
    }

    /// Converts implicitly, as for an argument or after `=`.
    pub(super) fn convert(&mut self, operand: Operand<'a>, to: Ty) -> Result<Expr> {
        let (loc, lowered) = (operand.loc, self.types.lower(to));
        match (self.types.kind(to), operand.form) {
            (Kind::Reference { target, .. }, form) => {
                self.bind_reference(Operand { form, ..operand }, to, target)
            }
            (_, Form::List(items)) => {
                self.nested(loc, |checker| checker.list_value(items, to, loc))
            }
            (Kind::Array(element, Length::Fixed(length)), form) => {
                self.array_value(Operand { form, ..operand }, element, length)
            }
            (Kind::Pointer(signature), Form::Functions(overloads)) => {
                self.function_pointer(&overloads, signature, loc)
            }
            (_, form) => {
                let operand = Operand { form, ..operand };
                if self.standard_rank(&operand, to.plain()).is_some() {
                    let is_null = operand.is_null()
                        && matches!(operand.form, Form::Value(_))
                        && !operand.ty.is(to);
                    let from = self.types.decayed(operand.ty);
                    let targets = self.types.pointee(from).zip(self.types.pointee(to));
                    let offset = targets.and_then(|(from, to)| self.base_offset(from, to));
                    let value = self.as_base(operand, to).and_then(|it| self.value(it))?;
                    let is_literal = matches!(value.kind, ExprKind::Literal(_))
                        && self.types.pointee(to).is_some();
                    return Ok(if is_null && is_literal {
                        literal(0, lowered, loc)
                    } else {
                        self.shifted(value, offset.unwrap_or(0), lowered)
                    });
                }
                self.convert_by_function(operand, to)
            }
        }
    }

    fn convert_by_function(&mut self, operand: Operand<'a>, to: Ty) -> Result<Expr> {
        let loc = operand.loc;
        if let Some(function) = self.lambda_as_function(&operand, to) {
            return self.convert(function, to);
        }
        if let Some(func) = self.conversion_function(&operand, Some(to), false) {
            let result = self.call_operator(func, vec![operand], loc)?;
            return self.convert(result, to);
        }
        match self.choose_constructor(to, std::slice::from_ref(&operand), false, loc)? {
            Some(func) => self.run_constructor(func, to.plain(), vec![operand], loc),
            None => Err(self.mismatch(&operand, to)),
        }
    }

    fn bind_reference(&mut self, operand: Operand<'a>, to: Ty, target: Ty) -> Result<Expr> {
        let is_direct = self.is_or_inherits(operand.ty, target);
        if (is_direct || !target.is_const) && self.rank(&operand, to, true)?.is_none() {
            return Err(self.mismatch(&operand, to));
        }
        let object = if is_direct {
            self.as_base(operand, target)?
        } else {
            Operand::value(self.convert(operand, target)?, target)
        };
        let place = self.as_place(object)?;
        Ok(self.address(place))
    }
}
