//! A template's arguments, and the instance that they make of it.

use super::Checker;
use super::definitions::blame;
use super::functions::FuncId;
use super::scopes::{Entity, ScopeId, ScopeKind};
use super::templates::{Argument, Instance, Template, TemplateId};
use super::types::Ty;
use crate::Loc;
use crate::fault::{Result, error, limit, unsupported};
use crate::ir::Value;
use crate::syntax::ast::{self, Decl, TemplateArg, TemplateParam};

impl<'a> Checker<'a> {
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
