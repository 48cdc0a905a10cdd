//! Running blocks again from a launch's checkpoint.

use std::sync::Arc;

use whichthread_lang::ir::Program;
use whichthread_sim::{
    AccessEffect, BlockTrace, BufferId, Checkpoint, Checkpoints, Ending, Options, Probe, StepKind,
    Visit,
};

use crate::{HEADERS, compile, kernel_program, run_with};

const A: BufferId = BufferId(0);

fn checkpoint(shape: &str, body: &str) -> (Program, Arc<Checkpoint>) {
    let program = compile(&format!("{HEADERS}{}", kernel_program(shape, body)));
    let options = Options { checkpoints: Checkpoints::Of(0), ..Options::default() };
    let mut record = whichthread_sim::run(&program, &options).unwrap();
    assert_eq!(record.ending, Ending::Watched);
    let checkpoint = record.launches[0].checkpoint.take().unwrap();
    (program, checkpoint)
}

fn trace(shape: &str, body: &str, block: u64) -> (Program, BlockTrace) {
    let (program, checkpoint) = checkpoint(shape, body);
    let trace = checkpoint.trace(&program, &[block], 1 << 24).remove(0);
    (program, trace)
}

/// The elements of `a` that the last write to `a[index]` was computed from.
fn sources(shape: &str, body: &str, index: i64) -> Vec<i64> {
    let (_, trace) = trace(shape, body, 0);
    let write = trace
        .accesses
        .iter()
        .rposition(|it| it.is_write && (it.buffer, it.offset) == (A, 4 * index));
    let mut found = Vec::new();
    trace.sources([write.unwrap()], usize::MAX, |_, read| {
        found.extend((read.buffer == A).then_some(read.offset / 4));
        Visit::Deeper
    });
    found.sort_unstable();
    found.dedup();
    found
}

#[test]
fn a_block_shows_each_threads_values_conditions_and_accesses() {
    let body = "int i = blockIdx.x * 4 + t; if (i < 7) a[i] += i; __syncthreads(); a[254 + i] = 1;";
    let (program, trace) = trace("2, 4", body, 1);
    let told = trace.steps.iter().filter_map(|step| {
        let (text, words) = (program.text(step.span), step.words_of(2)?);
        Some(match &step.kind {
            StepKind::Probed(Probe::Assigned(function, local), _) => {
                format!("{} gets {}", program[*function][*local].name, words[0])
            }
            StepKind::Probed(Probe::Condition, _) => format!("{text} is {}", words[0]),
            StepKind::Accessed(kind, _) => {
                let access = trace.accesses[trace.accesses_of(step, 2).start];
                format!(
                    "{kind:?} {text} at {}: {} {:?}",
                    access.offset / 4,
                    access.bits,
                    access.effect
                )
            }
            StepKind::Barrier => "barrier".to_owned(),
            _ => return None,
        })
    });
    let expected = [
        "t gets 2",
        "i gets 6",
        "i < 7 is 1",
        "Read a[i] at 6: 0 Moved",
        "Write a[i] at 6: 6 Moved",
        "barrier",
        "Write a[254 + i] at 260: 1 Dropped",
    ];
    assert_eq!(told.skip(1).collect::<Vec<_>>(), expected);
}

/// Each block is recorded alone, and all their writes together must give what the first run left.
#[test]
fn the_blocks_that_are_run_again_write_what_they_wrote_at_first() {
    for (is_independent, body) in [
        (true, "int i = blockIdx.x * 40 + t; a[i] += i * i;"),
        (true, "a[t] = blockIdx.x + 1;"),
        (false, "a[t] += a[t + 1] + blockIdx.x + 1;"),
        (false, "a[1 + blockIdx.x * 40 + t] = atomicAdd(a, t % 3);"),
        (false, "if (t % 2 || a[t / 2] > 3) a[t] = a[39 - t] + t; else for (int i = 0; i < t && a[i] != 5; i++) a[i]++;"),
        (false, "a[blockIdx.x * 40 + t] = (int)clock();"),
        (
            false,
            "if (t == 0) { while (atomicAdd(a, 0) != 3 - blockIdx.x); a[1] = a[1] * 10 + blockIdx.x + 1;
             __threadfence(); atomicAdd(a, 1); }",
        ),
        (true, "__shared__ int s[40]; s[t] = t + blockIdx.x; s[t] += s[39 - t]; a[blockIdx.x * 40 + t] = s[t / 2];"),
        (true, "int own[4] = {t, 2, 3}; memcpy(a + blockIdx.x * 64 + t % 16 * 4, own, 12); if (t == 39) a[1 << 28] = 1;"),
    ] {
        let (program, checkpoint) = checkpoint("4, 40", body);
        assert_eq!(checkpoint.has_independent_blocks, is_independent, "{body}");
        let mut bytes = checkpoint.before(A).unwrap().get(0..1024).unwrap().to_vec();
        // The blocks that wait for a signal end in the opposite order.
        let blocks = if body.contains("while") { [3, 2, 1, 0] } else { [0, 1, 2, 3] };
        for block in blocks {
            let trace = checkpoint.trace(&program, &[block], 1 << 24).remove(0);
            assert!(trace.is_complete, "{body}");
            let writes = trace.accesses.iter().filter(|it| it.is_write && it.buffer == A);
            let polls = |offset| body.contains("while") && offset == 0;
            for write in writes.filter(|it| it.effect == AccessEffect::Moved && !polls(it.offset)) {
                let size = write.size.into();
                bytes[write.offset as usize..][..size].copy_from_slice(&write.bits.to_le_bytes()[..size]);
            }
        }
        let skipped = if body.contains("while") { 4 } else { 0 };
        assert_eq!(&bytes[skipped..], checkpoint.after(A).unwrap().get(skipped..1024).unwrap(), "{body}");
    }
}

#[test]
fn a_value_is_followed_back_through_whatever_carried_it() {
    let from = |body: &str| sources("1, 8", body, 100);
    assert_eq!(from("int x = a[t + 1], y = a[t + 2]; x = y * 2; a[100 + t] = x;"), [2]);
    assert_eq!(
        from("__shared__ int s[8]; s[t] = a[t]; __syncthreads(); a[100 + t] = s[7 - t] + s[1];"),
        [1, 7]
    );
    assert_eq!(from("a[100 + t] = __shfl_down_sync(0xff, a[t], 3);"), [3]);
    assert_eq!(from("a[100 + t] = __ballot_sync(0xff, t < 2 ? a[t] : 0);"), [0, 1]);
    assert_eq!(from("if (t % 4 == 1) atomicAdd(a + 100, a[t]);"), [1, 5, 100]);
    assert_eq!(
        from("int own[3]; for (int i = 0; i < 3; i++) own[i] = a[t + i]; a[100 + t] = own[2];"),
        [2]
    );
    assert_eq!(from("int4 v = ((int4*)a)[t + 1]; a[100 + t] = v.z;"), [6]);
    assert_eq!(from("a[100 + t] = a[20 + a[t]];"), [0, 20]);
    assert_eq!(from("int x = 1; if (a[t + 9] == 0) x = 2; a[100 + t] = x;"), [9]);
    assert_eq!(from("if (a[t + 9] == 0) a[50 + t] = 1; a[100 + t] = a[t];"), [0]);
}

#[test]
fn a_search_finds_the_blocks_that_touch_an_element() {
    let (program, checkpoint) =
        checkpoint("3, 4", "if (blockIdx.x) a[t / 2] += 1; a[250 + blockIdx.x * 4 + t] = 1;");
    let found = |index| {
        let blocks = checkpoint.find(&program, A, index).into_iter();
        blocks.map(|it| (it.block, it.counts, it.threads[1])).collect::<Vec<_>>()
    };
    assert_eq!(found(1), [(1, [2, 2, 0], Some(6)), (2, [2, 2, 0], Some(10))]);
    assert_eq!(found(259), [(2, [0, 1, 0], Some(9))]);
}

#[test]
fn a_trace_that_outgrows_its_budget_says_so() {
    let (program, checkpoint) = checkpoint("1, 32", "for (int i = 0; i < 5000; i++) a[t] += i;");
    let trace = checkpoint.trace(&program, &[0, 1], 1 << 20).pop().unwrap();
    assert!(trace.block == 0 && !trace.is_complete && trace.bytes < 1 << 21);
}

#[test]
fn keeping_launches_does_not_change_the_clock_that_seeds_a_program() {
    let source = r#"#include <time.h>
        __global__ void k(size_t *a) { a[threadIdx.x] = (size_t)threadIdx.x * 3; }
        int main() { size_t *d; cudaMalloc(&d, 8000); k<<<1, 1000>>>(d); printf("%ld", clock()); }"#;
    let printed = |snapshot_bytes| {
        let checkpoints = Checkpoints::Within(snapshot_bytes);
        run_with(source, &Options { snapshot_bytes, checkpoints, ..Options::default() })
            .record
            .stdout
    };
    assert_eq!(printed(0), printed(1 << 20));
}

#[test]
fn watching_does_not_undo_fusing() {
    let (_, trace) = trace("1, 1", "float x = 1.0001f + t, y = 1.0003f, r = x * y - 1;", 0);
    let bits = trace.steps.last().unwrap().words_of(0).unwrap()[0];
    assert_eq!(f32::from_bits(bits as u32), 1.0001_f32.mul_add(1.0003, -1.0));
}
