//! Writes a `main` that sets up a function's arguments, calls it, and prints what it may have written.

use serde::{Deserialize, Serialize};
use whichthread_lang::ir::{Function, FunctionKind, Local, LocalId, Program, Type};
use whichthread_lang::{Diagnostic, DiagnosticKind, SourceMap, Span, compile};

use super::values::{Array, Memory, innermost, number};
use crate::words;

/// What a form needs to know to ask for a kernel's arguments, or a `solve`'s.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KernelSignature {
    pub name: String,
    pub parameters: Vec<Parameter>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Parameter {
    pub name: String,
    /// As C spells it: `float*`.
    pub type_name: String,
    pub is_pointer: bool,
}

impl KernelSignature {
    pub(super) fn of(program: &Program, function: &Function) -> Self {
        let parameter = |local: &Local| Parameter {
            name: local.name.clone(),
            type_name: program.types.name(local.ty),
            is_pointer: program.types.pointee(local.ty).is_some(),
        };
        let parameters = function.params().iter().map(parameter).collect();
        KernelSignature { name: function.name.clone(), parameters }
    }
}

/// Why a `main` cannot be written, and the place in the file that it concerns.
pub(super) struct Problem {
    pub message: String,
    pub span: Span,
}

impl Problem {
    pub(super) fn diagnostic(self, sources: &SourceMap, help: Option<String>) -> Box<Diagnostic> {
        let plain = Diagnostic::new(DiagnosticKind::CompileError, self.message, self.span, sources);
        Box::new(Diagnostic { help, ..plain })
    }
}

/// "the kernel", or "`solve`".
fn called(function: &Function) -> String {
    match function.kind {
        FunctionKind::Kernel => "the kernel".to_owned(),
        _ => words::code(&function.name),
    }
}

/// The text for each parameter. Named ones go first, and the rest fill the gaps in order.
pub(super) fn values<'a>(
    function: &Function,
    args: &'a [String],
) -> Result<Vec<Option<&'a str>>, Problem> {
    let (problem, called) =
        (|message| Problem { message, span: function.loc.span }, called(function));
    let mut values = vec![None; function.param_count];
    for (name, value) in args.iter().filter_map(|arg| arg.split_once('=')) {
        let (name, shown) = (name.trim(), words::code(name));
        let at = function.params().iter().position(|parameter| parameter.name == name);
        let at = at.ok_or_else(|| problem(format!("{called} has no parameter {shown}")))?;
        if values[at].replace(value.trim()).is_some() {
            return Err(problem(format!("{shown} is given twice")));
        }
    }
    for value in args.iter().filter(|arg| !arg.contains('=')) {
        let gap = values.iter_mut().find(|value| value.is_none()).ok_or_else(|| {
            let takes = words::count(function.param_count as u64, "argument");
            problem(format!("{called} takes {takes}, not {}", args.len()))
        })?;
        *gap = Some(value.trim());
    }
    Ok(values)
}

/// How to set up one array.
#[derive(Clone, Copy)]
pub(super) struct ArrayUse {
    pub memory: Memory,
    /// Its contents, where the argument gives only a length.
    pub contents: &'static str,
    pub is_printed: bool,
}

/// The lines of a `main`, around its call.
#[derive(Default)]
pub(super) struct Main {
    before: String,
    arguments: Vec<String>,
    after: String,
}

/// The variable of `main` that holds a parameter's array.
pub(super) fn array_name(function: &Function, id: LocalId) -> String {
    match function[id].name.as_str() {
        name if name.is_empty() || name == function.name => format!("{name}_{}", id.0),
        name => name.to_owned(),
    }
}

impl Main {
    pub(super) fn new(
        program: &Program,
        function: &Function,
        values: &[Option<&str>],
        array_use: &dyn Fn(LocalId) -> ArrayUse,
    ) -> Result<Self, Problem> {
        let mut main = Main::default();
        for (id, value) in (0..).map(LocalId).zip(values) {
            let added = match value {
                Some(value) => main.add(program, function, id, value, array_use(id)),
                None => Err("it has no value".to_owned()),
            };
            added.map_err(|why| Problem {
                message: format!("cannot pass `{}`: {why}", function[id].name),
                span: function[id].loc.span,
            })?;
        }
        Ok(main)
    }

    fn add(
        &mut self,
        program: &Program,
        function: &Function,
        id: LocalId,
        value: &str,
        ArrayUse { memory, contents, is_printed }: ArrayUse,
    ) -> Result<(), String> {
        let argument = match program.types[function[id].ty] {
            Type::Scalar(scalar) => number(value, scalar)?,
            Type::Pointer(target) => {
                let (name, (element, rows)) =
                    (array_name(function, id), innermost(program, target));
                let array = Array::parse(program, element, value, contents)?;
                self.before += &array.allocate(&name, memory);
                self.after +=
                    &array.print(&name, memory).filter(|_| is_printed).unwrap_or_default();
                if rows.is_empty() { name } else { format!("({}(*){rows}){name}", array.element) }
            }
            _ => return Err("a struct needs a `main` that fills it in".to_owned()),
        };
        self.arguments.push(argument);
        Ok(())
    }

    /// The program with this `main`. For a kernel, `launch` is its `<<<…>>>`.
    pub(super) fn compile(
        &self,
        program: &Program,
        function: &Function,
        launch: &str,
        options: &whichthread_lang::Options,
    ) -> Result<Program, Box<Diagnostic>> {
        let (Main { before, after, .. }, arguments) = (self, self.arguments.join(", "));
        let name = &function.qualified_name;
        let main = format!(
            "int main() {{\n{before}{name}{launch}({arguments});\ncudaDeviceSynchronize();\n{after}}}\n"
        );
        // This fails if, say, a macro has taken one of its names.
        compile(&program.sources.with_generated(function.compiled_file, main), options).map_err(
            |error| {
                let message =
                    format!("{} cannot be run by itself: {}", called(function), error.message);
                let problem = Problem { message, span: function.loc.span };
                problem.diagnostic(&program.sources, Some("write a `main` for it".to_owned()))
            },
        )
    }
}
