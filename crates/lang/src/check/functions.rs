//! Declaring functions. Their bodies are checked in `definitions`.

use super::Checker;
use super::classes::{CONSTRUCTOR, CONVERSION, ClassId, DESTRUCTOR};
use super::scopes::{Entity, ScopeId, ScopeKind};
use super::templates::{Argument, TemplateId};
use super::types::{Kind, Ty};
use super::virtuals::ByClass;
use crate::Loc;
use crate::fault::{Result, error};
use crate::ir::{FunctionId, FunctionKind, Intrinsic};
use crate::syntax::ast::{self, Body, Name, Param, Role, Specifiers};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct FuncId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Callee {
    Func(FuncId),
    Template(TemplateId),
}

/// The members that a class gets without asking.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Implicit {
    Default,
    Copy,
    Move,
    Assign,
    MoveAssign,
    Destroy,
}

/// What a call of the function does.
#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    Missing,
    Deleted,
    Written(&'a ast::Function<'a>),
    Implicit(Implicit),
    /// Calls whichever function its first argument points to.
    Dispatch,
    /// Acts according to the class of the object that its first argument points to.
    ByClass(ByClass),
    /// Passes its arguments to this constructor of a base.
    Inherited(FuncId),
    Intrinsic(Intrinsic),
    /// Makes a struct from its arguments, field by field.
    Aggregate,
    /// Indexes the pointer that is the object's first field.
    Subscript,
    /// Destroys its argument or, if it `is_virtual`, the whole object that this is part of.
    Destroy {
        is_virtual: bool,
    },
    /// Gives the lesser of its two arguments, or the greater.
    Select {
        greater: bool,
    },
    /// Answers a question about the type that its argument points to.
    Question(fn(&Checker<'a>, Ty) -> bool),
}

#[derive(Clone, Copy)]
pub(super) struct Func<'a> {
    pub name: Name<'a>,
    pub role: Role,
    pub kind: FunctionKind,
    pub specifiers: Specifiers<'a>,
    /// A method's class, `const` if the method is.
    pub this: Option<Ty>,
    pub params: &'a [Ty],
    /// The parameters as written, for their names and defaults; none for an implicit function.
    pub written_params: &'a [Param<'a>],
    pub is_variadic: bool,
    /// `None` until an `auto` result is deduced.
    pub result: Option<Ty>,
    pub source: Source<'a>,
    /// Where the names in its body and its defaults are looked up.
    pub scope: ScopeId,
    pub template: Option<TemplateId>,
    pub template_args: &'a [Argument],
    /// Given once it is used or defined.
    pub id: Option<FunctionId>,
    pub is_started: bool,
    /// Why its body could not be checked.
    pub refusal: Option<ast::Refusal>,
    /// The place in the user's file that first needed it.
    pub site: Loc,
    pub template_depth: usize,
}

impl<'a> Func<'a> {
    /// A function that the compiler writes.
    pub(super) fn generated(
        text: &'a str,
        source: Source<'a>,
        params: &'a [Ty],
        scope: ScopeId,
    ) -> Self {
        Func {
            name: Name { text, loc: Loc::GENERATED },
            role: Role::Ordinary,
            kind: FunctionKind::HostDevice,
            specifiers: Specifiers::default(),
            this: None,
            params,
            written_params: &[],
            is_variadic: false,
            result: Some(Ty::VOID),
            source,
            scope,
            template: None,
            template_args: &[],
            id: None,
            is_started: false,
            refusal: None,
            site: Loc::GENERATED,
            template_depth: 0,
        }
    }

    /// Whether its `...` is a last parameter that points to the arguments. An intrinsic's is not.
    pub(super) fn takes_list(&self) -> bool {
        self.is_variadic && !matches!(self.source, Source::Intrinsic(_))
    }

    /// A pure virtual function need have no body.
    pub(super) fn is_callable(&self) -> bool {
        !(self.specifiers.is_pure && matches!(self.source, Source::Missing))
    }

    pub(super) fn required_params(&self) -> usize {
        let defaults = self.written_params.iter().rev().take_while(|param| param.default.is_some());
        self.params.len() - defaults.count()
    }
}

/// The name under which a function is declared.
pub(super) fn lookup_name<'a>(function: &ast::Function<'a>) -> Name<'a> {
    let text = match function.role {
        Role::Ordinary => function.name.text,
        Role::Constructor => CONSTRUCTOR,
        Role::Destructor => DESTRUCTOR,
        Role::Conversion => CONVERSION,
    };
    Name { text, ..function.name }
}

fn source<'a>(function: &'a ast::Function<'a>) -> Source<'a> {
    match function.body {
        Body::Block(_) | Body::Refused(_) => Source::Written(function),
        Body::Missing | Body::Defaulted => Source::Missing,
        Body::Deleted => Source::Deleted,
        Body::Builtin("Aggregate") => Source::Aggregate,
        Body::Builtin("Subscript") => Source::Subscript,
        Body::Builtin("Destroy") => Source::Destroy { is_virtual: false },
        Body::Builtin("DestroyWhole") => Source::Destroy { is_virtual: true },
        Body::Builtin("Lesser") => Source::Select { greater: false },
        Body::Builtin("Greater") => Source::Select { greater: true },
        Body::Builtin("IsPlain") => Source::Question(Checker::is_plain),
        Body::Builtin("IsArray") => {
            Source::Question(|checker, ty| checker.types.element(ty).is_some())
        }
        Body::Builtin("HasDestructor") => Source::Question(Checker::has_destructor),
        Body::Builtin(name) => {
            Intrinsic::from_name(name).map_or(Source::Missing, Source::Intrinsic)
        }
    }
}

impl<'a> Checker<'a> {
    pub(super) fn add_func(&mut self, func: Func<'a>) -> FuncId {
        self.funcs.push(func);
        FuncId(self.funcs.len() - 1)
    }

    /// The class whose scope this is.
    pub(super) fn class_of_scope(&self, scope: ScopeId) -> Option<ClassId> {
        match self.scopes.kind(scope) {
            ScopeKind::Class(class) => Some(class),
            _ => None,
        }
    }

    /// Resolves a function's signature in the current scope, as a member of `class` if given.
    pub(super) fn signature(
        &mut self,
        function: &'a ast::Function<'a>,
        class: Option<ClassId>,
    ) -> Result<Func<'a>> {
        let ast::Function { name, role, specifiers, .. } = *function;
        let params = self.resolve_params(function.params)?;
        let result = match function.result.auto_name() {
            Some(_) => None,
            None => Some(self.resolve_result(function, params)?),
        };
        self.check_qualifiers(function, result, class.is_some() && !specifiers.is_friend)?;
        let class = class.filter(|_| !specifiers.is_static && !specifiers.is_friend);
        let this = class.map(|id| self.classes[id.0].ty.const_if(function.is_const));
        let kind = match (specifiers.is_global, specifiers.is_device, specifiers.is_host) {
            (true, ..) => FunctionKind::Kernel,
            (_, true, true) => FunctionKind::HostDevice,
            (_, true, false) => FunctionKind::Device,
            _ => FunctionKind::Host,
        };
        Ok(Func {
            name,
            role,
            kind,
            specifiers,
            this,
            written_params: function.params,
            is_variadic: function.is_variadic,
            result,
            site: name.loc,
            template_depth: self.template_depth,
            ..Func::generated(name.text, source(function), params, self.scope)
        })
    }

    fn resolve_result(&mut self, function: &'a ast::Function<'a>, params: &[Ty]) -> Result<Ty> {
        // `decltype` may name the parameters.
        let scope = self.scopes.open(self.scope, ScopeKind::Block);
        let locals = self.body.locals.len();
        if function.result.layers().any(|layer| matches!(layer.kind, ast::TypeKind::Decltype(_))) {
            for (param, &ty) in function.params.iter().zip(params) {
                let (owner, id) = (self.body.func, self.temporary(ty, param.name.loc));
                self.scopes.set(
                    scope,
                    param.name.text,
                    Entity::Local { owner, id, ty, value: None },
                    Loc::GENERATED,
                );
            }
        }
        let result = self.within(scope, |checker| checker.resolve(function.result));
        self.body.locals.truncate(locals);
        let result = result?;
        if self.types.element(result).is_some() {
            return Err(error(function.name.loc, "a function cannot return an array"));
        }
        Ok(result.plain())
    }

    /// The scope that a function belongs to.
    pub(super) fn home_of(&mut self, function: &'a ast::Function<'a>) -> Result<ScopeId> {
        let class = self.class_of_scope(self.scope);
        match (function.owner, class) {
            (Some(owner), _) => self.resolve_scope(owner),
            (None, Some(class)) if !function.specifiers.is_friend => {
                let is_defaulted = matches!(function.body, Body::Defaulted);
                self.classes[class.0].is_aggregate &=
                    function.role != Role::Constructor || is_defaulted;
                Ok(self.scope)
            }
            (None, _) => {
                if let Some(class) = class {
                    self.classes[class.0].has_friends = true;
                }
                Ok(self.scopes.namespace_of(self.scope))
            }
        }
    }

    pub(super) fn declare_function(&mut self, function: &'a ast::Function<'a>) -> Result<()> {
        let home = self.home_of(function)?;
        let class = self.class_of_scope(home);
        if let (Body::Defaulted, Some(class)) = (function.body, class) {
            self.classes[class.0].keeps_default |=
                function.role == Role::Constructor && function.params.is_empty();
            return Ok(());
        }
        let scope = if function.owner.is_some() { home } else { self.scope };
        let func = self.within(scope, |checker| checker.signature(function, class))?;
        let name = lookup_name(function);
        if home == ScopeId::FILE && self.repeats_library(&func)? {
            return Ok(());
        }
        let id = match self.earlier_declaration(home, name.text, &func) {
            Some(id) => self.redeclare(id, func)?,
            None if matches!(self.scopes.get(home, name.text), Some(Entity::Refused(_))) => {
                return Ok(());
            }
            None if function.owner.is_some() => {
                return Err(error(
                    name.loc,
                    "this definition matches no declaration in its class or namespace",
                ));
            }
            None if function.params[..func.required_params()]
                .iter()
                .any(|it| it.default.is_some()) =>
            {
                return Err(error(name.loc, "the parameters with defaults must come last"));
            }
            None => {
                let id = self.add_func(func);
                self.within(home, |checker| checker.add_overload(name, Callee::Func(id)))?;
                id
            }
        };
        let is_outside_class = self.class_of_scope(self.scope).is_none();
        if is_outside_class && !name.loc.is_library() && matches!(func.source, Source::Written(_)) {
            self.define(id)?;
        }
        Ok(())
    }

    fn earlier_declaration(&self, home: ScopeId, name: &'a str, new: &Func) -> Option<FuncId> {
        let Entity::Functions(callees) = self.scopes.get(home, name)? else { return None };
        let is_const = |func: &Func| func.this.is_some_and(|this| this.is_const);
        callees.iter().find_map(|callee| {
            let Callee::Func(id) = *callee else { return None };
            let old = &self.funcs[id.0];
            let is_same = old.params == new.params
                && is_const(old) == is_const(new)
                && old.name.loc.is_library() == new.name.loc.is_library()
                && (new.role != Role::Conversion || old.result == new.result);
            is_same.then_some(id)
        })
    }

    fn redeclare(&mut self, id: FuncId, new: Func<'a>) -> Result<FuncId> {
        let old = &mut self.funcs[id.0];
        let is_definition = !matches!(new.source, Source::Missing);
        let is_marked = |func: &Func| func.kind != FunctionKind::Host;
        let problem = if is_definition && !matches!(old.source, Source::Missing) {
            "is defined twice"
        } else if new.result.is_some() && old.result != new.result {
            "was declared with a different return type"
        } else if (old.kind == FunctionKind::Kernel) != (new.kind == FunctionKind::Kernel) {
            "is `__global__` in only one of its declarations"
        } else if old
            .written_params
            .iter()
            .zip(new.written_params)
            .any(|(a, b)| a.default.and(b.default).is_some())
        {
            "is given a default argument twice"
        } else {
            if is_marked(&new) && !old.is_started {
                old.kind = new.kind;
            }
            if new.required_params() < old.required_params() {
                old.written_params = new.written_params;
            }
            if is_definition {
                (old.source, old.name, old.scope) = (new.source, new.name, new.scope);
                old.specifiers.max_threads =
                    new.specifiers.max_threads.or(old.specifiers.max_threads);
            }
            self.queue.extend(old.id.map(|_| id));
            return Ok(id);
        };
        Err(error(new.name.loc, format!("`{}` {problem}", new.name.text))
            .label(old.name.loc, "the other one"))
    }

    /// The class's scope must be the current one.
    pub(super) fn declare_implicit(&mut self, class: ClassId, which: Implicit) -> Result<FuncId> {
        let (ty, class_name) = (self.classes[class.0].ty, self.classes[class.0].name.text);
        let moves = matches!(which, Implicit::Move | Implicit::MoveAssign);
        let other = [self.types.reference(ty.const_if(!moves), moves)];
        let (text, role, params) = match which {
            Implicit::Default => (CONSTRUCTOR, Role::Constructor, &[][..]),
            Implicit::Copy | Implicit::Move => (CONSTRUCTOR, Role::Constructor, self.slice(&other)),
            Implicit::Assign | Implicit::MoveAssign => {
                ("operator=", Role::Ordinary, self.slice(&other))
            }
            Implicit::Destroy => (DESTRUCTOR, Role::Destructor, &[][..]),
        };
        let result =
            Some(if role == Role::Ordinary { self.types.reference(ty, false) } else { Ty::VOID });
        let generated = Func::generated(class_name, Source::Implicit(which), params, self.scope);
        let id = self.add_func(Func { role, result, this: Some(ty), ..generated });
        self.add_overload(Name { text, loc: Loc::GENERATED }, Callee::Func(id))?;
        Ok(id)
    }

    /// The implicit member whose work `= default` asks this one to do.
    pub(super) fn defaulted_member(&self, func: &Func) -> Result<Implicit> {
        let is_own_class = |ty: Ty| func.this.is_some_and(|this| this.is(ty));
        let moves = match func.params {
            [param] => match self.types.kind(*param) {
                Kind::Reference { target, is_rvalue } if is_own_class(target) => Some(is_rvalue),
                _ => None,
            },
            _ => None,
        };
        let assigns = func.name.text == "operator=";
        Ok(match (func.role, moves) {
            (Role::Destructor, _) => Implicit::Destroy,
            (Role::Constructor, None) if func.params.is_empty() => Implicit::Default,
            (Role::Constructor, Some(false)) => Implicit::Copy,
            (Role::Constructor, Some(true)) => Implicit::Move,
            (Role::Ordinary, Some(false)) if assigns => Implicit::Assign,
            (Role::Ordinary, Some(true)) if assigns => Implicit::MoveAssign,
            _ => {
                let message = format!("`{}` cannot be `= default`", func.name.text);
                return Err(error(func.name.loc, message).help(
                    "only a destructor, a constructor with no parameters, a copy or a move can",
                ));
            }
        })
    }

    /// Has the methods of one of the user's classes checked, whether or not they are used.
    pub(super) fn queue_methods(&mut self, class: ClassId, first: usize) {
        for id in (first..self.funcs.len()).map(FuncId) {
            let func = &self.funcs[id.0];
            let is_own = func.scope == self.classes[class.0].scope && !func.name.loc.is_library();
            if is_own && matches!(func.source, Source::Written(_)) {
                self.queue.push_back(id);
            }
        }
    }
}
