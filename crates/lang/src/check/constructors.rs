//! What a constructor does before its body, and the constructors that a class inherits.

use super::Checker;
use super::build::{load, run};
use super::classes::{CONSTRUCTOR, ClassId, FieldRole};
use super::functions::{Callee, Func, FuncId, Source};
use super::scopes::Entity;
use crate::Loc;
use crate::fault::{Result, error, unsupported};
use crate::ir::{LocalId, Place, PlaceKind};
use crate::syntax::ast::{Decl, Init, Name, Path};

/// The `Base` of `using Base::Base;`.
pub(super) fn inherited_from<'a>(member: &Decl<'a>) -> Option<Path<'a>> {
    let Decl::Using(path) = member else { return None };
    let (&last, qualifiers) = path.qualifiers.split_last()?;
    (last.name == path.last.name).then_some(Path { qualifiers, last, ..**path })
}

impl<'a> Checker<'a> {
    /// The class's scope must be the current one, with its own constructors declared.
    pub(super) fn inherit_constructors(&mut self, id: ClassId, base: Path<'a>) -> Result<()> {
        let scope = self.resolve_scope(self.arena.alloc(base))?;
        let class =
            self.class_of_scope(scope).filter(|&it| self.bases(id).any(|(_, base)| base == it));
        let class = class.ok_or_else(|| error(base.loc, "this is not a direct base"))?;
        for &callee in self.members_named(class, CONSTRUCTOR) {
            let Callee::Func(inherited) = callee else {
                return Err(unsupported(base.loc, "inheriting a constructor that is a template"));
            };
            let func = self.funcs[inherited.0];
            let is_copy = matches!(func.params, [param] if self.types.referent(*param).is_some_and(|it| it.is(self.classes[class.0].ty)));
            let is_hidden = |own: &Callee| matches!(own, Callee::Func(own) if self.funcs[own.0].params == func.params);
            if is_copy
                || func.params.is_empty()
                || self.members_named(id, CONSTRUCTOR).iter().any(is_hidden)
            {
                continue;
            }
            if matches!(func.source, Source::Aggregate) {
                return Err(unsupported(base.loc, "inheriting this class's constructors"));
            }
            let generated = Func::generated(
                func.name.text,
                Source::Inherited(inherited),
                func.params,
                self.scope,
            );
            let (this, Func { role, kind, specifiers, written_params, .. }) =
                (Some(self.classes[id.0].ty), func);
            let own =
                self.add_func(Func { this, role, kind, specifiers, written_params, ..generated });
            self.add_overload(Name { text: CONSTRUCTOR, loc: base.loc }, Callee::Func(own))?;
        }
        self.classes[id.0].end_aggregate();
        Ok(())
    }

    /// Which field or base a constructor's initialiser is for. `None` is for the class itself.
    fn initialised_field(&mut self, id: ClassId, path: &'a Path<'a>) -> Result<Option<usize>> {
        let (class, name) = (self.classes[id.0].name.text, path.last.name);
        let lacks = || error(path.loc, format!("`{class}` has no field `{name}`"));
        let entity = match path.plain().and_then(|name| self.class_member(id, name)) {
            Some(member) => Some(member),
            None => self.find_path(path)?,
        };
        match entity {
            Some(Entity::Field(owner, index)) if owner == id => Ok(Some(index)),
            Some(Entity::Field(owner, _)) if self.classes[owner.0].name.text.starts_with('(') => {
                Err(unsupported(path.loc, "starting a field of an unnamed struct or union here")
                    .help("assign it in the constructor's body"))
            }
            Some(entity @ (Entity::Type(_) | Entity::TypeTemplate(_))) => {
                let named = self.entity_type(entity, &path.last, path.loc)?;
                let named = self.types.class(named);
                let base = self.bases(id).find(|&(_, base)| Some(base) == named);
                if named == Some(id) {
                    Ok(None)
                } else {
                    base.map(|it| Some(it.0)).ok_or_else(lacks)
                }
            }
            _ => Err(lacks()),
        }
    }

    /// A constructor that is `inherited` passes its arguments to that one.
    pub(super) fn construct_fields(
        &mut self,
        inits: &'a [(&'a Path<'a>, Init<'a>)],
        inherited: Option<FuncId>,
    ) -> Result<()> {
        let params = self.body.locals.len() as u32;
        let object = self.own_object(Loc::GENERATED)?;
        let Some(id) = self.types.class(object.ty) else { return Ok(()) };
        let (ty, object) = (object.ty, self.as_place(object)?);
        let mut given = vec![None; self.classes[id.0].fields.len()];
        for &(path, init) in inits {
            match self.initialised_field(id, path)? {
                Some(index) => given[index] = Some((self.scope, path.loc, init)),
                None => return self.emit_init(object, ty, init, path.loc),
            }
        }
        let mut has_tags = false;
        for (index, field) in self.classes[id.0].fields.clone().into_iter().enumerate() {
            if field.role == FieldRole::Member && !std::mem::replace(&mut has_tags, true) {
                self.set_tags()?;
            }
            let (scope, loc, init) =
                given[index].unwrap_or((self.classes[id.0].scope, field.name.loc, field.init));
            let kind = PlaceKind::Field(Box::new(object.clone()), index);
            let place = Place { kind, ty: self.types.lower(field.ty), loc };
            match inherited.filter(|it| {
                field.role == FieldRole::Base && self.funcs[it.0].this == Some(field.ty)
            }) {
                Some(constructor) => {
                    let mut args = vec![self.address(place)];
                    args.extend(
                        (1..params).map(|it| load(self.body.place(LocalId(it), Loc::GENERATED))),
                    );
                    let call = self.emit_call(constructor, args, loc)?;
                    self.body.emit(run(call));
                }
                None => {
                    self.within(scope, |checker| checker.emit_init(place, field.ty, init, loc))?
                }
            }
        }
        if has_tags { Ok(()) } else { self.set_tags() }
    }
}
