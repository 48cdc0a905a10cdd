//! Functions, from their parameters on, and lambdas.

use super::ast::{
    Body, Capture, Decl, ExprKind, Function, Init, Lambda, Name, OPERATOR_DELETE, OPERATOR_NEW,
    Param, Path, Role, Specifiers, Stmt, StmtKind, TemplateParam, Type, TypeKind,
};
use super::names::NameKind;
use super::{Context, Parser};
use crate::fault::{Result, error, unsupported};
use crate::lex::TokenKind;

impl<'a> Parser<'a, '_> {
    /// Whether a constructor, destructor or conversion starts here: these have no type in front.
    pub(super) fn starts_special_member(&self, context: Context) -> bool {
        let text = |ahead: usize| self.text_at(self.at + ahead);
        match context {
            Context::Class { name, .. } => text(0) == name && text(1) == "(",
            Context::Namespace => {
                let class_end = self.template_args_end(self.at + 1, self.names.kind(text(0)));
                let after = |ahead: usize| self.text_at(class_end.unwrap_or(self.at + 1) + ahead);
                after(0) == "::" && (after(1) == "~" || (after(1) == text(0) && after(2) == "("))
            }
            Context::Block => false,
        }
    }

    /// special-member = owner? ("~"? name | "operator" type) function-rest
    pub(super) fn special_member(
        &mut self,
        specifiers: Specifiers<'a>,
        context: Context<'a>,
    ) -> Result<&'a Function<'a>> {
        let in_class = matches!(context, Context::Class { .. });
        if !(self.starts_special_member(context)
            || (in_class && matches!(self.peek(), "~" | "operator")))
        {
            return Err(self.expected("a declaration"));
        }
        self.template_pending = false;
        let owner = self.owner()?;
        let loc = self.here();
        let void = self.alloc(Type { kind: TypeKind::Void, loc });
        let (role, name, result) = if self.eat("operator") {
            let base = self.base_type()?;
            (Role::Conversion, Name { text: "operator", loc }, self.pointers(base)?)
        } else if self.eat("~") {
            (Role::Destructor, self.name()?, void)
        } else {
            (Role::Constructor, self.name()?, void)
        };
        let function =
            Function { role, ..*self.function(name, owner, specifiers, result, context)? };
        if !function.body.is_written() {
            self.expect(";")?;
        }
        Ok(self.alloc(function))
    }

    /// operator-name = "operator" (punctuator | "()" | "[]" | "new" | "delete")
    pub(super) fn operator_name(&mut self, is_member: bool) -> Result<Name<'a>> {
        let start = self.at;
        self.advance();
        if is_member && matches!(self.peek(), "new" | "delete") && self.peek_second() == "(" {
            let text = if self.advance() == "new" { OPERATOR_NEW } else { OPERATOR_DELETE };
            return Ok(Name { text, loc: self.since(start) });
        }
        if self.token_at(self.at).kind != TokenKind::Punct
            || matches!(self.peek(), "," | "&&" | "||")
        {
            return Err(unsupported(
                self.here(),
                &format!("defining `operator {}` here", self.peek()),
            ));
        }
        let mut text = format!("operator{}", self.advance());
        if text.ends_with(['(', '[']) {
            text += self.advance();
        }
        Ok(Name { text: self.arena.alloc_str(&text), loc: self.since(start) })
    }

    /// function-rest = parameters trailer (member-inits? block | "=" ("default" | "delete" | "0"))?
    pub(super) fn function(
        &mut self,
        name: Name<'a>,
        owner: Option<&'a Path<'a>>,
        specifiers: Specifiers<'a>,
        result: &'a Type<'a>,
        context: Context<'a>,
    ) -> Result<&'a Function<'a>> {
        let scope = self.names.open_scope();
        let mut function = blank_function(name, specifiers, result);
        function.owner = owner;
        (function.params, function.is_variadic) = self.parameters()?;
        self.trailer(&mut function)?;
        if self.eat(":") {
            function.member_inits = self.member_inits()?;
        }
        if self.is("{") && context == Context::Block {
            return Err(error(name.loc, "a function cannot be defined inside another")
                .help("the function above this one may be missing its closing `}`"));
        }
        if matches!(self.peek(), "&" | "&&") {
            return Err(unsupported(self.here(), "`&` or `&&` after a method's parameters"));
        }
        if self.is("{") {
            function.body = self.function_body()?;
        } else if self.is("try") && self.peek_second() == "{" {
            let statement = self.try_statement()?;
            let kind = StmtKind::Block(self.slice(&[*statement]));
            function.body = Body::Block(self.alloc(Stmt { kind, ..*statement }));
        } else if self.is("=") && self.peek_second() == "default" && owner.is_some() {
            // Such a member is linked and instantiated as one that is written out.
            let start = self.at;
            self.at += 2;
            self.expect(";")?;
            let empty = Stmt { kind: StmtKind::Block(&[]), loc: self.since(start) };
            function.body = Body::Block(self.alloc(empty));
            function.specifiers.is_defaulted = true;
        } else if self.eat("=") {
            function.body = match self.advance() {
                "default" => Body::Defaulted,
                "delete" => Body::Deleted,
                "0" if matches!(context, Context::Class { .. }) => {
                    function.specifiers.is_pure = true;
                    Body::Missing
                }
                builtin if self.names.is_library() => Body::Builtin(builtin),
                _ => return Err(error(name.loc, "a function's body goes between `{` and `}`")),
            };
        }
        self.names.close_scope(scope);
        Ok(self.alloc(function))
    }

    /// trailer = ("const" | "noexcept" | "override" | "final" | specifier)* ("->" type)?
    fn trailer(&mut self, function: &mut Function<'a>) -> Result<()> {
        loop {
            if self.eat("override") || self.eat("final") {
                continue;
            }
            // After a prototype that lacks its `;`, these words belong to the next declaration.
            if self.token_at(self.at).starts_line && self.peek_second() != "{" && !self.is("->") {
                return Ok(());
            }
            if self.eat("const") {
                function.is_const = true;
            } else if self.eat("->") {
                let base = self.base_type()?;
                function.result = self.pointers(base)?;
            } else if matches!(self.peek(), "throw" | "noexcept") && self.peek_second() == "(" {
                self.advance();
                self.skip_brackets()?;
            } else if !self.eat("noexcept") && !self.storage_specifier(&mut function.specifiers)? {
                return Ok(());
            }
        }
    }

    /// member-inits = path direct-init ("," path direct-init)*
    fn member_inits(&mut self) -> Result<&'a [(&'a Path<'a>, Init<'a>)]> {
        let mut inits = Vec::new();
        while inits.is_empty() || self.eat(",") {
            let start = self.at;
            let is_plain = matches!(self.peek_second(), "(" | "{");
            let path = if is_plain { Path::from(self.name()?) } else { *self.path()? };
            inits.push((self.alloc(path), self.direct_init(start)?));
        }
        Ok(self.slice(&inits))
    }

    /// lambda = "[" captures "]" specifier* parameters? trailer block
    pub(super) fn lambda(&mut self) -> Result<ExprKind<'a>> {
        let loc = self.here();
        let scope = self.names.open_scope();
        let (default, mut captures) = self.captures()?;
        let auto = self.alloc(Type { kind: TypeKind::Auto("auto"), loc });
        let mut call =
            blank_function(Name { text: "operator()", loc }, Specifiers::default(), auto);
        while self.storage_specifier(&mut call.specifiers)? {}
        let mut generics = Vec::new();
        if self.is("(") {
            let params = self.parameters()?.0.iter();
            let params: Vec<Param> =
                params.map(|param| self.generalise(*param, &mut generics)).collect();
            call.params = self.slice(&params);
        }
        self.trailer(&mut call)?;
        call.is_const = !call.specifiers.is_mutable;
        let (start, outer) = (self.at, std::mem::take(&mut self.in_angles));
        call.body = Body::Block(self.block()?);
        self.in_angles = outer;
        self.names.close_scope(scope);
        if let Some(by_reference) = default {
            let mentioned =
                (start..self.at).filter(|&at| self.is_name_at(at) && self.text_at(at - 1) != ".");
            let mut names: Vec<&str> =
                mentioned.map(|at| self.text_at(at)).chain(["this"]).collect();
            names.sort_unstable();
            names.dedup();
            names.retain(|name| !call.params.iter().any(|param| param.name.text == *name));
            captures.extend(names.into_iter().map(|text| Capture {
                name: Name { text, loc },
                by_reference,
                is_implicit: true,
                value: None,
            }));
        }
        let mut call = self.alloc(Decl::Function(self.alloc(call)));
        if !generics.is_empty() {
            call = self.alloc(Decl::Template(self.slice(&generics), call));
        }
        Ok(ExprKind::Lambda(self.alloc(Lambda { captures: self.slice(&captures), call })))
    }

    /// Returns whether `[&]` or `[=]` was written, and the named captures.
    fn captures(&mut self) -> Result<(Option<bool>, Vec<Capture<'a>>)> {
        self.expect("[")?;
        let (mut default, mut captures) = (None, Vec::new());
        while !self.is("]") {
            if matches!((self.peek(), self.peek_second()), ("&" | "=", "," | "]")) {
                default = Some(self.advance() == "&");
            } else {
                let (by_reference, loc) = (self.eat("&"), self.here());
                let name = if self.eat("this") { Name { text: "this", loc } } else { self.name()? };
                let value = if self.eat("=") { Some(self.assignment()?) } else { None };
                self.names.declare(name.text, NameKind::Value);
                captures.push(Capture { name, by_reference, is_implicit: false, value });
            }
            if !self.eat(",") {
                break;
            }
        }
        self.expect("]")?;
        Ok((default, captures))
    }

    /// Gives an `auto` parameter a template parameter of its own.
    fn generalise(&self, param: Param<'a>, generics: &mut Vec<TemplateParam<'a>>) -> Param<'a> {
        if param.ty.auto_name().is_none() {
            return param;
        }
        let text = self.arena.alloc_str(&format!("auto {}", generics.len() + 1));
        generics.push(TemplateParam {
            name: Name { text, ..param.name },
            value_type: None,
            default: None,
        });
        let mut steps: Vec<TypeKind> = param.ty.layers().map(|layer| layer.kind).collect();
        steps.pop();
        steps.reverse();
        let base = self.alloc(Type { kind: TypeKind::Auto(text), loc: param.ty.loc });
        Param { ty: self.derive(base, &steps).unwrap_or(param.ty), ..param }
    }
}

fn blank_function<'a>(
    name: Name<'a>,
    specifiers: Specifiers<'a>,
    result: &'a Type<'a>,
) -> Function<'a> {
    Function {
        name,
        owner: None,
        specialises: &[],
        role: Role::Ordinary,
        specifiers,
        result,
        params: &[],
        is_variadic: false,
        is_const: false,
        member_inits: &[],
        body: Body::Missing,
    }
}
