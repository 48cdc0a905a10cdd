//! Runs the real shaders. Any adapter will do: `cargo xtask test` installs a software one.

use pollster::block_on;
use whichthread_checks::shared_memory::{Problem, digits};
use whichthread_checks::{
    Check, CheckResult, DeviceKind, Observed, Plan, Verdict, catalogue, cuda_catalogue,
    shared_memory_catalogue, wrap_catalogue,
};
use whichthread_geometry::{Dim3, Launch, Mapping, Rule, Size};
use whichthread_shaders::shared_memory::{BLUR_TILED, MATMUL_TILED, TRANSPOSE_PADDED};

use crate::gpu::device_kind;
use crate::{Gpu, fold};

pub(crate) fn open() -> Gpu {
    block_on(Gpu::open()).expect("these tests need an adapter, which `cargo xtask test` installs")
}

fn run(gpu: &Gpu, check: &Check) -> CheckResult {
    check.judge(&block_on(gpu.observe(check)))
}

fn assert_agrees_with_cpu(gpu: &Gpu, check: &Check) -> CheckResult {
    let result = run(gpu, check);
    assert_eq!(result.verdict, Verdict::Pass, "{}: {}", result.name, result.detail);
    assert_eq!(result.digest, check.judge(&check.observe_on_cpu()).digest, "{}", result.name);
    result
}

#[test]
fn the_catalogue_passes_with_the_cpus_digests() {
    let gpu = open();
    for check in catalogue() {
        assert_agrees_with_cpu(&gpu, &check);
    }
}

#[test]
fn folding_changes_no_owner_and_is_reported() {
    let mut gpu = open();
    gpu.limits.max_compute_invocations_per_workgroup = 12;
    gpu.limits.max_compute_workgroups_per_dimension = 3;
    let unfolded = ["thread-idx-only", "image-8x6"];
    // The two largest would loop for longer than a software adapter allows.
    for check in
        catalogue().iter().filter(|check| !["vector-add", "matrix-scale"].contains(&check.name()))
    {
        let result = assert_agrees_with_cpu(&gpu, check);
        assert_eq!(result.folded, !unfolded.contains(&check.name()), "{}", result.name);
    }
}

#[test]
fn a_launch_is_folded_only_as_far_as_needed() {
    let limits = wgpu::Limits::default();
    assert_eq!(fold::fit(Launch::line(8, 256), &limits), Launch::line(8, 256));
    assert_eq!(fold::fit(Launch::line(70_000, 1024), &limits), Launch::line(65_535, 256));
    let square = |side| Launch { grid: Dim3::plane(2, 2), block: Dim3::plane(side, side) };
    assert_eq!(fold::fit(square(32), &limits), square(16));
}

#[test]
fn a_sabotaged_shader_fails_the_judge() {
    let sabotage = [
        ("spare-threads", "i < args.n", "i <= args.n", "element 2000"),
        ("spare-threads", "i < args.n", "true", "element 2000"),
        ("spare-threads", "workgroup_id.x * size.x + ", "", "element 0"),
        (
            "spare-threads",
            "+ local_invocation_id.x",
            "+ (size.x - 1 - local_invocation_id.x)",
            "element 0",
        ),
        ("no-guard", "watch(i, i);", "if i < args.n { watch(i, i); }", "element 2000"),
        ("grid-stride", "i += stride", "i += size.x", "element 5"),
        ("image-8x6", "row * args.width + col", "col * args.height + row", "element 1"),
        ("ragged-2d", "&& row < args.height", "", "element 7000"),
        ("ragged-3d", "slice * args.height", "slice * args.depth", "element 189"),
        ("vector-add", "a[i] + b[i]", "a[i] + a[i]", "element 0"),
        ("matrix-scale", "row < args.height", "row < args.height - 1", "element 1047552"),
        ("picture", "3 * idx", "3 * idx + 3", "pixel (0,0)"),
        ("picture-swapped", "row * args.height", "row * args.width", "pixel (0,1)"),
        ("picture-idx-guard", "if idx <", "if col < args.width && idx <", "pixel (0,1)"),
    ];
    let (gpu, checks) = (open(), catalogue());
    for (name, sound, faulty, blamed) in sabotage {
        let check = checks.iter().find(|check| check.name() == name).unwrap();
        let Plan::Dispatch(dispatch) = check.plan() else { panic!("{name} has no dispatch") };
        let source = dispatch.kernel.wgsl_source().unwrap();
        let read_back =
            block_on(gpu.run_source(&source.replace(sound, faulty), &dispatch)).unwrap();
        let result = check.judge(&Observed::ReadBack(read_back));
        assert_eq!(result.verdict, Verdict::Fail, "{name} with `{faulty}`");
        assert!(result.detail.starts_with(&format!("{blamed}:")), "{name}: {}", result.detail);
    }
}

#[test]
fn the_second_lessons_kernels_hold_under_other_constants() {
    let (gpu, numbers) = (open(), digits(7 * 45, 1));
    for problem in [
        Problem::blur(BLUR_TILED, &numbers, 3, 4),
        Problem::transpose(TRANSPOSE_PADDED.with("PAD", 32), &numbers, 45),
        Problem::product(MATMUL_TILED, &numbers, &numbers[..7 * 5], 7, 4),
    ] {
        problem.compare(&block_on(gpu.run(&problem.dispatch)).unwrap().words).unwrap();
    }
}

#[test]
fn a_sabotaged_kernel_of_the_second_lesson_fails_the_judge() {
    let sabotage = [
        ("blur-tiled", "k <= t + 2", "k < t + 2"),
        ("reverse-tile", "count - 1 - t", "size.x - 1 - t"),
        ("transpose-padded", "= tile[x][y]", "= tile[y][x]"),
        ("reduce-sequential", "d > 0", "d > 1"),
        ("reduce-shuffle", "d = 16u", "d = 8u"),
        ("histogram-shared", "i < args.n", "i < args.n - 1"),
        ("scan-block", "if i < args.n { out", "if i <= args.n { out"),
        ("matmul-tiled", "[x] = 0;", "[x] = 1;"),
    ];
    let (gpu, checks) = (open(), shared_memory_catalogue());
    for (name, sound, faulty) in sabotage {
        let check = checks.iter().find(|check| check.name() == name).unwrap();
        assert_eq!(run(&gpu, check).verdict, Verdict::Pass, "{name}");
        let Plan::Dispatch(dispatch) = check.plan() else { panic!("{name} has no dispatch") };
        let source = dispatch.kernel.unfolded_wgsl_source(dispatch.launch.block.into()).unwrap();
        let read_back = block_on(gpu.run_source(&source.replace(sound, faulty), &dispatch));
        let result = check.judge(&Observed::ReadBack(read_back.unwrap()));
        assert_eq!(result.verdict, Verdict::Fail, "{name} with `{faulty}`");
    }
}

#[test]
fn a_kernel_with_barriers_is_skipped_where_it_would_need_folding() {
    let mut gpu = open();
    gpu.limits.max_compute_invocations_per_workgroup = 128;
    for check in shared_memory_catalogue() {
        assert_eq!(run(&gpu, &check).verdict, Verdict::Skipped, "{}", check.name());
    }
}

#[test]
fn what_only_cuda_can_show_is_skipped() {
    let gpu = open();
    for check in cuda_catalogue().iter().chain(&wrap_catalogue()) {
        assert_eq!(run(&gpu, check).verdict, Verdict::Skipped, "{}", check.name());
    }
}

#[test]
fn a_lost_device_skips_and_says_so() {
    let gpu = open();
    let mapping = Mapping::new(Rule::GlobalIndex, Launch::line(2, 4), Size::line(8)).unwrap();
    assert_eq!(run(&gpu, &Check::owners(mapping)).verdict, Verdict::Pass);
    gpu.wgpu.destroy();
    let result = run(&gpu, &Check::owners(mapping));
    assert_eq!(
        (result.verdict, result.detail.as_str()),
        (Verdict::Skipped, "the GPU device was lost")
    );
    assert!(gpu.is_lost());
}

#[test]
fn software_is_never_called_a_gpu() {
    use wgpu::DeviceType::{Cpu, DiscreteGpu, Other};
    assert_eq!(device_kind(Cpu, ""), DeviceKind::Software);
    assert_eq!(device_kind(Other, "Google SwiftShader"), DeviceKind::Software);
    assert_eq!(device_kind(Other, ""), DeviceKind::Hardware);
    assert_eq!(device_kind(DiscreteGpu, "Tesla T4"), DeviceKind::Hardware);
}
