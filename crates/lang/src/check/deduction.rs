//! Deducing a function template's arguments from a call, and `auto` from an initialiser.

use super::Checker;
use super::expressions::{Form, Operand};
use super::functions::FuncId;
use super::scopes::{Entity, ScopeKind};
use super::templates::{Argument, TemplateId};
use super::types::{Kind, Length, Ty};
use crate::fault::{Result, error};
use crate::syntax::ast::{self, ExprKind, Name, TemplateArg, TemplateParam, Type, TypeKind};
use crate::{DiagnosticKind, Loc};

/// The arguments found so far for a template's parameters.
struct Deduction<'a> {
    params: &'a [TemplateParam<'a>],
    found: Vec<Option<Argument>>,
    /// How many were written, and so are not deduced.
    written: usize,
}

impl Deduction<'_> {
    /// Returns whether it agrees with what is known. A name that is no parameter always does.
    fn learn(&mut self, name: Option<&str>, argument: Argument) -> bool {
        match self.params.iter().position(|param| Some(param.name.text) == name) {
            Some(index) if index >= self.written => {
                *self.found[index].get_or_insert(argument) == argument
            }
            _ => true,
        }
    }
}

fn name_of_value<'a>(expr: &ast::Expr<'a>) -> Option<&'a str> {
    if let ExprKind::Path(path) = expr.kind { path.plain() } else { None }
}

impl<'a> Checker<'a> {
    /// The instance that suits these arguments, if there is one.
    pub(super) fn function_instance(
        &mut self,
        id: TemplateId,
        written: &[Argument],
        args: &[Operand<'a>],
        loc: Loc,
    ) -> Result<Option<FuncId>> {
        let (Some(function), params) = (self.written_function(id), self.templates[id.0].params)
        else {
            return Ok(None);
        };
        let mut found: Vec<_> = written.iter().copied().map(Some).collect();
        found.resize(params.len().max(written.len()), None);
        let mut deduction = Deduction { params, found, written: written.len() };
        let fits = args.len() <= function.params.len() || function.is_variadic;
        if !fits
            || !function
                .params
                .iter()
                .zip(args)
                .all(|(param, arg)| self.deduce_from(param.ty, arg, &mut deduction))
        {
            return Ok(None);
        }
        match self.make_function_instance(id, function, &deduction.found, loc) {
            Err(fault)
                if fault.kind == DiagnosticKind::CompileError && !function.specifiers.is_global =>
            {
                Ok(None)
            }
            made => made.map(Some),
        }
    }

    /// The type that `pattern`, which holds `auto`, takes from this initialiser.
    pub(super) fn deduce_auto(&mut self, pattern: &'a Type<'a>, init: &Operand<'a>) -> Result<Ty> {
        let name = Name { text: "auto", loc: pattern.loc };
        let params = self.slice(&[TemplateParam { name, value_type: None, default: None }]);
        let mut deduction = Deduction { params, found: vec![None], written: 0 };
        let (true, Some(Argument::Type(ty))) =
            (self.deduce_from(pattern, init, &mut deduction), deduction.found[0])
        else {
            return Err(error(init.loc, "`auto` cannot work out a type from this"));
        };
        let scope = self.scopes.open(self.scope, ScopeKind::Block);
        self.scopes.set(scope, name.text, Entity::Type(ty), Loc::GENERATED);
        self.within(scope, |checker| checker.resolve(pattern))
    }

    fn deduce_from(
        &mut self,
        pattern: &'a Type<'a>,
        arg: &Operand<'a>,
        deduction: &mut Deduction,
    ) -> bool {
        let referent =
            if let TypeKind::Reference { target, .. } = pattern.kind { target } else { pattern };
        if let Form::List(items) = &arg.form {
            return match referent.layers().last().map(|base| base.kind) {
                Some(TypeKind::Named(ast::Path {
                    last:
                        ast::Segment { name: "initializer_list", args: Some([TemplateArg::Type(item)]) },
                    ..
                })) => items.iter().all(|each| self.deduce_from(item, each, deduction)),
                _ => true,
            };
        }
        let ty = match pattern.kind {
            _ if arg.ty == Ty::UNTYPED => return true,
            TypeKind::Reference { is_rvalue: true, .. } if arg.is_lvalue() => {
                self.types.reference(arg.ty, false)
            }
            TypeKind::Reference { .. } if !matches!(arg.form, Form::Functions(_)) => arg.ty,
            TypeKind::Array(element, _) => {
                let pointer = self.types.decayed(arg.ty);
                return self
                    .types
                    .pointee(pointer)
                    .is_none_or(|target| self.deduce(element, target, deduction));
            }
            _ => self.types.decayed(arg.ty),
        };
        self.deduce(referent, ty, deduction)
    }

    /// Matches a written type against a real one. Where their shapes differ nothing is learnt, and
    /// the conversion decides.
    fn deduce(&mut self, pattern: &'a Type<'a>, ty: Ty, deduction: &mut Deduction) -> bool {
        match (pattern.kind, self.types.kind(ty)) {
            (TypeKind::Const(inner), _) => self.deduce(inner, ty.plain(), deduction),
            (TypeKind::Auto(name), _) => deduction.learn(Some(name), Argument::Type(ty)),
            (TypeKind::Named(path), _) if path.last.args.is_none() => {
                deduction.learn(path.plain(), Argument::Type(ty))
            }
            (TypeKind::Named(path), Kind::Class(id)) => {
                let mut lineage = self.lineage(id).into_iter().map(|it| &self.classes[it.0]);
                let class = lineage.find(|class| class.name.text == path.last.name);
                let args = class.and_then(|class| class.instance).map_or(&[][..], |(_, args)| args);
                self.deduce_each(path.last.args.unwrap_or_default(), args, deduction)
            }
            (TypeKind::Reference { target: inner, .. }, Kind::Reference { target, .. }) => {
                self.deduce(inner, target, deduction)
            }
            (TypeKind::Array(inner, None), Kind::Array(element, Length::Unknown)) => {
                self.deduce(inner, element.const_if(ty.is_const), deduction)
            }
            (TypeKind::Pointer(inner), Kind::Pointer(target)) => {
                self.deduce(inner, target, deduction)
            }
            (TypeKind::Array(inner, written), Kind::Array(element, Length::Fixed(length))) => {
                deduction.learn(written.and_then(name_of_value), Argument::Value(length as i64))
                    && self.deduce(inner, element.const_if(ty.is_const), deduction)
            }
            (TypeKind::Function(result, params), Kind::Function(real_result, real_params)) => {
                self.deduce(result, real_result, deduction)
                    && params
                        .iter()
                        .zip(real_params)
                        .all(|(param, ty)| self.deduce(param.ty, *ty, deduction))
            }
            _ => true,
        }
    }

    fn deduce_each(
        &mut self,
        patterns: &'a [TemplateArg<'a>],
        args: &[Argument],
        deduction: &mut Deduction,
    ) -> bool {
        patterns.iter().zip(args).all(|pair| match pair {
            (TemplateArg::Type(inner), Argument::Type(ty)) => self.deduce(inner, *ty, deduction),
            (
                TemplateArg::Type(Type { kind: TypeKind::Named(path), .. }),
                template @ Argument::Template(_),
            ) => deduction.learn(path.plain(), *template),
            (TemplateArg::Value(expr), value) => deduction.learn(name_of_value(expr), *value),
            _ => false,
        })
    }

    /// The values for `params` that could make the `patterns` into these arguments.
    pub(super) fn deduce_from_arguments(
        &mut self,
        params: &'a [TemplateParam<'a>],
        patterns: &'a [TemplateArg<'a>],
        args: &[Argument],
    ) -> Option<Vec<Option<Argument>>> {
        let mut deduction = Deduction { params, found: vec![None; params.len()], written: 0 };
        self.deduce_each(patterns, args, &mut deduction).then_some(deduction.found)
    }

    /// How particular a function template's parameters are; the more particular one wins a tie.
    pub(super) fn specificity(&self, id: TemplateId) -> usize {
        let params = self.templates[id.0].params;
        let score = |ty: &'a Type<'a>| match ty.kind {
            TypeKind::Named(path)
                if params.iter().any(|param| Some(param.name.text) == path.plain()) =>
            {
                0
            }
            TypeKind::Auto(_) | TypeKind::Reference { .. } => 0,
            TypeKind::Const(_) => 1,
            _ => 8,
        };
        let written = self.written_function(id).map_or(&[][..], |function| function.params);
        let shape: usize = written.iter().flat_map(|param| param.ty.layers()).map(score).sum();
        16 * (shape + 1) - params.len().min(16)
    }
}
