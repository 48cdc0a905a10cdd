//! Slips put into correct programs by pattern. A fix must restore what the program printed.
//!
//! `SLIP_SEED` draws another sample, and `SLIP_COUNT` a larger one.

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use whichthread_lang::ir::{FunctionKind, Program, Scalar};
use whichthread_lang::{FileId, SourceMap, Span, compile};
use whichthread_report::Status;

use crate::support::{fixture, report};

/// The text to put in each of some places.
type Slip = Vec<(Span, String)>;

/// Each slip of each kind that a program has room for.
fn slips_of(program: &Program) -> Vec<Slip> {
    let (syntax, text) = (&program.syntax, |span| program.text(span));
    let kernels = program.user_functions().filter(|it| it.1.kind != FunctionKind::Host);
    let kernels: Vec<_> = kernels.map(|it| it.1).collect();
    let kernel_of = |span| kernels.iter().find(|it| it.body_loc.span.contains(span));
    let statement = |span| syntax.statements_around(span).pop().map(|it| it.span);
    let is_guard = |span| statement(span).is_some_and(|it| text(it).starts_with("if"));
    let mut slips: Vec<Slip> = Vec::new();
    let mut put = |span, new: &str| slips.push(vec![(span, new.to_owned())]);

    for it in syntax.binaries() {
        let (left, right) = (text(it.left), text(it.right));
        let in_guard = kernel_of(it.whole).is_some() && is_guard(it.whole);
        match text(it.operator) {
            "<" if in_guard => put(it.operator, "<="),
            ">=" if in_guard => put(it.operator, ">"),
            "&&" if in_guard => [left, right, &format!("{left} || {right}")]
                .into_iter()
                .for_each(|new| put(it.whole, new)),
            "||" if in_guard => [left, right, &format!("{left} && {right}")]
                .into_iter()
                .for_each(|new| put(it.whole, new)),
            "/" if left.starts_with('(') && left.contains('+') && kernel_of(it.whole).is_none() => {
                put(it.left, left[1..].split('+').next().unwrap().trim());
            }
            "*" if right.starts_with("sizeof") => put(it.whole, left),
            "+" if left.contains("blockIdx") && right.starts_with("threadIdx") => {
                put(it.whole, right)
            }
            "*" if left.starts_with("blockIdx") => put(it.whole, left),
            _ => {}
        }
    }
    for token in program.sources.tokens(program.sources.whole(FileId::MAIN)) {
        let Some(kernel) = kernel_of(token.span) else { continue };
        let before = text(token.span.with_range(0..token.span.start as usize));
        let sizes = kernel.params().iter().filter(|it| it.ty == Scalar::I32.id());
        let sizes: Vec<_> = sizes.map(|it| it.name.as_str()).collect();
        match token.text {
            "blockDim" => put(token.span, "gridDim"),
            "y" if before.ends_with("Idx.") || before.ends_with("Dim.") => put(token.span, "x"),
            "if" => {
                let guard = statement(token.span).unwrap();
                if text(guard).ends_with("return;") {
                    put(guard, "");
                }
            }
            old if sizes.contains(&old) => {
                sizes.iter().filter(|new| **new != old).for_each(|new| put(token.span, new));
            }
            _ => {}
        }
    }
    let mut exchanges = Vec::new();
    for call in syntax.calls() {
        let arguments: Vec<_> = call.arguments.iter().map(|&span| text(span)).collect();
        let is_grid = text(call.callee) == "dim3"
            || syntax.call(call.callee).is_some()
                && text(call.whole).contains('/')
                && statement(call.whole).is_some_and(|it| text(it).starts_with("dim3"));
        match (text(call.callee), &arguments[..]) {
            ("__syncthreads" | "cudaDeviceSynchronize" | "cudaMemset", _) => {
                put(statement(call.whole).unwrap(), ";")
            }
            ("cudaMemcpy", [to, from, bytes, kind]) => {
                put(statement(call.whole).unwrap(), ";");
                put(call.brackets, &format!("({from}, {to}, {bytes}, {kind})"));
            }
            ("atomicAdd", [address, value]) => {
                let target = address.strip_prefix('&').map_or(format!("*{address}"), str::to_owned);
                put(call.whole, &format!("{target} += {value}"));
            }
            _ if call.config.len() >= 2 => exchanges.push([call.config[0], call.config[1]]),
            (_, [_, _, ..]) if is_grid => exchanges.push([call.arguments[0], call.arguments[1]]),
            _ => {}
        }
    }
    let exchange = |[a, b]: [Span; 2]| vec![(a, text(b).to_owned()), (b, text(a).to_owned())];
    slips.into_iter().chain(exchanges.into_iter().map(exchange)).collect()
}

/// The programs of `tests/programs` without their listed mistakes, and the twins of the cases.
fn correct_programs() -> Vec<String> {
    let files = ["programs", "cases"].map(|it| std::fs::read_dir(fixture(it)).unwrap());
    let mut paths: Vec<_> = files.into_iter().flatten().map(|file| file.unwrap().path()).collect();
    paths.retain(|it| {
        it.starts_with(fixture("programs")) || it.to_string_lossy().ends_with(".fixed.cu")
    });
    paths.sort();
    let code = |path| {
        let file = std::fs::read_to_string(path).unwrap();
        file.lines().filter(|line| !line.contains("=>")).collect::<Vec<_>>().join("\n")
    };
    paths.iter().map(code).collect()
}

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

#[test]
fn no_fix_is_wrong_and_nine_in_ten_are_mended() {
    let mut all = Vec::new();
    for correct in correct_programs() {
        let program = compile(&SourceMap::from(&correct), &Default::default()).unwrap();
        for slip in slips_of(&program) {
            let slipped = program.sources.edited(slip.iter().map(|(span, new)| (*span, &**new)));
            let [(span, new), ..] = &slip[..] else { unreachable!() };
            let line = program.text(program.sources.lines(*span)).trim();
            let what = format!("`{new}` for `{}` in `{line}`", program.text(*span));
            all.push((correct.clone(), slipped.unwrap().file_text(FileId::MAIN).to_owned(), what));
        }
    }
    let seed = setting("SLIP_SEED", 1).to_le_bytes().repeat(4);
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &seed);
    let (mut mended, mut unmended, mut wrong) = (0, Vec::new(), Vec::new());
    while mended + unmended.len() < setting("SLIP_COUNT", 80) as usize && !all.is_empty() {
        let (correct, slipped, what) = all.swap_remove(random.next_u32() as usize % all.len());
        let found = report(&slipped);
        match found.fix {
            // Some slips do no harm at the file's sizes, or none that shows.
            _ if found.status != Status::Findings => {}
            Some(fix) if fix.stdout == report(&correct).stdout => mended += 1,
            Some(fix) => wrong.push(format!("{what}:\n{}", fix.files[0].diff(&(&slipped).into()))),
            None => unmended.push(format!("{what} ({} alternatives)", found.alternatives.len())),
        }
    }
    println!(
        "{mended} mended, {} wrong, {} not mended:\n{}",
        wrong.len(),
        unmended.len(),
        unmended.join("\n")
    );
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert!(mended >= 9 * unmended.len());
}
