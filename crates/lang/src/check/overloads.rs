//! Choosing among functions of one name.

use std::cmp::Ordering;

use super::Checker;
use super::classes::CONSTRUCTOR;
use super::conversions::{Grade, Rank};
use super::expressions::{Operand, Overloads};
use super::functions::{Callee, FuncId};
use super::scopes::{Entity, ScopeId};
use super::types::{Kind, Ty};
use crate::Loc;
use crate::fault::{Result, error};
use crate::ir::FunctionKind;
use crate::syntax::ast::Role;

struct Candidate {
    func: FuncId,
    /// The object's, if there is one, then each argument's.
    ranks: Vec<Rank>,
}

/// What is known of a call while its function is being chosen.
#[derive(Clone, Copy)]
pub(super) struct Call<'c, 'a> {
    pub object: Option<&'c Operand<'a>>,
    pub args: &'c [Operand<'a>],
    /// Whether an argument may go through a constructor or a conversion function.
    pub may_construct: bool,
    pub loc: Loc,
}

impl<'a> Checker<'a> {
    /// The functions of this name in the namespaces of the operands' types.
    pub(super) fn associated_functions(
        &mut self,
        name: &'a str,
        operands: &[Operand],
    ) -> Result<Option<Entity<'a>>> {
        let mut found = None;
        let scopes_of = |operand: &Operand| match self.types.kind(operand.ty) {
            Kind::Class(id) => self.lineage(id).iter().map(|it| self.classes[it.0].scope).collect(),
            Kind::Enum(id) => vec![self.enums[id.0].scope],
            _ => Vec::new(),
        };
        for scope in operands.iter().flat_map(scopes_of).collect::<Vec<_>>() {
            let namespace = self.scopes.namespace_of(scope);
            let more = match namespace {
                ScopeId::LIBRARY => self.find_member(ScopeId::FILE, name)?,
                _ => self.find_own(namespace, name)?,
            };
            found = self.merge(found, more.filter(|entity| matches!(entity, Entity::Functions(_))));
        }
        Ok(found)
    }

    /// The function that a callee means for these arguments.
    pub(super) fn instance_for(
        &mut self,
        callee: Callee,
        overloads: &Overloads<'a>,
        args: &[Operand<'a>],
        loc: Loc,
    ) -> Result<Option<FuncId>> {
        match callee {
            Callee::Func(func) => Ok(overloads.template_args.is_none().then_some(func)),
            Callee::Template(id) => {
                self.function_instance(id, overloads.template_args.unwrap_or_default(), args, loc)
            }
        }
    }

    fn candidate(
        &mut self,
        callee: Callee,
        overloads: &Overloads<'a>,
        call: Call<'_, 'a>,
    ) -> Result<Option<Candidate>> {
        self.spend(1, call.loc)?;
        let Some(id) = self.instance_for(callee, overloads, call.args, call.loc)? else {
            return Ok(None);
        };
        let func = &self.funcs[id.0];
        let (params, this) = (func.params, func.this.filter(|_| func.role != Role::Constructor));
        if call.args.len() < func.required_params()
            || (call.args.len() > params.len() && !func.is_variadic)
        {
            return Ok(None);
        }
        let mut ranks = Vec::with_capacity(call.args.len() + 1);
        match (call.object, this) {
            (Some(object), Some(this)) if object.ty.is_const && !this.is_const => return Ok(None),
            (Some(object), Some(this)) => {
                ranks.push(Rank::of(Grade::Exact).binding(this.is_const != object.ty.is_const))
            }
            (Some(_), None) => ranks.push(Rank::of(Grade::Exact)),
            (None, _) => {}
        }
        for (index, arg) in call.args.iter().enumerate() {
            let rank = match params.get(index) {
                Some(&param) => self.rank(arg, param, call.may_construct)?,
                None => Some(Rank::of(Grade::Ellipsis)),
            };
            let Some(rank) = rank else { return Ok(None) };
            ranks.push(rank);
        }
        Ok(Some(Candidate { func: id, ranks }))
    }

    pub(super) fn choose(
        &mut self,
        overloads: &Overloads<'a>,
        call: Call<'_, 'a>,
    ) -> Result<Option<FuncId>> {
        let mut candidates = Vec::new();
        for &callee in overloads.callees {
            candidates.extend(self.candidate(callee, overloads, call)?);
        }
        self.best(&candidates, overloads.name, call.loc)
    }

    /// For a method, the first operand is the object; for a plain function, the first argument.
    pub(super) fn choose_operator(
        &mut self,
        overloads: &Overloads<'a>,
        operands: &[Operand<'a>],
        loc: Loc,
    ) -> Result<Option<FuncId>> {
        let methods = self
            .types
            .class(operands[0].ty)
            .map_or(&[][..], |class| self.members_named(class, overloads.name));
        // Two enums have a built-in operator, which only an exact match displaces.
        let may_construct = operands.iter().any(|operand| self.types.class(operand.ty).is_some());
        let mut candidates = Vec::new();
        for &callee in overloads.callees {
            let (object, args) = if methods.contains(&callee) {
                (operands.first(), &operands[1..])
            } else {
                (None, operands)
            };
            candidates.extend(self.candidate(
                callee,
                overloads,
                Call { object, args, may_construct, loc },
            )?);
        }
        self.best(&candidates, overloads.name, loc)
    }

    pub(super) fn constructors(&self, ty: Ty) -> Overloads<'a> {
        let class = self.types.class(ty);
        let name = class.map_or("", |id| self.classes[id.0].name.text);
        let callees = class.map_or(&[][..], |id| self.members_named(id, CONSTRUCTOR));
        Overloads::of(name, callees)
    }

    /// Unless `is_direct`, this is an implicit conversion, which passes over `explicit` constructors
    /// and makes no second conversion.
    pub(super) fn choose_constructor(
        &mut self,
        ty: Ty,
        args: &[Operand<'a>],
        is_direct: bool,
        loc: Loc,
    ) -> Result<Option<FuncId>> {
        let overloads = self.constructors(ty);
        let call = Call { object: None, args, may_construct: is_direct, loc };
        let mut candidates = Vec::new();
        for &callee in overloads.callees {
            let found = self.nested(loc, |checker| checker.candidate(callee, &overloads, call))?;
            candidates.extend(
                found.filter(|found| is_direct || !self.funcs[found.func.0].specifiers.is_explicit),
            );
        }
        self.best(&candidates, overloads.name, loc)
    }

    fn beats(&self, a: &Candidate, b: &Candidate) -> bool {
        let orders = || a.ranks.iter().zip(&b.ranks).map(|(a, b)| a.compare(*b));
        if orders().any(Ordering::is_gt) {
            return false;
        }
        let standing = |candidate: &Candidate| {
            let func = &self.funcs[candidate.func.0];
            (
                func.template.is_none(),
                // The device has its own `fmaxf`, whichever the user gives the host.
                self.body.kind == FunctionKind::Host || func.kind != FunctionKind::Host,
                !func.name.loc.is_library(),
                func.template.map(|id| self.specificity(id)),
            )
        };
        orders().any(Ordering::is_lt) || standing(a) > standing(b)
    }

    fn best(&self, candidates: &[Candidate], name: &str, loc: Loc) -> Result<Option<FuncId>> {
        let Some(best) =
            candidates.iter().reduce(|best, next| if self.beats(next, best) { next } else { best })
        else {
            return Ok(None);
        };
        match candidates.iter().find(|other| other.func != best.func && !self.beats(best, other)) {
            None => Ok(Some(best.func)),
            Some(other) => {
                Err(error(loc, format!("this use of `{name}` is ambiguous")).help(format!(
                    "it fits both `{}` and `{}`; cast the arguments to choose one",
                    self.show_func(best.func),
                    self.show_func(other.func)
                )))
            }
        }
    }

    pub(super) fn show_func(&self, id: FuncId) -> String {
        let func = &self.funcs[id.0];
        format!("{}({})", func.name.text, self.show_list(&mut func.params.iter().copied()))
    }
}
