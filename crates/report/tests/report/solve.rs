//! Practice sites' files, which have a host `solve` and no `main`.

use whichthread_diagnose::{Cause, Options};
use whichthread_report::{Report, Status, run};

use crate::support::{faults, read, report, with_mistake};

fn solved(source: &str, args: &[&str]) -> Report {
    let solve_args = args.iter().map(|&arg| arg.to_owned()).collect();
    run(source, &Options { solve_args, ..Options::default() }, &mut |_| {})
}

/// The arguments that each right program gets, a slip to make in it, and its text.
fn cases() -> Vec<(String, String, String)> {
    let all = read("projects/solve.cu");
    let case = |text: &str| {
        let (chosen, rest) = text.split_once("\n// slip: ").unwrap();
        let (slip, source) = rest.split_once('\n').unwrap();
        (chosen.to_owned(), slip.to_owned(), source.to_owned())
    };
    all.split("// chosen: ").skip(1).map(case).collect()
}

#[test]
fn a_right_solve_runs_clean_on_the_arguments_that_are_chosen() {
    for (chosen, _, source) in cases() {
        let found = report(&source);
        assert_eq!(found.status, Status::Ok, "{source}\n{found:?}");
        assert!(found.notices[0].contains(&format!(": {chosen}. ")), "{}", found.notices[0]);
    }
}

#[test]
fn a_slip_in_a_solve_is_found_and_mended() {
    for (_, slip, source) in cases() {
        let found = report(&with_mistake(&source, &slip));
        assert!(!faults(&found).is_empty(), "{slip}");
        let fix = found.fix.unwrap_or_else(|| panic!("no fix for {slip}"));
        assert!(matches!(fix.cause, Cause::GridRoundedDown | Cause::MissingGuard), "{slip}");
        assert_eq!(report(&fix.source).stdout, report(&source).stdout, "{slip}");
    }
}

#[test]
fn given_arguments_settle_the_others() {
    let all = cases();
    let (add, product) = (&all[0].2, &all[1].2);
    for args in [&["N=3"][..], &["A=3"], &["3", "3", "3", "3"], &["[0,1,2]", "", "", ""]] {
        assert_eq!(solved(add, args).stdout, "C = 0 2 4\n", "{args:?}");
    }
    let refusal = |source, args| solved(source, args).diagnostics[0].message.clone();
    assert_eq!(refusal(add, &["n=3"]), "`solve` has no parameter `n`");
    assert_eq!(refusal(add, &["N=x"]), "cannot pass `N`: `x` is not a whole number");
    assert_eq!(refusal(product, &["A=12"]), "give `M` too: the arrays' lengths do not settle it");
    assert!(refusal("int main() {}", &["3"]).contains("has a `main`"));
}
