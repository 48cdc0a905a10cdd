//! Checking function bodies, and putting the program together.

use super::Checker;
use super::body::Body;
use super::build::{declare, literal, run};
use super::expressions::Operand;
use super::function_pointers::number;
use super::functions::{Func, FuncId, Implicit, Source};
use super::scopes::{Entity, ScopeId, ScopeKind};
use super::spaces::Needs;
use super::types::Ty;
use crate::fault::{Fault, Result, error};
use crate::ir::{self, FunctionId, FunctionKind, LocalId, Stmt, StmtKind};
use crate::syntax::ast::{self, Init, Name, Role};
use crate::written::Syntax;
use crate::{Loc, SourceMap};

pub(super) struct Definition {
    pub function: ir::Function,
    pub is_constexpr: bool,
    /// Whether it takes a number from a random sequence.
    pub draws: bool,
    pub needs: Needs,
}

/// Moves a fault inside the library to the user's line that led there.
pub(super) fn blame(mut fault: Fault, site: Loc) -> Fault {
    if fault.span.is_library() && !site.is_library() {
        fault.span = site.span;
        fault.labels.clear();
        fault.help = Some("this arose inside the library code that this line uses".to_owned());
    }
    fault
}

fn never_defined(func: &Func) -> Fault {
    error(func.site, format!("`{}` is declared, but never defined", func.name.text))
        .label(func.name.loc, "this declaration has no body")
        .help("a definition must have the same name and the same parameter types; if it is in another file, name that file too")
}

impl<'a> Checker<'a> {
    /// The function's place in the program, where it must now be defined.
    pub(super) fn use_func(&mut self, id: FuncId, loc: Loc) -> FunctionId {
        if let Some(known) = self.funcs[id.0].id {
            return known;
        }
        let outer = self.body.func.filter(|_| loc.is_library());
        let site = outer.map_or(loc, |outer| self.funcs[outer.0].site);
        let function = self.link_function(id, FunctionId(self.functions.len() as u32));
        if function.index() == self.functions.len() {
            self.functions.push(None);
        }
        let class = self.funcs[id.0].this.and_then(|this| self.class_within(this));
        if class.is_some_and(|class| class.name.text.ends_with("_distribution")) {
            self.distributions.push(function);
        }
        (self.funcs[id.0].id, self.funcs[id.0].site) = (Some(function), site);
        self.queue.push_back(id);
        function
    }

    pub(super) fn define_queued(&mut self) -> Result<()> {
        while let Some(id) = self.queue.pop_front() {
            if matches!(
                self.funcs[id.0].source,
                Source::Written(_) | Source::Implicit(_) | Source::Inherited(_)
            ) {
                self.define(id)?;
            }
        }
        Ok(())
    }

    pub(super) fn define(&mut self, id: FuncId) -> Result<()> {
        if std::mem::replace(&mut self.funcs[id.0].is_started, true) {
            return Ok(());
        }
        let function = self.use_func(id, self.funcs[id.0].site);
        self.link_definition(id, function)?;
        let func = self.funcs[id.0];
        let scope = self.scopes.open(func.scope, ScopeKind::Block);
        let outer = Box::new(std::mem::replace(&mut self.body, Body::new(Some(id), func.kind)));
        let outer_depth = std::mem::replace(&mut self.template_depth, func.template_depth);
        let checked = self.nested(func.name.loc, |checker| {
            checker.within(scope, |checker| checker.function_body(id))
        });
        self.template_depth = outer_depth;
        let body = std::mem::replace(&mut self.body, *outer);
        let checked = checked.map_err(|fault| match func.template {
            Some(_)
                if !func.name.loc.is_library()
                    && !fault.span.is_library()
                    && fault.labels.is_empty() =>
            {
                fault.label(func.site, "the template is used here")
            }
            _ => blame(fault, func.site),
        });
        let max_threads = match checked {
            Ok(max_threads) => max_threads,
            Err(fault) => {
                return self
                    .put_off(fault)
                    .map(|refusal| self.refuse_function(id, function, refusal));
            }
        };
        self.functions[function.index()] = Some(self.definition(
            self.funcs[id.0],
            body,
            max_threads,
            number(self.first_declaration(id)) as u64,
        ));
        Ok(())
    }

    pub(super) fn definition(
        &self,
        func: Func,
        mut body: Body,
        max_threads: Option<u32>,
        address: u64,
    ) -> Definition {
        body.mark_addresses_taken();
        let function = ir::Function {
            name: func.name.text.to_owned(),
            qualified_name: self.scopes.qualified(func.scope, func.name.text)
                + &self.show_arguments(func.template_args),
            compiled_file: self.surroundings.file,
            kind: func.kind,
            param_count: if self.is_main(&func) {
                0
            } else {
                func.params.len()
                    + usize::from(func.this.is_some())
                    + usize::from(func.takes_list())
            },
            locals: body.locals,
            result: self.types.lower(func.result.unwrap_or(Ty::VOID)),
            body: body.block,
            loc: func.name.loc,
            body_loc: match func.source {
                Source::Written(ast::Function { body: ast::Body::Block(block), .. }) => block.loc,
                _ => Loc::GENERATED,
            },
            max_threads,
            address,
        };
        let draws = function.body.iter().any(|stmt| self.draws(ir::Node::Stmt(stmt)));
        Definition {
            function,
            draws,
            is_constexpr: func.specifiers.is_constexpr,
            needs: body.needs,
        }
    }

    pub(super) fn is_main(&self, func: &Func) -> bool {
        func.name.text == "main" && func.scope == ScopeId::FILE
    }

    /// Returns the kernel's bound on its block size, if it has one.
    fn function_body(&mut self, id: FuncId) -> Result<Option<u32>> {
        let func = self.funcs[id.0];
        let written = if let Source::Written(written) = func.source { Some(written) } else { None };
        if let Some(ast::Body::Refused(refusal)) = written.map(|written| written.body) {
            return Err(self.refusal(refusal));
        }
        self.check_sides(&func)?;
        self.declare_params(&func, written.map_or(&[], |written| written.params))?;
        if func.kind == FunctionKind::Kernel {
            self.check_kernel_params(func.written_params, func.params)?;
        }
        if let Some(result) = func.result.filter(|result| !result.is(Ty::VOID)) {
            self.require_complete(result, func.name.loc)?;
        }
        if self.is_main(&func) {
            self.start_main(&func)?;
        }
        let source = match written {
            Some(written) if written.specifiers.is_defaulted => {
                Source::Implicit(self.defaulted_member(&func)?)
            }
            _ => func.source,
        };
        match (source, func.role) {
            (Source::Dispatch, _) => self.dispatch_body(&func)?,
            (Source::ByClass(job), _) => self.by_class_body(&func, job)?,
            (Source::Inherited(base), _) => self.construct_fields(&[], Some(base))?,
            (
                Source::Implicit(
                    which @ (Implicit::Copy
                    | Implicit::Move
                    | Implicit::Assign
                    | Implicit::MoveAssign),
                ),
                _,
            ) => self.copy_fields(&func, which)?,
            (_, Role::Constructor) => {
                self.construct_fields(written.map_or(&[], |written| written.member_inits), None)?
            }
            (_, Role::Destructor) => self.destroy_fields_on_exit()?,
            _ => {}
        }
        let mut end = Loc::GENERATED;
        if let Some(ast::Body::Block(ast::Stmt { kind: ast::StmtKind::Block(statements), loc })) =
            written.map(|written| written.body)
        {
            self.statements(statements)?;
            end = *loc;
        }
        self.funcs[id.0].result.get_or_insert(Ty::VOID);
        self.leave_scope(0)?;
        if self.is_main(&func) {
            let zero = literal(0, self.types.lower(Ty::INT), end);
            self.body.emit(Stmt { kind: StmtKind::Return(Some(zero)), loc: end });
        }
        let bound = func
            .specifiers
            .max_threads
            .map(|bound| self.constant(bound, Ty::INT, "a launch bound"));
        Ok(bound.transpose()?.map(|(bound, _)| bound as u32))
    }

    fn declare_params(&mut self, func: &Func<'a>, written: &'a [ast::Param<'a>]) -> Result<()> {
        if let Some(this) = func.this {
            let pointer = self.types.pointer(this);
            self.add_local(Name { text: "this", loc: func.name.loc }, pointer, Loc::GENERATED);
        }
        let mut params = Vec::new();
        for (index, &ty) in func.params.iter().enumerate() {
            let Some(param) = written.get(index) else {
                self.temporary(ty, Loc::GENERATED);
                continue;
            };
            self.require_complete(ty, param.name.loc)?;
            let ty = ty.const_if(matches!(param.ty.kind, ast::TypeKind::Const(_)));
            let id = self.add_local(param.name, ty, param.ty.loc);
            self.bind(param.name, Entity::Local { owner: self.body.func, id, ty, value: None })?;
            params.push((id, ty));
        }
        if func.takes_list() {
            let (name, ty) = (
                Name { text: "__extra_arguments", loc: Loc::GENERATED },
                self.types.pointer(Ty::VOID),
            );
            let id = self.add_local(name, ty, name.loc);
            self.bind(name, Entity::Local { owner: self.body.func, id, ty, value: None })?;
        }
        // A function destroys its arguments, but the host destroys a kernel's.
        if func.kind != FunctionKind::Kernel {
            params.into_iter().try_for_each(|(id, ty)| self.destroy_on_exit(id, ty))?;
        }
        Ok(())
    }

    /// Gives `argc` and `argv` their values.
    fn start_main(&mut self, main: &Func<'a>) -> Result<()> {
        let loc = main.name.loc;
        if main.result != Some(Ty::INT) || main.kind != FunctionKind::Host {
            return Err(error(loc, "`main` must be declared as `int main()`"));
        }
        let text = self.types.pointer(Ty::arith(crate::arithmetic::Arith::Char));
        match *main.params {
            [] => return Ok(()),
            [Ty::INT, argv]
                if self
                    .types
                    .pointee(argv)
                    .is_some_and(|arg| self.types.lower(arg) == self.types.lower(text)) => {}
            _ => return Err(error(loc, "`main` takes no parameters, or `int argc, char** argv`")),
        }
        let argc = self.call_library("__argument_count", Vec::new(), loc)?;
        let argv = self.call_library("__arguments", Vec::new(), loc)?;
        self.body.emit(declare(LocalId(0), Some(argc), loc));
        self.body.emit(declare(LocalId(1), Some(argv), loc));
        Ok(())
    }

    /// The fields of the object whose method is being checked.
    pub(super) fn own_fields(&mut self) -> Result<Vec<Operand<'a>>> {
        let object = self.own_object(Loc::GENERATED)?;
        let count = self.types.lowered.fields(self.types.lower(object.ty)).len();
        (0..count).map(|index| self.field(object.clone(), index, Loc::GENERATED)).collect()
    }

    fn destroy_fields_on_exit(&mut self) -> Result<()> {
        self.set_tags()?;
        let object = self.own_object(Loc::GENERATED)?;
        let declared: Vec<Ty> = self
            .class_within(object.ty)
            .iter()
            .flat_map(|class| &class.fields)
            .map(|field| field.ty)
            .collect();
        for (field, ty) in self.own_fields()?.into_iter().zip(declared) {
            let place = self.as_place(field)?;
            if let Some(destroy) = self.destroy(place, ty)? {
                self.body.cleanups.push((LocalId(0), destroy));
            }
        }
        Ok(())
    }

    pub(super) fn finish(mut self, sources: SourceMap, syntax: Syntax) -> Result<ir::Program> {
        for id in (0..self.funcs.len()).map(FuncId) {
            if matches!(self.funcs[id.0].source, Source::Dispatch | Source::ByClass(_)) {
                self.define(id)?;
            }
        }
        self.define_queued()?;
        self.check_conditions(syntax.declarations())?;
        for (id, func) in (0..).map(FuncId).zip(self.funcs.clone()) {
            if let Some(function) = func.id.filter(|it| self.functions[it.index()].is_none()) {
                let refusal = match self.scopes.get(ScopeId::FILE, func.name.text) {
                    Some(Entity::Refused(refusal)) => refusal,
                    _ => self.put_off(self.explain_undefined(&func, never_defined(&func)))?,
                };
                self.refuse_function(id, function, refusal);
            }
        }
        self.check_linked_types()?;
        self.body.block.splice(..0, std::mem::take(&mut self.constant_inits));
        let mut refused = self.refuse_undefined_variables();
        refused.extend(self.funcs.iter().filter_map(|func| func.id.zip(func.refusal)));
        let main = self.main();
        let body = std::mem::replace(&mut self.body, Body::new(None, FunctionKind::Host));
        let startup = Func {
            kind: FunctionKind::Host,
            ..Func::generated("startup", Source::Missing, &[], ScopeId::LIBRARY)
        };
        let startup = self.definition(startup, body, None, 0);
        let definitions: Vec<Definition> =
            self.functions.into_iter().flatten().chain([startup]).collect();
        super::spaces::check_shared_functions(&definitions)?;
        let program = ir::Program {
            sources,
            syntax,
            types: self.types.lowered,
            startup: FunctionId(definitions.len() as u32 - 1),
            functions: definitions.into_iter().map(|definition| definition.function).collect(),
            globals: self.globals,
            constants: self.constants,
            strings: self.strings,
            main,
        };
        super::unreached::check(&program, self.refusals, refused)?;
        Ok(program)
    }

    /// Initialises a place as a statement of its own.
    pub(super) fn emit_init(
        &mut self,
        place: ir::Place,
        ty: Ty,
        init: Init<'a>,
        loc: Loc,
    ) -> Result<()> {
        if matches!(init, Init::None) && !self.needs_init(ty) {
            return Ok(());
        }
        let effect = self.full_expression(|checker| checker.initialise(place, ty, init, loc))?;
        self.body.emit(run(effect));
        Ok(())
    }
}
