//! Right answers in many styles pass, and each wrong one gets its own fault.
//!
//! `answers/EXERCISE.cu` holds many answers. Each starts with `// == VERDICT: title`, where the
//! verdict is `passed`, or a fault and perhaps `at` its smallest failing size. Lines of
//! `// says: text` give what its feedback must contain. For an exercise that is not built in, the
//! file starts with its header in comments.

use whichthread_grade::{Exercise, Grader, Verdict};

fn brief(verdict: &Verdict) -> String {
    let Some(fault) = verdict.fault else { return "passed".to_owned() };
    let fault = serde_json::to_value(fault).unwrap().as_str().unwrap().to_owned();
    verdict
        .failure
        .iter()
        .fold(fault, |fault, failure| format!("{fault} at {}", failure.size.as_shape("x")))
}

pub(crate) fn check(id: &str, answers: &str) {
    let header = answers.split("// == ").next().unwrap().replace("// ", "");
    let exercise = Exercise::built_in(id).unwrap_or_else(|| crate::exercise(&header));
    // Fewer steps than usual, so that the endless loop is over sooner.
    let grader = Grader::new(&exercise).with_steps(Grader::USUAL_STEPS / 3);
    let mut misjudged = Vec::new();
    for answer in answers.split("// == ").skip(1) {
        let (heading, source) = answer.split_once('\n').unwrap();
        let wanted = heading.split_once(':').unwrap().0;
        let verdict = grader.grade(source);
        let (got, feedback) = (brief(&verdict), verdict.lines().join("\n"));
        let mut phrases = source.lines().filter_map(|line| line.strip_prefix("// says: "));
        let is_as_wanted = got == wanted || got.starts_with(&format!("{wanted} at "));
        if !is_as_wanted || !phrases.all(|phrase| feedback.contains(phrase)) {
            misjudged.push(format!("== {heading}\ngot {got}\n{feedback}\n"));
        }
    }
    assert!(misjudged.is_empty(), "\n{}", misjudged.join("\n"));
}

macro_rules! answers {
    ($($test:ident: $id:literal,)*) => {$(
        #[test]
        fn $test() {
            check($id, include_str!(concat!("answers/", $id, ".cu")));
        }
    )*};
}

answers! {
    print_built_ins: "print-built-ins",
    print_index: "print-index",
    add_index: "add-index",
    relu: "relu",
    silu: "silu",
    gelu: "gelu",
    grid_stride: "grid-stride",
    matrix_scale: "matrix-scale",
    transpose: "transpose",
    volume_blend: "volume-blend",
    matrix_vector: "matrix-vector",
    greyscale: "greyscale",
    total: "total",
    maximum: "plain-maximum",
    softmax: "softmax",
    scan: "plain-scan",
    blur: "plain-blur",
}
