//! Calls, from the name to the IR.

use super::Checker;
use super::build::{converted, literal, load, nothing, sequence};
use super::expressions::{Form, Operand, Overloads};
use super::functions::{Callee, FuncId, Source};
use super::overloads::Call;
use super::scopes::Entity;
use super::templates::Argument;
use super::types::{Kind, Ty};
use crate::Loc;
use crate::arithmetic::Arith;
use crate::fault::{Result, error};
use crate::ir::{Expr, ExprKind, FunctionKind, TypeId};
use crate::syntax::ast::{self, Path, Role};

impl<'a> Checker<'a> {
    pub(super) fn call(
        &mut self,
        callee: &'a ast::Expr<'a>,
        args: &'a [ast::Expr<'a>],
        loc: Loc,
    ) -> Result<Operand<'a>> {
        let (callee, mut args) = match callee.kind {
            ast::ExprKind::Path(path) if !path.is_qualified() => {
                let args = self.exprs(args)?;
                (self.unqualified_callee(path, &args)?, args)
            }
            _ => (self.expr(callee)?, self.exprs(args)?),
        };

        let draws = self.draw_right_to_left(&mut args);
        let result = self.call_operand(callee, args, loc)?;
        Ok(result.after(draws))
    }

    /// A bare function name also means the functions beside its arguments' types.
    fn unqualified_callee(&mut self, path: &'a Path<'a>, args: &[Operand]) -> Result<Operand<'a>> {
        let mut found = self.find(path.last.name)?;
        if !matches!(found, Some(Entity::Functions(callees)) if self.class_of_callees(callees).is_some())
        {
            let associated = self.associated_functions(path.last.name, args)?;
            found = self.merge(found, associated);
        }
        let entity = found.ok_or_else(|| self.unknown_name(path))?;
        self.entity(entity, path, None, path.loc)
    }

    /// The class whose methods these are.
    fn class_of_callees(&self, callees: &[Callee]) -> Option<super::classes::ClassId> {
        callees.iter().find_map(|callee| match *callee {
            Callee::Func(id) => self.types.class(self.funcs[id.0].this?),
            Callee::Template(id) => self.templates[id.0].class,
        })
    }

    pub(super) fn call_operand(
        &mut self,
        callee: Operand<'a>,
        mut args: Vec<Operand<'a>>,
        loc: Loc,
    ) -> Result<Operand<'a>> {
        match callee.form {
            Form::Functions(overloads) => self.call_overloads(*overloads, args, loc),
            _ if self.types.class(callee.ty).is_some() => {
                args.insert(0, callee);
                self.overloaded("()", args, loc)
            }
            _ => self.call_pointer(callee, args, loc),
        }
    }

    fn call_overloads(
        &mut self,
        mut overloads: Overloads<'a>,
        args: Vec<Operand<'a>>,
        loc: Loc,
    ) -> Result<Operand<'a>> {
        if let (None, Some(class)) = (&overloads.object, self.class_of_callees(overloads.callees)) {
            overloads.object = self.object_of(class, loc).ok();
        }
        let func = self.resolve_call(&overloads, &args, loc)?;
        let func = self
            .dispatcher_for(func, overloads.object.as_ref().filter(|_| !overloads.is_qualified));
        self.call_func(func, overloads.object, args, loc)
    }

    pub(super) fn resolve_call(
        &mut self,
        overloads: &Overloads<'a>,
        args: &[Operand<'a>],
        loc: Loc,
    ) -> Result<FuncId> {
        let call = Call { object: overloads.object.as_ref(), args, may_construct: true, loc };
        self.choose(overloads, call)?.ok_or_else(|| self.no_match(overloads, args, loc))
    }

    pub(super) fn call_library(
        &mut self,
        name: &'a str,
        args: Vec<Operand<'a>>,
        loc: Loc,
    ) -> Result<Expr> {
        self.call_library_with(name, None, args, loc)
    }

    pub(super) fn call_library_with(
        &mut self,
        name: &'a str,
        ty: Option<Ty>,
        args: Vec<Operand<'a>>,
        loc: Loc,
    ) -> Result<Expr> {
        let callees =
            if let Entity::Functions(callees) = self.library_entity(name)? { callees } else { &[] };
        let template_args = ty.map(|ty| self.slice(&[Argument::Type(ty)]));
        let result = self.call_overloads(
            Overloads { template_args, ..Overloads::of(name, callees) },
            args,
            loc,
        )?;
        self.value(result)
    }

    /// Calls with the object, if the function takes one, as the first operand.
    pub(super) fn call_operator(
        &mut self,
        func: FuncId,
        mut operands: Vec<Operand<'a>>,
        loc: Loc,
    ) -> Result<Operand<'a>> {
        let object = self.funcs[func.0].this.map(|_| operands.remove(0));
        let func = self.dispatcher_for(func, object.as_ref());
        self.call_func(func, object, operands, loc)
    }

    pub(super) fn call_func(
        &mut self,
        id: FuncId,
        object: Option<Operand<'a>>,
        mut args: Vec<Operand<'a>>,
        loc: Loc,
    ) -> Result<Operand<'a>> {
        let (this, source, name) =
            (self.funcs[id.0].this, self.funcs[id.0].source, self.funcs[id.0].name.text);
        let mut values = Vec::new();
        match (this, object, source) {
            (Some(this), Some(object), Source::Subscript) => {
                let object = self.as_base(object, this)?;
                self.check_call(&{ self.funcs[id.0] }, loc)?;
                let (is_const, data) = (object.ty.is_const, self.field(object, 0, loc)?);
                let element = self.subscript(data, args.remove(0), loc)?;
                return Ok(Operand { ty: element.ty.const_if(is_const), ..element });
            }
            (_, _, Source::Select { greater }) => {
                let func = self.funcs[id.0];
                self.check_call(&func, loc)?;
                let ty = self.types.referent(func.params[0]).unwrap_or(func.params[0]).plain();
                let convert = |arg: Operand<'a>| match arg.ty.is(ty) {
                    true => Ok(arg),
                    false => Ok(Operand::value(self.convert(arg, ty)?, ty)),
                };
                let args = args.into_iter().map(convert).collect::<Result<_>>()?;
                return self.select(greater, args, loc);
            }
            (_, _, Source::Destroy { is_virtual }) => {
                let object = args.remove(0);
                let class = self.types.class(object.ty).filter(|_| is_virtual);
                if let Some(destructor) = class.and_then(|id| self.classes[id.0].destructor) {
                    return self.call_operator(destructor, vec![object], loc);
                }
                let effect = match self.has_destructor(object.ty) {
                    true => {
                        let (ty, place) = (object.ty, self.as_place(object)?);
                        self.destroy(place, ty)?.unwrap_or_else(|| nothing(loc))
                    }
                    false => converted(self.discard(object)?, TypeId::VOID),
                };
                return Ok(Operand::value(effect, Ty::VOID));
            }
            (Some(this), Some(object), _) => {
                let object = self.as_base(object, this)?;
                if !object.ty.is(this) {
                    return Err(error(loc, format!("`{name}` is a method of another class")));
                }
                let place = self.as_place(object)?;
                values.push(self.address(place));
            }
            (Some(_), None, _) => {
                return Err(error(loc, format!("the method `{name}` needs an object")));
            }
            (None, Some(object), _) => {
                let effect = self.discard(object)?;
                return Ok(self.call_func(id, None, args, loc)?.after(vec![effect]));
            }
            (None, None, _) => {}
        }
        values.extend(self.pass_arguments(id, args, loc)?);
        let value = self.emit_call(id, values, loc)?;
        Ok(self.result(value, self.funcs[id.0].result.unwrap_or(Ty::VOID)))
    }

    /// Converts the arguments and adds the defaults.
    pub(super) fn pass_arguments(
        &mut self,
        id: FuncId,
        args: Vec<Operand<'a>>,
        loc: Loc,
    ) -> Result<Vec<Expr>> {
        let func = &self.funcs[id.0];
        let (params, written, scope) = (func.params, func.written_params, func.scope);
        let mut values = Vec::with_capacity(params.len());
        let mut args = args.into_iter();
        for (&param, arg) in params.iter().zip(&mut args) {
            values.push(self.convert(arg, param)?);
        }
        for (param, &ty) in written.iter().zip(params).skip(values.len()) {
            let default = param.default.ok_or_else(|| error(loc, "an argument is missing"))?;
            values.push(self.within(scope, |checker| checker.converted_expr(default, ty))?);
        }
        let extras = args.map(|arg| self.variadic_argument(arg)).collect::<Result<Vec<_>>>()?;
        if self.funcs[id.0].takes_list() {
            values.push(self.argument_list(extras, loc)?);
        } else {
            for extra in extras {
                values.push(self.value(extra)?);
            }
        }
        Ok(values)
    }

    /// What `va_start` finds: the address of an array with a slot for each argument.
    fn argument_list(&mut self, extras: Vec<Operand<'a>>, loc: Loc) -> Result<Expr> {
        let slot = self.library_type("__argument")?;
        let fill =
            |extra| Ok(Operand::value(self.call_library("__as_argument", vec![extra], loc)?, slot));
        let slots = extras.into_iter().map(fill).collect::<Result<_>>()?;
        let array = self.list_array(slots, slot, loc)?;
        Ok(converted(self.value(array)?, self.types.lower(Ty::NULLPTR)))
    }

    fn variadic_argument(&mut self, arg: Operand<'a>) -> Result<Operand<'a>> {
        let ty = self.types.decayed(arg.ty);
        let promoted = match self.types.kind(ty) {
            Kind::Arith(Arith::Float) => Ty::arith(Arith::Double),
            Kind::Arith(arith) => Ty::arith(arith.promoted()),
            Kind::Enum(id) => Ty::arith(self.enums[id.0].underlying.promoted()),
            Kind::Pointer(_) | Kind::Nullptr => ty,
            _ => {
                let shown = self.show(ty);
                let help = if shown == "string" {
                    "add `.c_str()`"
                } else {
                    "pass its fields one by one, such as `.x`"
                };
                return Err(
                    error(arg.loc, format!("`printf` cannot print a whole `{shown}`")).help(help)
                );
            }
        };
        Ok(Operand::value(converted(self.value(arg)?, self.types.lower(promoted)), promoted))
    }

    /// Calls with values that are already converted, the object's address among them.
    pub(super) fn emit_call(&mut self, id: FuncId, args: Vec<Expr>, loc: Loc) -> Result<Expr> {
        self.prepare_call(id, loc)?;
        let (source, result) = (self.funcs[id.0].source, self.funcs[id.0].result);
        let result = result
            .ok_or_else(|| error(loc, "this function is used before its `auto` result is known"))?;
        if !result.is(Ty::VOID) {
            self.require_complete(result, loc)?;
        }
        let ty = self.types.lower(result);
        let kind = match source {
            Source::Deleted => {
                return Err(error(
                    loc,
                    format!("`{}` is deleted, so it cannot be used", self.show_func(id)),
                ));
            }
            Source::Intrinsic(intrinsic) => ExprKind::Intrinsic(intrinsic, args),
            Source::Aggregate => ExprKind::Aggregate(args),
            Source::Question(holds) => {
                let target = self.types.pointee(self.funcs[id.0].params[0]);
                return Ok(literal(
                    target.is_some_and(|target| holds(self, target)).into(),
                    ty,
                    loc,
                ));
            }
            _ if self.body.is_unevaluated => ExprKind::Aggregate(args),
            _ => {
                let function = self.use_func(id, loc);
                if self.funcs[id.0].kind == FunctionKind::HostDevice {
                    self.note_shared_call(function, loc);
                }
                ExprKind::Call(function, args)
            }
        };
        Ok(Expr { kind, ty, loc })
    }

    /// Checks that the call is allowed, and checks the callee now if its result may be needed now.
    fn prepare_call(&mut self, id: FuncId, loc: Loc) -> Result<()> {
        let func = self.funcs[id.0];
        self.check_call(&func, loc)?;
        if let Some(class) =
            self.class_of_scope(func.scope).filter(|_| func.role != Role::Destructor)
        {
            self.check_access(class, func.specifiers.is_private, func.name.text, loc)?;
        }
        if func.name.text == "main" && func.this.is_none() {
            return Err(error(loc, "`main` cannot be called"));
        }
        let is_ready = func.this.is_none_or(|this| self.require_complete(this, loc).is_ok());
        if matches!(func.source, Source::Written(_))
            && is_ready
            && (func.result.is_none() || func.specifiers.is_constexpr)
        {
            self.use_func(id, loc);
            self.define(id)?;
            return self.funcs[id.0].refusal.map_or(Ok(()), |refusal| Err(self.refusal(refusal)));
        }
        Ok(())
    }

    pub(super) fn call_constructor(
        &mut self,
        ty: Ty,
        args: Vec<Operand<'a>>,
        is_direct: bool,
        loc: Loc,
    ) -> Result<Expr> {
        match self.choose_constructor(ty, &args, is_direct, loc)? {
            Some(func) => self.nested(loc, |checker| checker.run_constructor(func, ty, args, loc)),
            None => Err(self.no_match(&self.constructors(ty), &args, loc)),
        }
    }

    /// Constructs in a temporary and yields its value; `put` moves the work to the final place.
    pub(super) fn run_constructor(
        &mut self,
        func: FuncId,
        ty: Ty,
        args: Vec<Operand<'a>>,
        loc: Loc,
    ) -> Result<Expr> {
        self.require_complete(ty, loc)?;
        let mut values = self.pass_arguments(func, args, loc)?;
        if matches!(self.funcs[func.0].source, Source::Aggregate) {
            return Ok(Expr { kind: ExprKind::Aggregate(values), ty: self.types.lower(ty), loc });
        }
        let temporary = self.temporary(ty, loc);
        let object = self.body.place(temporary, loc);
        values.insert(0, self.address(object.clone()));
        Ok(sequence(vec![self.emit_call(func, values, loc)?, load(object)], loc))
    }
}
