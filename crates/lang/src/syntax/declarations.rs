//! Declarations, other than the insides of functions, structs and enums.

use super::ast::{
    Decl, Expr, ExprKind, Function, Init, Name, OPERATOR_DELETE, OPERATOR_NEW, Path, Role,
    Specifiers, TemplateParam, Type, TypeKind, Variable,
};
use super::names::NameKind;
use super::{Context, Parser};
use crate::arithmetic::Arith;
use crate::fault::{Fault, Result, error, unsupported};
use crate::lex::TokenKind;

impl<'a> Parser<'a, '_> {
    /// declarations = declaration*, up to a `}` or the end
    pub(super) fn declarations(&mut self, context: Context<'a>) -> Result<&'a [Decl<'a>]> {
        let mut decls = Vec::new();
        while !matches!(self.peek(), "}" | "") {
            self.noted_declaration(context, &mut decls)?;
        }
        Ok(self.slice(&decls))
    }

    pub(super) fn declaration(
        &mut self,
        context: Context<'a>,
        out: &mut Vec<Decl<'a>>,
    ) -> Result<()> {
        self.enter()?;
        match self.peek() {
            ";" => self.at += 1,
            "extern" if self.token_at(self.at + 1).kind == TokenKind::String => {
                self.linkage_specification(context, out)?;
            }
            "extern" if self.peek_second() == "template" => self.skip_past_semicolon(),
            "namespace" => self.namespace(context, out)?,
            "inline" if self.peek_second() == "namespace" && self.is_name_at(self.at + 2) => {
                let name = Name { text: self.text_at(self.at + 2), loc: self.loc_at(self.at + 2) };
                self.advance();
                self.namespace(context, out)?;
                out.push(Decl::UsingNamespace(self.alloc(Path::from(name))));
            }
            "using" => out.push(self.using(context)?),
            "static_assert" => out.push(self.static_assert()?),
            "template" => self.template(context, out)?,
            _ => self.simple_declaration(context, out)?,
        }
        self.leave(())
    }

    /// linkage-specification = "extern" string ("{" declarations "}" | declaration)
    fn linkage_specification(
        &mut self,
        context: Context<'a>,
        out: &mut Vec<Decl<'a>>,
    ) -> Result<()> {
        let outer = self.linkage;
        self.linkage.has_c_linkage = self.peek_second() == "\"C\"";
        self.at += 2;
        let parsed = if self.is("{") {
            self.braced_declarations(context).map(|decls| out.extend(decls))
        } else {
            // Without braces, the `extern` is a specifier too.
            self.linkage.is_extern = true;
            self.declaration(context, out)
        };
        self.linkage = outer;
        parsed
    }

    fn skip_past_semicolon(&mut self) {
        while !matches!(self.advance(), ";" | "") {}
    }

    /// What follows a `template` that has no `<`. Each use gets its instance anyway, so one that
    /// cannot be read is passed over.
    fn instantiation(&mut self, context: Context<'a>, out: &mut Vec<Decl<'a>>) {
        let (start, depth, mut inner) = (self.at, self.depth, Vec::new());
        self.template_pending = true;
        if let (Ok(()), &[decl]) = (self.declaration(context, &mut inner), &inner[..]) {
            out.push(Decl::Instantiation(self.alloc(decl)));
        } else {
            (self.at, self.depth, self.in_angles) = (start, depth, false);
            self.skip_past_semicolon();
        }
        self.template_pending = false;
    }

    fn braced_declarations(&mut self, context: Context<'a>) -> Result<&'a [Decl<'a>]> {
        let open = self.at;
        self.expect("{")?;
        let decls = self.declarations(context)?;
        self.close_brace(open)?;
        Ok(decls)
    }

    pub(super) fn declare(&mut self, name: &'a str, kind: NameKind, context: Context) {
        match context {
            Context::Block => self.names.declare(name, kind),
            _ => self.names.declare_member(name, kind, context != Context::Namespace),
        }
    }

    /// namespace = "namespace" (name ("::" name)*)? "{" declarations "}" | "namespace" name "=" path ";"
    fn namespace(&mut self, context: Context<'a>, out: &mut Vec<Decl<'a>>) -> Result<()> {
        self.advance();
        let name = self.optional_name();
        self.declare(name.text, NameKind::Namespace, context);
        if self.eat("=") {
            out.push(Decl::NamespaceAlias(name, self.path()?));
            return self.expect(";");
        }
        if context != Context::Namespace {
            return Err(error(name.loc, "a namespace cannot be defined here"));
        }
        if self.is("::") {
            let mut inner = Vec::new();
            self.enter()?;
            self.namespace(context, &mut inner)?;
            out.push(Decl::Namespace(name, self.slice(&inner)));
            return self.leave(());
        }
        let outer = self.linkage;
        self.linkage.is_internal |= name.text.is_empty();
        let decls = self.braced_declarations(context);
        self.linkage = outer;
        match decls? {
            decls if name.text.is_empty() => out.extend(decls),
            decls => out.push(Decl::Namespace(name, decls)),
        }
        Ok(())
    }

    /// using = "using" ("namespace" path | name "=" type-id | path) ";"
    fn using(&mut self, context: Context<'a>) -> Result<Decl<'a>> {
        self.advance();
        let decl = if self.eat("namespace") {
            Decl::UsingNamespace(self.path()?)
        } else if self.peek_second() == "=" {
            let name = self.name()?;
            self.advance();
            let ty = self.type_id()?;
            self.declare(name.text, NameKind::Type, context);
            Decl::Alias(name, ty)
        } else {
            Decl::Using(self.path()?)
        };
        self.expect(";")?;
        Ok(decl)
    }

    fn static_assert(&mut self) -> Result<Decl<'a>> {
        self.advance();
        self.expect("(")?;
        let decl = match self.arguments(")")? {
            [test] => Decl::StaticAssert(test, &[]),
            [test, Expr { kind: ExprKind::String(text), .. }] => Decl::StaticAssert(test, text),
            _ => return Err(error(self.here(), "`static_assert` takes a condition and a message")),
        };
        self.expect(";")?;
        Ok(decl)
    }

    /// template = "template" "<" (template-param ("," template-param)*)? ">" declaration
    fn template(&mut self, context: Context<'a>, out: &mut Vec<Decl<'a>>) -> Result<()> {
        let loc = self.here();
        if context == Context::Block {
            return Err(error(loc, "a template cannot be defined inside a function"));
        }
        self.advance();
        if !self.eat("<") {
            self.instantiation(context, out);
            return Ok(());
        }
        let scope = self.names.open_scope();
        let mut params = Vec::new();
        while !self.is(">") && (params.is_empty() || self.eat(",")) {
            params.push(self.template_param()?);
        }
        self.close_angle()?;
        let mut inner = Vec::new();
        self.template_pending = true;
        self.declaration(context, &mut inner)?;
        self.template_pending = false;
        self.names.close_scope(scope);
        let (name, kind) = match inner[..] {
            [member @ Decl::Function(function)]
                if function.owner.is_some()
                    || params.is_empty()
                    || function.role != Role::Ordinary =>
            {
                out.push(Decl::Template(self.slice(&params), self.alloc(member)));
                return Ok(());
            }
            [Decl::Function(function)] => (function.name, NameKind::FunctionTemplate),
            [Decl::Record(record)] => (record.name, NameKind::TypeTemplate),
            [Decl::Alias(name, _)] => (name, NameKind::TypeTemplate),
            _ => return Err(unsupported(loc, "templates of anything but functions and types")),
        };
        self.declare(name.text, kind, context);
        out.push(Decl::Template(self.slice(&params), self.alloc(inner[0])));
        Ok(())
    }

    /// template-param = (template-head? ("typename" | "class") | type) name? ("=" template-arg)?
    fn template_param(&mut self) -> Result<TemplateParam<'a>> {
        let is_template = self.eat("template");
        if is_template {
            let end = self.template_args_end(self.at, Some(NameKind::TypeTemplate));
            self.at = end.ok_or_else(|| self.expected("a template's parameters"))?;
        }
        // `typename` may also start a value's type, as in `typename enable_if<…>::type* = 0`.
        let is_type = !matches!(self.text_at(self.at + 2), "::" | "<")
            && (self.eat("typename") || self.eat("class"));
        let value_type =
            if is_type { None } else { Some(self.base_type().and_then(|it| self.pointers(it))?) };
        if self.is("...") {
            return Err(unsupported(self.here(), "variadic templates"));
        }
        let name = self.optional_name();
        let kind = if is_type { NameKind::Type } else { NameKind::Value };
        self.names.declare(name.text, if is_template { NameKind::TypeTemplate } else { kind });
        let default = if self.eat("=") { Some(self.template_arg()?) } else { None };
        Ok(TemplateParam { name, value_type, default })
    }

    /// simple-declaration = specifiers (function | (init-declarator ("," init-declarator)*)? ";")
    fn simple_declaration(&mut self, context: Context<'a>, out: &mut Vec<Decl<'a>>) -> Result<()> {
        if context != Context::Block {
            self.refuse_statement(context)?;
        }
        let before = out.len();
        let (specifiers, base) = self.specifiers(context, out)?;
        // As in old C, `main` may leave out its `int`.
        let int = Type { kind: TypeKind::Arith(Arith::Int), loc: self.here() };
        let Some(base) = base.or_else(|| self.is("main").then(|| self.alloc(int))) else {
            out.push(Decl::Function(self.special_member(specifiers, context)?));
            return Ok(());
        };
        if out.len() > before && self.token_at(self.at).starts_line && self.starts_declaration() {
            return Err(self
                .missing(";")
                .help("the definition of a struct or enum ends with `};`"));
        }
        if self.eat(";") {
            return Ok(());
        }
        if context == Context::Block && self.starts_bindings(base) {
            let ty = self.pointers(base)?;
            let (name, parts) = self.bindings()?;
            let init = if self.eat("=") {
                Init::Value(self.assignment()?)
            } else {
                self.direct_init(self.at - 1)?
            };
            out.push(Decl::Variable(self.alloc(Variable {
                name,
                owner: None,
                ty,
                specifiers,
                init,
            })));
            out.extend(parts);
            return self.expect(";");
        }
        loop {
            let decl = self.init_declarator(specifiers, base, context)?;
            out.push(decl);
            if matches!(decl, Decl::Function(function) if function.body.is_written()) {
                return Ok(());
            }
            if !self.eat(",") {
                return self.expect(";");
            }
        }
    }

    /// Explains a statement that stands outside any function.
    fn refuse_statement(&self, context: Context<'a>) -> Result<()> {
        let is_use = self.is_name_at(self.at)
            && self.names.kind(self.peek()) == Some(NameKind::Value)
            && matches!(self.peek_second(), "(" | "=" | "[" | "<<<" | "<<" | ".");
        let is_statement = matches!(self.peek(), "for" | "if" | "while" | "return" | "else" | "{");
        if (is_use && !self.starts_special_member(context)) || is_statement {
            return Err(error(self.here(), "this statement is outside any function")
                .help("move it into `main`, or look above for an extra `}`"));
        }
        Ok(())
    }

    /// init-declarator = declarator (function-rest | initialiser)
    fn init_declarator(
        &mut self,
        mut specifiers: Specifiers<'a>,
        base: &'a Type<'a>,
        context: Context<'a>,
    ) -> Result<Decl<'a>> {
        let ty = self.pointers(base)?;
        while self.storage_specifier(&mut specifiers)? {}
        let (start, owner) = (self.at, self.owner()?);
        let is_member = owner.is_some() || matches!(context, Context::Class { .. });
        let (name, ty) = if self.is("operator") {
            (self.operator_name(is_member)?, ty)
        } else {
            self.declarator(ty)?
        };
        specifiers.is_static |= matches!(name.text, OPERATOR_NEW | OPERATOR_DELETE);
        if name.text.is_empty() {
            return Err(self.nameless(base));
        }
        let specialises =
            if self.is("<") && self.template_pending { self.template_args()? } else { &[] };
        if self.is("(") && (specifiers.is_global || self.starts_parameters(context)) {
            if specifiers.is_typedef {
                let kind = self.function_step(ty)?;
                self.declare(name.text, NameKind::Type, context);
                return Ok(Decl::Alias(name, self.alloc(Type { kind, loc: ty.loc })));
            }
            let is_template = std::mem::take(&mut self.template_pending);
            self.declare(
                name.text,
                if is_template { NameKind::FunctionTemplate } else { NameKind::Value },
                context,
            );
            let function = *self.function(name, owner, specifiers, ty, context)?;
            return Ok(Decl::Function(self.alloc(Function { specialises, ..function })));
        }
        if specifiers.is_typedef {
            self.declare(name.text, NameKind::Type, context);
            return Ok(Decl::Alias(name, ty));
        }
        if self.template_pending && owner.is_none() {
            return Err(unsupported(name.loc, "variable templates"));
        }
        if self.is(":") && context != Context::Block {
            return Err(unsupported(name.loc, "bit-fields"));
        }
        self.declare(name.text, NameKind::Value, context);
        while self.attribute(&mut specifiers)? {}
        let first = self.at;
        let init =
            if self.eat("=") { Init::Value(self.assignment()?) } else { self.direct_init(start)? };
        let variable = self.alloc(Variable { name, owner, ty, specifiers, init });
        self.note_variable(variable, first, context);
        Ok(Decl::Variable(variable))
    }

    fn nameless(&self, base: &Type) -> Fault {
        match base.kind {
            TypeKind::Named(path) if self.is("(") => {
                error(path.loc, format!("`{}` needs a return type before its name", path.last.name))
                    .help("a kernel starts with `__global__ void`, and `main` with `int`")
            }
            TypeKind::Named(path) if is_misspelled_qualifier(path.last.name) => {
                error(path.loc, format!("`{}` is not a CUDA keyword", path.last.name)).help(
                    format!(
                        "write `__{}__`, with two underscores on each side",
                        path.last.name.trim_matches('_')
                    ),
                )
            }
            _ => self.expected("a name"),
        }
    }

    /// The `Class::` before the name of a member defined outside its class.
    pub(super) fn owner(&mut self) -> Result<Option<&'a Path<'a>>> {
        let (start, mut segments) = (self.at, Vec::new());
        while self.is_name_at(self.at) {
            let kind = self.names.kind(self.peek());
            let is_instance = kind == Some(NameKind::TypeTemplate) && self.peek_second() == "<";
            if self.peek_second() != "::" && !is_instance {
                break;
            }
            segments.push(self.segment(kind)?);
            self.refuse_member_pointer()?;
            self.expect("::")?;
        }
        let Some(last) = segments.pop() else { return Ok(None) };
        let (qualifiers, loc) = (self.slice(&segments), self.since(start));
        Ok(Some(self.alloc(Path { is_rooted: false, qualifiers, last, loc })))
    }

    /// Whether the `(` here opens a function's parameters, rather than a variable's arguments.
    fn starts_parameters(&self, context: Context) -> bool {
        let first = self.at + 1;
        let is_name = self.is_name_at(first);
        matches!(self.text_at(first), ")" | "...")
            || matches!(context, Context::Class { .. })
            || self.starts_type(first)
            || (is_name && self.is_name_at(first + 1))
            || (is_name && context == Context::Namespace && self.scan_path(first).1.is_none())
    }

    /// direct-init = ("(" arguments ")" | list)?
    ///
    /// What is initialised is named by the tokens from `subject` to here.
    pub(super) fn direct_init(&mut self, subject: usize) -> Result<Init<'a>> {
        let open = self.at;
        if !(self.eat("(") || self.eat("{")) {
            return Ok(Init::None);
        }
        let args = self.call_arguments(subject..open, &[])?;
        Ok(match self.text_at(open) {
            "{" => Init::Value(self.expr(ExprKind::List(args), open)),
            _ => Init::Args(args, self.since(open)),
        })
    }

    /// A name that no program can spell, for a struct or enum that has none.
    pub(super) fn invented_name(&self, name: Name<'a>) -> Name<'a> {
        Name { text: self.arena.alloc_str(&format!("(unnamed {})", self.at)), ..name }
    }
}

fn is_misspelled_qualifier(word: &str) -> bool {
    matches!(word.trim_matches('_'), "global" | "device" | "host" | "shared" | "constant")
}
