//! Runs a file that holds only kernels, by writing a `main` for it.

use serde::{Deserialize, Serialize};
use whichthread_geometry::{Dim3, Size};
use whichthread_lang::ir::{
    ExprKind, Function, FunctionKind, Intrinsic, Local, LocalId, Program, Scalar, Type, TypeId,
};
use whichthread_lang::{Diagnostic, DiagnosticKind, SourceMap, Span};

use crate::words;
use whichthread_lang::ir::tree;

/// An array longer than this prints only its start and its end.
const PRINTED: u64 = 24;

/// One launch of one kernel.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KernelLaunch {
    /// It may be left out if the file has only one.
    pub kernel: Option<String>,
    pub grid: Dim3,
    pub block: Dim3,
    /// Dynamic shared memory for each block.
    pub shared_bytes: u64,
    /// `VALUE` in the order of the parameters, or `NAME=VALUE`.
    ///
    /// A number takes a number. A pointer takes a list such as `[3, 1, 2]`, or a length such as
    /// `1000` or `8x6`, perhaps followed by `:index` (0, 1, 2…), `:random`, `:unset` or `:NUMBER`.
    /// With none of these, an array that the kernel reads is `:index` and any other is `:0`.
    pub args: Vec<String>,
}

/// What a form needs to know to ask for a [`KernelLaunch`].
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

/// The kernels of a program, in order.
pub fn kernels(program: &Program) -> Vec<KernelSignature> {
    let parameter = |local: &Local| Parameter {
        name: local.name.clone(),
        type_name: program.types.name(local.ty),
        is_pointer: program.types.pointee(local.ty).is_some(),
    };
    let signature = |kernel: &Function| KernelSignature {
        name: kernel.name.clone(),
        parameters: kernel.params().iter().map(parameter).collect(),
    };
    kernel_functions(program).map(signature).collect()
}

fn kernel_functions(program: &Program) -> impl Iterator<Item = &Function> {
    let functions = program.user_functions().map(|(_, function)| function);
    functions.filter(|function| function.kind == FunctionKind::Kernel)
}

/// Why a launch cannot be written, and the place in the file that it concerns.
struct Problem {
    message: String,
    span: Span,
}

impl Problem {
    fn diagnostic(self, sources: &SourceMap, help: Option<String>) -> Box<Diagnostic> {
        let plain = Diagnostic::new(DiagnosticKind::CompileError, self.message, self.span, sources);
        Box::new(Diagnostic { help, ..plain })
    }
}

pub(crate) fn no_main(program: &Program) -> Box<Diagnostic> {
    let kernel = kernel_functions(program).next();
    let span = kernel.map_or_else(Span::default, |kernel| kernel.loc.span);
    let problem = Problem { message: "this file has no `main` to run".to_owned(), span };
    problem.diagnostic(&program.sources, kernel.map(|kernel| example(program, kernel)))
}

/// The generated `main` did not compile, as when a macro has taken one of its names.
pub(crate) fn cannot_launch(
    error: &Diagnostic,
    kernel: Span,
    sources: &SourceMap,
) -> Box<Diagnostic> {
    let message = format!("this kernel cannot be launched by itself: {}", error.message);
    Problem { message, span: kernel }.diagnostic(sources, Some("write a `main` for it".to_owned()))
}

fn example(program: &Program, kernel: &Function) -> String {
    let argument = |local: &Local| {
        let is_float = local.ty.scalar().is_some_and(Scalar::is_float);
        format!(" --arg {}={}", local.name, if is_float { "2.5" } else { "1000" })
    };
    let has_arrays = kernel.params().iter().any(|p| program.types.pointee(p.ty).is_some());
    format!(
        "describe a launch{}:\n--kernel {} --grid 4 --block 256{}",
        if has_arrays { ", giving each array a length" } else { "" },
        kernel.name,
        kernel.params().iter().map(argument).collect::<String>()
    )
}

/// The lines of a `main`, around its launch.
#[derive(Default)]
struct Main {
    before: String,
    arguments: Vec<String>,
    after: String,
}

impl KernelLaunch {
    /// Why this launch does not suit the program, if it does not: "cannot pass `n`: …".
    pub fn check(&self, program: &Program) -> Result<(), String> {
        let main = self.find(program).and_then(|kernel| self.main(program, kernel));
        main.map(drop).map_err(|problem| problem.message)
    }

    /// A `main` for `program`, and the span of the kernel's name.
    pub(crate) fn write_main(&self, program: &Program) -> Result<(String, Span), Box<Diagnostic>> {
        let kernel =
            self.find(program).map_err(|problem| problem.diagnostic(&program.sources, None))?;
        let Main { before, arguments, after } = self.main(program, kernel).map_err(|problem| {
            problem.diagnostic(&program.sources, Some(example(program, kernel)))
        })?;
        let dim3 = |Dim3 { x, y, z }| format!("dim3({x}u, {y}u, {z}u)");
        let (name, grid, block) = (&kernel.name, dim3(self.grid), dim3(self.block));
        let (shared, arguments) = (self.shared_bytes, arguments.join(", "));
        let main = format!(
            "int main() {{\n{before}\
             {name}<<<{grid}, {block}, {shared}>>>({arguments});\n\
             cudaDeviceSynchronize();\n{after}}}\n"
        );
        Ok((main, kernel.loc.span))
    }

    fn find<'a>(&self, program: &'a Program) -> Result<&'a Function, Problem> {
        if let Some(main) = program.main {
            let message = "this file has a `main`, which makes its own launches".to_owned();
            return Err(Problem { message, span: program[main].loc.span });
        }
        let all: Vec<_> = kernel_functions(program).collect();
        let names = words::list(&all.iter().map(|k| words::code(&k.name)).collect::<Vec<_>>());
        let message = match (self.kernel.as_deref().map(str::trim), &all[..]) {
            (_, []) => "this file has no `__global__` function that is not a template".to_owned(),
            (None, [only]) => return Ok(only),
            (None, _) => format!("say which kernel to launch: this file has {names}"),
            (Some(name), _) => match all.iter().find(|kernel| kernel.name == name) {
                Some(kernel) => return Ok(kernel),
                None => format!("there is no kernel {}: this file has {names}", words::code(name)),
            },
        };
        Err(Problem { message, span: all.first().map_or_else(Span::default, |k| k.loc.span) })
    }

    fn main(&self, program: &Program, kernel: &Function) -> Result<Main, Problem> {
        let mut main = Main::default();
        let values = self.values(kernel)?;
        for (id, value) in (0..).map(LocalId).zip(values) {
            let parameter = &kernel[id];
            let added = match value {
                Some(value) => main.add(program, kernel, id, value),
                None => Err("it has no value".to_owned()),
            };
            added.map_err(|why| Problem {
                message: format!("cannot pass `{}`: {why}", parameter.name),
                span: parameter.loc.span,
            })?;
        }
        Ok(main)
    }

    /// The text for each parameter. Named ones go first, and the rest fill the gaps in order.
    fn values(&self, kernel: &Function) -> Result<Vec<Option<&str>>, Problem> {
        let problem = |message| Problem { message, span: kernel.loc.span };
        let mut values = vec![None; kernel.param_count];
        for (name, value) in self.args.iter().filter_map(|arg| arg.split_once('=')) {
            let (name, shown) = (name.trim(), words::code(name));
            let at = kernel.params().iter().position(|parameter| parameter.name == name);
            let at = at.ok_or_else(|| problem(format!("the kernel has no parameter {shown}")))?;
            if values[at].replace(value.trim()).is_some() {
                return Err(problem(format!("{shown} is given twice")));
            }
        }
        for value in self.args.iter().filter(|arg| !arg.contains('=')) {
            let gap = values.iter_mut().find(|value| value.is_none()).ok_or_else(|| {
                let takes = words::count(kernel.param_count as u64, "argument");
                problem(format!("the kernel takes {takes}, not {}", self.args.len()))
            })?;
            *gap = Some(value.trim());
        }
        Ok(values)
    }
}

impl Main {
    fn add(
        &mut self,
        program: &Program,
        kernel: &Function,
        id: LocalId,
        value: &str,
    ) -> Result<(), String> {
        let parameter = &kernel[id];
        let argument = match program.types[parameter.ty] {
            Type::Scalar(scalar) => number(value, scalar)?,
            Type::Pointer(target) => {
                let name = match parameter.name.as_str() {
                    name if name.is_empty() || name == kernel.name => format!("{name}_{}", id.0),
                    name => name.to_owned(),
                };
                let (element, rows) = innermost(program, target);
                let printed = !parameter.points_to_const && !only_read(kernel, id);
                let contents = if only_written(kernel, id) { "0" } else { "index" };
                let array = Array::parse(program, element, value, contents)?;
                self.before += &array.allocate(&name);
                self.after += &array.print(&name).filter(|_| printed).unwrap_or_default();
                if rows.is_empty() { name } else { format!("({}(*){rows}){name}", array.element) }
            }
            _ => return Err("a struct needs a `main` that fills it in".to_owned()),
        };
        self.arguments.push(argument);
        Ok(())
    }
}

/// The element of `int[4][8]`, and its `[4][8]`.
fn innermost(program: &Program, mut ty: TypeId) -> (TypeId, String) {
    let mut lengths = String::new();
    while let Type::Array { element, length } = program.types[ty] {
        lengths += &format!("[{length}]");
        ty = element;
    }
    (ty, lengths)
}

/// How often a kernel names a parameter, and how many of those are plain stores and plain loads.
fn mentions(kernel: &Function, id: LocalId) -> [usize; 3] {
    let ours = |root: Option<&_>| usize::from(root.and_then(tree::local_at) == Some(id));
    let [mut all, mut stores, mut loads] = [0; 3];
    for expr in tree::expressions_of(kernel) {
        match &expr.kind {
            ExprKind::Load(place) if tree::local_at(place).is_some() => all += ours(Some(place)),
            ExprKind::Load(place) => loads += ours(tree::root(place)),
            ExprKind::Assign(place, _) => stores += ours(tree::root(place)),
            ExprKind::Intrinsic(Intrinsic::Atomic(_), arguments) => {
                stores += ours(arguments.first().and_then(tree::pointer_root));
            }
            _ => {}
        }
    }
    [all, stores, loads]
}

fn only_written(kernel: &Function, id: LocalId) -> bool {
    let [all, stores, _] = mentions(kernel, id);
    stores == all
}

fn only_read(kernel: &Function, id: LocalId) -> bool {
    let [all, _, loads] = mentions(kernel, id);
    loads == all
}

/// A C literal. Only digits that we print ourselves reach the generated source.
fn number(text: &str, scalar: Scalar) -> Result<String, String> {
    let digits = text.trim().replace(['_', '\''], "");
    let not = |what: &str| format!("{} is not {what}", words::code(text));
    if scalar.is_float() {
        let value = digits.trim_end_matches(['f', 'F']).parse::<f64>().ok();
        return value.filter(|v| v.is_finite()).map(|v| format!("{v:e}")).ok_or(not("a number"));
    }
    let value: i128 = match digits.as_str() {
        "true" => 1,
        "false" => 0,
        _ => digits.parse().map_err(|_| not("a whole number"))?,
    };
    let bits = if scalar == Scalar::Bool { 1 } else { 8 * scalar.size() };
    let range = if scalar.is_signed() { -(1 << (bits - 1))..1 << (bits - 1) } else { 0..1 << bits };
    let suffix = if scalar.is_signed() { "" } else { "u" };
    let fits = range.contains(&value).then(|| format!("{value}{suffix}"));
    fits.ok_or(not(&format!("within the range of `{}`", scalar.c_name())))
}

struct Array {
    element: String,
    scalar: Option<Scalar>,
    length: u64,
    contents: Contents,
}

enum Contents {
    Unset,
    Zeros,
    /// An expression for element `at_`.
    Each(String),
    Listed(Vec<String>),
}

impl Array {
    fn parse(program: &Program, ty: TypeId, text: &str, usual: &str) -> Result<Self, String> {
        if matches!(program.types[ty], Type::Pointer(_) | Type::Void) {
            return Err("this kind of pointer needs a `main` that sets it up".to_owned());
        }
        let (element, scalar) = (program.types.name(ty), ty.scalar());
        let value = |text| number(text, scalar.ok_or("an array of structs can only be zeroed")?);
        if let Some(list) = text.strip_prefix(['[', '{']) {
            let items = list.trim_end_matches([']', '}']).split(',').map(value);
            let items = items.collect::<Result<Vec<_>, _>>()?;
            let length = items.len() as u64;
            return Ok(Array { element, scalar, length, contents: Contents::Listed(items) });
        }
        let usual = if scalar.is_some() { usual } else { "0" };
        let (length, contents) = text.split_once(':').unwrap_or((text, usual));
        if length.contains(',') {
            return Err("write a list as `[1, 2, 3]`, and a length as `1000` or `8x6`".to_owned());
        }
        let length =
            length.parse::<Size>().map_err(|why| format!("it needs a length, and {why}"))?;
        let contents = match (contents.trim(), scalar.map(Scalar::is_float)) {
            ("unset", _) => Contents::Unset,
            ("0", _) => Contents::Zeros,
            ("index", Some(_)) => Contents::Each("at_".to_owned()),
            ("random", Some(true)) => Contents::Each("rand() / (double)RAND_MAX".to_owned()),
            ("random", Some(false)) => Contents::Each("rand() % 100".to_owned()),
            (other, _) => Contents::Each(value(other)?),
        };
        // Far past any memory limit, yet too small to wrap round when turned into bytes.
        let length = length.elements().min(1 << 40);
        Ok(Array { element, scalar, length, contents })
    }

    fn allocate(&self, name: &str) -> String {
        let Array { element, length, .. } = self;
        let bytes = format!("{length} * sizeof({element})");
        let copy = format!("cudaMemcpy({name}, host_, {bytes}, cudaMemcpyHostToDevice);");
        let fill = match &self.contents {
            Contents::Unset => String::new(),
            Contents::Zeros => format!("cudaMemset({name}, 0, {bytes});"),
            Contents::Listed(items) => {
                let items: Vec<_> = items.iter().map(|item| format!("({element}){item}")).collect();
                format!("{{ {element} host_[] = {{{}}}; {copy} }}", items.join(", "))
            }
            Contents::Each(value) => format!(
                "{{ {element}* host_ = ({element}*)malloc({bytes});\n\
                 for (size_t at_ = 0; at_ < {length}; at_++) host_[at_] = ({element})({value});\n\
                 {copy} free(host_); }}"
            ),
        };
        format!("{element}* {name}; cudaMalloc(&{name}, {bytes});\n{fill}\n")
    }

    fn print(&self, name: &str) -> Option<String> {
        let Array { element, length, .. } = self;
        let (format, cast) = match self.scalar? {
            scalar if scalar.is_float() => ("%g", "double"),
            Scalar::U64 => ("%llu", "unsigned long long"),
            _ => ("%lld", "long long"),
        };
        let (bytes, half) = (format!("{length} * sizeof({element})"), PRINTED / 2);
        Some(format!(
            "{{ {element}* host_ = ({element}*)malloc({bytes});\n\
             if (cudaMemcpy(host_, {name}, {bytes}, cudaMemcpyDeviceToHost) == cudaSuccess) {{\n\
             printf(\"{name} =\");\n\
             for (size_t at_ = 0; at_ < {length}; at_++) {{\n\
             if ({length} > {PRINTED} && at_ == {half}) {{ printf(\" ...\"); at_ = {length} - {half}; }}\n\
             printf(\" {format}\", ({cast})host_[at_]); }}\n\
             printf(\"\\n\"); }} free(host_); }}\n"
        ))
    }
}
