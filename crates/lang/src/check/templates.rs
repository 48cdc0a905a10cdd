//! Declaring templates. Their instances are made in `instances`.

use rustc_hash::FxHashMap;

use super::Checker;
use super::classes::ClassId;
use super::functions::{Callee, FuncId, Source, lookup_name};
use super::scopes::{Entity, ScopeId};
use super::specialisations::Specialisation;
use super::types::Ty;
use crate::fault::{Result, error, unsupported};
use crate::ir::FunctionKind;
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
pub(super) enum Instance {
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
    pub outside_members: Vec<&'a ast::Function<'a>>,
    pub instances: FxHashMap<&'a [Argument], Instance>,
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

    pub(super) fn define_outside_member(
        &mut self,
        instance: Ty,
        member: &'a ast::Function<'a>,
    ) -> Result<()> {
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
}
