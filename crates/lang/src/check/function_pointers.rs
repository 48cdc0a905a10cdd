//! Function pointers. Each is its function's number, and a call goes through a generated switch.

use super::Checker;
use super::build::{literal, load, run};
use super::expressions::{Operand, Overloads};
use super::functions::{Func, FuncId, Source};
use super::scopes::ScopeId;
use super::spaces::{Side, side_of};
use super::types::{Kind, Ty};
use crate::Loc;
use crate::fault::{Result, error, unsupported};
use crate::ir::{
    Case, Expr, ExprKind, FunctionKind, Launch, LocalId, Scalar, Stmt, StmtKind, TypeId,
};

/// Never 0, which is the null pointer.
pub(super) fn number(func: FuncId) -> i64 {
    func.0 as i64 + 1
}

impl<'a> Checker<'a> {
    fn function_type(&mut self, id: FuncId) -> Option<Ty> {
        let func = &self.funcs[id.0];
        let is_special = matches!(
            func.source,
            Source::Destroy { .. } | Source::Select { .. } | Source::Question(_)
        );
        let result =
            func.result.filter(|_| func.this.is_none() && !func.is_variadic && !is_special)?;
        Some(self.types.function(result, func.params))
    }

    /// The type of a name that means exactly one plain function, or else `UNTYPED`.
    pub(super) fn sole_function_type(&mut self, overloads: &Overloads<'a>, loc: Loc) -> Result<Ty> {
        let func = match *overloads.callees {
            [super::functions::Callee::Func(func)] => Some(func),
            // If arguments are still to be deduced, this is no error yet.
            [callee] if overloads.template_args.is_some() => {
                self.instance_for(callee, overloads, &[], loc).unwrap_or(None)
            }
            _ => None,
        };
        Ok(func.and_then(|func| self.function_type(func)).unwrap_or(Ty::UNTYPED))
    }

    /// Arguments of exactly these types, to deduce a template's from.
    pub(super) fn placeholders(&self, params: &[Ty], loc: Loc) -> Vec<Operand<'a>> {
        params.iter().map(|&ty| self.result(literal(0, self.types.lower(ty), loc), ty)).collect()
    }

    pub(super) fn function_of_type(
        &mut self,
        overloads: &Overloads<'a>,
        signature: Ty,
        loc: Loc,
    ) -> Result<Option<FuncId>> {
        let Kind::Function(_, params) = self.types.kind(signature) else { return Ok(None) };
        let args = self.placeholders(params, loc);
        for &callee in overloads.callees {
            if let Some(func) = self.instance_for(callee, overloads, &args, loc)?
                && self.function_type(func) == Some(signature.plain())
            {
                return Ok(Some(func));
            }
        }
        Ok(None)
    }

    pub(super) fn function_pointer(
        &mut self,
        overloads: &Overloads<'a>,
        signature: Ty,
        loc: Loc,
    ) -> Result<Expr> {
        let Some(func) = self.function_of_type(overloads, signature, loc)? else {
            let name = overloads.name;
            return Err(error(loc, format!("`{name}` is a function, and does not fit here"))
                .help(format!("to call it, write `{name}(…)`")));
        };
        if self.funcs[func.0].kind == FunctionKind::Device && self.body.func.is_some() {
            self.forbid(Side::Host, || {
                error(loc, "host code cannot take the address of a `__device__` function")
            })?;
        }
        if self.funcs[func.0].kind == FunctionKind::Host {
            self.forbid(Side::Device, || {
                error(loc, "device code cannot take the address of a host function")
            })?;
        }
        if matches!(self.funcs[func.0].source, Source::Written(_) | Source::Missing) {
            self.use_func(func, loc);
        }
        let func = self.first_declaration(func);
        if !self.pointed_to.contains(&func) {
            self.pointed_to.push(func);
        }
        Ok(literal(number(func), Scalar::U64.id(), loc))
    }

    pub(super) fn call_pointer(
        &mut self,
        pointer: Operand<'a>,
        mut args: Vec<Operand<'a>>,
        loc: Loc,
    ) -> Result<Operand<'a>> {
        let Some(Kind::Function(result, params)) =
            self.types.pointee(pointer.ty).map(|ty| self.types.kind(ty))
        else {
            let fault = error(
                pointer.loc,
                format!("this is `{}`, not a function", self.show(pointer.ty.plain())),
            );
            let is_number = self.as_arith(pointer.ty).is_some();
            return Err(fault.help(if is_number {
                "to multiply, write `*`"
            } else {
                "an index goes in `[ ]`"
            }));
        };
        let kind = match self.body.kind {
            FunctionKind::HostDevice => {
                return Err(unsupported(
                    loc,
                    "calling through a pointer in a `__host__ __device__` function",
                ));
            }
            FunctionKind::Kernel => FunctionKind::Device,
            kind => kind,
        };
        args.insert(0, pointer);
        self.dispatch(kind, params, result, args, loc)
    }

    /// The operands are the pointer, the grid, the block, the shared bytes, the stream and the
    /// arguments.
    pub(super) fn launch_pointer(
        &mut self,
        operands: Vec<Operand<'a>>,
        loc: Loc,
    ) -> Result<Operand<'a>> {
        let signature = self.types.pointee(operands[0].ty).map(|ty| self.types.kind(ty));
        let Some(Kind::Function(Ty::VOID, params)) = signature else {
            return Err(error(
                operands[0].loc,
                "only a kernel can be launched, and this is not one",
            ));
        };
        let (dim3, stream) = (self.library_type("dim3")?, self.library_type("cudaStream_t")?);
        self.dispatch(
            FunctionKind::Host,
            &[&[dim3, dim3, Ty::SIZE, stream], params].concat(),
            Ty::VOID,
            operands,
            loc,
        )
    }

    /// Calls the function that switches on the pointer, which is the first of `args`.
    fn dispatch(
        &mut self,
        kind: FunctionKind,
        params: &[Ty],
        result: Ty,
        args: Vec<Operand<'a>>,
        loc: Loc,
    ) -> Result<Operand<'a>> {
        let params = self.slice(&[&[args[0].ty.plain()], params].concat());
        if args.len() != params.len() {
            return Err(error(loc, "this has the wrong number of arguments"));
        }
        let is_same = |func: &Func| {
            matches!(func.source, Source::Dispatch) && func.params == params && func.kind == kind
        };
        let dispatch = self.funcs.iter().position(is_same).map(FuncId).unwrap_or_else(|| {
            let generated =
                Func::generated("call_through_pointer", Source::Dispatch, params, ScopeId::LIBRARY);
            self.add_func(Func { kind, result: Some(result), ..generated })
        });
        self.call_func(dispatch, None, args, loc)
    }

    pub(super) fn dispatch_body(&mut self, dispatch: &Func<'a>) -> Result<()> {
        let loc = Loc::GENERATED;
        let signature = self.types.pointee(dispatch.params[0]);
        let params = (0..dispatch.params.len() as u32)
            .map(|index| load(self.body.place(LocalId(index), loc)));
        let mut args: Vec<Expr> = params.collect();
        let (value, mut cases) = (args.remove(0), Vec::new());
        for func in self.pointed_to.clone() {
            let own = self.function_type(func);
            // Each compiled file has structs of its own, so only their names can agree.
            let is_alike = |(a, b)| self.linked_name(a) == self.linked_name(b);
            if (own == signature
                || self.linker.has_several_files && own.zip(signature).is_some_and(is_alike))
                && let Some(call) = self.dispatched(func, dispatch, args.clone())?
            {
                let leave = |value| Stmt { kind: StmtKind::Return(value), loc };
                let body = if dispatch.result == Some(Ty::VOID) {
                    vec![run(call), leave(None)]
                } else {
                    vec![leave(Some(call))]
                };
                cases.push(Case { values: vec![number(func)], is_default: false, body });
            }
        }
        self.body.emit(Stmt { kind: StmtKind::Switch { value, cases }, loc });
        let failure = self.call_library("__bad_function_pointer", Vec::new(), loc)?;
        self.body.emit(run(failure));
        Ok(())
    }

    /// The call or launch of `func`, if this dispatcher can reach it.
    fn dispatched(
        &mut self,
        func: FuncId,
        dispatch: &Func,
        mut args: Vec<Expr>,
    ) -> Result<Option<Expr>> {
        let (kind, loc) = (self.funcs[func.0].kind, Loc::GENERATED);
        let is_launch = args.len() > self.funcs[func.0].params.len();
        if is_launch && kind == FunctionKind::Kernel {
            let (grid, block) = (args.remove(0), args.remove(0));
            let (shared_bytes, stream) = (Some(args.remove(0)), Some(args.remove(0)));
            let launch = Launch {
                kernel: self.use_func(func, loc),
                grid,
                block,
                shared_bytes,
                stream,
                args,
            };
            return Ok(Some(Expr {
                kind: ExprKind::Launch(Box::new(launch)),
                ty: TypeId::VOID,
                loc,
            }));
        }
        let is_callable = !is_launch
            && kind != FunctionKind::Kernel
            && side_of(kind).is_none_or(|side| Some(side) == side_of(dispatch.kind));
        is_callable.then(|| self.emit_call(func, args, loc)).transpose()
    }
}
