//! A block from barrier to barrier, and a warp from shuffle to shuffle.

use whichthread_geometry::inspection::{PausePoint, PausedBlock, Timeline, Watched};
use whichthread_inspect::Inspector;

use crate::{TILED, TILED_SHAPE, element, inspect_in_out};

const SUM: &str = "__shared__ int s[8];
    s[t] = in[blockIdx.x * 8 + t];
    __syncthreads();
    for (int d = 4; d > 0; d /= 2) {
        if (t < d)
            s[t] += s[t + d];
        __syncthreads(); // in the loop
    }
    if (t == 0) out[blockIdx.x] = s[0];";

/// Each row's label, then each new value with the columns that it came from, starred if in a race.
fn rows(timeline: &Timeline) -> Vec<String> {
    let rows = timeline.rows.iter().map(|row| {
        let cells = row.cells.iter().filter(|cell| cell.writer.is_some()).map(|cell| {
            let from = cell
                .from
                .iter()
                .map(|it| format!("<{}{}", it.column, if it.races { "*" } else { "" }));
            format!(" {}{}", cell.value, from.collect::<String>())
        });
        format!(
            "{}{}:{}",
            row.label,
            if row.is_faulty { "!" } else { "" },
            cells.collect::<String>()
        )
    });
    rows.collect()
}

fn shared_rows(body: &str, block: u64) -> Vec<String> {
    let block = inspect_in_out("int", body, "2, 8", 16).block(0, block).unwrap();
    rows(&block.timeline(block.buffer_named("s").unwrap()))
}

fn pause(inspector: &Inspector, thread: u64, time: Option<u32>) -> PausedBlock {
    inspector.pause(PausePoint { thread: Some(thread), time, ..PausePoint::default() }).unwrap()
}

fn notes(paused: &PausedBlock) -> Vec<String> {
    paused.thread.notes.iter().map(|(at, text)| format!("{}: {text}", at.line)).collect()
}

fn stops(paused: &PausedBlock) -> Vec<&str> {
    paused.stops.iter().map(|stop| stop.label.as_str()).collect()
}

#[test]
fn a_reduction_has_a_row_for_each_barrier() {
    let expected = [
        "barrier 1: 9 10 11 12 13 14 15 16",
        "barrier 2: 22<0<4 24<1<5 26<2<6 28<3<7",
        "barrier 3: 48<0<2 52<1<3",
        "barrier 4: 100<0<1",
    ];
    assert_eq!(shared_rows(SUM, 1), expected);
}

#[test]
fn a_missing_barrier_is_a_row_of_its_own_with_the_reads_that_race() {
    let expected = [
        "barrier 1: 1 2 3 4 5 6 7 8",
        "no barrier!: 6<0<4 8<1<5 10<2<6 12<3<7",
        "no barrier!: 16<0<2* 20<1<3*",
        "the end: 36<0<1*",
    ];
    assert_eq!(shared_rows(&SUM.replace("__syncthreads(); // in the loop", ""), 0), expected);
    let synced = shared_rows(&SUM.replace("__syncthreads(); // in the loop", "__syncwarp();"), 0);
    assert_eq!(synced[2], "warp sync: 16<0<2 20<1<3");
}

#[test]
fn either_barrier_of_a_tiled_product_is_missed_where_it_belongs() {
    let without = |barrier: &str| {
        let body = TILED.replace(&format!("__syncthreads(); // {barrier}"), "");
        pause(&inspect_in_out("float", &body, TILED_SHAPE, 64), 0, None)
    };
    let first = without("first");
    assert_eq!(stops(&first)[first.stop..][..2], ["no barrier after line 8", "barrier 1 of 2"]);
    assert!(first.warning.unwrap().starts_with(
        "Thread (0,0) writes `As[0][0]` on line 7, and thread (1,0) reads it on line 11"
    ));
    let second = without("second");
    assert_eq!(stops(&second)[..=second.stop], ["barrier 1 of 2", "no barrier after line 11"]);
    assert!(
        second.warning.unwrap().contains("on line 11, and thread (0,0) overwrites it on line 7")
    );
}

#[test]
fn a_thread_has_its_numbers_beside_each_line_and_its_warp_in_a_table() {
    let inspector = inspect_in_out("int", SUM, "2, 8", 16);
    let paused = pause(&inspector, 1, Some(pause(&inspector, 1, None).stops[2].time));
    assert_eq!(stops(&paused)[paused.stop], "barrier 3 of 4");
    let expected = [
        "2: t = 1",
        "4: s[1] = 2",
        "6: d = 4 / 2 = 2;  2 > 0 is true",
        "7: 1 < 2 is true",
        "8: s[1] = 8 + 12 = 20",
    ];
    assert_eq!(notes(&paused), expected);
    assert_eq!(paused.headline, "Thread 1 wrote `s[1]` = 20.");
    assert_eq!(paused.remarks[0], "It came from `s[1]` = 8 and `s[3]` = 12.");
    assert_eq!(paused.thread.columns, ["t", "d", "d > 0", "t < d", "s[t]", "s[t + d]", "new s[t]"]);
    assert_eq!(paused.thread.rows[0].values, ["0", "2", "true", "true", "6", "10", "16"]);
    // Thread 3 worked in the round before, and that does not show in this one.
    assert_eq!(paused.thread.rows[3].values, ["3", "2", "true", "false", "", "", ""]);
}

#[test]
fn any_round_of_a_loop_can_be_asked_for() {
    let inspector = inspect_in_out("float", TILED, TILED_SHAPE, 64);
    let second_phase = pause(&inspector, 5, Some(pause(&inspector, 5, None).stops[3].time));
    let loops = &second_phase.thread.loops;
    assert_eq!(
        loops.iter().map(|it| (it.at.line, it.round, it.times.len())).collect::<Vec<_>>(),
        [(6, 1, 2), (10, 3, 4)]
    );
    let round = pause(&inspector, 5, Some(loops[1].times[1]));
    // Row 1 and column 1: 9 × 2 + 10 × 10 + 11 × 18 + 12 × 26 + 13 × 34 = 1070.
    assert!(
        notes(&round).contains(&"11: sum = 1070.0 + 14.0 * 42.0 = 1658.0".to_owned()),
        "{:?}",
        notes(&round)
    );
    let read: Vec<_> = round.lit.iter().map(|set| set.count()).collect();
    assert_eq!((round.stop, read), (3, vec![2, 2]));
}

#[test]
fn a_picked_output_goes_to_the_thread_that_wrote_it() {
    let inspector = inspect_in_out("float", TILED, TILED_SHAPE, 64);
    let watched = Some(Watched::Array(element(&inspector, "out", 0).buffer));
    let paused =
        inspector.pause(PausePoint { watched, index: Some(46), ..PausePoint::default() }).unwrap();
    assert_eq!((paused.block, paused.thread.id), (3, 3 * 16 + 6));
    assert_eq!(paused.headline, "Thread (2,1) wrote `out[46]` = 12796.0.");
}

#[test]
fn a_warps_shuffles_show_which_lanes_reach_the_total() {
    let sum = |step: &str, first: u32| {
        let body = format!(
            "int v = in[t]; for (int d = {first}; d > 0; d /= 2) {{ {step} }} if (t == 0) *out = v;"
        );
        pause(&inspect_in_out("int", &body, "1, 32", 32), 0, None)
    };
    let right = sum("v += __shfl_down_sync(~0u, v, d);", 16);
    assert_eq!(right.headline, "Lane 0 gets 272 from lane 1, and now has 528.");
    assert_eq!(right.remarks, ["Its value draws on all 32 lanes in the row “v”."]);
    let short = sum("int other = __shfl_xor_sync(~0u, v, d); v = v + other;", 8);
    assert_eq!(short.remarks, ["Its value draws on 16 of the 32 lanes in the row “v”."]);
    let replaced = sum("v = __shfl_down_sync(~0u, v, d);", 16);
    assert_eq!(replaced.remarks, ["Its value draws on 1 of the 32 lanes in the row “v”."]);
}

#[test]
fn a_shuffle_from_a_lane_that_is_not_there_gives_no_value() {
    let inspector = inspect_in_out("int", "out[t] = __shfl_down_sync(~0u, in[t], 2);", "1, 4", 4);
    assert_eq!(
        rows(&inspector.shuffles(0, 0).unwrap()),
        ["offered: 1 2 3 4", "shuffle 1!: 3<2 4<3 ? ?"]
    );
}

#[test]
fn a_block_that_is_too_long_to_record_says_so() {
    let body = "__shared__ int s[2]; for (int i = 0; i < 5000; i++) { s[t] = i; __syncthreads(); }";
    let block = inspect_in_out("int", body, "1, 2", 2).block(0, 0).unwrap();
    assert_eq!(
        block.left_out.as_deref(),
        Some("The block writes too much to show after its first 4096 steps.")
    );
}

#[test]
fn a_sum_of_more_values_than_have_arrows_claims_no_share_of_them() {
    let body = "__shared__ int s[128]; s[t] = in[t]; __syncthreads();
                if (t == 0) { int all = 0; for (int i = 0; i < 128; i++) all += s[i]; s[0] = all; }";
    let paused = pause(&inspect_in_out("int", body, "1, 128", 128), 0, Some(u32::MAX - 1));
    assert_eq!(
        paused.remarks,
        ["It came from at least 64 values of `s`.", "1 of 128 threads wrote."]
    );
}

#[test]
fn a_launch_that_never_ran_has_no_block_to_stop() {
    let inspector = inspect_in_out("int", "out[t] = in[t];", "0, 4", 4);
    assert!(inspector.pause(PausePoint::default()).is_none());
    assert!(inspector.follow_element(0, element(&inspector, "out", 1), 0).is_some());
}
