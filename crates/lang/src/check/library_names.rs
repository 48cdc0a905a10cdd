//! A program's own declarations of the library's global names.
//!
//! Most of them simply hide the library's. Those of the headers that `nvcc` always includes cannot.

use super::Checker;
use super::functions::{Callee, Func, Source};
use super::scopes::{Entity, ScopeId};
use crate::SourceKind;
use crate::fault::{Result, error};
use crate::ir::FunctionKind;
use crate::syntax::ast::Name;

/// Host functions of those headers whose names a beginner may well give to a variable.
const TAKEN: [&str; 14] = [
    "abort", "div", "exit", "gamma", "index", "j0", "j1", "jn", "rand", "random", "time", "y0",
    "y1", "yn",
];

impl<'a> Checker<'a> {
    /// Whether this only declares again a function of the library, which it then means.
    pub(super) fn repeats_library(&mut self, func: &Func<'a>) -> Result<bool> {
        let name = func.name.text;
        if func.name.loc.is_library() || func.kind == FunctionKind::Kernel {
            return Ok(false);
        }
        let Some(Entity::Functions(callees)) = self.find_own(ScopeId::LIBRARY, name)? else {
            return Ok(false);
        };
        let is_twin = |callee: &Callee| matches!(callee, Callee::Func(id) if self.funcs[id.0].params == func.params);
        let is_defined_by_cuda = self.surroundings.language == SourceKind::Cuda
            && (matches!(name, "min" | "max" | "umin" | "umax")
                || name.starts_with("atomic")
                || name.starts_with("make_") && !name.contains("Complex"));
        match func.source {
            _ if !callees.iter().any(is_twin) => Ok(false),
            Source::Missing => Ok(!self.defined_names.contains(name)),
            _ if is_defined_by_cuda => {
                Err(error(func.name.loc, format!("CUDA already defines this `{name}`"))
                    .help("remove this definition, or give it another name"))
            }
            _ => Ok(false),
        }
    }

    pub(super) fn check_global_name(&mut self, name: Name<'a>) -> Result<()> {
        if self.scope != ScopeId::FILE || self.surroundings.language != SourceKind::Cuda {
            return Ok(());
        }
        let is_for_device = |funcs: &[Func], callee: &Callee| matches!(callee, Callee::Func(id) if funcs[id.0].kind != FunctionKind::Host);
        let is_taken = match self.find_own(ScopeId::LIBRARY, name.text)? {
            Some(Entity::Special(_)) => true,
            Some(Entity::Functions(callees)) => {
                callees.iter().any(|it| is_for_device(&self.funcs, it))
            }
            _ => false,
        };
        if is_taken || TAKEN.contains(&name.text) {
            let message =
                format!("`{}` is a name that the headers of every CUDA file declare", name.text);
            return Err(error(name.loc, message).help("rename it, or declare it inside a function"));
        }
        Ok(())
    }

    pub(super) fn check_struct_name(&mut self, name: Name<'a>) -> Result<()> {
        let is_vector = self.scope == ScopeId::FILE
            && self.surroundings.language == SourceKind::Cuda
            && name.text.ends_with(['1', '2', '3', '4'])
            && matches!(self.find_own(ScopeId::LIBRARY, name.text)?, Some(Entity::Type(_)));
        if is_vector {
            return Err(error(name.loc, format!("CUDA already defines `{}`", name.text))
                .help("remove this definition, or give it another name"));
        }
        Ok(())
    }
}
