//! Runs a file that holds only kernels, with one launch that the user describes.

use serde::{Deserialize, Serialize};
use whichthread_geometry::Dim3;
use whichthread_lang::ir::{
    ExprKind, Function, FunctionKind, Intrinsic, Local, LocalId, Program, Scalar, tree,
};
use whichthread_lang::{Diagnostic, Span};

use super::call::{ArrayUse, KernelSignature, Main, Problem, values};
use super::values::Memory;
use crate::words;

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
    /// `1000` or `8x6`, perhaps followed by `:index` (0, 1, 2…), `:digits`, `:random`, `:unset` or
    /// `:NUMBER`. With none of these, an array that the kernel reads is `:index` and any other
    /// is `:0`.
    pub args: Vec<String>,
}

/// The kernels of a program, in order.
pub fn kernels(program: &Program) -> Vec<KernelSignature> {
    kernel_functions(program).map(|kernel| KernelSignature::of(program, kernel)).collect()
}

fn kernel_functions(program: &Program) -> impl Iterator<Item = &Function> {
    let functions = program.user_functions().map(|(_, function)| function);
    functions.filter(|function| function.kind == FunctionKind::Kernel)
}

pub(super) fn no_main(program: &Program) -> Box<Diagnostic> {
    let kernel = kernel_functions(program).next();
    let span = kernel.map_or_else(Span::default, |kernel| kernel.loc.span);
    let problem = Problem { message: "this file has no `main` to run".to_owned(), span };
    problem.diagnostic(&program.sources, kernel.map(|kernel| example(program, kernel)))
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

impl KernelLaunch {
    /// Why this launch does not suit the program, if it does not: "cannot pass `n`: …".
    pub fn check(&self, program: &Program) -> Result<(), String> {
        let main = self.find(program).and_then(|kernel| self.main(program, kernel));
        main.map(drop).map_err(|problem| problem.message)
    }

    /// The program with a `main` that makes this launch.
    pub(super) fn add_main(
        &self,
        program: &Program,
        options: &whichthread_lang::Options,
    ) -> Result<Program, Box<Diagnostic>> {
        let kernel =
            self.find(program).map_err(|problem| problem.diagnostic(&program.sources, None))?;
        let main = self.main(program, kernel).map_err(|problem| {
            problem.diagnostic(&program.sources, Some(example(program, kernel)))
        })?;
        let dim3 = |Dim3 { x, y, z }| format!("dim3({x}u, {y}u, {z}u)");
        let launch =
            format!("<<<{}, {}, {}>>>", dim3(self.grid), dim3(self.block), self.shared_bytes);
        main.compile(program, kernel, &launch, options)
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
        let array_use = |id| ArrayUse {
            memory: Memory::Device,
            contents: if only_written(kernel, id) { "0" } else { "index" },
            is_printed: !kernel[id].points_to_const && !only_read(kernel, id),
        };
        Main::new(program, kernel, &values(kernel, &self.args)?, &array_use)
    }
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
