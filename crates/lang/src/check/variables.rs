//! Declaring variables: local, static and global.

use super::Checker;
use super::build::{converted, declare, literal, load, product, run, sequence, store};
use super::constants::is_self_contained;
use super::expressions::{Form, Operand};
use super::functions::Source;
use super::initialisers::is_construction;
use super::linkage::Storage;
use super::scopes::{Entity, ScopeKind};
use super::types::{Kind, Length, Ty};
use crate::Loc;
use crate::fault::{Result, error, unsupported};
use crate::ir::{
    self, Expr, ExprKind, FunctionKind, GlobalId, Intrinsic, LocalId, Place, PlaceKind, Scalar,
    Space, Stmt, StmtKind, Value,
};
use crate::syntax::ast::{self, Init, Name, TypeKind, Variable};

/// A variable's type and, if that had to wait for it, its checked initialiser.
pub(super) enum Typed<'a> {
    Written(Ty),
    Deduced(Ty, Operand<'a>),
    Sized(Ty, Expr),
}

impl Typed<'_> {
    fn ty(&self) -> Ty {
        let (Typed::Written(ty) | Typed::Deduced(ty, _) | Typed::Sized(ty, _)) = self;
        *ty
    }
}

impl<'a> Checker<'a> {
    pub(super) fn declare_variable(&mut self, variable: &'a Variable<'a>) -> Result<()> {
        let Variable { name, specifiers, .. } = *variable;
        let in_function = self.scopes.kind(self.scope) == ScopeKind::Block;
        let space = match specifiers {
            _ if specifiers.is_global => {
                return Err(error(name.loc, "`__global__` marks a kernel, not a variable")
                    .help("a variable in the GPU's memory is `__device__`"));
            }
            _ if specifiers.is_shared && specifiers.is_extern => Space::DynamicShared,
            _ if specifiers.is_shared => Space::Shared,
            _ if specifiers.is_constant => Space::Constant,
            _ if specifiers.is_managed => Space::Managed,
            _ if specifiers.is_device || (in_function && self.body.kind != FunctionKind::Host) => {
                Space::Device
            }
            _ => Space::Host,
        };
        let is_marked = specifiers.is_constant || specifiers.is_managed || specifiers.is_device;
        if matches!(space, Space::Shared | Space::DynamicShared) {
            return self.declare_shared(variable, space, in_function);
        }
        if in_function
            && is_marked
            && (self.body.kind == FunctionKind::Host || !specifiers.is_static)
        {
            return Err(error(
                name.loc,
                "a `__device__`, `__constant__` or `__managed__` variable is declared outside any function",
            ));
        }
        if specifiers.is_extern && matches!(variable.init, Init::None) {
            return self.declare_extern(variable, space);
        }
        let outer = self.body.temporaries.len();
        let is_local = in_function && !specifiers.is_static;
        let scope = variable.owner.map_or(Ok(self.scope), |owner| self.resolve_scope(owner))?;
        self.within(scope, |checker| match checker.variable_type(variable, is_local)? {
            typed if is_local => checker.declare_local(variable, typed, outer),
            typed => checker.declare_global(variable, typed, space, outer),
        })
    }

    /// It is the variable that this file or another defines, before or after.
    fn declare_extern(&mut self, variable: &'a Variable<'a>, space: Space) -> Result<()> {
        let (name, namespace) = (variable.name, self.scopes.namespace_of(self.scope));
        if let Some(known) = self.scopes.get(namespace, name.text) {
            return self.bind(name, known);
        }
        let ty = self.resolve(variable.ty)?;
        let id = self.link_extern(variable, ty, space)?;
        self.bind(name, Entity::Global { id, ty, constant: None })
    }

    fn variable_type(&mut self, variable: &'a Variable<'a>, may_vary: bool) -> Result<Typed<'a>> {
        let is_constexpr = variable.specifiers.is_constexpr;
        let sole_value = match variable.init {
            Init::Value(value) | Init::Args([value], _) => Some(value),
            _ => None,
        };
        if let (Some(_), Some(value)) = (variable.ty.auto_name(), sole_value) {
            let operand = self.expr(value)?;
            if matches!(operand.form, Form::List(_)) {
                return Err(unsupported(value.loc, "`auto` with a list in braces")
                    .help("write the type out"));
            }
            return Ok(Typed::Deduced(
                self.deduce_auto(variable.ty, &operand)?.const_if(is_constexpr),
                operand,
            ));
        }
        let ty = self.resolve_with(variable.ty, may_vary)?.const_if(is_constexpr);
        let (Kind::Array(_, Length::Unknown), Some(value)) = (self.types.kind(ty), sole_value)
        else {
            return Ok(Typed::Written(ty));
        };
        let operand = self.expr(value)?;
        self.open_array_value(operand, ty).map(|(value, ty)| Typed::Sized(ty, value))
    }

    /// `None` if there is no initialiser.
    fn first_value(&mut self, variable: &Variable<'a>, typed: Typed<'a>) -> Result<Option<Expr>> {
        let loc = variable.name.loc;
        match (typed, variable.init) {
            (Typed::Sized(_, value), _) => Ok(Some(value)),
            (Typed::Deduced(ty, operand), _) => self.convert(operand, ty).map(Some),
            (Typed::Written(ty), Init::None) if self.types.referent(ty).is_none() => Ok(None),
            (Typed::Written(ty), init) => self.initial_value(ty, init, loc).map(Some),
        }
    }

    /// The value of a `const` number, if it is constant.
    fn known_value(&mut self, variable: &Variable, ty: Ty, value: &Expr) -> Result<Option<Value>> {
        let is_number = matches!(self.types.kind(ty), Kind::Arith(_) | Kind::Enum(_));
        let known = if ty.is_const && is_number { self.evaluate(value)? } else { None };
        if known.is_none()
            && is_number
            && variable.specifiers.is_constexpr
            && self.is_variable(value)
        {
            return Err(self.not_constant(value, value.loc, "the value of a `constexpr`"));
        }
        Ok(known)
    }

    /// The temporaries from `outer` on are the initialiser's.
    pub(super) fn declare_local(
        &mut self,
        variable: &Variable<'a>,
        typed: Typed<'a>,
        outer: usize,
    ) -> Result<()> {
        let (name, ty, owner) = (variable.name, typed.ty(), self.body.func);
        self.require_complete(ty, name.loc)?;
        self.require_concrete(ty, name.loc)?;
        if self.types.is_variable_length(ty) {
            return self.declare_variable_length(variable, ty);
        }
        let id = self.add_local(name, ty, variable.ty.loc);
        self.bind(name, Entity::Local { owner, id, ty, value: None })?;
        let place = self.body.place(id, name.loc);
        match self.first_value(variable, typed)? {
            None if ty.is_const && !self.needs_init(ty) && self.types.class(ty).is_none() => {
                return Err(error(
                    name.loc,
                    format!("`{}` is `const`, so it needs its value here", name.text),
                ));
            }
            None => {
                self.body.emit(declare(id, None, name.loc));
                self.emit_init(place, ty, Init::None, name.loc)?;
            }
            Some(value) if is_construction(&value) => {
                self.body.emit(declare(id, None, name.loc));
                let effect = self.put(place, value);
                let effect = self.destroy_temporaries(effect, outer);
                self.body.emit(run(effect));
            }
            Some(value) => {
                if let Some(known) = self.known_value(variable, ty, &value)? {
                    self.body.known.insert(id, known);
                    self.scopes.set(
                        self.scope,
                        name.text,
                        Entity::Local { owner, id, ty, value: Some(known) },
                        name.loc,
                    );
                }
                self.emit_declaration(id, ty, value, outer);
            }
        }
        self.destroy_on_exit(id, ty)
    }

    fn emit_declaration(&mut self, id: LocalId, ty: Ty, mut value: Expr, outer: usize) {
        // A reference keeps its temporary alive, and here the others made along with it.
        let extends = self.types.referent(ty).is_some()
            && self.body.temporaries[outer..].iter().all(|temporary| temporary.flag.is_none());
        if extends {
            let kept = self.body.temporaries.split_off(outer);
            self.body.cleanups.extend(kept.into_iter().map(|temporary| (id, temporary.destroy)));
        } else {
            value = self.destroy_temporaries(value, outer);
        }
        self.body.emit(declare(id, Some(value), self.body.locals[id.index()].loc));
    }

    /// Such an array lives on the heap until its scope ends.
    fn declare_variable_length(&mut self, variable: &Variable<'a>, ty: Ty) -> Result<()> {
        let Name { loc, .. } = variable.name;
        let item = self.types.innermost(ty);
        if self.has_destructor(ty) || !(self.is_plain(ty) || matches!(variable.init, Init::None)) {
            return Err(unsupported(loc, "an array of such objects whose length is not constant")
                .help("use a `std::vector`"));
        }
        let (pointer, element) = (self.types.pointer(ty), self.types.lower(ty));
        let id = self.add_local(variable.name, pointer, variable.ty.loc);
        self.bind(variable.name, Entity::Local { owner: self.body.func, id, ty, value: None })?;
        let count = self.variable_count(ty, loc);
        let memory = self.allocate(element, Some(count.clone()), loc);
        self.body.emit(declare(id, Some(memory), loc));
        let first = load(self.body.place(id, loc));
        self.body.cleanups.push((id, self.free(first.clone(), loc)));
        let is_zero = |item: &ast::Expr| matches!(item.kind, ast::ExprKind::Number(value, _) if !crate::fold::is_true(value));
        match variable.init {
            Init::None if self.needs_init(ty) => {
                let (items, row) =
                    (self.types.pointer(item), self.types.size(ty) / self.types.size(item));
                let count = product(count, literal(row as i64, Scalar::U64.id(), loc));
                let first = Operand::value(converted(first, self.types.lower(items)), items);
                let args = vec![first, Operand::value(count, Ty::SIZE)];
                return self
                    .call_library("__construct_each", args, loc)
                    .map(|it| self.body.emit(run(it)));
            }
            Init::None => return Ok(()),
            Init::Value(ast::Expr { kind: ast::ExprKind::List(items), .. })
                if items.iter().all(is_zero) => {}
            _ => {
                return Err(unsupported(
                    loc,
                    "giving values to an array whose length is not constant",
                )
                .help("make the length `const`"));
            }
        }
        let bytes =
            product(count, Expr { kind: ExprKind::SizeOf(element), ty: Scalar::U64.id(), loc });
        let void_pointer = self.types.lower(Ty::NULLPTR);
        let args = vec![converted(first, void_pointer), literal(0, Scalar::I32.id(), loc), bytes];
        self.body.emit(run(Expr {
            kind: ExprKind::Intrinsic(Intrinsic::Memset, args),
            ty: void_pointer,
            loc,
        }));
        Ok(())
    }

    pub(super) fn add_global(
        &mut self,
        name: Name,
        ty: Ty,
        space: Space,
        written: Option<&'a ast::Type<'a>>,
    ) -> GlobalId {
        self.globals.push(self.new_global(name, ty, space, written));
        GlobalId(self.globals.len() as u32 - 1)
    }

    pub(super) fn new_global(
        &self,
        name: Name,
        ty: Ty,
        space: Space,
        written: Option<&'a ast::Type<'a>>,
    ) -> ir::Global {
        let lengths =
            written.into_iter().flat_map(ast::Type::layers).map_while(|layer| match layer.kind {
                TypeKind::Array(_, length) => Some(length.map_or(name.loc, |length| length.loc)),
                _ => None,
            });
        let qualified_name = self.scopes.qualified(self.scope, name.text);
        let (name, loc, ty) = (name.text.to_owned(), name.loc, self.types.lower(ty));
        ir::Global { name, qualified_name, ty, space, loc, length_locs: lengths.collect() }
    }

    fn declare_global(
        &mut self,
        variable: &'a Variable<'a>,
        typed: Typed<'a>,
        space: Space,
        outer: usize,
    ) -> Result<()> {
        let (name, ty) = (variable.name, typed.ty());
        self.require_complete(ty, name.loc)?;
        if self.types.referent(ty).is_some() || self.types.is_variably_modified(ty) {
            return Err(unsupported(name.loc, "a global or `static` reference"));
        }
        if self
            .class_within(ty)
            .is_some_and(|class| !class.name.loc.is_library() && self.has_written_destructor(class))
        {
            return Err(unsupported(name.loc, "a global or `static` object with a destructor"));
        }
        if space == Space::Managed && ty.is_const {
            return Err(error(name.loc, "a `__managed__` variable cannot be `const`"));
        }
        self.check_global_name(name)?;
        let id = match (variable.owner, self.scopes.get(self.scope, name.text)) {
            (Some(_), Some(Entity::Global { id, ty: known, .. })) if known == ty => id,
            (_, declared) => {
                let storage = self.link_variable(variable, ty, space)?;
                let id = match storage {
                    Storage::Own => self.add_global(name, ty, space, Some(variable.ty)),
                    Storage::Linked(id) | Storage::Repeated(id) => id,
                };
                let entity = Entity::Global { id, ty, constant: None };
                match declared {
                    // The `extern` declaration may have left out an array's length.
                    Some(Entity::Global { id: known, .. }) if known == id => {
                        self.scopes.set(self.scope, name.text, entity, name.loc);
                    }
                    _ => self.bind(name, entity)?,
                }
                let is_local = self.scopes.kind(self.scope) == ScopeKind::Block;
                if matches!(storage, Storage::Repeated(_)) && !is_local && !ty.is_const {
                    return Ok(());
                }
                id
            }
        };
        let place = Place { kind: PlaceKind::Global(id), ty: self.types.lower(ty), loc: name.loc };
        let effect = match self.first_value(variable, typed)? {
            None if !self.needs_init(ty) => return Ok(()),
            None if space != Space::Host && self.has_empty_constructor(ty) => return Ok(()),
            None => self.initialise(place, ty, Init::None, name.loc)?,
            Some(mut value) => {
                if let Some(known) = self.known_value(variable, ty, &value)? {
                    let folded = Expr { kind: ExprKind::Literal(known), ..value };
                    let constant = Some(self.add_constant(
                        name,
                        known,
                        Some(std::mem::replace(&mut value, folded)),
                    ));
                    self.scopes.set(
                        self.scope,
                        name.text,
                        Entity::Global { id, ty, constant },
                        name.loc,
                    );
                }
                if is_self_contained(&value, false) {
                    self.check_first_value(variable, &value, space)?;
                    self.constant_inits.push(run(store(place, value)));
                    return Ok(());
                }
                self.put(place, value)
            }
        };
        self.check_first_value(variable, &effect, space)?;
        let effect = self.destroy_temporaries(effect, outer);
        self.initialise_at_run_time(effect, name, space)
    }

    fn has_written_destructor(&self, class: &super::classes::Class) -> bool {
        let is_written = |func: super::functions::FuncId| match self.funcs[func.0].source {
            Source::Written(ast::Function {
                body: ast::Body::Block(ast::Stmt { kind: ast::StmtKind::Block([]), .. }),
                ..
            }) => false,
            _ => !self.funcs[func.0].name.loc.is_library(),
        };
        let mut parts = class.fields.iter().filter_map(|field| self.class_within(field.ty));
        class
            .destructor
            .is_some_and(|it| is_written(it) || parts.any(|part| self.has_written_destructor(part)))
    }

    /// A global is initialised before `main`, and a `static` local the first time that it is reached.
    fn initialise_at_run_time(&mut self, effect: Expr, name: Name<'a>, space: Space) -> Result<()> {
        let loc: Loc = name.loc;
        match self.scopes.kind(self.scope) {
            ScopeKind::Block if space == Space::Host => {
                let flag = self.first_time_flag(loc);
                let flag = Place { kind: PlaceKind::Global(flag), ty: Scalar::Bool.id(), loc };
                let first_time =
                    sequence(vec![effect, store(flag.clone(), literal(1, flag.ty, loc))], loc);
                let kind = StmtKind::If {
                    condition: load(flag),
                    then: Vec::new(),
                    otherwise: vec![run(first_time)],
                };
                self.body.emit(Stmt { kind, loc });
            }
            _ if self.body.func.is_none() => self.body.emit(run(effect)),
            _ => return Err(self.not_constant(&effect, loc, "this variable's first value")),
        }
        Ok(())
    }
}
