#[path = "../examples/ptx/stamp.rs"]
mod stamp;

use whichthread_checks::{Verdict, catalogue, cuda_catalogue, shared_memory_catalogue};
use whichthread_cuda::Cuda;
use whichthread_shaders::kernels;

#[test]
fn the_ptx_was_generated_from_the_present_sources() {
    for kernel in kernels() {
        let (first_line, body) = kernel.ptx.split_once('\n').unwrap_or_default();
        assert_eq!(first_line, stamp::stamp(&kernel, body), "run `cargo xtask ptx`");
        assert!(body.contains(&format!(".entry {}(", kernel.name)), "{}", kernel.name);
    }
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn every_check_passes_with_the_cpus_digests() {
    let cuda = Cuda::open().unwrap();
    for check in catalogue() {
        let result = check.judge(&cuda.observe(&check));
        assert_eq!(result, check.judge(&check.observe_on_cpu()));
        assert_eq!(result.verdict, Verdict::Pass, "{}", result.detail);
    }
    for check in cuda_catalogue().into_iter().chain(shared_memory_catalogue()) {
        let result = check.judge(&cuda.observe(&check));
        assert_eq!(result.verdict, Verdict::Pass, "{}: {}", result.name, result.detail);
    }
}
