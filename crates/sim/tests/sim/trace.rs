//! Running again to follow a thread, an element or a buffer.

use whichthread_sim::{AccessKind, BufferId, Ending, Event, Options, Value, Watch};

use crate::{Ran, kernel_program, run_with};

const BODY: &str =
    "int i = blockIdx.x * 4 + t; if (i < 7) a[i / 2] += i; __syncthreads(); a[254 + i] = 1;";

fn watch(watch: Watch) -> Ran {
    let ran = run_with(
        &kernel_program("2, 4", BODY),
        &Options { watch: Some(watch), ..Options::default() },
    );
    assert_eq!(ran.ending, Ending::Watched);
    ran
}

fn accesses(ran: &Ran) -> Vec<(u64, AccessKind, i64)> {
    let access = |event: &Event| match *event {
        Event::Access { thread, kind, index, .. } => Some((thread, kind, index)),
        _ => None,
    };
    ran.trace.events.iter().filter_map(access).collect()
}

#[test]
fn a_thread_shows_its_values_conditions_and_accesses() {
    let ran = watch(Watch::Thread { launch: 0, thread: 6 });
    let line = |event: &Event| match event {
        Event::Value { span, value } => format!("{} is {value:?}", ran.text(*span)),
        Event::Assign { name, value, .. } => format!("{name} gets {value:?}"),
        Event::Branch { span, taken } => format!("{} went {taken}", ran.text(*span)),
        Event::Access { span, kind, index, value, .. } => {
            format!("{kind:?} {} at {index}: {value:?}", ran.text(*span))
        }
        Event::Barrier { .. } => "barrier".to_owned(),
    };
    let mut lines = ran.trace.events.iter().map(line);
    for expected in [
        "blockIdx.x is Uint(1)",
        "i gets Int(6)",
        "i < 7 went true",
        "Read a[i / 2] at 3: Int(0)",
        "Write a[i / 2] at 3: Int(6)",
        "barrier",
        "Write a[254 + i] at 260: Int(1)",
    ] {
        assert!(lines.any(|line| line == expected), "{expected} is missing or out of order");
    }
}

#[test]
fn an_element_shows_who_touched_it() {
    use AccessKind::{Read, Write};
    let element =
        |index| accesses(&watch(Watch::Element { launch: 0, buffer: BufferId(0), index }));
    assert_eq!(element(2), [(4, Read, 2), (5, Read, 2), (4, Write, 2), (5, Write, 2)]);
    assert_eq!(element(257), [(3, Write, 257)]);
}

#[test]
fn a_buffer_shows_every_access() {
    assert_eq!(accesses(&watch(Watch::Buffer { launch: 0, buffer: BufferId(0) })).len(), 7 + 7 + 8);
}

#[test]
fn snapshots_do_not_change_the_clock_that_seeds_a_program() {
    let source = r#"#include <time.h>
        __global__ void k(size_t *a) { a[threadIdx.x] = (size_t)threadIdx.x * 3; }
        int main() { size_t *d; cudaMalloc(&d, 8000); k<<<1, 1000>>>(d); printf("%ld", clock()); }"#;
    let printed = |snapshot_bytes| {
        run_with(source, &Options { snapshot_bytes, ..Options::default() }).record.stdout
    };
    assert_eq!(printed(0), printed(1 << 20));
}

#[test]
fn watching_does_not_undo_fusing() {
    let body = "float x = 1.0001f + t, y = 1.0003f, r = x * y - 1;";
    let options =
        Options { watch: Some(Watch::Thread { launch: 0, thread: 0 }), ..Options::default() };
    let ran = run_with(&kernel_program("1, 1", body), &options);
    let Some(Event::Assign { value, .. }) = ran.trace.events.last() else {
        panic!("{:?}", ran.trace)
    };
    assert_eq!(*value, Value::Float(1.0001_f32.mul_add(1.0003, -1.0)));
}
