//! The counts that no profiler gives, and what is said of them.

use std::sync::Arc;

use whichthread_geometry::costs::{Column, LaunchCosts, StandsFor};
use whichthread_sim::Options;

use crate::profiler::read;
use crate::{Ran, kernel_program, run, run_with};

fn counted(source: &str) -> Ran {
    run_with(source, &Options { costs: true, ..Options::default() })
}

fn of_kernel(shape: &str, body: &str) -> Arc<LaunchCosts> {
    counted(&kernel_program(shape, body)).launches[0].costs.clone().unwrap()
}

/// The explanation of the worst line, with no line number.
fn worst(costs: &LaunchCosts) -> Option<String> {
    costs.worst_line()?.explain_at("it")
}

#[test]
fn only_a_run_that_asks_has_costs() {
    assert_eq!(run(&kernel_program("1, 32", "a[t] = 1;")).launches[0].costs, None);
    assert_eq!(counted(&kernel_program("1, 2000", "a[t] = 1;")).launches[0].costs, None);
}

#[test]
fn lines_add_up_to_their_launch() {
    let costs = of_kernel(
        "2, 40",
        "\n__shared__ int s[40];\ns[t] = a[t];\n__syncthreads();\nif (t < 3)\natomicAdd(a + 99, s[t]);",
    );
    let first = costs.lines[0].at.line;
    let [_, load, barrier, test, atomic] = &costs.lines[..] else { panic!("{:#?}", costs.lines) };
    assert_eq!(
        costs.lines.iter().map(|it| it.at.line - first).collect::<Vec<_>>(),
        [0, 2, 3, 4, 5]
    );
    let counts = load.counts;
    assert_eq!(
        (counts.global_loads, counts.global_load_bytes, counts.shared_stores),
        (80, 320, 80)
    );
    assert_eq!((counts.global_load_requests, counts.global_load_fewest_sectors), (4, 10));
    assert_eq!(counts.lane_percent(), 62);
    assert_eq!(barrier.counts.barriers, 2);
    assert_eq!((test.counts.branches, test.counts.divergent_branches), (4, 2));
    assert_eq!((atomic.counts.global_atomics, atomic.counts.atomic_collisions), (6, 4));
    assert_eq!(costs.counts, costs.lines.iter().map(|line| line.counts).sum());
}

#[test]
fn the_busiest_thread_is_found_with_its_line() {
    let body = "\na[blockIdx.x * 40 + t] = 1;\nif (blockIdx.x == 1 && t == 7) for (int k = 0; k < 50; k++)\na[200] += k;";
    let costs = of_kernel("3, 40", body);
    let busiest = costs.busiest_thread.as_ref().unwrap();
    assert_eq!((busiest.thread, busiest.accesses), (47, 101));
    assert_eq!(busiest.line, costs.lines.last().unwrap().at);
    assert_eq!(of_kernel("1, 32", "int own[4] = {}; own[t % 4] = t;").busiest_thread, None);
}

#[test]
fn a_block_that_waits_keeps_its_own_threads_counts() {
    let body = "for (int k = 0; k < 30; k++) a[1 + blockIdx.x] = k;
        if (blockIdx.x) atomicExch(a, 1); else while (!atomicAdd(a, 0));";
    let costs = of_kernel("2, 1", body);
    let busiest = costs.busiest_thread.as_ref().unwrap();
    assert_eq!((busiest.thread, busiest.accesses), (0, 30 + costs.counts.global_atomics - 1));
}

#[test]
fn each_waste_is_explained_by_its_cause() {
    for (shape, body, expected) in [
        (
            "1, 32",
            "a[8 * t] = 1;",
            "`a[8 * t]` on it touches 32 sectors for each request, where 4 would do: neighbouring threads are 8 ints apart",
        ),
        (
            "1, 32",
            "a[t + 1] = 1;",
            "`a[t + 1]` on it touches 5 sectors for each request, where 4 would do: a warp's addresses start 4 bytes into a sector",
        ),
        (
            "1, 32",
            "a[t / 2 * 16 + t % 2] = 1;",
            "`a[t / 2 * 16 + t % 2]` on it touches 16 sectors for each request, where 4 would do: a warp's addresses lie in 16 separate stretches",
        ),
        (
            "1, dim3(8, 4)",
            "a[t * 32 + threadIdx.y] = 1;",
            "`a[t * 32 + threadIdx.y]` on it touches 8 sectors for each request, where 4 would do: most neighbouring threads are 32 ints apart",
        ),
        (
            "1, 32",
            "if (t % 4 == 0) a[t] = 1;",
            "`a[t]` on it touches 4 sectors for each request, where 1 would do: threads at work are 4 ints apart",
        ),
        (
            "1, 32",
            "__shared__ float s[32][32]; s[t][3] = 1;",
            "`s[t][3]` on it takes 32 passes for each request, where 1 would do: neighbouring threads are 32 floats apart, so a warp wants 32 different words of bank 3",
        ),
        (
            "2, 64",
            "atomicAdd(a + t % 2, 1);",
            "it makes 120 of its 128 atomics wait: threads of one warp update the same address, and must take turns",
        ),
        (
            "2, 64",
            "if (t % 2) t++;",
            "it divides a warp in 4 of its 4 tests: lanes that go one way wait while the others run",
        ),
    ] {
        assert_eq!(worst(&of_kernel(shape, body)).as_deref(), Some(expected));
    }
}

#[test]
fn the_classic_kernels_are_blamed_for_what_they_teach() {
    let blame = |name| {
        worst(counted(&read(&format!("classic/{name}.cu"))).launches[0].costs.as_ref().unwrap())
    };
    for name in ["copy", "broadcast", "four-floats", "transpose-padded", "reduce-sequential"] {
        assert_eq!(blame(name), None, "{name}");
    }
    for (name, cause) in [
        ("transpose-naive", "neighbouring threads are 128 floats apart"),
        ("array-of-structs", "neighbouring threads are 12 bytes apart"),
        ("transpose-tiled", "32 different words of bank 0"),
        ("reduce-modulo", "divides a warp in 376 of its"),
        ("reduce-interleaved", "passes for each request"),
    ] {
        assert!(
            blame(name).is_some_and(|words| words.contains(cause)),
            "{name}: {:?}",
            blame(name)
        );
    }
}

#[test]
fn the_librarys_own_branches_are_not_the_lines() {
    let source =
        kernel_program("1, 32", "a[t] = __half2float(__float2half(t % 2 ? 1e9f : 0)) > 0;");
    let ran = counted(&format!("#include <cuda_fp16.h>\n{source}"));
    let counts = ran.launches[0].costs.as_ref().unwrap().counts;
    assert_eq!((counts.branches, counts.divergent_branches), (1, 1));
}

#[test]
fn remembering_what_an_access_cost_changes_no_count() {
    let slowly = Options { costs: true, lane_by_lane: true, ..Options::default() };
    for file in ["coursework.cu", "shared.cu", "global.cu", "classic/matmul-naive.cu"] {
        let costs = |ran: Ran| ran.launches.iter().map(|it| it.costs.clone()).collect::<Vec<_>>();
        assert_eq!(costs(counted(&read(file))), costs(run_with(&read(file), &slowly)), "{file}");
    }
}

#[test]
fn faulty_and_stopped_launches_are_counted_without_harm() {
    assert_eq!(of_kernel("1, 32", "a[t - 16] = 1;").counts.global_store_sectors, 4);
    assert_eq!(of_kernel("1, 32", "((int *)0)[t] = 1;").counts.global_store_requests, 0);
    assert_eq!(of_kernel("1, 32", "memset(a, 0, -1);").counts.global_store_requests, 0);
    assert!(of_kernel("1, 32", "while (t < 99) a[t] = 1;").counts.global_store_requests > 0);
}

#[test]
fn thousands_of_launches_make_a_few_columns() {
    let ran = counted(
        "__global__ void same(int *a) { a[threadIdx.x] = 1; }
        __global__ void grows(int *a) { a[threadIdx.x * 8] = 1; }
        int main() {
            int *a; cudaMalloc(&a, 32768);
            for (int n = 1; n <= 1000; n++) { same<<<1, 32>>>(a); grows<<<1, n>>>(a); }
        }",
    );
    let costs: Vec<_> = ran.launches.iter().map(|it| it.costs.clone().unwrap()).collect();
    assert!(Arc::ptr_eq(&costs[0], &costs[1998]));
    let columns = Column::side_by_side(costs.iter().map(|it| &**it).enumerate());
    let shown: Vec<_> = columns.iter().map(|it| (it.launch, it.stands_for)).collect();
    assert_eq!(shown, [(0, StandsFor::Alike(1000)), (1999, StandsFor::Slowest(1000))]);
}
