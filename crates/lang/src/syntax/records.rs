//! Structs, classes and enums.

use super::ast::{Decl, Enum, Init, Name, Path, Record, Specifiers, Type, TypeKind, Variable};
use super::names::NameKind;
use super::{Context, Parser};
use crate::fault::{Result, unsupported};

impl<'a> Parser<'a, '_> {
    /// record = ("struct" | "class" | "union") attribute* name? template-args? bases? members?
    pub(super) fn record(
        &mut self,
        context: Context<'a>,
        out: &mut Vec<Decl<'a>>,
    ) -> Result<TypeKind<'a>> {
        let (is_union, is_private) = (self.is("union"), self.advance() == "class");
        let mut attributes = Specifiers::default();
        while self.attribute(&mut attributes)? {}
        let is_template = std::mem::take(&mut self.template_pending);
        if self.peek_second() == "::"
            && !matches!(self.text_at(self.scan_path(self.at).0), "{" | ":" | "final")
        {
            return Ok(TypeKind::Named(self.path()?));
        }
        let owner = if self.peek_second() == "::" { self.owner()? } else { None };
        if let Some(owner) = owner.filter(|_| is_template) {
            return Err(unsupported(owner.loc, "defining a class template outside its namespace"));
        }
        let name = self.type_name(is_template, context)?;
        let specialises =
            if is_template && self.is("<") { Some(self.template_args()?) } else { None };
        self.eat("final");
        let bases = self.bases()?;
        let members = match self.peek() {
            "{" => Some(self.members(name.text, is_private)?),
            ";" if self.text_at(self.at.saturating_sub(3)) != "friend" => None,
            _ if !bases.is_empty() => return Err(self.expected("`{`")),
            _ => return Ok(TypeKind::Elaborated(name.text)),
        };
        while self.is("__attribute__") && self.attribute(&mut attributes)? {}
        let Specifiers { align, packing, .. } = attributes;
        let record = Record { name, owner, is_union, specialises, align, packing, bases, members };
        out.push(Decl::Record(self.alloc(record)));
        if members.is_some() && name.text.starts_with('(') && self.is(";") {
            if !matches!(context, Context::Class { .. }) {
                return Err(unsupported(name.loc, "a struct with neither a name nor a variable"));
            }
            // It is a field with no name, whose members are those of the class around it.
            let (ty, init) =
                (self.alloc(Type { kind: self.named(name), loc: name.loc }), Init::None);
            let (name, specifiers) = (Name { text: "", ..name }, Specifiers::default());
            out.push(Decl::Variable(self.alloc(Variable {
                name,
                owner: None,
                ty,
                specifiers,
                init,
            })));
        }
        Ok(self.named(name))
    }

    /// bases = ":" access? path ("," access? path)*
    fn bases(&mut self) -> Result<&'a [Type<'a>]> {
        let mut bases = Vec::new();
        while self.eat(if bases.is_empty() { ":" } else { "," }) {
            self.at += usize::from(matches!(self.peek(), "public" | "protected" | "private"));
            if self.is("virtual") {
                return Err(unsupported(self.here(), "virtual base classes"));
            }
            let path = self.path()?;
            bases.push(Type { kind: TypeKind::Named(path), loc: path.loc });
        }
        Ok(self.slice(&bases))
    }

    fn type_name(&mut self, is_template: bool, context: Context<'a>) -> Result<Name<'a>> {
        if matches!(self.peek(), "{" | ":") {
            return Ok(self.invented_name(Name { text: "", loc: self.here() }));
        }
        let name = self.name()?;
        if self.is("::") {
            return Err(unsupported(self.here(), "`::` in the name after `enum`"));
        }
        self.declare(
            name.text,
            if is_template { NameKind::TypeTemplate } else { NameKind::Type },
            context,
        );
        Ok(name)
    }

    fn named(&self, name: Name<'a>) -> TypeKind<'a> {
        TypeKind::Named(self.alloc(Path::from(name)))
    }

    /// members = "{" (access ":" | declaration)* "}"
    fn members(&mut self, name: &'a str, mut is_private: bool) -> Result<&'a [Decl<'a>]> {
        let (open, scope) = (self.at, self.names.open_scope());
        let outer = std::mem::replace(&mut self.in_class, true);
        self.advance();
        let mut members = Vec::new();
        loop {
            match self.peek() {
                "}" | "" => break,
                "public" | "private" | "protected" => {
                    is_private = self.advance() != "public";
                    self.expect(":")?;
                }
                _ => self.noted_declaration(Context::Class { name, is_private }, &mut members)?,
            }
        }
        self.close_brace(open)?;
        self.names.close_scope(scope);
        self.in_class = outer;
        Ok(self.slice(&members))
    }

    /// enum = "enum" "class"? name? (":" type)? ("{" (name ("=" conditional)? ","?)* "}")?
    pub(super) fn enumeration(
        &mut self,
        context: Context<'a>,
        out: &mut Vec<Decl<'a>>,
    ) -> Result<TypeKind<'a>> {
        self.advance();
        let is_scoped = self.eat("class") || self.eat("struct");
        let name = self.type_name(false, context)?;
        let underlying = if self.eat(":") { Some(self.base_type()?) } else { None };
        if self.eat("{") {
            let mut items = Vec::new();
            while !self.is("}") {
                let item = self.name()?;
                if !is_scoped {
                    self.declare(item.text, NameKind::Value, context);
                }
                let first = self.at + 1;
                items.push((item, if self.eat("=") { Some(self.conditional()?) } else { None }));
                self.note_constant(item, first..self.at, true, context);
                if !self.eat(",") {
                    break;
                }
            }
            self.expect("}")?;
            out.push(Decl::Enum(self.alloc(Enum {
                name,
                is_scoped,
                underlying,
                items: self.slice(&items),
            })));
        }
        Ok(self.named(name))
    }
}
