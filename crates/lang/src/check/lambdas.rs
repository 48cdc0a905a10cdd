//! Lambdas. Each is a class whose fields are its captures, so its body finds them as members.

use super::Checker;
use super::classes::Field;
use super::expressions::{Form, Operand, Overloads};
use super::functions::{Callee, Func};
use super::scopes::Entity;
use super::types::Ty;
use crate::Loc;
use crate::fault::{Result, error, unsupported};
use crate::ir::{Expr, ExprKind, FunctionKind};
use crate::syntax::ast::{Capture, Decl, Lambda, Name, Path};

const PLAIN_CALL: &str = "(function)";

impl<'a> Checker<'a> {
    pub(super) fn lambda(&mut self, lambda: &'a Lambda<'a>, loc: Loc) -> Result<Operand<'a>> {
        let class = self.new_class(Name { text: "(lambda)", loc });
        self.classes[class.0].is_closure = true;
        let (scope, ty) = (self.classes[class.0].scope, self.classes[class.0].ty);
        let mut values = Vec::new();
        for capture in lambda.captures {
            let is_new = self.scopes.get(scope, capture.name.text).is_none();
            if let Some((value, ty)) = if is_new { self.capture(capture)? } else { None } {
                let field = Field::new(capture.name, ty);
                self.within(scope, |checker| checker.add_field(class, field))?;
                values.push(value);
            }
        }
        self.within(scope, |checker| {
            checker.declare(lambda.call).and_then(|()| checker.complete_class(class, 1))
        })?;
        let inherited = self.inherited_kind(lambda.call);
        match *self.members_named(class, "operator()") {
            [Callee::Template(template)] => self.templates[template.0].inherited_kind = inherited,
            [Callee::Func(func)] => {
                self.funcs[func.0].kind = inherited.unwrap_or(self.funcs[func.0].kind);
                self.define(func)?;
            }
            _ => {}
        }
        Ok(self.make(ExprKind::Aggregate(values), ty, loc))
    }

    /// Where a function pointer is wanted, a lambda that captures nothing is a plain function.
    pub(super) fn lambda_as_function(
        &mut self,
        operand: &Operand<'a>,
        to: Ty,
    ) -> Option<Operand<'a>> {
        let class = self.types.class(operand.ty).filter(|_| self.types.pointee(to).is_some())?;
        if !self.classes[class.0].is_closure || !self.classes[class.0].fields.is_empty() {
            return None;
        }
        let &[Callee::Func(call)] = self.members_named(class, "operator()") else { return None };
        if self.members_named(class, PLAIN_CALL).is_empty() {
            let plain = Func { this: None, id: None, is_started: false, ..self.funcs[call.0] };
            let callees = [Callee::Func(self.add_func(plain))];
            let entity = Entity::Functions(self.slice(&callees));
            self.scopes.set(self.classes[class.0].scope, PLAIN_CALL, entity, Loc::GENERATED);
        }
        let overloads = Overloads::of("this lambda", self.members_named(class, PLAIN_CALL));
        Some(Operand {
            form: Form::Functions(Box::new(overloads)),
            ty: Ty::UNTYPED,
            loc: operand.loc,
        })
    }

    /// A lambda runs where the function around it does, unless it says otherwise.
    fn inherited_kind(&self, call: &Decl) -> Option<FunctionKind> {
        match call {
            Decl::Template(_, inner) => self.inherited_kind(inner),
            Decl::Function(call) if call.specifiers.is_device || call.specifiers.is_host => None,
            _ if self.body.kind == FunctionKind::Kernel => Some(FunctionKind::Device),
            _ => Some(self.body.kind),
        }
    }

    /// The value and type of a capture's field; `None` for a mentioned name that needs no capture.
    fn capture(&mut self, capture: &Capture<'a>) -> Result<Option<(Expr, Ty)>> {
        let Capture { name, by_reference, is_implicit, .. } = *capture;
        let is_this = name.text == "this";
        let operand = match capture.value {
            Some(value) => self.expr(value)?,
            None if is_this => match self.this(name.loc) {
                Err(_) if is_implicit => return Ok(None),
                this => this?,
            },
            None => {
                let Some(variable) = self.capturable(name, is_implicit)? else { return Ok(None) };
                variable
            }
        };
        if self.types.is_variably_modified(operand.ty) {
            return Err(unsupported(
                name.loc,
                &format!("capturing `{}`, an array of variable length", name.text),
            ));
        }
        if by_reference && !is_this {
            let reference = self.types.reference(operand.ty, false);
            return Ok(Some((self.convert(operand, reference)?, reference)));
        }
        let ty = if self.types.element(operand.ty).is_some() {
            operand.ty
        } else {
            self.types.decayed(operand.ty)
        };
        self.require_complete(ty, name.loc)?;
        Ok(Some((self.copy(operand)?, ty)))
    }

    fn capturable(&mut self, name: Name<'a>, is_implicit: bool) -> Result<Option<Operand<'a>>> {
        let path = Path::from(name);
        // Looking in the library would declare whatever the body mentions.
        let entity =
            self.scopes.outwards(self.scope).find_map(|scope| self.scopes.get(scope, name.text));
        match entity {
            Some(Entity::Local { value: Some(_), .. }) if is_implicit => Ok(None),
            Some(entity @ Entity::Local { .. }) => self.captured(entity, &path, is_implicit),
            Some(entity @ Entity::Field(class, _)) if self.classes[class.0].is_closure => {
                self.captured(entity, &path, is_implicit)
            }
            _ if is_implicit => Ok(None),
            _ => Err(error(
                name.loc,
                format!("`{}` is not a local variable, so it cannot be captured", name.text),
            )),
        }
    }

    fn captured(
        &mut self,
        entity: Entity<'a>,
        path: &Path<'a>,
        is_implicit: bool,
    ) -> Result<Option<Operand<'a>>> {
        match self.entity(entity, path, None, path.loc) {
            Err(_) if is_implicit => Ok(None),
            operand => operand.map(Some),
        }
    }
}
