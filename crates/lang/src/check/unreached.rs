//! Unused code costs nothing: what is outside the subset is refused only where it is reached.

use rustc_hash::FxHashSet;

use super::Checker;
use super::body::Body;
use super::functions::FuncId;
use super::scopes::Entity;
use super::types::Ty;
use crate::fault::{Fault, Result};
use crate::ir::{ExprKind, FunctionId, FunctionKind, Program, tree};
use crate::syntax::ast::{Decl, Init, Refusal, Variable};
use crate::{DiagnosticKind, ENTRY_POINTS, Loc};

impl<'a> Checker<'a> {
    /// Keeps a fault for later, if it may wait. After one has, a name may be missing or half
    /// declared, so that what looks like a mistake need not be one.
    pub(super) fn put_off(&mut self, fault: Fault) -> Result<Refusal> {
        match fault.kind {
            DiagnosticKind::Unsupported => {}
            DiagnosticKind::CompileError if self.has_refused_names => {}
            _ => return Err(fault),
        }
        self.refusals.push(fault);
        Ok(Refusal(self.refusals.len() - 1))
    }

    pub(super) fn refusal(&self, refusal: Refusal) -> Fault {
        self.refusals[refusal.0].clone()
    }

    /// Declares something of a namespace. If it is unsupported, so are the uses of its names.
    pub(super) fn declare_or_refuse(&mut self, decl: &'a Decl<'a>) -> Result<()> {
        let Err(fault) = self.declare(decl) else { return Ok(()) };
        let is_needed = match decl {
            Decl::Function(function) => {
                function.specifiers.is_global || ENTRY_POINTS.contains(&function.name.text)
            }
            Decl::Variable(variable) => {
                !matches!(variable.init, Init::None) || self.needs_running(variable)
            }
            Decl::Alias(..)
            | Decl::Record(_)
            | Decl::Template(..)
            | Decl::Using(_)
            | Decl::Instantiation(_) => false,
            _ => true,
        };
        if is_needed || fault.kind != DiagnosticKind::Unsupported {
            return Err(fault);
        }
        let refusal = self.put_off(fault)?;
        decl.names().into_iter().for_each(|name| self.refuse_name(name, refusal));
        Ok(())
    }

    /// Whether a variable with no initialiser has a constructor or a destructor.
    fn needs_running(&mut self, variable: &'a Variable<'a>) -> bool {
        self.resolve(variable.ty).is_ok_and(|ty| !self.is_plain(ty))
    }

    pub(super) fn refuse_name(&mut self, name: &'a str, refusal: Refusal) {
        self.has_refused_names = true;
        self.scopes.set(self.scope, name, Entity::Refused(refusal), Loc::GENERATED);
    }

    /// Gives a function an empty body, and makes it a fault to reach it.
    pub(super) fn refuse_function(&mut self, id: FuncId, function: FunctionId, refusal: Refusal) {
        self.funcs[id.0].refusal = Some(refusal);
        let func = self.funcs[id.0];
        let outer = std::mem::replace(&mut self.body, Body::new(Some(id), func.kind));
        let this = func.this.map(|this| self.types.pointer(this));
        let extras = func.is_variadic.then_some(Ty::NULLPTR);
        for ty in this.into_iter().chain(func.params.iter().copied()).chain(extras) {
            self.temporary(ty, func.name.loc);
        }
        let body = std::mem::replace(&mut self.body, outer);
        self.functions[function.index()] = Some(self.definition(func, body, None, 0));
    }
}

/// Reports the first refusal that a kernel, `main` or the like can reach. In a file with none of
/// those, everything counts.
pub(super) fn check(
    program: &Program,
    refusals: Vec<Fault>,
    mut refused: Vec<(FunctionId, Refusal)>,
) -> Result<()> {
    let entries = program.user_functions().filter(|(_, function)| {
        function.kind == FunctionKind::Kernel || ENTRY_POINTS.contains(&function.name.as_str())
    });
    let mut waiting: Vec<_> = entries.map(|(id, _)| id).collect();
    if waiting.is_empty() || refusals.is_empty() {
        return refusals.into_iter().next().map_or(Ok(()), Err);
    }
    waiting.push(program.startup);
    let mut reached = FxHashSet::default();
    while let Some(function) = waiting.pop() {
        if reached.insert(function) {
            let parts = tree::expressions_of(&program[function]).into_iter();
            waiting.extend(parts.filter_map(|part| match part.kind {
                ExprKind::Call(callee, _) => Some(callee),
                _ => None,
            }));
        }
    }
    refused.retain(|(function, _)| reached.contains(function));
    let faults = refused.iter().map(|(_, refusal)| &refusals[refusal.0]);
    let first = faults.min_by_key(|fault| (fault.kind != DiagnosticKind::Unsupported, fault.span));
    first.cloned().map_or(Ok(()), Err)
}
