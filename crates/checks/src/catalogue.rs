//! The lists of checks. A new check is one line here.

use crate::inputs::Operation;
use crate::shared_memory::{Problem, digits};
use crate::{Check, Claim, Picture};
use whichthread_geometry::picture::{PictureLaunch, Variant};
use whichthread_geometry::{Dim3, Launch, Mapping, Rule, Size};
use whichthread_shaders::shared_memory::*;

/// The element whose owner the lesson follows from launch to launch.
const PROBE: u64 = 1337;

/// The first lesson's checks that every back end runs, with equal digests.
pub fn catalogue() -> Vec<Check> {
    let (image, volume) = (Size::plane, Size::new);
    let mut checks = vec![
        line("short-grid", Rule::GlobalIndex, 2000, 7, 256),
        line("spare-threads", Rule::GlobalIndex, 2000, 8, 256),
        line("largest-blocks", Rule::GlobalIndex, 2000, 2, 1024),
        line("swapped-arguments", Rule::GlobalIndex, 2000, 256, 8),
        // Ceiling division gives zero blocks here, which CUDA rejects: see `cuda_catalogue`.
        line("n-0", Rule::GlobalIndex, 0, 1, 256),
    ];
    let edges = [1, 31, 32, 611, 1024, 1025];
    checks.extend(edges.map(|n| covered(&format!("n-{n}"), Size::line(n), Dim3::line(256))));
    checks.extend([
        line("thread-idx-only", Rule::ThreadIdxOnly, 12, 3, 4),
        line("no-guard", Rule::NoGuard, 2000, 8, 256),
        line("grid-stride", Rule::GridStride, 45, 5, 5),
        covered("image-8x6", image(8, 6), Dim3::plane(4, 3)),
        covered("ragged-2d", image(100, 70), Dim3::plane(16, 16)),
        covered("ragged-3d", volume(21, 13, 9), Dim3::new(8, 4, 2)),
        values("vector-add", Operation::VectorAdd, Size::line(1_000_000), Dim3::line(256)),
        values("matrix-scale", Operation::MatrixScale, image(1024, 1024), Dim3::plane(32, 8)),
    ]);
    let noise = Picture::noise();
    let picture = |name, variant| {
        let launch = PictureLaunch { variant, block: Dim3::plane(16, 16) };
        named(name, Claim::Pixels { launch, input: noise.clone() })
    };
    checks.extend([
        picture("picture", Variant::Right),
        picture("picture-short-grid", Variant::ShortGrid),
        picture("picture-swapped", Variant::Swapped),
        picture("picture-idx-guard", Variant::IdxGuard),
        picture("picture-thread-idx", Variant::ThreadIdx),
        picture("picture-no-stride", Variant::NoStride),
    ]);
    checks
}

/// The second lesson's, at sizes that no block or tile divides.
pub fn shared_memory_catalogue() -> Vec<Check> {
    let line = digits(2003, 1);
    let brightness: Vec<_> = line.iter().map(|digit| 25 * digit).collect();
    // No two alike, so that an element in the wrong place shows.
    let numbered: Vec<_> = (0..100 * 70).collect();
    let (a, b) = (digits(37 * 50, 2), digits(50 * 21, 3));
    let problems = [
        Problem::blur(BLUR_PLAIN, &brightness, 2, 256),
        Problem::blur(BLUR_TILED, &brightness, 2, 256),
        Problem::reverse(REVERSE_TILE, &numbered, 256),
        Problem::transpose(TRANSPOSE_PLAIN, &numbered, 100),
        Problem::transpose(TRANSPOSE_TILED, &numbered, 100),
        Problem::transpose(TRANSPOSE_PADDED, &numbered, 100),
        Problem::reduce(REDUCE_MODULO, &line, 256),
        Problem::reduce(REDUCE_INTERLEAVED, &line, 256),
        Problem::reduce(REDUCE_SEQUENTIAL, &line, 256),
        Problem::reduce(REDUCE_SHUFFLE, &line, 256),
        Problem::histogram(HISTOGRAM_PLAIN, &line, 256),
        Problem::histogram(HISTOGRAM_SHARED, &line, 256),
        Problem::scan(&line, 256),
        Problem::product(MATMUL_PLAIN, &a, &b, 50, 16),
        Problem::product(MATMUL_TILED, &a, &b, 50, 16),
    ];
    let check = |problem: Problem| {
        named(&problem.dispatch.kernel.name.replace('_', "-"), Claim::Solves(problem.into()))
    };
    problems.map(check).into()
}

/// What only CUDA can show: refused launches and the hardware's lane numbers.
pub fn cuda_catalogue() -> Vec<Check> {
    let one = Dim3::line(1);
    vec![
        rejected("rejects-1025-threads", one, Dim3::line(1025)),
        rejected("rejects-0-blocks", Dim3::line(0), Dim3::line(256)),
        rejected("rejects-0-threads", one, Dim3::line(0)),
        rejected("rejects-32x32x2", one, Dim3::new(32, 32, 2)),
        rejected("rejects-block-z-65", one, Dim3::new(1, 1, 65)),
        rejected("rejects-grid-y-65536", Dim3::plane(1, 65_536), one),
        lanes(Dim3::line(250)),
        lanes(Dim3::plane(4, 3)),
        lanes(Dim3::plane(10, 7)),
        lanes(Dim3::new(5, 3, 7)),
    ]
}

/// The wrap at 2^32 and the cast that prevents it. Each needs CUDA and 4 GiB of device memory.
pub fn wrap_catalogue() -> Vec<Check> {
    vec![
        named("wrap-32-bit", Claim::Wrap { cast: false }),
        named("wrap-cast", Claim::Wrap { cast: true }),
    ]
}

fn named(name: &str, claim: Claim) -> Check {
    Check { name: name.to_owned(), claim }
}

fn valid(rule: Rule, launch: Launch, size: Size) -> Mapping {
    Mapping::new(rule, launch, size).unwrap_or_else(|_| unreachable!("the catalogue is tested"))
}

fn usual(size: Size, block: Dim3) -> Mapping {
    valid(Rule::for_rank(size.rank()), Launch::covering(size, block), size)
}

fn line(name: &str, rule: Rule, n: u64, blocks: u32, threads: u32) -> Check {
    let mapping = valid(rule, Launch::line(blocks, threads), Size::line(n));
    named(name, Claim::Owners { mapping, probe: (PROBE < n).then_some(PROBE) })
}

fn covered(name: &str, size: Size, block: Dim3) -> Check {
    named(name, Claim::Owners { mapping: usual(size, block), probe: None })
}

fn values(name: &str, operation: Operation, size: Size, block: Dim3) -> Check {
    named(name, Claim::Values { mapping: usual(size, block), operation })
}

fn rejected(name: &str, grid: Dim3, block: Dim3) -> Check {
    named(name, Claim::Rejected { launch: Launch { grid, block } })
}

fn lanes(block: Dim3) -> Check {
    named(&format!("lanes-{}", block.as_shape("x")), Claim::Lanes { block })
}
