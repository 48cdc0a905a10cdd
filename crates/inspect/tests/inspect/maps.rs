//! The lab's maps, against the lesson's formula and against values worked by hand.

use std::ops::Range;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use whichthread_diagnose::Options;
use whichthread_geometry::inspection::BufferMap;
use whichthread_geometry::{Launch, Mark, Size};
use whichthread_grade::Exercise;
use whichthread_inspect::Inspector;

use crate::{STRIDE, inspect, inspect_with};

fn map_of(inspector: &Inspector, name: &str) -> BufferMap {
    let buffers = &inspector.launches()[0].buffers;
    inspector.map(0, buffers.iter().find(|buffer| buffer.name == name).unwrap().id, 0).unwrap()
}

/// Each mark with its first and last index.
fn marks(map: &BufferMap) -> Vec<(Mark, i64, i64)> {
    let ends = |(mark, runs): &(Mark, Vec<Range<i64>>)| {
        (*mark, runs[0].start, runs[runs.len() - 1].end - 1)
    };
    map.marks.iter().map(ends).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_element_has_the_owner_that_the_formula_gives(
        blocks in 1u32..9, threads in 1u32..200, n in 1u64..900, backwards: bool,
    ) {
        let launch = Launch::line(blocks, threads);
        let body = if backwards { STRIDE.replace("a[i]", "a[n - 1 - i]") } else { STRIDE.to_owned() };
        let map = map_of(&inspect(&body, launch, n), "a");
        prop_assert_eq!(marks(&map), []);
        for index in 0..n {
            let i = if backwards { n - 1 - index } else { index };
            let owner = launch.thread_with_id(i % u64::from(blocks * threads));
            prop_assert_eq!((map.cell(index).owner(), map.cell(index).writes), (owner, 1));
            if let Some(whole) = &map.whole {
                prop_assert_eq!(whole.cells[index as usize].owner(), owner);
            }
        }
    }
}

#[test]
fn an_exercise_marks_all_of_an_output_that_is_left_empty() {
    let exercise = Exercise::built_in("add-index").unwrap();
    let mut options = Options::default();
    options.run.entry = exercise.entry(Size::line(31)).unwrap();
    let inspector = inspect_with(&exercise.starter, &options);
    assert_eq!(marks(&map_of(&inspector, "out")), [(Mark::Unwritten, 0, 30)]);
    assert_eq!(marks(&map_of(&inspector, "in")), []);
}

#[test]
fn a_shared_array_is_shown_for_the_block_that_is_asked_for() {
    let body = "__shared__ int s[8]; int t = threadIdx.x; s[blockIdx.x * 6 + t] = t;
                __syncthreads(); a[blockIdx.x * 4 + t] = s[t];";
    let inspector = inspect(body, Launch::line(2, 4), 8);
    let id = inspector.launches()[0].buffers.iter().find(|it| it.name == "s").unwrap().id;
    let [first, second] = [0, 1].map(|block| inspector.map(0, id, block).unwrap());
    assert_eq!(marks(&first), []);
    assert_eq!(marks(&second), [(Mark::Overrun, 8, 9), (Mark::Uninitialized, 0, 3)]);
    assert!(second.summary.contains("block 1, which reads 4 and writes 2"), "{}", second.summary);
    assert_eq!(second.cell(7).owner(), second.launch.thread_with_id(5));
    let drawn = second.whole.unwrap().threads;
    assert_eq!((drawn.len(), drawn[1].thread.block.x, drawn[1].elements[0]), (4, 1, 7));
}

#[test]
fn collisions_and_strays_are_marked() {
    let inspector = inspect("int t = threadIdx.x; a[HALF(t) + 1] = t;", Launch::line(1, 6), 4);
    assert_eq!(marks(&map_of(&inspector, "a")), [(Mark::Contested, 1, 3)]);
    let inspector = inspect("int t = threadIdx.x; a[2 * t - 2] = 7;", Launch::line(1, 5), 5);
    assert_eq!(marks(&map_of(&inspector, "a")), [(Mark::Overrun, 6, 6), (Mark::Underrun, -2, -2)]);
}

#[test]
fn an_array_has_the_rows_that_its_type_or_its_index_gives_it() {
    let row_of = |shape: &str, index: &str| {
        let source = format!(
            "#define N 50
             struct Shape {{ int rows, across; }};
             __device__ int at(int y, int x, int across) {{ return y * across + x; }}
             __global__ void k(float* a, int m, int p, Shape shape) {{
                 int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * 4 + threadIdx.y;
                 const float* line = a + y * p;
                 if (x < 5 && y < 5) for (int t = 0; t < 2; t++) printf(\"%f\", {index});
             }}
             int main() {{ float* a; cudaMalloc(&a, 37 * 50 * 3 * 4); cudaMemset(a, 0, 37 * 50 * 3 * 4);
                           k<<<{shape}>>>(a, 37, 50, Shape{{37, 50}}); }}"
        );
        let launches = inspect_with(&source, &Options::default()).launches();
        launches[0].buffers[0].row
    };
    let plane = "dim3(2, 2), dim3(8, 4)";
    for index in [
        "a[y * p + x]",
        "a[x + N * y]",
        "a[y * shape.across + t * 8 + x]",
        "a[at(y, x, p)]",
        "line[x]",
        "a[(t * m + y) * p + x]",
        "a[t * m * p + y * p + x]",
        "((float*)((char*)a + y * (p * sizeof(float))))[x]",
    ] {
        assert_eq!(row_of(plane, index), Some(50), "{index}");
    }
    assert_eq!(row_of(plane, "a[x * m + y]"), Some(37));
    assert_eq!(row_of(plane, "a[(y * p + x) * 3 + t]"), Some(150));
    assert_eq!(row_of("2, 8", "a[x * p + t]"), Some(50));
    for index in [
        "a[x]",
        "a[blockIdx.x * 8 + threadIdx.x]",
        "a[x + t * gridDim.x * blockDim.x]",
        "a[2 * x + t]",
    ] {
        assert_eq!(row_of("2, 8", index), None, "{index}");
    }
}

#[test]
fn an_element_is_named_as_its_array_is_declared() {
    let body = "__shared__ int tile[4][8], cube[2][3][4], total;
                tile[0][0] = cube[0][0][0] = total = a[0];";
    let buffers = &inspect(body, Launch::line(1, 1), 64).launches()[0].buffers;
    let name =
        |name: &str, index| buffers.iter().find(|it| it.name == name).unwrap().name_element(index);
    let names = [name("tile", 22), name("cube", 23), name("total", 0), name("a", 22)];
    assert_eq!(names, ["tile[2][6]", "cube[1][2][3]", "total", "a[22]"]);
}
