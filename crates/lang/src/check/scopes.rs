//! What names mean. The library's are declared the first time that they are looked up.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Checker;
use super::classes::ClassId;
use super::functions::{Callee, FuncId};
use super::templates::TemplateId;
use super::types::{Kind, Ty};
use crate::Loc;
use crate::fault::{Result, error};
use crate::ir::{ConstantId, GlobalId, LocalId, Special, Value};
use crate::syntax::ast::{Name, Path, Refusal, Segment};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct ScopeId(u32);

impl ScopeId {
    /// The library's global namespace. It encloses the file's, whose names therefore hide its own.
    pub(super) const LIBRARY: ScopeId = ScopeId(0);
    pub(super) const FILE: ScopeId = ScopeId(1);
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Entity<'a> {
    Local {
        owner: Option<FuncId>,
        id: LocalId,
        ty: Ty,
        value: Option<Value>,
    },
    Global {
        id: GlobalId,
        ty: Ty,
        constant: Option<ConstantId>,
    },
    Constant(ConstantId, Ty),
    Special(Special),
    WarpSize,
    /// Its declaration is outside the subset.
    Refused(Refusal),
    Field(ClassId, usize),
    Functions(&'a [Callee]),
    Type(Ty),
    TypeTemplate(TemplateId),
    Namespace(ScopeId),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ScopeKind {
    Namespace,
    /// A namespace of the library, by its number there.
    Library(usize),
    Class(ClassId),
    Block,
}

struct Scope {
    parent: Option<ScopeId>,
    kind: ScopeKind,
    usings: Vec<ScopeId>,
}

pub(super) struct Scopes<'a> {
    scopes: Vec<Scope>,
    namespace_names: FxHashMap<ScopeId, &'a str>,
    entities: FxHashMap<(ScopeId, &'a str), (Entity<'a>, Loc)>,
    /// The library's declarations that have been made, by address.
    loaded: FxHashSet<usize>,
}

impl Default for Scopes<'_> {
    fn default() -> Self {
        let root = Scope { parent: None, kind: ScopeKind::Library(0), usings: Vec::new() };
        let (namespace_names, entities, loaded) = Default::default();
        let mut scopes = Scopes { scopes: vec![root], namespace_names, entities, loaded };
        scopes.open(ScopeId::LIBRARY, ScopeKind::Namespace);
        for (name, special) in [
            ("threadIdx", Special::ThreadIdx),
            ("blockIdx", Special::BlockIdx),
            ("blockDim", Special::BlockDim),
            ("gridDim", Special::GridDim),
        ] {
            scopes.set(ScopeId::LIBRARY, name, Entity::Special(special), Loc::GENERATED);
        }
        scopes.set(ScopeId::LIBRARY, "warpSize", Entity::WarpSize, Loc::GENERATED);
        scopes
    }
}

impl<'a> Scopes<'a> {
    pub(super) fn open(&mut self, parent: ScopeId, kind: ScopeKind) -> ScopeId {
        self.scopes.push(Scope { parent: Some(parent), kind, usings: Vec::new() });
        ScopeId(self.scopes.len() as u32 - 1)
    }

    pub(super) fn open_namespace(&mut self, parent: ScopeId, name: &'a str) -> ScopeId {
        let scope = self.open(parent, ScopeKind::Namespace);
        self.namespace_names.insert(scope, name);
        scope
    }

    /// A name with the file's namespaces around this scope in front.
    pub(super) fn qualified(&self, scope: ScopeId, name: &str) -> String {
        let outer = self.outwards(scope).filter_map(|scope| self.namespace_names.get(&scope));
        outer.fold(name.to_owned(), |path, namespace| format!("{namespace}::{path}"))
    }

    pub(super) fn kind(&self, scope: ScopeId) -> ScopeKind {
        self.scopes[scope.0 as usize].kind
    }

    /// This scope and those around it, innermost first.
    pub(super) fn outwards(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |scope| self.scopes[scope.0 as usize].parent)
    }

    pub(super) fn namespace_of(&self, scope: ScopeId) -> ScopeId {
        let is_namespace =
            |&id: &ScopeId| matches!(self.kind(id), ScopeKind::Namespace | ScopeKind::Library(_));
        self.outwards(scope).find(is_namespace).unwrap_or(ScopeId::LIBRARY)
    }

    pub(super) fn get(&self, scope: ScopeId, name: &'a str) -> Option<Entity<'a>> {
        self.entities.get(&(scope, name)).map(|&(entity, _)| entity)
    }

    pub(super) fn set(&mut self, scope: ScopeId, name: &'a str, entity: Entity<'a>, loc: Loc) {
        self.entities.insert((scope, name), (entity, loc));
    }

    pub(super) fn add_using(&mut self, scope: ScopeId, used: ScopeId) {
        let usings = &mut self.scopes[scope.0 as usize].usings;
        if !usings.contains(&used) {
            usings.push(used);
        }
    }

    /// Forgets what a file has named, but for the members of its classes.
    pub(super) fn forget_file(&mut self) {
        let scopes = &mut self.scopes;
        self.entities.retain(|&(scope, _), (_, loc)| match scopes[scope.0 as usize].kind {
            ScopeKind::Namespace => false,
            ScopeKind::Block => loc.is_library(),
            _ => true,
        });
        scopes[ScopeId::FILE.0 as usize].usings.clear();
    }

    pub(super) fn all(&self) -> impl Iterator<Item = (ScopeId, &'a str, Loc)> {
        self.entities.iter().map(|(&(scope, name), &(_, loc))| (scope, name, loc))
    }
}

impl<'a> Checker<'a> {
    /// Declares a name in the current scope, where it must be new or mean the same.
    pub(super) fn bind(&mut self, name: Name<'a>, entity: Entity<'a>) -> Result<()> {
        match self.scopes.entities.get(&(self.scope, name.text)) {
            Some(&(known, first))
                if known != entity
                    && !name.text.is_empty()
                    && !matches!(known, Entity::Refused(_)) =>
            {
                Err(error(name.loc, format!("`{}` is declared twice", name.text))
                    .label(first, "first declared here"))
            }
            _ => {
                self.scopes.set(self.scope, name.text, entity, name.loc);
                Ok(())
            }
        }
    }

    /// What the name means in this scope alone.
    pub(super) fn find_own(&mut self, scope: ScopeId, name: &'a str) -> Result<Option<Entity<'a>>> {
        let ScopeKind::Library(namespace) = self.scopes.kind(scope) else {
            let found = match self.class_of_scope(scope) {
                Some(class) => self.class_member(class, name),
                None => self.scopes.get(scope, name),
            };
            return match found {
                Some(Entity::Refused(refusal)) => Err(self.refusal(refusal)),
                found => Ok(found),
            };
        };
        if let Some(known) = self.scopes.get(scope, name) {
            return Ok(Some(known));
        }
        if let Some(inner) = self.library.namespace(namespace, name) {
            let inner = self.scopes.open(scope, ScopeKind::Library(inner));
            self.scopes.set(scope, name, Entity::Namespace(inner), Loc::GENERATED);
        }
        for decl in self.library.declarations(namespace, name) {
            if self.scopes.loaded.insert(std::ptr::from_ref(*decl).addr()) {
                self.aside(|checker| checker.within(scope, |checker| checker.declare(decl)))?;
            }
        }
        Ok(self.scopes.get(scope, name))
    }

    /// Adds to `found` what the name means in this scope and the namespaces that it uses.
    fn gather(
        &mut self,
        scope: ScopeId,
        name: &'a str,
        found: &mut Option<Entity<'a>>,
    ) -> Result<()> {
        let usings = self.scopes.scopes[scope.0 as usize].usings.clone();
        for scope in std::iter::once(scope).chain(usings) {
            if matches!(found, None | Some(Entity::Functions(_))) {
                let more = self.find_own(scope, name)?;
                *found = self.merge(*found, more);
            }
        }
        Ok(())
    }

    /// The first meaning, or both if they are sets of functions.
    pub(super) fn merge(
        &self,
        first: Option<Entity<'a>>,
        second: Option<Entity<'a>>,
    ) -> Option<Entity<'a>> {
        let (Some(Entity::Functions(first)), Some(Entity::Functions(second))) = (first, second)
        else {
            return first.or(second);
        };
        let mut all = [first, second].concat();
        all.sort_unstable();
        all.dedup();
        Some(Entity::Functions(self.slice(&all)))
    }

    pub(super) fn find(&mut self, name: &'a str) -> Result<Option<Entity<'a>>> {
        let (mut found, mut next) = (None, Some(self.scope));
        while let Some(scope) = next {
            self.gather(scope, name, &mut found)?;
            // Functions overload with the library's global ones, and across a block's `using`.
            let sees_on = scope == ScopeId::FILE || self.scopes.kind(scope) == ScopeKind::Block;
            match found {
                Some(Entity::Functions(_)) if sees_on => {}
                Some(_) => break,
                None => {}
            }
            next = self.scopes.outwards(scope).nth(1);
        }
        Ok(found)
    }

    /// What `scope::name` means.
    pub(super) fn find_member(
        &mut self,
        scope: ScopeId,
        name: &'a str,
    ) -> Result<Option<Entity<'a>>> {
        let mut found = None;
        self.gather(scope, name, &mut found)?;
        // `std::printf` and its kin are the global ones.
        let is_library = matches!(self.scopes.kind(scope), ScopeKind::Library(_));
        if scope == ScopeId::FILE || (is_library && found.is_none()) {
            self.gather(ScopeId::LIBRARY, name, &mut found)?;
        }
        Ok(found)
    }

    /// What a path means, leaving its last template arguments to the caller.
    pub(super) fn find_path(&mut self, path: &'a Path<'a>) -> Result<Option<Entity<'a>>> {
        let root = if path.loc.is_library() { ScopeId::LIBRARY } else { ScopeId::FILE };
        let mut scope = path.is_rooted.then_some(root);
        for (index, segment) in path.qualifiers.iter().enumerate() {
            let entity = self.find_in(scope, segment.name)?;
            let known = Path { qualifiers: &path.qualifiers[..index], last: *segment, ..*path };
            let entity = entity.ok_or_else(|| self.unknown_name(&known))?;
            scope = Some(self.scope_of(entity, segment, path.loc)?);
        }
        self.find_in(scope, path.last.name)
    }

    fn find_in(&mut self, scope: Option<ScopeId>, name: &'a str) -> Result<Option<Entity<'a>>> {
        match scope {
            Some(scope) => self.find_member(scope, name),
            None => self.find(name),
        }
    }

    pub(super) fn resolve_path(&mut self, path: &'a Path<'a>) -> Result<Entity<'a>> {
        self.find_path(path)?.ok_or_else(|| self.unknown_name(path))
    }

    /// The namespace, class or enum that a path names.
    pub(super) fn resolve_scope(&mut self, path: &'a Path<'a>) -> Result<ScopeId> {
        let entity = self.resolve_path(path)?;
        self.scope_of(entity, &path.last, path.loc)
    }

    fn scope_of(&mut self, entity: Entity<'a>, segment: &Segment<'a>, loc: Loc) -> Result<ScopeId> {
        if let Entity::Namespace(scope) = entity {
            return Ok(scope);
        }
        let ty = self.entity_type(entity, segment, loc)?;
        match self.types.kind(ty) {
            Kind::Class(class) => Ok(self.classes[class.0].scope),
            Kind::Enum(id) => Ok(self.enums[id.0].scope),
            _ => Err(error(loc, format!("`{}` has no members to follow `::`", self.show(ty)))),
        }
    }

    /// What the library means by a global name.
    pub(super) fn library_entity(&mut self, name: &'a str) -> Result<Entity<'a>> {
        let found = self.find_own(ScopeId::LIBRARY, name)?;
        found.ok_or_else(|| error(Loc::GENERATED, format!("the library lacks `{name}`")))
    }

    pub(super) fn library_type(&mut self, name: &'a str) -> Result<Ty> {
        let entity = self.library_entity(name)?;
        self.entity_type(entity, &Segment { name, args: None }, Loc::GENERATED)
    }
}
