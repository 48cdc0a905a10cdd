//! Joins the files that are compiled apart.
//!
//! Each file declares all that it uses afresh, with structs and templates of its own. As with a
//! real linker, only functions and variables are shared, and they are matched by name.

use rustc_hash::FxHashMap;

use super::Checker;
use super::functions::{Callee, Func, FuncId, Source};
use super::scopes::{Entity, ScopeId, ScopeKind};
use super::types::{Kind, Ty};
use crate::fault::{Fault, Result, error};
use crate::ir::{self, FunctionId, FunctionKind, GlobalId, Node, PlaceKind, Space, Type, TypeId};
use crate::syntax::ast::{Init, Name, Refusal, Variable};
use crate::{FileId, Loc};

#[derive(Default)]
pub(super) struct Linker {
    pub has_several_files: bool,
    /// The `main` of a file that is done.
    pub main: Option<FunctionId>,
    functions: FxHashMap<String, LinkedFunction>,
    /// The key of each of those.
    symbols: FxHashMap<FunctionId, String>,
    variables: FxHashMap<String, LinkedVariable>,
}

struct LinkedFunction {
    id: FunctionId,
    /// What each file declares it as.
    declarations: Vec<(FileId, FuncId)>,
    definition: Option<FuncId>,
}

struct LinkedVariable {
    id: GlobalId,
    /// The file that defines it.
    file: Option<FileId>,
}

/// Where a variable that is being defined lives.
pub(super) enum Storage {
    /// No other declaration means it.
    Own,
    /// Other files may mean it, or earlier `extern` declarations do.
    Linked(GlobalId),
    /// It may be defined in every file, and an earlier one has done so.
    Repeated(GlobalId),
}

fn defined_twice(name: Name, other: Loc) -> Fault {
    let fault = error(name.loc, format!("`{}` is defined in two of the files", name.text));
    if other.span == name.loc.span {
        return fault.help(
            "each file that includes this one defines it: mark it `static` or `inline`, or leave \
             a declaration here and move the definition to one of them",
        );
    }
    let help = match name.text {
        "main" => "these are two programs: run one at a time",
        _ => "remove one, or mark both `static` if each file is to have its own",
    };
    fault.label(other, "the other one").help(help)
}

fn declared_differently(name: Name, other: Loc) -> Fault {
    error(name.loc, format!("`{}` has different types in two of the files", name.text))
        .label(other, "the other one")
}

impl<'a> Checker<'a> {
    /// Forgets the names of the file that is done.
    pub(super) fn leave_file(&mut self) {
        self.linker.main = self.main();
        self.scopes.forget_file();
    }

    pub(super) fn main(&self) -> Option<FunctionId> {
        match self.scopes.get(ScopeId::FILE, "main") {
            Some(Entity::Functions([Callee::Func(main), ..])) => self.funcs[main.0].id,
            _ => self.linker.main,
        }
    }

    /// A type in words that are the same in every file.
    pub(super) fn linked_name(&self, ty: Ty) -> String {
        match self.types.kind(self.types.pointee(ty).unwrap_or(ty)) {
            Kind::Function(result, params) => {
                format!("{}({})", self.show(result), self.show_list(&mut params.iter().copied()))
            }
            _ => self.show(ty),
        }
    }

    /// The name by which other files know a function, if they can.
    fn symbol(&self, func: &Func) -> Option<String> {
        let is_static = func.specifiers.is_static && self.class_of_scope(func.scope).is_none();
        let is_own = is_static || func.specifiers.is_internal || func.name.loc.is_library();
        if is_own || !self.linker.has_several_files {
            return None;
        }
        if func.specifiers.has_c_linkage && func.this.is_none() || self.is_main(func) {
            return Some(func.name.text.to_owned());
        }
        let class = self.scopes.outwards(func.scope).find_map(|scope| self.class_of_scope(scope));
        let owner = class.map(|class| self.show_class(class)).unwrap_or_default();
        let params: Vec<_> = func.params.iter().map(|&ty| self.linked_name(ty)).collect();
        Some(format!(
            "{owner} {} {:?}{}({}) {:?}",
            self.scopes.qualified(func.scope, func.name.text),
            func.role,
            self.show_arguments(func.template_args),
            params.join(", "),
            func.this.map(|this| this.is_const),
        ))
    }

    /// Whether every file that uses a function may define it, as with `inline` and templates.
    fn may_repeat(&self, func: &Func) -> bool {
        let Source::Written(written) = func.source else { return false };
        let is_in_class = written.owner.is_none() && self.class_of_scope(func.scope).is_some();
        is_in_class
            || func.template_depth > 0
            || [func.specifiers, written.specifiers]
                .iter()
                .any(|it| it.is_inline || it.is_constexpr)
    }

    /// The function's place in the program: that which another file has given it, or else `fresh`.
    /// A file keeps its own copy of one that may repeat, whose structs are then its own too.
    pub(super) fn link_function(&mut self, id: FuncId, fresh: FunctionId) -> FunctionId {
        let Some(symbol) = self.symbol(&self.funcs[id.0]) else { return fresh };
        let (may_repeat, file) = (self.may_repeat(&self.funcs[id.0]), self.surroundings.file);
        let new = LinkedFunction { id: fresh, declarations: Vec::new(), definition: None };
        let linked = self.linker.functions.entry(symbol.clone()).or_insert(new);
        let is_overload = linked.declarations.iter().any(|&(other, _)| other == file);
        if is_overload || may_repeat && linked.definition.is_some() {
            return fresh;
        }
        linked.declarations.push((file, id));
        self.linker.symbols.insert(linked.id, symbol);
        linked.id
    }

    fn linked_function(&self, id: FuncId) -> Option<&LinkedFunction> {
        self.linker.functions.get(self.linker.symbols.get(&self.funcs[id.0].id?)?)
    }

    /// Pointers to a function are equal, whichever file they are taken in.
    pub(super) fn first_declaration(&self, id: FuncId) -> FuncId {
        self.linked_function(id).map_or(id, |linked| linked.declarations[0].1)
    }

    pub(super) fn link_definition(&mut self, id: FuncId, function: FunctionId) -> Result<()> {
        let symbol = self.linker.symbols.get(&function);
        let linked = symbol.and_then(|symbol| self.linker.functions.get_mut(symbol));
        let Some(other) = linked.and_then(|linked| linked.definition.replace(id)) else {
            return Ok(());
        };
        let (func, other) = (&self.funcs[id.0], &self.funcs[other.0]);
        if self.may_repeat(func) || self.may_repeat(other) {
            return Ok(());
        }
        Err(defined_twice(func.name, other.name.loc))
    }

    /// Says why a function that another file defines is not the one that is declared.
    pub(super) fn explain_undefined(&self, func: &Func, fault: Fault) -> Fault {
        let namesake = self.funcs.iter().find(|other| {
            other.name.text == func.name.text
                && !other.name.loc.is_library()
                && matches!(other.source, Source::Written(_))
        });
        let Some(other) = namesake.filter(|_| self.linker.has_several_files) else { return fault };
        let help = if other.specifiers.has_c_linkage != func.specifiers.has_c_linkage {
            "only one of the two has C's linkage: in `.cu` and `.cpp` files, a function that C \
             defines or calls is `extern \"C\"`"
        } else if self.symbol(other).is_none() {
            "no other file can call a function that is `static` or in an unnamed namespace"
        } else {
            "a definition must have the same name and the same parameter types"
        };
        fault.label(other.name.loc, "this is a different function").help(help)
    }

    /// Whether two files' types are laid out alike. Each file has structs of its own.
    fn is_alike(&self, a: TypeId, b: TypeId) -> bool {
        let types = &self.types.lowered;
        match (&types[a], &types[b]) {
            (Type::Pointer(_), Type::Pointer(_)) => true,
            (Type::Struct(a), Type::Struct(b)) => a.size == b.size,
            (&Type::Array { element: a, length: m }, &Type::Array { element: b, length: n }) => {
                (m == n || m == 0 || n == 0) && self.is_alike(a, b)
            }
            _ => a == b,
        }
    }

    /// A real linker lets these through, and the program then computes nonsense.
    pub(super) fn check_linked_types(&self) -> Result<()> {
        let types = |func: &Func| {
            let all = func.params.iter().copied().chain(func.result);
            all.map(|ty| self.types.lower(ty)).collect::<Vec<_>>()
        };
        let mut all: Vec<_> = self.linker.functions.values().collect();
        all.sort_by_key(|linked| linked.id);
        for linked in all {
            let Some(defined) = linked.definition.map(|id| &self.funcs[id.0]) else { continue };
            for declared in linked.declarations.iter().map(|(_, id)| &self.funcs[id.0]) {
                let (ours, theirs) = (types(declared), types(defined));
                let is_callable = declared.kind == defined.kind
                    || defined.kind == FunctionKind::HostDevice
                        && declared.kind != FunctionKind::Kernel;
                let fits = ours.len() == theirs.len()
                    && ours.iter().zip(theirs).all(|(&a, b)| self.is_alike(a, b));
                if !(fits && is_callable) {
                    return Err(declared_differently(declared.name, defined.name.loc));
                }
            }
        }
        Ok(())
    }

    /// The variable that an `extern` declaration means, which any file may define.
    pub(super) fn link_extern(
        &mut self,
        variable: &Variable<'a>,
        ty: Ty,
        space: Space,
    ) -> Result<GlobalId> {
        let symbol = self.scopes.qualified(self.scope, variable.name.text);
        self.linked_variable(symbol, variable, ty, space)
    }

    fn linked_variable(
        &mut self,
        symbol: String,
        variable: &Variable<'a>,
        ty: Ty,
        space: Space,
    ) -> Result<GlobalId> {
        let Some(&LinkedVariable { id, .. }) = self.linker.variables.get(&symbol) else {
            let id = self.add_global(variable.name, ty, space, Some(variable.ty));
            self.linker.variables.insert(symbol, LinkedVariable { id, file: None });
            return Ok(id);
        };
        let known = &self.globals[id.index()];
        if known.space != space || !self.is_alike(known.ty, self.types.lower(ty)) {
            return Err(declared_differently(variable.name, known.loc));
        }
        Ok(id)
    }

    /// The name of a `static` local that all the copies of its function share.
    fn local_symbol(&self, loc: Loc) -> Option<String> {
        let func = self.body.func.map(|id| &self.funcs[id.0]).filter(|it| self.may_repeat(it))?;
        Some(format!("{} {:?}", self.symbol(func)?, loc.span))
    }

    /// Whether a `static` local has been given its first value.
    pub(super) fn first_time_flag(&mut self, local: Loc) -> GlobalId {
        let fresh =
            self.add_global(Name { text: "", loc: Loc::GENERATED }, Ty::BOOL, Space::Host, None);
        let Some(symbol) = self.local_symbol(local) else { return fresh };
        let new = LinkedVariable { id: fresh, file: Some(self.surroundings.file) };
        self.linker.variables.entry(symbol + " is set").or_insert(new).id
    }

    /// Finds the storage of a variable that is being defined in the current scope.
    pub(super) fn link_variable(
        &mut self,
        variable: &Variable<'a>,
        ty: Ty,
        space: Space,
    ) -> Result<Storage> {
        let (Variable { name, specifiers, .. }, file) = (*variable, self.surroundings.file);
        let qualified = self.scopes.qualified(self.scope, name.text);
        let (symbol, may_repeat) = match self.scopes.kind(self.scope) {
            _ if specifiers.is_internal => (None, false),
            ScopeKind::Block => (self.local_symbol(name.loc), true),
            ScopeKind::Class(class) if self.linker.has_several_files => {
                let has_value = ty.is_const && !matches!(variable.init, Init::None);
                (
                    Some(format!("{} {qualified}", self.show_class(class))).filter(|_| !has_value),
                    true,
                )
            }
            ScopeKind::Namespace => {
                let is_extern = specifiers.is_extern
                    || self.surroundings.is_c()
                    || matches!(
                        self.scopes.get(self.scope, name.text),
                        Some(Entity::Global { .. })
                    );
                let is_shared = !specifiers.is_static && (!ty.is_const || is_extern);
                (is_shared.then_some(qualified), specifiers.is_inline)
            }
            _ => (None, false),
        };
        let Some(symbol) = symbol else { return Ok(Storage::Own) };
        match self.linker.variables.get(&symbol) {
            Some(&LinkedVariable { id, file: Some(other) }) if other != file && may_repeat => {
                return Ok(Storage::Repeated(id));
            }
            // Unless it is told to link device code, `nvcc` gives each file device variables of its own.
            Some(&LinkedVariable { id, file: Some(other) })
                if other != file
                    && space == Space::Host
                    && self.globals[id.index()].space == space =>
            {
                return Err(defined_twice(name, self.globals[id.index()].loc));
            }
            Some(LinkedVariable { file: Some(_), .. }) => return Ok(Storage::Own),
            _ => {}
        }
        let id = self.linked_variable(symbol.clone(), variable, ty, space)?;
        self.globals[id.index()] = self.new_global(name, ty, space, Some(variable.ty));
        self.linker.variables.insert(symbol, LinkedVariable { id, file: Some(file) });
        Ok(Storage::Linked(id))
    }

    /// Makes it a fault to reach a function that uses a variable which no file defines.
    pub(super) fn refuse_undefined_variables(&mut self) -> Vec<(FunctionId, Refusal)> {
        let undefined = self.linker.variables.values().filter(|it| it.file.is_none());
        let undefined: Vec<_> = undefined.map(|it| it.id).collect();
        if undefined.is_empty() {
            return Vec::new();
        }
        let bodies = self.functions.iter().map(|it| it.as_ref().map(|it| &it.function.body));
        let mut uses = Vec::new();
        // The startup function will come after all the others.
        for (function, body) in (0..).map(FunctionId).zip(bodies.chain([Some(&self.body.block)])) {
            let first = body.and_then(|body| first_use(body, &undefined));
            uses.extend(first.map(|(id, loc)| (function, id, loc)));
        }
        let refuse = |(function, id, loc): (FunctionId, GlobalId, Loc)| {
            let ir::Global { name, loc: declared, .. } = &self.globals[id.index()];
            self.refusals.push(match self.surroundings.foreign_header {
                Some(_) => self.foreign_name(name, loc),
                None => error(loc, format!("`{name}` is declared, but never defined"))
                    .label(*declared, "this only says that some file defines it")
                    .help("define it in one file, without `extern`, and name that file too"),
            });
            (function, Refusal(self.refusals.len() - 1))
        };
        uses.into_iter().map(refuse).collect()
    }
}

fn first_use(body: &ir::Block, globals: &[GlobalId]) -> Option<(GlobalId, Loc)> {
    let mut first = None;
    for stmt in body {
        Node::Stmt(stmt).walk(&mut |node| {
            if let Node::Place(&ir::Place { kind: PlaceKind::Global(id), loc, .. }) = node {
                first = first.or(globals.contains(&id).then_some((id, loc)));
            }
        });
    }
    first
}
