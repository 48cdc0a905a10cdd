//! Runs a practice site's file through its host function, and chooses the arguments that are left out.
//!
//! Nothing in such a file says how long its arrays are. So it is first tried on ample arrays at
//! round sizes, where neither a short grid nor a missing guard shows, and how far it reaches gives
//! each length as a formula. The real run is at ragged sizes, where both do.

use whichthread_lang::ir::{
    ExprKind, Function, FunctionKind, Local, LocalId, Program, Scalar, TypeId, tree,
};
use whichthread_lang::{Diagnostic, ENTRY_POINTS};
use whichthread_sim::BufferId;

use super::call::{ArrayUse, KernelSignature, Main, Problem, array_name, values};
use super::lengths::{Formula, Reach};
use super::values::{Array, Memory, innermost};
use crate::Options;

/// Values for a function's sizes, in order. The last serves for any more.
struct Sizes {
    /// Multiples of any usual block, with no small ratio between them.
    round: [u64; 4],
    /// Multiples of four, as vector loads need, but of no usual block.
    ragged: [u64; 4],
}

const MATRICES: Sizes = Sizes { round: [96, 160, 224, 32], ragged: [52, 36, 44, 12] };
const LINES: Sizes = Sizes { round: [7168, 5120, 3072, 1024], ragged: [1000, 600, 300, 100] };

/// Whole numbers that are no array's main size, by the words in their names.
const SETTINGS: [(&str, &str); 4] = [
    ("stride dilation pad padding", "1"),
    ("head heads batch batches", "2"),
    (
        "kernel filter mask window radius channel channels iter iters iterations steps rounds shift \
         start begin offset",
        "3",
    ),
    ("bins buckets classes", "16"),
];
/// At the round sizes for matrices, no line of elements is this long.
const LEAST_MATRIX: u64 = 2000;
const TRIAL_STEPS: u64 = 400_000_000;
const MOST_TRIAL_ELEMENTS: u64 = 1 << 22;

pub(super) fn find(program: &Program) -> Option<&Function> {
    let mut functions = program.user_functions().map(|(_, function)| function);
    let is_solve =
        |it: &&Function| it.kind == FunctionKind::Host && ENTRY_POINTS.contains(&&*it.name);
    functions.find(is_solve).filter(|_| program.main.is_none())
}

/// The host `solve` or `solution` of a program with no `main`.
pub fn solve_signature(program: &Program) -> Option<KernelSignature> {
    find(program).map(|solve| KernelSignature::of(program, solve))
}

/// Why these arguments do not suit the program's `solve`, if they do not: "cannot pass `n`: …".
pub fn check_solve_args(program: &Program, args: &[String]) -> Result<(), String> {
    let solve = find(program).ok_or("this file has no `solve`")?;
    Solve::new(program, solve, args).map(drop).map_err(|problem| problem.message)
}

/// The program with a `main` that calls `solve`, and its arguments if any had to be chosen.
pub(super) fn add_main(
    program: &Program,
    function: &Function,
    options: &Options,
) -> Result<(Program, Vec<String>), Box<Diagnostic>> {
    let refuse = |problem: Problem| problem.diagnostic(&program.sources, None);
    let solve = Solve::new(program, function, &options.solve_args).map_err(refuse)?;
    let (values, reaches) = solve.choose(options).map_err(refuse)?;
    let array_use = |id: LocalId| {
        let Reach { end, is_read, is_changed, .. } = reaches[id.index()];
        let is_const = function[id].points_to_const;
        let contents = if is_read || is_const { solve.input(id) } else { "0" };
        ArrayUse { memory: solve.memory, contents, is_printed: is_changed || end == 0 && !is_const }
    };
    let main = solve.main(&values, &array_use).map_err(refuse)?;
    let is_chosen = solve.given.contains(&None);
    let named = function.params().iter().zip(&values).filter(|_| is_chosen);
    let named = named.map(|(parameter, value)| format!("{}={value}", parameter.name)).collect();
    Ok((main.compile(program, function, "", &options.compile)?, named))
}

struct Solve<'a> {
    program: &'a Program,
    function: &'a Function,
    given: Vec<Option<&'a str>>,
    memory: Memory,
    /// The parameters that may be sizes.
    sizes: Vec<LocalId>,
}

impl<'a> Solve<'a> {
    fn new(
        program: &'a Program,
        function: &'a Function,
        args: &'a [String],
    ) -> Result<Self, Problem> {
        let given = values(function, args)?.into_iter().map(|it| it.filter(|it| !it.is_empty()));
        let ids = (0..function.param_count as u32).map(LocalId);
        let sizes = ids.filter(|&id| setting(program, &function[id]).is_none()).collect();
        let memory =
            if copies_its_arrays(program, function) { Memory::Host } else { Memory::Device };
        let solve = Solve { program, function, given: given.collect(), memory, sizes };
        let plain = |_| ArrayUse { memory, contents: "0", is_printed: false };
        let values = solve.ids().map(|id| solve.given[id.index()].unwrap_or("1").to_owned());
        solve.main(&values.collect::<Vec<_>>(), &plain)?;
        Ok(solve)
    }

    fn ids(&self) -> impl Iterator<Item = LocalId> + use<> {
        (0..self.function.param_count as u32).map(LocalId)
    }

    fn element(&self, id: LocalId) -> Option<TypeId> {
        Some(innermost(self.program, self.program.types.pointee(self.function[id].ty)?).0)
    }

    /// Whole numbers may be used as indices or bins, so they are kept small.
    fn input(&self, id: LocalId) -> &'static str {
        let is_real = self.element(id).and_then(TypeId::scalar).is_some_and(Scalar::is_float);
        if is_real { "index" } else { "digits" }
    }

    fn main(
        &self,
        values: &[String],
        array_use: &dyn Fn(LocalId) -> ArrayUse,
    ) -> Result<Main, Problem> {
        let values: Vec<_> = values.iter().map(|value| Some(value.as_str())).collect();
        Main::new(self.program, self.function, &values, array_use)
    }

    /// A number's value at these sizes.
    fn number(&self, id: LocalId, sizes: &[u64]) -> String {
        match self.sizes.iter().position(|&size| size == id) {
            Some(at) => sizes[at].to_string(),
            None => {
                let usual = || setting(self.program, &self.function[id]);
                self.given[id.index()].or_else(usual).unwrap_or_default().to_owned()
            }
        }
    }

    /// How far each parameter's array is reached at these sizes, with lengths in elements.
    fn try_at(&self, sizes: &[u64], has_data: bool, options: &Options) -> Vec<Reach> {
        let largest = sizes.iter().copied().max().unwrap_or(0);
        let volume = sizes.iter().fold(largest, |all, &size| all.saturating_mul(size));
        let length = volume.min(MOST_TRIAL_ELEMENTS).max(largest.saturating_mul(16)).max(4096);
        let value =
            |id| self.element(id).map_or_else(|| self.number(id, sizes), |_| length.to_string());
        let array_use = |id| {
            let contents = if has_data { self.input(id) } else { "0" };
            ArrayUse { memory: self.memory, contents, is_printed: false }
        };
        let mut run = whichthread_sim::Options { detail_bytes: 0, ..Default::default() };
        run.limits = options.run.limits;
        run.limits.steps =
            run.limits.steps.min(TRIAL_STEPS.saturating_add(length.saturating_mul(200)));
        let main = self.main(&self.ids().map(value).collect::<Vec<_>>(), &array_use).ok();
        let record = main.and_then(|main| {
            let program = main.compile(self.program, self.function, "", &options.compile).ok()?;
            whichthread_sim::run(&program, &run).ok()
        });
        let is_users = |span| self.program.sources.is_users(span);
        let reach = |id| {
            let (record, name) = (record.as_ref()?, array_name(self.function, id));
            let at = record.buffers.iter().position(|it| it.name == name && !is_users(it.span))?;
            let reach = Reach::of(record, BufferId(at as u32), &is_users);
            let size = self.program.types.size(self.element(id)?).max(1);
            Some(Reach { end: reach.end.div_ceil(size), ..reach })
        };
        self.ids().map(|id| reach(id).unwrap_or_default()).collect()
    }

    /// The text of every argument, and what the function does to each array.
    fn choose(&self, options: &Options) -> Result<(Vec<String>, Vec<Reach>), Problem> {
        let each =
            |values: [u64; 4]| Vec::from_iter((0..self.sizes.len()).map(|at| values[at.min(3)]));
        let trial = |shape: &Sizes| {
            let (round, ragged) = (each(shape.round), each(shape.ragged));
            let reaches = self.try_at(&round, false, options);
            let formulas =
                Vec::from_iter(reaches.iter().map(|it| Formula::fitting(it.end, &round)));
            (reaches, formulas, ragged)
        };
        let (reaches, formulas, ragged) = Some(trial(&MATRICES))
            .filter(|(reaches, ..)| reaches.iter().any(|it| it.end >= LEAST_MATRIX))
            .unwrap_or_else(|| trial(&LINES));
        let sizes = (0..ragged.len()).map(|at| self.size(at, ragged[at], &formulas));
        let sizes = sizes.collect::<Result<Vec<_>, _>>()?;

        let mut measured = None;
        let mut value = |id: LocalId| match (self.given[id.index()], &formulas[id.index()]) {
            (Some(given), _) => given.to_owned(),
            _ if self.element(id).is_none() => self.number(id, &sizes),
            (_, Some(formula)) if formula.is_exact => {
                // Left unset, an element that is missed cannot pass for a zero.
                let is_unset = reaches[id.index()].is_filled && self.memory == Memory::Device;
                format!("{}{}", formula.at(&sizes).max(1), if is_unset { ":unset" } else { "" })
            }
            (_, formula) => {
                let measured = measured.get_or_insert_with(|| self.try_at(&sizes, true, options));
                let least = formula.as_ref().map_or(0, |formula| formula.at(&sizes));
                match measured[id.index()].end.max(least) {
                    0 => sizes.iter().take(2).fold(1, |all, &it| it.saturating_mul(all)).max(1),
                    length => length,
                }
                .to_string()
            }
        };
        let values = self.ids().map(&mut value).collect();
        Ok((values, reaches))
    }

    /// One of the sizes: as it is given, as the arrays that are given imply, or else `usual`.
    fn size(&self, at: usize, usual: u64, formulas: &[Option<Formula>]) -> Result<u64, Problem> {
        let id = self.sizes[at];
        if let Some(given) = self.given[id.index()] {
            return Ok(given.replace(['_', '\''], "").parse().unwrap_or(0));
        }
        let implied = self.ids().filter_map(|array| {
            let formula = formulas[array.index()].as_ref().filter(|it| it.uses(at))?;
            let given =
                Array::parse(self.program, self.element(array)?, self.given[array.index()]?, "0");
            Some(formula.size_for(given.ok()?.length))
        });
        let implied: Vec<_> = implied.collect();
        let Local { name, loc, .. } = &self.function[id];
        let message = format!("give `{name}` too: the arrays' lengths do not settle it");
        let least = implied.iter().flatten().copied().min();
        least.or(implied.is_empty().then_some(usual)).ok_or(Problem { message, span: loc.span })
    }
}

/// The usual value of a parameter, unless it may be a size. That of an array is empty.
fn setting(program: &Program, parameter: &Local) -> Option<&'static str> {
    match parameter.ty.scalar().filter(|_| program.types.pointee(parameter.ty).is_none()) {
        None => return Some(""),
        Some(scalar) if scalar.is_float() => return Some("2.5"),
        Some(scalar) if scalar.size() == 1 => return Some("1"),
        Some(_) => {}
    }
    let mut spaced = String::new();
    for (before, letter) in " ".chars().chain(parameter.name.chars()).zip(parameter.name.chars()) {
        spaced.extend((before.is_lowercase() && letter.is_uppercase()).then_some('_'));
        spaced.push(letter.to_ascii_lowercase());
    }
    let is_named =
        |words: &str| spaced.split('_').any(|part| words.split(' ').any(|it| it == part));
    SETTINGS.iter().find(|(words, _)| is_named(words)).map(|&(_, value)| value)
}

/// Whether the arrays are the host's, as some sites have them: the function copies one to or from
/// the device, and hands none to a kernel.
fn copies_its_arrays(program: &Program, function: &Function) -> bool {
    let is_array = |argument: Option<&whichthread_lang::ir::Expr>| {
        let local = argument.and_then(tree::pointer_root).and_then(tree::local_at);
        local.is_some_and(|id| {
            id.index() < function.param_count && program.types.pointee(function[id].ty).is_some()
        })
    };
    let mut copies = false;
    for expr in tree::expressions_of(function) {
        match &expr.kind {
            ExprKind::Launch(launch) if launch.args.iter().any(|it| is_array(Some(it))) => {
                return false;
            }
            ExprKind::Call(_, args) | ExprKind::Intrinsic(_, args) => {
                let direction = args.get(3).map_or("", |kind| program.text(kind.loc.spelling));
                copies |= direction == "cudaMemcpyHostToDevice" && is_array(args.get(1))
                    || direction == "cudaMemcpyDeviceToHost" && is_array(args.first());
            }
            _ => {}
        }
    }
    copies
}
