//! Puts slips into solutions. None that changes what it does may pass.

use whichthread_geometry::Size;
use whichthread_grade::{Exercise, Fault, Grader, built_in};
use whichthread_lang::ir::Program;
use whichthread_lang::{TokenKind, compile, tokens};
use whichthread_sim::{Entry, LaunchOutcome, Limits, Options};

/// Each token may stand for the others of its row.
const CONFUSIONS: [&[&str]; 9] = [
    &["+", "-", "*", "/"],
    &["<", "<=", "!="],
    &["&&", "||"],
    &["=", "+=", "*="],
    &["threadIdx", "blockIdx", "blockDim", "gridDim"],
    &["x", "y", "z"],
    &["width", "height", "depth"],
    &["row", "col"],
    &["blocks", "threads", "grid", "block"],
];

fn slips(code: &str) -> Vec<String> {
    let mut slips = Vec::new();
    for token in tokens(code) {
        let row = CONFUSIONS.iter().find(|row| row.contains(&token.text));
        let mut others: Vec<_> =
            row.into_iter().copied().flatten().map(|it| it.to_string()).collect();
        let is_value =
            token.kind == TokenKind::Number || ["i", "n", "width", "height"].contains(&token.text);
        others.extend(
            ["+", "-"].iter().filter(|_| is_value).map(|sign| format!("({} {sign} 1)", token.text)),
        );
        let (before, after) =
            (&code[..token.span.start as usize], &code[token.span.end as usize..]);
        slips.extend(
            others.iter().filter(|it| *it != token.text).map(|it| format!("{before}{it}{after}")),
        );
    }
    let without = |line| code.replace(line, "");
    slips.extend(code.lines().filter(|line| line.ends_with(';')).map(without));
    slips.extend(code.lines().filter(|it| it.contains("if (")).map(|line| code.replace(line, "{")));
    slips
}

/// Whether a program runs clean, and the arrays and the sorted lines that it leaves.
fn behaviour(program: &Program, entry: &Entry) -> Option<(bool, Vec<Vec<u8>>, Vec<String>)> {
    let limits = Limits { steps: 2_000_000, ..Limits::default() };
    let record = whichthread_sim::run(
        program,
        &Options { entry: entry.clone(), limits, ..Options::default() },
    )
    .ok()?;
    let has_finished =
        record.launches.iter().all(|launch| launch.outcome == LaunchOutcome::Finished);
    record.exit_code()?;
    let mut lines: Vec<_> = record.stdout.lines().map(str::to_owned).collect();
    lines.sort();
    let arrays = record.outputs.into_iter().map(|(_, bytes)| bytes).collect();
    Some((has_finished && record.faults.is_empty(), arrays, lines))
}

/// Sizes that are none of the exercise's, so that this is a second opinion.
fn other_sizes(exercise: &Exercise) -> Vec<Size> {
    let sizes = match exercise.sizes().last().unwrap().rank() {
        1 => "10 258 510 768",
        2 if exercise.id == "print-built-ins" => "2x2 5x9",
        2 => "2x1 1x9 17x33 48x16",
        _ => "2x1x1 1x9x2 17x10x5 8x16x12 3x2x35",
    };
    sizes.split(' ').map(|size| size.parse().unwrap()).collect()
}

#[test]
fn no_slip_that_changes_the_behaviour_passes() {
    let mut caught = 0;
    // In the second lesson, one of each shape of kernel keeps this quick.
    let is_tried = |it: &Exercise| {
        it.lesson() == Some("Which thread?")
            || ["blur", "block-sum", "tiled-matmul"].contains(&&*it.id)
    };
    for exercise in built_in().into_iter().filter(is_tried) {
        let (grader, code) = (Grader::new(&exercise), &exercise.solution.as_ref().unwrap().code);
        let build = |code: &str| compile(&code.into(), &Default::default()).ok();
        let entries: Vec<_> =
            other_sizes(&exercise).iter().map(|&size| exercise.entry(size).unwrap()).collect();
        let solution = build(code).unwrap();
        let right: Vec<_> =
            entries.iter().map(|entry| behaviour(&solution, entry).unwrap()).collect();
        for slip in slips(code) {
            let Some(program) = build(&slip) else { continue };
            // One that never ends, or launches millions of threads, would only reach a limit.
            let mut runs = entries
                .iter()
                .zip(&right)
                .map_while(|(entry, right)| Some(behaviour(&program, entry)? != *right));
            if runs.any(|differs| differs) {
                assert!(!grader.passes(&slip), "{}:\n{slip}", exercise.id);
                caught += 1;
            }
        }
    }
    assert!(caught > 1000, "only {caught} slips changed anything");
}

/// These change nothing until the data outgrow every size of the exercise.
#[test]
fn no_cap_on_the_grid_passes() {
    let caps = [
        ("<<<blocks, threads>>>", "<<<min(blocks, 65535), threads>>>"),
        ("<<<grid, block>>>", "<<<dim3(min(grid.x, 300u), grid.y, grid.z), block>>>"),
        ("<<<grid, block>>>", "<<<dim3(grid.x, min(grid.y, 300u), grid.z), block>>>"),
    ];
    for exercise in ["relu", "transpose", "volume-blend"].map(|id| Exercise::built_in(id).unwrap())
    {
        let (grader, code) = (Grader::new(&exercise), &exercise.solution.as_ref().unwrap().code);
        for (launch, capped) in caps.iter().filter(|(launch, _)| code.contains(launch)) {
            let verdict = grader.grade(&code.replace(launch, capped));
            assert_eq!(verdict.fault, Some(Fault::HardCodedGrid), "{}", verdict.message);
        }
    }
}
