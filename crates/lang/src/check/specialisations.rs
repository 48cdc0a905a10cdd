//! Choosing among the specialisations of a class template.

use super::Checker;
use super::scopes::ScopeId;
use super::templates::{Argument, TemplateId};
use crate::DiagnosticKind;
use crate::fault::Result;
use crate::syntax::ast::{ExprKind, Record, TemplateArg, TemplateParam, Type, TypeKind};

/// An explicit specialisation has no parameters, and a partial one has some.
#[derive(Clone, Copy)]
pub(super) struct Specialisation<'a> {
    pub params: &'a [TemplateParam<'a>],
    pub record: &'a Record<'a>,
}

impl<'a> Specialisation<'a> {
    fn pattern(&self) -> &'a [TemplateArg<'a>] {
        self.record.specialises.unwrap_or_default()
    }

    fn is_param(&self, name: Option<&str>) -> bool {
        self.params.iter().any(|param| Some(param.name.text) == name)
    }

    /// How many parts of these arguments are fixed.
    fn detail(&self, args: &[TemplateArg<'a>]) -> usize {
        let of_layer = |layer: &Type<'a>| match layer.kind {
            TypeKind::Named(path) if self.is_param(path.plain()) => 0,
            TypeKind::Named(path) => 1 + self.detail(path.last.args.unwrap_or_default()),
            TypeKind::Function(_, params) => {
                1 + params.iter().map(|it| self.detail(&[TemplateArg::Type(it.ty)])).sum::<usize>()
            }
            _ => 1,
        };
        let of_argument = |arg: &TemplateArg<'a>| match *arg {
            TemplateArg::Type(ty) => ty.layers().map(of_layer).sum(),
            TemplateArg::Value(value) => usize::from(
                !matches!(value.kind, ExprKind::Path(path) if self.is_param(path.plain())),
            ),
        };
        args.iter().map(of_argument).sum()
    }
}

impl<'a> Checker<'a> {
    /// The most particular one that fits, and a scope in which its parameters have their values.
    pub(super) fn specialisation_for(
        &mut self,
        id: TemplateId,
        args: &'a [Argument],
    ) -> Result<Option<(&'a Record<'a>, ScopeId)>> {
        let mut all = self.templates[id.0].specialisations.clone();
        all.sort_by_key(|it| {
            let is_defined = it.record.members.is_some();
            std::cmp::Reverse((
                it.params.is_empty(),
                it.detail(it.pattern()),
                usize::MAX - it.params.len(),
                is_defined,
            ))
        });
        for special in all {
            match self.fit(id, special, args) {
                Ok(Some(scope)) => return Ok(Some((special.record, scope))),
                // A pattern that makes no sense for these arguments merely does not fit.
                Err(fault) if fault.kind != DiagnosticKind::CompileError => return Err(fault),
                _ => {}
            }
        }
        Ok(None)
    }

    fn fit(
        &mut self,
        id: TemplateId,
        special: Specialisation<'a>,
        args: &[Argument],
    ) -> Result<Option<ScopeId>> {
        let (loc, home) = (special.record.name.loc, self.templates[id.0].scope);
        let Some(found) = self.deduce_from_arguments(special.params, special.pattern(), args)
        else {
            return Ok(None);
        };
        let scope = self.bind_params(special.params, home, &found, loc)?.0;
        let written = self.within(scope, |checker| checker.arguments(special.pattern()))?;
        let written: Vec<_> = written.iter().copied().map(Some).collect();
        Ok((self.bind_arguments(id, &written, loc)?.1 == args).then_some(scope))
    }
}
