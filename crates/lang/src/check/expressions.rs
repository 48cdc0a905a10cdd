//! Checking expressions, and the operands that they give.

use super::Checker;
use super::build::{converted, deref, literal, load, product};
use super::functions::Callee;
use super::scopes::Entity;
use super::spaces::Side;
use super::templates::Argument;
use super::types::{Length, Ty};
use crate::Loc;
use crate::arithmetic::Arith;
use crate::fault::{Result, error};
use crate::ir::{
    self, Axis, ConstantId, Expr, FunctionKind, GlobalId, Place, PlaceKind, Space, Special,
    StringId,
};
use crate::syntax::ast::{self, ExprKind, Name, Path};

/// A checked expression, before its use decides what is wanted of it. Its type is never a reference.
#[derive(Clone)]
pub(super) struct Operand<'a> {
    pub form: Form<'a>,
    pub ty: Ty,
    pub loc: Loc,
}

#[derive(Clone)]
pub(super) enum Form<'a> {
    /// Whoever takes a value that has a destructor must see that it is destroyed.
    Value(Box<Expr>),
    Place {
        place: Box<Place>,
        /// A temporary or the result of `std::move`.
        is_expiring: bool,
        /// What loading it gives, if that is known.
        constant: Option<ConstantId>,
    },
    Functions(Box<Overloads<'a>>),
    List(Vec<Operand<'a>>),
    /// An item of a list that names its field.
    Designated(&'a str, Box<Operand<'a>>),
}

#[derive(Clone)]
pub(super) struct Overloads<'a> {
    pub name: &'a str,
    pub callees: &'a [Callee],
    pub template_args: Option<&'a [Argument]>,
    pub object: Option<Operand<'a>>,
    /// Named with `::`, which makes no virtual call.
    pub is_qualified: bool,
}

impl<'a> Overloads<'a> {
    pub(super) fn of(name: &'a str, callees: &'a [Callee]) -> Self {
        Overloads { name, callees, template_args: None, object: None, is_qualified: false }
    }
}

impl Operand<'_> {
    pub(super) fn value(value: Expr, ty: Ty) -> Self {
        Operand { loc: value.loc, ty: ty.plain(), form: Form::Value(Box::new(value)) }
    }

    pub(super) fn place(place: Place, ty: Ty) -> Self {
        Self::place_expiring(place, ty, false)
    }

    pub(super) fn place_expiring(place: Place, ty: Ty, is_expiring: bool) -> Self {
        Operand {
            loc: place.loc,
            ty,
            form: Form::Place { place: Box::new(place), is_expiring, constant: None },
        }
    }

    pub(super) fn is_lvalue(&self) -> bool {
        matches!(self.form, Form::Place { is_expiring: false, .. })
    }

    /// A literal 0 or `nullptr`, which converts to any pointer.
    pub(super) fn is_null(&self) -> bool {
        let is_zero = |value: &Expr| matches!(value.kind, ir::ExprKind::Literal(ir::Value::Int(0)));
        let is_integer = self.ty == Ty::INT || self.ty == Ty::arith(Arith::Long);
        self.ty.is(Ty::NULLPTR)
            || (is_integer && matches!(&self.form, Form::Value(value) if is_zero(value)))
    }
}

impl<'a> Checker<'a> {
    pub(super) fn expr(&mut self, expr: &'a ast::Expr<'a>) -> Result<Operand<'a>> {
        self.nested(expr.loc, |checker| checker.expr_by_kind(expr))
    }

    fn expr_by_kind(&mut self, expr: &'a ast::Expr<'a>) -> Result<Operand<'a>> {
        let loc = expr.loc;
        match expr.kind {
            ExprKind::Number(value, arith) => {
                Ok(self.make(ir::ExprKind::Literal(value), Ty::arith(arith), loc))
            }
            ExprKind::String(bytes) => self.string(bytes, loc),
            ExprKind::Nullptr => {
                Ok(self.make(ir::ExprKind::Literal(ir::Value::Int(0)), Ty::NULLPTR, loc))
            }
            ExprKind::This => self.this(loc),
            ExprKind::Path(path) => self.path(path),
            ExprKind::Paren(inner) => self.expr(inner),
            ExprKind::List(items) => self.exprs(items).map(|items| Operand {
                form: Form::List(items),
                ty: Ty::UNTYPED,
                loc,
            }),
            ExprKind::Designated(name, value) => self.expr(value).map(|value| Operand {
                form: Form::Designated(name.text, Box::new(value)),
                ty: Ty::UNTYPED,
                loc,
            }),
            ExprKind::Part { whole, index, count } => self.part(whole, index, count, loc),
            ExprKind::Prefix(op, operand) => self.prefix(op, operand, loc),
            ExprKind::Step { op, is_postfix, operand } => self.step(op, is_postfix, operand, loc),
            ExprKind::Binary(op, left, right) => self.binary(op, left, right, loc),
            ExprKind::Logical(op, left, right) => self.logical(op, left, right, loc),
            ExprKind::Assign(op, left, right) => self.assignment(op, left, right, loc),
            ExprKind::Conditional(test, then, otherwise) => {
                self.conditional(test, then, otherwise, loc)
            }
            ExprKind::Comma(left, right) => self.comma(left, right, loc),
            ExprKind::Index(base, index) => self.index(base, index, loc),
            ExprKind::Member { object, is_arrow, member } => {
                self.member(object, is_arrow, member, loc)
            }
            ExprKind::Call(callee, args) => self.call(callee, args, loc),
            ExprKind::Launch { kernel, config, args } => self.launch(kernel, config, args, loc),
            ExprKind::Cast(kind, ty, operand) => self.cast_expr(kind, ty, operand, loc),
            ExprKind::Construct(ty, init) => self.construction(ty, init, loc),
            ExprKind::SizeOf(ty) => self.measure(ty, true, loc),
            ExprKind::AlignOf(ty) => self.measure(ty, false, loc),
            ExprKind::New(new) => self.new_expr(new, loc),
            ExprKind::Delete { is_array, pointer } => self.delete(is_array, pointer, loc),
            ExprKind::Throw(thrown) => self.throw(thrown, loc),
            ExprKind::Lambda(lambda) => self.lambda(lambda, loc),
        }
    }

    pub(super) fn exprs(&mut self, exprs: &'a [ast::Expr<'a>]) -> Result<Vec<Operand<'a>>> {
        let mut operands = Vec::with_capacity(exprs.len());
        for expr in exprs {
            operands.push(self.expr(expr)?);
        }
        Ok(operands)
    }

    pub(super) fn make(&self, kind: ir::ExprKind, ty: Ty, loc: Loc) -> Operand<'a> {
        Operand::value(Expr { kind, ty: self.types.lower(ty), loc }, ty)
    }

    /// What a value of a declared type gives: for a reference, the place that it refers to.
    pub(super) fn result(&self, value: Expr, ty: Ty) -> Operand<'a> {
        match self.types.kind(ty) {
            super::types::Kind::Reference { target, is_rvalue } => {
                let loc = value.loc;
                Operand::place_expiring(
                    deref(value, self.types.lower(target), loc),
                    target,
                    is_rvalue,
                )
            }
            _ => Operand::value(value, ty),
        }
    }

    /// A variable or field of a declared type. References and arrays of variable length are held as pointers.
    pub(super) fn stored(&self, place: Place, ty: Ty) -> Operand<'a> {
        let target =
            self.types.referent(ty).or(Some(ty).filter(|&ty| self.types.is_variable_length(ty)));
        let Some(target) = target else { return Operand::place(place, ty) };
        let loc = place.loc;
        Operand::place(deref(load(place), self.types.lower(target), loc), target)
    }

    /// Checks an expression that is never run.
    pub(super) fn unevaluated(&mut self, expr: &'a ast::Expr<'a>) -> Result<Operand<'a>> {
        let (locals, temporaries) = (self.body.locals.len(), self.body.temporaries.len());
        let outer = std::mem::replace(&mut self.body.is_unevaluated, true);
        let operand = self.expr(expr);
        self.body.is_unevaluated = outer;
        self.body.locals.truncate(locals);
        self.body.temporaries.truncate(temporaries);
        match operand? {
            Operand { ty: Ty::UNTYPED, .. } => Err(error(expr.loc, "this has no single type")),
            operand => Ok(operand),
        }
    }

    pub(super) fn string(&mut self, bytes: &[u8], loc: Loc) -> Result<Operand<'a>> {
        self.spend(bytes.len() / 16, loc)?;
        let ty = self
            .types
            .array(Ty::arith(Arith::Char).const_if(true), Length::Fixed(bytes.len() as u64 + 1));
        let kind = PlaceKind::String(StringId(self.strings.len() as u32));
        self.strings.push([bytes, &[0]].concat());
        Ok(Operand::place(Place { kind, ty: self.types.lower(ty), loc }, ty))
    }

    fn measure(
        &mut self,
        written: &'a ast::Type<'a>,
        is_size: bool,
        loc: Loc,
    ) -> Result<Operand<'a>> {
        let ty = match written.kind {
            ast::TypeKind::Decltype(operand) => self.unevaluated(operand)?.ty,
            _ => self.resolve(written)?,
        };
        let ty = self.types.referent(ty).unwrap_or(ty);
        self.require_complete(ty, loc)?;
        let (lowered, size_ty) = (self.types.lower(ty), self.types.lower(Ty::SIZE));
        let mut value = Expr { kind: ir::ExprKind::SizeOf(lowered), ty: size_ty, loc };
        if !is_size {
            value = literal(self.types.lowered.align(lowered) as i64, size_ty, loc);
        } else if self.types.is_variable_length(ty) {
            value = product(value, self.variable_count(ty, loc));
        }
        Ok(Operand::value(value, Ty::SIZE))
    }

    fn path(&mut self, path: &'a Path<'a>) -> Result<Operand<'a>> {
        if path.plain() == Some("__func__") {
            let name = self.body.func.map_or("", |func| self.funcs[func.0].name.text);
            return self.string(name.as_bytes(), path.loc);
        }
        let entity = self.resolve_path(path)?;
        self.entity(entity, path, None, path.loc)
    }

    /// What a name gives as an expression, after `object.` if there is one.
    pub(super) fn entity(
        &mut self,
        entity: Entity<'a>,
        path: &Path<'a>,
        object: Option<Operand<'a>>,
        loc: Loc,
    ) -> Result<Operand<'a>> {
        let name = path.last.name;
        match entity {
            Entity::Local { owner, id, ty, .. } if owner == self.body.func => {
                Ok(self.stored(self.body.place(id, loc), ty))
            }
            Entity::Local { ty, value: Some(value), .. } => {
                let constant = self.add_constant(Name { text: name, loc }, value, None);
                Ok(self.make(ir::ExprKind::Constant(constant), ty, loc))
            }
            Entity::Local { .. } => Err(error(
                loc,
                format!("`{name}` belongs to the enclosing function and is not captured"),
            )
            .help("start a lambda with `[&]` to use the variables around it")),
            Entity::Global { id, ty, constant } => self.global(id, ty, constant, loc),
            Entity::Constant(id, ty) => Ok(self.make(ir::ExprKind::Constant(id), ty, loc)),
            Entity::Special(special) => self.special(special, name, loc),
            Entity::Refused(refusal) => Err(self.refusal(refusal)),
            Entity::WarpSize => self.warp_size(loc),
            Entity::Field(class, index) => {
                let object = object.map_or_else(|| self.object_of(class, loc), Ok)?;
                self.check_access(
                    class,
                    self.classes[class.0].fields[index].is_private,
                    name,
                    loc,
                )?;
                let object = self.as_base(object, self.classes[class.0].ty)?;
                if !object.ty.is(self.classes[class.0].ty) {
                    return Err(error(loc, format!("`{name}` is a field of another class")));
                }
                self.field(object, index, loc)
            }
            Entity::Functions(callees) => {
                let template_args = path.last.args.map(|args| self.arguments(args)).transpose()?;
                let is_qualified = path.is_qualified();
                let overloads = Overloads { name, callees, template_args, object, is_qualified };
                let ty = self.sole_function_type(&overloads, loc)?;
                Ok(Operand { form: Form::Functions(Box::new(overloads)), ty, loc })
            }
            Entity::Type(_) | Entity::TypeTemplate(_) | Entity::Namespace(_) => {
                Err(error(loc, format!("`{name}` is a type or a namespace, not a value")))
            }
        }
    }

    fn global(
        &mut self,
        id: GlobalId,
        ty: Ty,
        constant: Option<ConstantId>,
        loc: Loc,
    ) -> Result<Operand<'a>> {
        let ir::Global { ref name, space, loc: declared, .. } = self.globals[id.index()];
        match (space, constant) {
            (Space::Host, Some(constant)) if self.body.kind != FunctionKind::Host => {
                return Ok(self.make(ir::ExprKind::Constant(constant), ty, loc));
            }
            (Space::Host, None) if self.body.kind != FunctionKind::Host => {
                let message =
                    format!("`{name}` is in the host's memory, which device code cannot reach");
                let help = match name.as_str() {
                    "cout" | "cerr" => "device code prints with `printf`",
                    _ => {
                        "pass it to the kernel as an argument, make it a `const` number, or declare it `__device__`"
                    }
                };
                self.forbid(Side::Device, || {
                    error(loc, message).label(declared, "declared here").help(help)
                })?;
            }
            (Space::Shared | Space::DynamicShared, _) => {
                let message =
                    format!("`{name}` is in a block's shared memory, which the host cannot reach");
                self.forbid(Side::Host, || error(loc, message))?;
            }
            _ => {}
        }
        let mut operand =
            self.stored(Place { kind: PlaceKind::Global(id), ty: self.types.lower(ty), loc }, ty);
        if let Form::Place { constant: known, .. } = &mut operand.form {
            *known = constant;
        }
        Ok(operand)
    }

    fn warp_size(&mut self, loc: Loc) -> Result<Operand<'a>> {
        self.forbid(Side::Host, || {
            error(loc, "`warpSize` exists only in device code")
                .help("the host has it in `cudaDeviceProp`, or can use a constant of 32")
        })?;
        let name = Name { text: "warpSize", loc: Loc::GENERATED };
        let id =
            self.warp_size.unwrap_or_else(|| self.add_constant(name, ir::Value::Int(32), None));
        self.warp_size = Some(id);
        Ok(self.make(ir::ExprKind::Constant(id), Ty::INT, loc))
    }

    fn special(&mut self, special: Special, name: &str, loc: Loc) -> Result<Operand<'a>> {
        self.forbid(Side::Host, || {
            error(loc, format!("`{name}` exists only in device code"))
                .help("if this function is a kernel, mark it `__global__`; if kernels call it, `__device__`")
        })?;
        let is_index = matches!(special, Special::ThreadIdx | Special::BlockIdx);
        let ty = self.library_type(if is_index { "uint3" } else { "dim3" })?;
        let part = |axis| Expr {
            kind: ir::ExprKind::Special(special, axis),
            ty: ir::Scalar::U32.id(),
            loc,
        };
        Ok(self.make(
            ir::ExprKind::Aggregate([Axis::X, Axis::Y, Axis::Z].map(part).into()),
            ty,
            loc,
        ))
    }

    pub(super) fn converted_expr(&mut self, expr: &'a ast::Expr<'a>, ty: Ty) -> Result<Expr> {
        let operand = self.expr(expr)?;
        self.convert(operand, ty)
    }

    pub(super) fn integer(&mut self, expr: &'a ast::Expr<'a>, what: &str) -> Result<Expr> {
        let operand = self.expr(expr)?;
        self.promoted_integer(operand, what)
    }

    pub(super) fn promoted_integer(&mut self, operand: Operand<'a>, what: &str) -> Result<Expr> {
        let operand = self.unwrap_class(operand)?;
        match self.as_arith(operand.ty).filter(|arith| arith.is_integer()) {
            Some(arith) => Ok(converted(self.value(operand)?, arith.promoted().scalar().id())),
            None => {
                let shown = self.show(operand.ty.plain());
                let fault =
                    error(operand.loc, format!("{what} must be an integer, but this is `{shown}`"));
                Err(if shown == "uint3" {
                    fault.help("pick one axis, as in `threadIdx.x`")
                } else {
                    fault
                })
            }
        }
    }
}
