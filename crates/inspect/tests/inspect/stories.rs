//! The stories of threads and elements, and what an element was computed from.

use whichthread_diagnose::Options;
use whichthread_geometry::Launch;
use whichthread_geometry::inspection::{Moment, Story};
use whichthread_inspect::{Inspector, StoryLength};
use whichthread_sim::Checkpoints;

use crate::{STRIDE, TILED, TILED_SHAPE, element, inspect, inspect_in_out, inspect_with};

fn lines(story: &Story) -> Vec<String> {
    let line = |moment: &Moment| match moment {
        Moment::Work { worked, .. } => {
            worked.steps.iter().chain(&worked.guards).next().unwrap().to_string()
        }
        Moment::Access(access) => access.text.clone(),
        Moment::Remark { text, .. } => text.clone(),
    };
    story.moments.iter().map(line).collect()
}

fn thread(inspector: &Inspector, thread: u64) -> Vec<String> {
    lines(&inspector.thread(0, thread, StoryLength::default()).unwrap())
}

fn stories(inspector: &Inspector, name: &str, index: i64, block: u64) -> Vec<Story> {
    inspector.follow_element(0, element(inspector, name, index), block).unwrap().stories
}

/// The elements of `in` that an element of `out` was computed from.
fn inputs(inspector: &Inspector, index: i64) -> Vec<i64> {
    let sets = inspector.inputs(0, element(inspector, "out", index), 0).unwrap();
    let sets = sets.into_iter().filter(|set| set.buffer == element(inspector, "in", 0).buffer);
    sets.flat_map(|set| set.runs).flatten().collect()
}

#[test]
fn a_loop_is_told_by_its_first_rounds_and_its_last() {
    let inspector = inspect(STRIDE, Launch::line(2, 2), 24);
    let story = inspector.thread(0, 3, StoryLength::default()).unwrap();
    assert_eq!(story.heading, "block 1, thread 1 · warp 0, lane 1");
    let expected = [
        "i = blockIdx.x * blockDim.x + threadIdx.x = 1 * 2 + 1 = 3",
        "i < n: 3 < 24 is true",
        "writes `a[3]` = 3",
        "i = i + gridDim.x * blockDim.x = 3 + 2 * 2 = 7",
        "i < n: 7 < 24 is true",
        "writes `a[7]` = 7",
        "… rounds 3 to 5 of the 6 of the loop on line 2 …",
        "i = i + gridDim.x * blockDim.x = 19 + 2 * 2 = 23",
        "i < n: 23 < 24 is true",
        "writes `a[23]` = 23",
        "i = i + gridDim.x * blockDim.x = 23 + 2 * 2 = 27",
        "i < n: 27 < 24 is false",
    ];
    assert_eq!(lines(&story), expected);
}

#[test]
fn a_guard_leaves_what_it_never_evaluated() {
    let body = "int t = threadIdx.x; if (t > 0 && a[t - 1] == 0) a[t + 4] = 1;";
    let story = thread(&inspect(body, Launch::line(1, 2), 8), 0);
    assert_eq!(story[1], "t > 0 && a[t - 1] == 0: 0 > 0 && a[t - 1] == 0 is false");
}

#[test]
fn an_index_through_a_macro_has_its_value() {
    let inspector = inspect("int t = threadIdx.x; a[HALF(t) + 1] = t;", Launch::line(1, 6), 4);
    assert_eq!(thread(&inspector, 5)[1], "index = HALF(t) + 1 = 2 + 1 = 3");
}

#[test]
fn floats_members_own_arrays_and_shuffles_are_told() {
    let body = "float acc[2] = {0.5f}; float2 pair = {in[t], 2};
                acc[1] += pair.x * 0.25f;
                float v = __shfl_xor_sync(3, acc[1], 1);
                atomicExch(out + t, v);";
    let expected = [
        "`acc` = {0.5, 0.0}",
        "reads `in[1]` = 2.0",
        "`pair` = {2.0, 2.0}",
        "acc[1] = acc[1] + pair.x * 0.25f = 0.0 + 2.0 * 0.25f = 0.5",
        "offers 0.5 to a shuffle, and gets 0.25 from lane 0",
        "v = __shfl_xor_sync(3, acc[1], 1) = 0.25",
        "updates `out[1]` to 0.25",
    ];
    assert_eq!(thread(&inspect_in_out("float", body, "1, 2", 2), 1)[1..], expected);
}

#[test]
fn no_value_is_claimed_outside_an_array() {
    let inspector =
        inspect("int t = threadIdx.x; a[2 * t - 2] = 7 + a[t + 4];", Launch::line(1, 5), 5);
    assert_eq!(
        lines(&stories(&inspector, "a", 6, 0)[0]),
        ["block 0, thread 2 reads it", "block 0, thread 4 writes it"]
    );
    assert_eq!(
        thread(&inspector, 2)[2..],
        [
            "reads `a[6]`, past the end",
            "index = 2 * t - 2 = 2 * 2 - 2 = 2",
            "writes `a[2]` = 7 + ? = 7"
        ]
    );
    assert!(inspector.follow_thread(0, 5).is_none() && inspector.follow_thread(1, 0).is_none());
}

#[test]
fn a_shared_element_is_told_for_the_block_that_is_asked_for() {
    let inspector =
        inspect("__shared__ int s[8]; s[blockIdx.x * 6 + threadIdx.x] = 1;", Launch::line(2, 4), 8);
    assert_eq!(lines(&stories(&inspector, "s", 8, 0)[0]), ["No thread of block 0 touches it."]);
    let story = &stories(&inspector, "s", 8, 1)[0];
    assert_eq!(story.heading, "`s[8]`, past the end, in block 1");
    assert_eq!(lines(story), ["block 1, thread 2 writes it"]);
}

#[test]
fn the_last_write_is_told_and_explained_however_many_accesses_surround_it() {
    for (blocks, writer) in [(1, 0), (2, 0), (2, 1), (400, 398)] {
        let body = format!(
            "int seen = a[0]; __syncthreads();
             if (blockIdx.x == {writer} && threadIdx.x == 5) a[0] = 7 + seen;"
        );
        let stories = stories(&inspect(&body, Launch::line(blocks, 64), 1), "a", 0, 0);
        let who = format!("block {writer}, thread 5");
        let more = format!("… and {} more, of which the last write:", blocks * 64 + 1 - 24);
        assert_eq!(lines(&stories[0])[24..], [more, format!("{who} writes 7")]);
        assert!(stories[1].heading.starts_with(&who));
    }
}

#[test]
fn an_output_has_all_its_inputs_and_no_other() {
    let product = inspect_in_out("float", TILED, TILED_SHAPE, 64);
    let row_and_column: Vec<_> = (0..64).filter(|i| i / 8 == 2 || i % 8 == 6).collect();
    assert_eq!(inputs(&product, 2 * 8 + 6), row_and_column);

    let stencil =
        "int i = blockIdx.x * 4 + t; if (i > 0 && i < 11) out[i] = in[i - 1] + in[i] + in[i + 1];";
    let stencil = inspect_in_out("int", stencil, "3, 4", 12);
    assert_eq!((inputs(&stencil, 4), inputs(&stencil, 0)), (vec![3, 4, 5], vec![]));

    let histogram =
        inspect_in_out("int", "atomicAdd(out + in[blockIdx.x * 4 + t] % 5, 1);", "3, 4", 12);
    assert_eq!(inputs(&histogram, 2), [1, 6, 11]);

    let overwritten = inspect_in_out("int", "out[t] = in[blockIdx.x * 4 + t];", "3, 4", 12);
    assert_eq!(inputs(&overwritten, 1), [9]);
}

#[test]
fn a_later_launch_is_told_alike_with_its_checkpoint_kept_or_not() {
    let source = "__global__ void twice(int* a) { a[blockIdx.x + 1] += 2 * a[blockIdx.x]; }
        int main() { int* a; cudaMallocManaged(&a, 16); for (int i = 0; i < 4; i++) a[i] = 1;
                     for (int i = 0; i < 3; i++) twice<<<3, 1>>>(a); }";
    for checkpoints in [Checkpoints::None, Checkpoints::Within(1 << 24)] {
        let mut options = Options::default();
        options.run.checkpoints = checkpoints;
        let story = inspect_with(source, &options).thread(1, 2, StoryLength::default()).unwrap();
        // The first launch leaves 1, 3, 7, 15, and the second's first two blocks 1, 5, 17.
        assert_eq!(lines(&story).last().unwrap(), "writes `a[3]` = 15 + 2 * 17 = 49");
    }
}

#[test]
fn a_number_that_is_tested_keeps_its_value() {
    let story = thread(&inspect("int t = threadIdx.x; if (t) a[t] = 1;", Launch::line(1, 4), 4), 3);
    assert_eq!(story[1], "t: 3 is true");
}
