//! Budgets in a teacher's file: how they are read, counted and marked.

use whichthread_geometry::Size;
use whichthread_grade::{Budget, Exercise, Fault, Grader, Measure, Status};

use crate::{add_index, answer, file};

const LAUNCH: &str = "(n + 255) / 256, 256";

/// Right values, from loading each input three times.
fn wasteful() -> String {
    answer("i < n", LAUNCH).replace("in[i] + i", "in[i] - in[i] + in[i] + i")
}

#[test]
fn a_budget_is_counted_at_the_largest_size_or_at_its_own() {
    let exercise = add_index("sizes: 1, 611\nbudget:  1 Load \nbudget: 4.5 sectors AT 96");
    let budget = |measure, most, n| Budget { measure, most, size: Size::line(n) };
    let budgets = [budget(Measure::Loads, 1.0, 611), budget(Measure::Sectors, 4.5, 96)];
    assert_eq!(exercise.budgets, budgets);
    assert_eq!(exercise.sizes(), [1, 96, 611].map(Size::line));

    let verdict = Grader::new(&exercise).grade(&answer("i < n", LAUNCH));
    let counts: Vec<_> = verdict.budgets.iter().map(|it| it.count).collect();
    assert_eq!((verdict.status, counts), (Status::Passed, vec![Some(1.0), Some(4.0)]));
}

#[test]
fn a_faulty_budget_is_refused_with_its_cause() {
    let add = "solve: void solve(const float* in, float* out, int n)\nshape: n\n\
               arrays: in[n], out[n]\nresult: out[i] = in[i]";
    for (lines, cause) in [
        ("budget: 8", "one of loads"),
        ("budget: 8 cycles", "one of loads"),
        ("budget: -1 loads", "a number"),
        ("budget: NaN loads", "a number"),
        ("budget: 8 loads at 0", "some elements"),
        ("budget: 8 loads at 5x3", "one number for each name"),
        ("budget: 8 loads at 5, 7", "one size"),
        ("budget: 8 loads\nbudget: 9 loads", "already"),
        ("hidden-sizes: 777\nbudget: 8 loads at 777", "hidden size"),
        ("points: 1 for the budgets\npoints: 1 for the rest", "no `budget`"),
    ] {
        let error = Exercise::parse(&file(&format!("{add}\n{lines}"))).unwrap_err();
        assert!(error.message.contains(cause), "{lines}: {error}");
    }
}

#[test]
fn right_values_over_the_budget_fail_and_earn_what_the_teacher_says() {
    let wrong = answer("i < n - 1", LAUNCH);
    for (points, [within, over, neither]) in [
        ("", [1.0, 0.0, 0.0]),
        ("points: 6 for the rest\npoints: 4 for the budgets", [10.0, 6.0, 0.0]),
        ("points: 2 for 0\npoints: 8 for the rest", [10.0, 2.0, 2.0]),
    ] {
        let exercise = add_index(&format!("budget: 2 loads at 611\n{points}"));
        let grade = |code: &str| Grader::new(&exercise).grade(code);
        assert_eq!(grade(&answer("i < n", LAUNCH)).score, Some(within));
        assert_eq!(grade(&wrong).score, Some(neither));
        let verdict = grade(&wasteful());
        assert_eq!((verdict.status, verdict.score), (Status::Failed, Some(over)));
        assert_eq!(
            verdict.message,
            "Right, but line 3 loads each element 3 times, and the budget is 2. That is at n = 611."
        );
    }
}

#[test]
fn an_answer_is_not_called_right_if_a_larger_size_shows_a_fault() {
    let exercise = add_index("budget: 2 loads at 32");
    let verdict = Grader::new(&exercise).grade(&wasteful().replace(LAUNCH, "8, 256"));
    assert_eq!(verdict.fault, Some(Fault::HardCodedGrid));
    assert!(verdict.budgets[0].is_over());
}

#[test]
fn tiny_blocks_do_not_pass_for_coalesced() {
    let exercise = add_index("budget: 5 sectors at 1024");
    let verdict = Grader::new(&exercise).grade(&answer("i < n", "(n + 1) / 2, 2"));
    assert_eq!((verdict.fault, verdict.budgets[0].count), (Some(Fault::OverBudget), Some(16.0)));
}
