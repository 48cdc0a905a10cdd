//! Declarations of every kind, sent to the module that knows them.

use super::Checker;
use super::functions::Callee;
use super::scopes::{Entity, ScopeKind};
use super::types::{Kind, Ty};
use crate::fault::{Result, error};
use crate::syntax::ast::{Decl, Expr, Name, Path, Type};

impl<'a> Checker<'a> {
    pub(super) fn declare(&mut self, decl: &'a Decl<'a>) -> Result<()> {
        // A `sizeof` may be what first needs a template or a part of the library.
        let outer = std::mem::take(&mut self.body.is_unevaluated);
        let declared = self.declare_by_kind(decl);
        self.body.is_unevaluated = outer;
        declared
    }

    fn declare_by_kind(&mut self, decl: &'a Decl<'a>) -> Result<()> {
        match *decl {
            Decl::Variable(variable) => self.declare_variable(variable),
            Decl::Function(function) => self.declare_function(function),
            Decl::Alias(name, ty) => self.declare_alias(name, ty),
            Decl::Record(record) => {
                let home =
                    record.owner.map_or(Ok(self.scope), |owner| self.resolve_scope(owner))?;
                self.within(home, |checker| checker.declare_record(record))
            }
            Decl::Enum(definition) => self.declare_enum(definition),
            Decl::Template(params, inner) => self.declare_template(params, inner),
            Decl::Instantiation(inner) => self.instantiate_explicitly(inner),
            Decl::Namespace(name, decls) => self.declare_namespace(name, decls),
            Decl::NamespaceAlias(name, path) => {
                let scope = self.resolve_scope(path)?;
                self.bind(name, Entity::Namespace(scope))
            }
            Decl::UsingNamespace(path) => {
                let used = self.resolve_scope(path)?;
                self.scopes.add_using(self.scope, used);
                Ok(())
            }
            Decl::Using(path) => self.declare_using(path),
            Decl::StaticAssert(test, message) => self.static_assert(test, message),
            Decl::Refused(names, refusal) => {
                names.iter().for_each(|name| self.refuse_name(name.text, refusal));
                Ok(())
            }
        }
    }

    fn declare_alias(&mut self, name: Name<'a>, ty: &'a Type<'a>) -> Result<()> {
        let ty = self.resolve(ty)?;
        // `typedef struct {…} Name;` names the struct.
        match self.types.kind(ty) {
            Kind::Class(id) if self.classes[id.0].name.text.starts_with('(') => {
                self.rename_class(id, name)
            }
            Kind::Enum(id) if self.enums[id.0].name.starts_with('(') => {
                self.enums[id.0].name = name.text
            }
            _ => {}
        }
        self.bind(name, Entity::Type(ty))
    }

    fn declare_namespace(&mut self, name: Name<'a>, decls: &'a [Decl<'a>]) -> Result<()> {
        let scope = match self.scopes.get(self.scope, name.text) {
            Some(Entity::Namespace(known)) if self.scopes.kind(known) == ScopeKind::Namespace => {
                known
            }
            _ => self.scopes.open_namespace(self.scope, name.text),
        };
        self.bind(name, Entity::Namespace(scope))?;
        self.within(scope, |checker| {
            decls.iter().try_for_each(|decl| checker.declare_or_refuse(decl))
        })
    }

    fn declare_using(&mut self, path: &'a Path<'a>) -> Result<()> {
        let name = Name { text: path.last.name, loc: path.loc };
        match self.resolve_path(path)? {
            Entity::Functions(callees) => {
                callees.iter().try_for_each(|&callee| self.add_overload(name, callee))
            }
            entity => self.bind(name, entity),
        }
    }

    pub(super) fn add_overload(&mut self, name: Name<'a>, callee: Callee) -> Result<()> {
        let known = match self.scopes.get(self.scope, name.text) {
            Some(Entity::Functions(known)) => known,
            // Any call might have meant the refused one.
            Some(Entity::Refused(_)) => return Ok(()),
            _ => return self.bind(name, Entity::Functions(self.slice(&[callee]))),
        };
        self.spend(known.len(), name.loc)?;
        if !known.contains(&callee) {
            let all = self.slice(&[known, &[callee]].concat());
            self.scopes.set(self.scope, name.text, Entity::Functions(all), name.loc);
        }
        Ok(())
    }

    fn static_assert(&mut self, test: &'a Expr<'a>, message: &[u8]) -> Result<()> {
        if self.constant(test, Ty::BOOL, "this condition")?.0 != 0 {
            return Ok(());
        }
        let fault = error(test.loc, "this `static_assert` fails");
        Err(if message.is_empty() { fault } else { fault.help(String::from_utf8_lossy(message)) })
    }
}
