//! Declaring templates and making their instances.

use rustc_hash::FxHashMap;

use super::Checker;
use super::classes::ClassId;
use super::definitions::blame;
use super::functions::{Callee, FuncId, Source, lookup_name};
use super::scopes::{Entity, ScopeId, ScopeKind};
use super::specialisations::Specialisation;
use super::types::Ty;
use crate::Loc;
use crate::fault::{Result, error, limit, unsupported};
use crate::ir::{FunctionKind, Value};
use crate::syntax::ast::{self, Body, Decl, TemplateArg, TemplateParam};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct TemplateId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Argument {
    Type(Ty),
    Value(i64),
    Template(TemplateId),
}

#[derive(Clone, Copy)]
enum Instance {
    Type(Ty),
    /// A class that a specialisation defines.
    Specialised(Ty),
    Func(FuncId),
}

pub(super) struct Template<'a> {
    pub params: &'a [TemplateParam<'a>],
    pub decl: &'a Decl<'a>,
    pub scope: ScopeId,
    /// The class whose member it is.
    pub class: Option<ClassId>,
    /// For a generic lambda, the kind of function that it stands in.
    pub inherited_kind: Option<FunctionKind>,
    pub specialisations: Vec<Specialisation<'a>>,
    outside_members: Vec<&'a ast::Function<'a>>,
    instances: FxHashMap<&'a [Argument], Instance>,
}

/// Whether two declarations could be of one template.
fn same_shape<'a>(a: &ast::Function<'a>, b: &ast::Function<'a>) -> bool {
    let shape =
        |param: &ast::Param<'a>| param.ty.layers().map(|layer| std::mem::discriminant(&layer.kind));
    a.params.len() == b.params.len()
        && a.params.iter().zip(b.params).all(|(a, b)| shape(a).eq(shape(b)))
}

impl<'a> Checker<'a> {
    pub(super) fn written_function(&self, id: TemplateId) -> Option<&'a ast::Function<'a>> {
        if let Decl::Function(function) = self.templates[id.0].decl { Some(function) } else { None }
    }

    fn add_template(
        &mut self,
        params: &'a [TemplateParam<'a>],
        decl: &'a Decl<'a>,
        class: Option<ClassId>,
    ) -> TemplateId {
        let (specialisations, outside_members, instances) = Default::default();
        let scope = self.scope;
        self.templates.push(Template {
            params,
            decl,
            scope,
            class,
            inherited_kind: None,
            specialisations,
            outside_members,
            instances,
        });
        TemplateId(self.templates.len() - 1)
    }

    pub(super) fn declare_template(
        &mut self,
        params: &'a [TemplateParam<'a>],
        decl: &'a Decl<'a>,
    ) -> Result<()> {
        let name = match *decl {
            Decl::Function(function) if params.is_empty() => return self.specialise(function),
            Decl::Function(member @ ast::Function { owner: Some(owner), .. })
                if owner.last.args.is_some() =>
            {
                return self.declare_outside_member(params, owner, member);
            }
            Decl::Function(function) => {
                return self.declare_function_template(params, decl, function);
            }
            Decl::Record(record) => record.name,
            Decl::Alias(name, _) => name,
            _ => return Ok(()),
        };
        if let (Some(Entity::TypeTemplate(id)), Decl::Record(record)) =
            (self.scopes.get(self.scope, name.text), *decl)
        {
            let template = &mut self.templates[id.0];
            if record.specialises.is_some() {
                template.specialisations.push(Specialisation { params, record });
                return Ok(());
            }
            if matches!(template.decl, Decl::Record(ast::Record { members: None, .. })) {
                (template.params, template.decl) = (params, decl);
                return Ok(());
            }
        }
        let id = self.add_template(params, decl, None);
        self.bind(name, Entity::TypeTemplate(id))
    }

    fn declare_function_template(
        &mut self,
        params: &'a [TemplateParam<'a>],
        decl: &'a Decl<'a>,
        function: &'a ast::Function<'a>,
    ) -> Result<()> {
        let (home, name) = (self.home_of(function)?, lookup_name(function));
        let known = if let Some(Entity::Functions(known)) = self.scopes.get(home, name.text) {
            known
        } else {
            &[]
        };
        let prototype = known.iter().find_map(|callee| match *callee {
            Callee::Template(id) if self.templates[id.0].params.len() == params.len() => {
                let old = self.written_function(id)?;
                (matches!(old.body, Body::Missing) && same_shape(old, function))
                    .then_some((id, old))
            }
            _ => None,
        });
        let Some((id, old)) = prototype else {
            let id = self.add_template(params, decl, self.class_of_scope(home));
            return self.within(home, |checker| checker.add_overload(name, Callee::Template(id)));
        };
        let has_defaults = old.params.iter().any(|param| param.default.is_some())
            || self.templates[id.0].params.iter().any(|param| param.default.is_some());
        if has_defaults {
            return Err(unsupported(old.name.loc, "defaults in a template's prototype")
                .help("move the definition here"));
        }
        self.complete_prototype(id, params, decl, function)
    }

    /// The instance that a specialisation or an explicit instantiation is of.
    fn instance_named(&mut self, function: &'a ast::Function<'a>) -> Result<FuncId> {
        let (name, loc) = (lookup_name(function), function.name.loc);
        let home = function.owner.map_or(Ok(self.scope), |owner| self.resolve_scope(owner))?;
        let (params, template_args) =
            (self.resolve_params(function.params)?, self.arguments(function.specialises)?);
        let args = self.placeholders(params, loc);
        let callees = if let Some(Entity::Functions(known)) = self.find_own(home, name.text)? {
            known
        } else {
            &[]
        };
        let mut matching = Vec::new();
        for &callee in callees {
            let instance = match callee {
                Callee::Template(id) => self.function_instance(id, template_args, &args, loc)?,
                Callee::Func(member) => function.owner.map(|_| member),
            };
            matching.extend(instance.filter(|id| self.funcs[id.0].params == params));
        }
        let id = matching
            .into_iter()
            .max_by_key(|id| self.funcs[id.0].template.map(|it| self.specificity(it)));
        id.ok_or_else(|| error(loc, format!("this matches no template `{}`", name.text)))
    }

    pub(super) fn instantiate_explicitly(&mut self, decl: &'a Decl<'a>) -> Result<()> {
        match *decl {
            _ if !self.linker.has_several_files => {}
            Decl::Function(function) => {
                let id = self.instance_named(function)?;
                self.use_func(id, function.name.loc);
            }
            Decl::Record(&ast::Record { name, specialises: Some(args), .. }) => {
                let Some(Entity::TypeTemplate(id)) = self.find(name.text)? else { return Ok(()) };
                let instance = self.instantiate_type(id, args, name.loc)?;
                let scope = self.class_within(instance).map(|class| class.scope);
                for id in (0..self.funcs.len()).map(FuncId) {
                    let func = &self.funcs[id.0];
                    if Some(func.scope) == scope && matches!(func.source, Source::Written(_)) {
                        self.use_func(id, name.loc);
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// `template <> void f<int>(int) {…}`, which gives that instance another body.
    fn specialise(&mut self, function: &'a ast::Function<'a>) -> Result<()> {
        let (id, name, loc) = (self.instance_named(function)?, function.name, function.name.loc);
        let func = &mut self.funcs[id.0];
        if func.is_started {
            return Err(error(loc, format!("`{}` is specialised after it is used", name.text)));
        }
        func.source =
            if function.body.is_written() { Source::Written(function) } else { Source::Missing };
        func.name = function.name;
        self.queue.extend(func.id.map(|_| id));
        if self.linker.has_several_files && function.body.is_written() {
            self.use_func(id, loc);
        }
        Ok(())
    }

    /// `template <class T> void Class<T>::member() {…}`
    fn declare_outside_member(
        &mut self,
        params: &[TemplateParam<'a>],
        owner: &'a ast::Path<'a>,
        member: &'a ast::Function<'a>,
    ) -> Result<()> {
        let Entity::TypeTemplate(id) = self.resolve_path(owner)? else {
            return Err(error(owner.loc, "this is not a class template"));
        };
        let is_plain = |arg: &TemplateArg| match arg {
            TemplateArg::Type(ast::Type { kind: ast::TypeKind::Named(path), .. })
            | TemplateArg::Value(ast::Expr { kind: ast::ExprKind::Path(path), .. }) => {
                path.plain().is_some()
            }
            _ => false,
        };
        if !owner.last.args.unwrap_or_default().iter().all(is_plain) {
            return Err(unsupported(
                owner.loc,
                "defining a member outside a partial specialisation",
            ));
        }
        let template = &mut self.templates[id.0];
        if !template
            .params
            .iter()
            .map(|param| param.name.text)
            .eq(params.iter().map(|param| param.name.text))
        {
            return Err(unsupported(owner.loc, "renaming a class template's parameters"));
        }
        template.outside_members.push(member);
        for instance in template.instances.clone().into_values() {
            if let Instance::Type(ty) = instance {
                self.define_outside_member(ty, member)?;
            }
        }
        Ok(())
    }

    fn define_outside_member(&mut self, instance: Ty, member: &'a ast::Function<'a>) -> Result<()> {
        let Some(scope) = self.class_within(instance).map(|class| class.scope) else {
            return Ok(());
        };
        self.within(scope, |checker| checker.declare_function(member))
    }

    /// Gives a body to a template that was only declared, and to its instances so far.
    fn complete_prototype(
        &mut self,
        id: TemplateId,
        params: &'a [TemplateParam<'a>],
        decl: &'a Decl<'a>,
        function: &'a ast::Function<'a>,
    ) -> Result<()> {
        (self.templates[id.0].params, self.templates[id.0].decl) = (params, decl);
        for (args, instance) in self.templates[id.0].instances.clone() {
            let (Instance::Func(func), true) = (instance, function.body.is_written()) else {
                continue;
            };
            let found: Vec<_> = args.iter().copied().map(Some).collect();
            let scope = self.bind_arguments(id, &found, function.name.loc)?.0;
            let known = &mut self.funcs[func.0];
            (known.source, known.name, known.scope) =
                (Source::Written(function), function.name, scope);
            self.queue.extend(known.id.map(|_| func));
        }
        Ok(())
    }

    fn argument(&mut self, written: TemplateArg<'a>) -> Result<Argument> {
        if let TemplateArg::Type(ast::Type { kind: ast::TypeKind::Named(path), .. }) = written
            && path.last.args.is_none()
            && let Some(Entity::TypeTemplate(template)) = self.find_path(path)?
        {
            return Ok(Argument::Template(template));
        }
        Ok(match written {
            TemplateArg::Type(ty) => Argument::Type(self.resolve(ty)?),
            TemplateArg::Value(ast::Expr { kind: ast::ExprKind::Nullptr, .. }) => {
                Argument::Value(0)
            }
            TemplateArg::Value(expr) => {
                let value = self.full_expression(|checker| {
                    checker.expr(expr).and_then(|operand| checker.value(operand))
                })?;
                match self.evaluate(&value)? {
                    Some(Value::Int(value)) => Argument::Value(value),
                    _ => return Err(self.not_constant(&value, expr.loc, "a template's argument")),
                }
            }
        })
    }

    pub(super) fn arguments(&mut self, written: &[TemplateArg<'a>]) -> Result<&'a [Argument]> {
        let args: Vec<Argument> =
            written.iter().map(|arg| self.argument(*arg)).collect::<Result<_>>()?;
        Ok(self.slice(&args))
    }

    pub(super) fn bind_arguments(
        &mut self,
        id: TemplateId,
        found: &[Option<Argument>],
        loc: Loc,
    ) -> Result<(ScopeId, &'a [Argument])> {
        let Template { params, scope, .. } = self.templates[id.0];
        self.bind_params(params, scope, found, loc)
    }

    /// Makes a scope in which each parameter names its argument, or else its default.
    pub(super) fn bind_params(
        &mut self,
        params: &'a [TemplateParam<'a>],
        scope: ScopeId,
        found: &[Option<Argument>],
        loc: Loc,
    ) -> Result<(ScopeId, &'a [Argument])> {
        if found.len() > params.len() {
            return Err(error(loc, "there are too many template arguments"));
        }
        let scope = self.scopes.open(scope, ScopeKind::Block);
        let mut args = Vec::new();
        for (index, param) in params.iter().enumerate() {
            let given = found.get(index).copied().flatten();
            args.push(self.within(scope, |checker| checker.bind_argument(param, given, loc))?);
        }
        Ok((scope, self.slice(&args)))
    }

    fn bind_argument(
        &mut self,
        param: &TemplateParam<'a>,
        given: Option<Argument>,
        loc: Loc,
    ) -> Result<Argument> {
        let name = param.name.text;
        let argument = match (given, param.default) {
            (Some(given), _) => given,
            (None, Some(default)) => self.argument(default)?,
            (None, None) => {
                return Err(error(loc, format!("the template argument `{name}` is missing")));
            }
        };
        let entity = match (argument, param.value_type) {
            (Argument::Type(ty), None) if !self.types.is_variably_modified(ty) => Entity::Type(ty),
            (Argument::Template(template), None) => Entity::TypeTemplate(template),
            (Argument::Value(value), Some(ty)) => {
                let ty = self.resolve(ty)?.plain();
                // As in `enable_if_t<…>* = nullptr`, where only the type matters.
                if name.is_empty() {
                    return Ok(argument);
                }
                let scalar = self.types.lower(ty).scalar().filter(|scalar| !scalar.is_float());
                let value = scalar.and_then(|to| {
                    crate::fold::convert(Value::Int(value), crate::ir::Scalar::I64, to)
                });
                let value = value.ok_or_else(|| {
                    unsupported(param.name.loc, "template values other than integers")
                })?;
                Entity::Constant(self.add_constant(param.name, value, None), ty)
            }
            _ => {
                return Err(error(
                    loc,
                    format!("the template argument `{name}` is of the wrong kind"),
                ));
            }
        };
        self.scopes.set(self.scope, name, entity, param.name.loc);
        Ok(argument)
    }

    /// Runs `work` in the scope of a new instance.
    fn instantiating<T>(
        &mut self,
        scope: ScopeId,
        loc: Loc,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        if self.template_depth >= self.limits.template_depth {
            return Err(limit(loc, "template depth", self.limits.template_depth, "levels"));
        }
        self.template_depth += 1;
        let made = self.nested(loc, |checker| checker.aside(|checker| checker.within(scope, work)));
        self.template_depth -= 1;
        made.map_err(|fault| blame(fault, loc))
    }

    pub(super) fn instantiate_type(
        &mut self,
        id: TemplateId,
        written: &[TemplateArg<'a>],
        loc: Loc,
    ) -> Result<Ty> {
        let args = self.arguments(written)?;
        self.type_instance(id, args, loc)
    }

    pub(super) fn type_instance(
        &mut self,
        id: TemplateId,
        args: &[Argument],
        loc: Loc,
    ) -> Result<Ty> {
        let found: Vec<_> = args.iter().copied().map(Some).collect();
        let (scope, args) = self.bind_arguments(id, &found, loc)?;
        if let Some(&(Instance::Type(known) | Instance::Specialised(known))) =
            self.templates[id.0].instances.get(args)
        {
            return Ok(known);
        }
        self.instantiating(scope, loc, |checker| match *checker.templates[id.0].decl {
            Decl::Alias(_, ty) => checker.resolve(ty),
            Decl::Record(primary) => checker.class_instance(id, primary, args),
            _ => Err(error(loc, "this is not a type")),
        })
    }

    fn class_instance(
        &mut self,
        id: TemplateId,
        primary: &'a ast::Record<'a>,
        args: &'a [Argument],
    ) -> Result<Ty> {
        let special = self.specialisation_for(id, args)?;
        let (record, scope) = special.unwrap_or((primary, self.scope));
        let class = self.within(scope, |checker| checker.new_class(record.name));
        self.classes[class.0].instance = Some((id, args));
        let ty = self.classes[class.0].ty;
        let depths = args
            .iter()
            .map(|arg| if let Argument::Type(ty) = arg { self.types.depth(*ty) } else { 0 });
        self.types.set_depth(ty, depths.max().unwrap_or(0) + 1);
        let instance =
            if special.is_some() { Instance::Specialised(ty) } else { Instance::Type(ty) };
        self.templates[id.0].instances.insert(args, instance);
        self.within(scope, |checker| checker.define_class(class, record))?;
        for member in
            self.templates[id.0].outside_members.clone().into_iter().filter(|_| special.is_none())
        {
            self.define_outside_member(ty, member)?;
        }
        Ok(ty)
    }

    pub(super) fn make_function_instance(
        &mut self,
        id: TemplateId,
        function: &'a ast::Function<'a>,
        found: &[Option<Argument>],
        loc: Loc,
    ) -> Result<FuncId> {
        let (scope, args) = self.bind_arguments(id, found, loc)?;
        if let Some(&Instance::Func(known)) = self.templates[id.0].instances.get(args) {
            return Ok(known);
        }
        let Template { class, inherited_kind, .. } = self.templates[id.0];
        let mut func =
            self.instantiating(scope, loc, |checker| checker.signature(function, class))?;
        (func.template, func.template_args, func.kind) =
            (Some(id), args, inherited_kind.unwrap_or(func.kind));
        let func = self.add_func(func);
        self.templates[id.0].instances.insert(args, Instance::Func(func));
        Ok(func)
    }

    /// Such as `<float, 256>`, or nothing if there are none.
    pub(super) fn show_arguments(&self, args: &[Argument]) -> String {
        let show = |argument: &Argument| match *argument {
            // A deep type may be exponentially long.
            Argument::Type(ty) if self.types.depth(ty) > 3 => "…".to_owned(),
            Argument::Type(ty) => self.show(ty),
            Argument::Value(value) => value.to_string(),
            Argument::Template(id) => self.templates[id.0].decl.names().concat(),
        };
        let shown: Vec<String> = args.iter().take(12).map(show).collect();
        if shown.is_empty() { String::new() } else { format!("<{}>", shown.join(", ")) }
    }
}
