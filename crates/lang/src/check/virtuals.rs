//! Virtual functions and `dynamic_cast`.
//!
//! In place of a pointer to a table, an object holds a tag: its class's number, and the side that
//! made it. A generated function switches on that, so an object that was made on the host is of no
//! use to a kernel, as on a GPU.

use super::Checker;
use super::build::{converted, deref, literal, load, run, store};
use super::classes::{CONVERSION, ClassId, DESTRUCTOR, Field, FieldRole};
use super::expressions::{Form, Operand};
use super::functions::{Callee, Func, FuncId, Source};
use super::scopes::{Entity, ScopeId};
use super::spaces::side_of;
use super::types::Ty;
use crate::Loc;
use crate::fault::{Result, error, unsupported};
use crate::ir::{
    BinaryOp, Case, Expr, ExprKind, FunctionKind, Intrinsic, LocalId, Place, PlaceKind, Scalar,
    Stmt, StmtKind, UnaryOp,
};
use crate::syntax::ast::{Decl, Name, Role, Specifiers};

/// What a generated function does, once it knows its object's class.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ByClass {
    Call(FuncId),
    /// Gives a pointer to this class, or with `void` to the whole object.
    Cast(Ty),
}

/// Even, which leaves room for the side, and never 0.
fn tag(class: ClassId) -> i64 {
    2 * (class.0 as i64 + 1)
}

/// Adds 1 on the device, or takes it away.
fn with_side(op: BinaryOp, tag: Expr) -> Expr {
    let (ty, loc) = (tag.ty, tag.loc);
    let kind = ExprKind::Intrinsic(Intrinsic::OnDevice, Vec::new());
    let side = converted(Expr { kind, ty: Scalar::Bool.id(), loc }, ty);
    Expr { kind: ExprKind::Binary(op, Box::new(tag), Box::new(side)), ty, loc }
}

fn leave(value: Option<Expr>) -> Stmt {
    Stmt { kind: StmtKind::Return(value), loc: Loc::GENERATED }
}

impl<'a> Checker<'a> {
    /// Gives a class a tag if it needs one. It has its bases, and no other field yet.
    pub(super) fn note_virtuals(&mut self, id: ClassId, members: &[Decl]) {
        let mut virtuals = members.iter().filter_map(|member| match member {
            Decl::Function(function) if function.specifiers.is_virtual => Some(function.role),
            _ => None,
        });
        let bases = || self.bases(id).map(|(_, base)| &self.classes[base.0]);
        let (has_own, inherits) =
            (virtuals.clone().count() > 0, bases().any(|it| it.is_polymorphic));
        let has_virtual_destructor = virtuals.any(|role| role == Role::Destructor)
            || bases().any(|base| base.has_virtual_destructor);
        let class = &mut self.classes[id.0];
        (class.is_polymorphic, class.has_virtual_destructor) =
            (has_own || inherits, has_virtual_destructor);
        if has_own && !inherits {
            let field = Field::new(Name { text: "(class)", loc: Loc::GENERATED }, Ty::SIZE);
            class.fields.insert(0, Field { role: FieldRole::Tag, ..field });
        }
    }

    /// An object's tags: one for each base that starts a line of virtual functions.
    fn tags(&self, object: &Place, id: ClassId) -> Vec<Place> {
        let of_field = |(index, field): (usize, &Field)| {
            let kind = PlaceKind::Field(Box::new(object.clone()), index);
            let place = Place { kind, ty: self.types.lower(field.ty), loc: object.loc };
            match (field.role, self.types.class(field.ty)) {
                (FieldRole::Tag, _) => vec![place],
                (FieldRole::Base, Some(base)) if self.classes[base.0].is_polymorphic => {
                    self.tags(&place, base)
                }
                _ => Vec::new(),
            }
        };
        self.classes[id.0].fields.iter().enumerate().flat_map(of_field).collect()
    }

    /// In a constructor or a destructor, makes the object one of the class that it belongs to.
    pub(super) fn set_tags(&mut self) -> Result<()> {
        let object = self.own_object(Loc::GENERATED)?;
        let Some(id) = self.types.class(object.ty).filter(|id| self.classes[id.0].is_polymorphic)
        else {
            return Ok(());
        };
        if !std::mem::replace(&mut self.classes[id.0].is_made, true) {
            self.use_virtuals(id);
        }
        let object = self.as_place(object)?;
        for place in self.tags(&object, id) {
            let value = with_side(BinaryOp::Add, literal(tag(id), place.ty, place.loc));
            self.body.emit(run(store(place, value)));
        }
        Ok(())
    }

    /// As in C++, whatever makes an object needs all the virtual functions of its class.
    fn use_virtuals(&mut self, id: ClassId) {
        for method in (0..self.funcs.len()).map(FuncId) {
            let func = self.funcs[method.0];
            if func.this.is_some_and(|this| this.is(self.classes[id.0].ty))
                && self.is_virtual(&func)
                && func.is_callable()
            {
                self.use_func(method, func.name.loc);
            }
        }
    }

    /// Each file has its own copy of a class that a header declares.
    fn is_one_type(&self, a: Ty, b: Ty) -> bool {
        a == b || self.linker.has_several_files && self.linked_name(a) == self.linked_name(b)
    }

    /// The class itself, or the one among its bases, that is `wanted`.
    fn part_of(&self, id: ClassId, wanted: Ty) -> Option<Ty> {
        let mut parts = self.lineage(id).into_iter().map(|it| self.classes[it.0].ty);
        parts.find(|&part| self.is_one_type(part, wanted.plain()))
    }

    /// The class's own method with the name and parameters of `method`.
    fn namesake(&self, id: ClassId, method: &Func<'a>) -> Option<FuncId> {
        let name = match method.role {
            Role::Destructor => DESTRUCTOR,
            Role::Conversion => CONVERSION,
            _ => method.name.text,
        };
        let class = &self.classes[id.0];
        let Entity::Functions(callees) = self.scopes.get(class.scope, name)? else { return None };
        let this = method.this.map(|this| class.ty.const_if(this.is_const));
        callees.iter().find_map(|callee| {
            let Callee::Func(found) = *callee else { return None };
            let other = &self.funcs[found.0];
            let is_same = (other.this, other.params.len()) == (this, method.params.len())
                && other.params.iter().zip(method.params).all(|(&a, &b)| self.is_one_type(a, b))
                && (method.role != Role::Conversion || other.result == method.result);
            is_same.then_some(found)
        })
    }

    fn is_virtual(&self, method: &Func<'a>) -> bool {
        let class = method.this.and_then(|this| self.types.class(this));
        let Some(id) = class.filter(|id| self.classes[id.0].is_polymorphic) else { return false };
        let mut namesakes = self.lineage(id).into_iter().filter_map(|it| self.namesake(it, method));
        match method.role {
            Role::Constructor => false,
            Role::Destructor => self.classes[id.0].has_virtual_destructor,
            _ => {
                method.template.is_none()
                    && namesakes.any(|it| self.funcs[it.0].specifiers.is_virtual)
            }
        }
    }

    /// Refuses to make an object of a class that leaves a pure virtual function so.
    pub(super) fn require_concrete(&self, ty: Ty, loc: Loc) -> Result<()> {
        let Some(id) = self.types.class(ty).filter(|id| self.classes[id.0].is_polymorphic) else {
            return Ok(());
        };
        let is_left_pure = |func: &&Func<'a>| {
            func.specifiers.is_pure
                && self
                    .final_override(id, func)
                    .is_some_and(|it| self.funcs[it.0].specifiers.is_pure)
        };
        self.funcs.iter().find(is_left_pure).map_or(Ok(()), |pure| {
            Err(error(
                loc,
                format!("there can be no object of `{}`, which is abstract", self.show(ty.plain())),
            )
            .label(pure.name.loc, "nothing overrides this")
            .help("an override has the same parameters, and the same `const`"))
        })
    }

    /// The function to call for `method` on this object, whose class is known if it is a variable.
    pub(super) fn dispatcher_for(&mut self, method: FuncId, object: Option<&Operand>) -> FuncId {
        let is_reached_indirectly = object.is_some_and(|object| {
            matches!(&object.form, Form::Place { place, .. } if matches!(place.kind, PlaceKind::Deref(_) | PlaceKind::Index { .. }))
        });
        let func = self.funcs[method.0];
        if !is_reached_indirectly || !self.is_virtual(&func) {
            return method;
        }
        let kind = match (func.kind, self.body.kind) {
            (FunctionKind::HostDevice, FunctionKind::Kernel) => FunctionKind::Device,
            (FunctionKind::HostDevice, caller) => caller,
            (own, _) => own,
        };
        let source = Source::ByClass(ByClass::Call(method));
        self.find_or_add(Func {
            kind,
            this: func.this,
            written_params: func.written_params,
            is_variadic: func.is_variadic,
            result: func.result,
            specifiers: Specifiers { is_private: func.specifiers.is_private, ..Default::default() },
            ..Func::generated(func.name.text, source, func.params, func.scope)
        })
    }

    fn find_or_add(&mut self, new: Func<'a>) -> FuncId {
        let is_same = |old: &Func| {
            matches!((old.source, new.source), (Source::ByClass(a), Source::ByClass(b)) if a == b)
                && (old.kind, old.params) == (new.kind, new.params)
        };
        let known = self.funcs.iter().position(is_same).map(FuncId);
        known.unwrap_or_else(|| self.add_func(new))
    }

    pub(super) fn dynamic_cast(
        &mut self,
        operand: Operand<'a>,
        to: Ty,
        loc: Loc,
    ) -> Result<Operand<'a>> {
        let Some((from, target)) = self.types.pointee(operand.ty).zip(self.types.pointee(to))
        else {
            return Err(unsupported(loc, "`dynamic_cast` of anything but a pointer"));
        };
        let is_polymorphic =
            self.types.class(from).is_some_and(|id| self.classes[id.0].is_polymorphic);
        // `delete` asks where any object starts.
        if self.is_or_inherits(from, target) || (!is_polymorphic && loc.is_library()) {
            return Ok(Operand::value(self.convert(operand, to)?, to));
        }
        if !is_polymorphic {
            return Err(error(loc, "`dynamic_cast` needs a class with a virtual function"));
        }
        let (source, params) =
            (Source::ByClass(ByClass::Cast(target)), self.slice(&[operand.ty.plain()]));
        let cast = Func::generated("dynamic_cast", source, params, ScopeId::LIBRARY);
        let cast = self.find_or_add(Func { result: Some(to.plain()), ..cast });
        self.call_func(cast, None, vec![operand], loc)
    }

    fn final_override(&self, id: ClassId, method: &Func<'a>) -> Option<FuncId> {
        let base = self.part_of(id, method.this?)?;
        let mut heirs = self
            .lineage(id)
            .into_iter()
            .filter(|it| self.is_or_inherits(self.classes[it.0].ty, base));
        heirs.find_map(|it| self.namesake(it, method))
    }

    /// What a call of `method` through `dispatcher` runs for an object of this class.
    fn overrider(&self, id: ClassId, method: FuncId, dispatcher: &Func) -> Option<FuncId> {
        self.final_override(id, &self.funcs[method.0]).filter(|found| {
            let found = &self.funcs[found.0];
            let sides = side_of(found.kind).zip(side_of(dispatcher.kind));
            sides.is_none_or(|(a, b)| a == b) && found.is_callable()
        })
    }

    pub(super) fn by_class_body(&mut self, func: &Func<'a>, job: ByClass) -> Result<()> {
        let loc = Loc::GENERATED;
        let params =
            (0..self.body.locals.len() as u32).map(|it| load(self.body.place(LocalId(it), loc)));
        let params: Vec<Expr> = params.collect();
        let base = func.this.or_else(|| self.types.pointee(func.params[0])).unwrap_or(Ty::VOID);
        let mut cases = Vec::new();
        self.spend(self.classes.len(), loc)?;
        for class in (0..self.classes.len()).map(ClassId) {
            let Some(base) =
                self.classes[class.0].is_made.then(|| self.part_of(class, base)).flatten()
            else {
                continue;
            };
            let body = self.case_for(class, base, func, job, params.clone())?;
            cases.extend(body.map(|body| Case {
                values: vec![tag(class)],
                is_default: false,
                body,
            }));
        }
        let last = match job {
            ByClass::Call(_) => run(self.call_library("__bad_virtual_call", Vec::new(), loc)?),
            ByClass::Cast(_) => {
                let null = leave(Some(literal(
                    0,
                    self.types.lower(func.result.unwrap_or(Ty::NULLPTR)),
                    loc,
                )));
                let is_set = converted(params[0].clone(), Scalar::Bool.id());
                let condition = Expr {
                    ty: is_set.ty,
                    kind: ExprKind::Unary(UnaryOp::Not, Box::new(is_set)),
                    loc,
                };
                self.emit(
                    StmtKind::If { condition, then: vec![null.clone()], otherwise: Vec::new() },
                    loc,
                );
                null
            }
        };
        let object = deref(params[0].clone(), self.types.lower(base), loc);
        let tags = self.types.class(base).map(|id| self.tags(&object, id)).unwrap_or_default();
        if let Some(tag) = tags.into_iter().next() {
            self.emit(StmtKind::Switch { value: with_side(BinaryOp::Sub, load(tag)), cases }, loc);
        }
        self.body.emit(last);
        Ok(())
    }

    /// What to do when the `base` that the first argument points to is part of a `class`.
    fn case_for(
        &mut self,
        class: ClassId,
        base: Ty,
        func: &Func<'a>,
        job: ByClass,
        mut args: Vec<Expr>,
    ) -> Result<Option<Vec<Stmt>>> {
        let (whole, result) = (self.classes[class.0].ty, func.result.unwrap_or(Ty::VOID));
        let (callee, part) = match job {
            ByClass::Call(method) => match self.overrider(class, method, func) {
                Some(found) => (Some(found), self.funcs[found.0].this.unwrap_or(whole)),
                None => return Ok(None),
            },
            ByClass::Cast(target) if target.is(Ty::VOID) => (None, whole),
            ByClass::Cast(target) => (None, self.part_of(class, target).unwrap_or(target)),
        };
        let Some((to, from)) = self.base_offset(whole, part).zip(self.base_offset(whole, base))
        else {
            return Ok(None);
        };
        let pointer = self.types.lowered_pointer(self.types.lower(part));
        args[0] = self.shifted(args[0].clone(), to - from, pointer);
        let Some(callee) = callee else {
            return Ok(Some(vec![leave(Some(converted(
                args.remove(0),
                self.types.lower(result),
            )))]));
        };
        let call = self.emit_call(callee, args, Loc::GENERATED)?;
        let given = self.funcs[callee.0].result.unwrap_or(Ty::VOID);
        Ok(Some(match given {
            Ty::VOID if result == Ty::VOID => vec![run(call), leave(None)],
            _ if self.is_one_type(given, result) => vec![leave(Some(call))],
            _ => {
                // An override may return a pointer to a derived class.
                let target = |ty| self.types.pointee(ty).or(self.types.referent(ty));
                let offset = target(given).zip(target(result)).and_then(|(derived, base)| {
                    self.base_offset(derived, self.part_of(self.types.class(derived)?, base)?)
                });
                let loc = self.funcs[callee.0].name.loc;
                let offset = offset.ok_or_else(|| {
                    error(loc, "this overrides a function with another return type")
                })?;
                vec![leave(Some(self.shifted(call, offset, self.types.lower(result))))]
            }
        }))
    }
}
