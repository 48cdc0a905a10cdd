//! The lesson's own kernels, simulated, pass the checks that GPUs pass, with the same digests.

use whichthread_checks::{
    Dispatch, Plan, Verdict, catalogue, cuda_catalogue, shared_memory_catalogue,
};
use whichthread_sim::{Entry, Options, Record, run};

use crate::compile;

fn simulate(dispatch: &Dispatch) -> Record {
    let program = compile(&dispatch.kernel.cuda_source());
    let entry = Entry::of_dispatch(dispatch, &program);
    run(&program, &Options { entry, ..Options::default() }).unwrap()
}

#[test]
fn every_check_gives_the_digest_that_it_gives_elsewhere() {
    let mut compared = 0;
    for check in catalogue().into_iter().chain(cuda_catalogue()) {
        // `lanes` reads a hardware register through inline PTX.
        let Plan::Dispatch(dispatch) = check.plan() else { continue };
        if dispatch.kernel.name == "lanes" {
            continue;
        }
        let result = check.judge(&simulate(&dispatch).observed(&dispatch));
        assert_eq!(result.verdict, Verdict::Pass, "{}: {}", result.name, result.detail);
        assert_eq!(result.digest, check.judge(&check.observe_on_cpu()).digest, "{}", result.name);
        compared += 1;
    }
    assert!(compared > 10);
}

#[test]
fn the_second_lessons_kernels_are_right_and_have_no_fault() {
    for check in shared_memory_catalogue() {
        let dispatch = &check.problem().unwrap().dispatch;
        let record = simulate(dispatch);
        assert_eq!(record.faults, [], "{}", check.name());
        assert_eq!(check.judge(&record.observed(dispatch)).verdict, Verdict::Pass);
    }
}
