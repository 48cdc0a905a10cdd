//! What the record says of buffers, copies and launches.

use whichthread_lang::ir::Scalar;
use whichthread_sim::{IndexSet, Options, Snapshot, TransferKind, Value};

use crate::{kernel_program, run, run_kernel, run_with};

const SHORT_GRID: &str = "
    __global__ void twice(const float *in, float *out, int n) {
        int i = blockIdx.x * blockDim.x + threadIdx.x;
        if (i < n) out[i] = 2 * in[i];
    }
    int main() {
        std::vector<float> h(100, 1);
        float *d_in, *d_out;
        cudaMalloc((void**)&d_in, 400); cudaMalloc((void**)&d_out, 400);
        cudaMemcpy(d_in, h.data(), 400, cudaMemcpyHostToDevice);
        twice<<<3, 32>>>(d_in, d_out, 100);
        cudaMemcpy(h.data(), d_out, 400, cudaMemcpyDeviceToHost);
        h[12] = 0;
        return h[10] + h[11] + h[12];
    }";

#[test]
fn a_launch_names_its_buffers_and_who_touched_each_element() {
    let ran = run(SHORT_GRID);
    let launch = &ran.launches[0];
    assert_eq!((launch.name.as_str(), launch.arguments[2].value), ("twice", Value::Int(100)));
    let out = &launch.uses[1];
    let buffer = ran.buffer(out.buffer);
    assert_eq!(
        (buffer.name.as_str(), buffer.element.scalar, buffer.elements()),
        ("d_out", Some(Scalar::F32), 100)
    );
    assert_eq!(
        (out.parameter, &out.written, out.defined_before.len()),
        (Some(1), &(0..96).into(), 0)
    );
    assert_eq!((out.sites[0].count, out.sites[0].highest), (96, 95));
    let writes = out.cell(40).unwrap().writes;
    assert_eq!(
        (writes.count, writes.samples[0].thread, ran.text(writes.samples[0].span)),
        (1, 40, "out[i]")
    );
    assert_eq!(out.cell(96), Some(Default::default()));
}

#[test]
fn a_copy_back_says_what_was_unwritten_and_what_the_host_read() {
    let ran = run(SHORT_GRID);
    let back = &ran.transfers[1];
    assert_eq!((back.kind, back.launches_before), (TransferKind::ToHost, 1));
    assert_eq!(
        [&back.read, &back.undefined, &back.looked_at],
        [0..100, 96..100, 10..12].map(IndexSet::from).each_ref()
    );
    assert_eq!(ran.buffer(back.to.unwrap().buffer).name, "h");
}

#[test]
fn reading_managed_memory_is_a_view() {
    let ran = run("__global__ void k(int *a) { a[threadIdx.x] = 1; }
        int main() {
            int *m; cudaMallocManaged(&m, 40);
            k<<<1, 4>>>(m); k<<<1, 4>>>(m); cudaDeviceSynchronize();
            return m[3] + m[4];
        }");
    let [view] = &ran.transfers[..] else { panic!("{:?}", ran.transfers) };
    assert_eq!(
        (view.launches_before, &view.read, &view.undefined),
        (2, &(3..5).into(), &(4..5).into())
    );
}

#[test]
fn buffers_take_the_names_that_their_users_know() {
    let ran = run("struct M { float *cells; };
        float *make() { float *p; cudaMalloc(&p, 4); return p; }
        void fill(void **out) { cudaMalloc(out, 4); }
        __global__ void k(float *x) {}
        int main() {
            M m; cudaMalloc(&m.cells, 4);
            float *made = make(), *filled; fill((void**)&filled);
            k<<<1, 1>>>(filled);
        }");
    let names: Vec<_> =
        ran.buffers.iter().map(|buffer| (buffer.name.as_str(), buffer.element.size)).collect();
    assert_eq!(names, [("m.cells", 4), ("made", 4), ("filled", 4)]);
}

#[test]
fn counts_are_exact_past_sixteen_bits() {
    let ran = run_kernel("70, 1000", "atomicAdd(a, 1);");
    let atomics = ran.launches[0].uses[0].cell(0).unwrap().atomics;
    assert_eq!((atomics.count, atomics.samples.len()), (70_000, 2));
}

#[test]
fn idle_and_overworked_threads_are_counted() {
    let ran =
        run_kernel("3, 32", "if (blockIdx.x == 0 && t < 4) for (int i = 0; i <= t; i++) a[t] = i;");
    let launch = &ran.launches[0];
    assert_eq!(
        [launch.idle_threads, launch.idle_blocks, launch.writing_threads, launch.most_writes],
        [92, 2, 4, 4]
    );
}

#[test]
fn the_sets_do_not_depend_on_the_budget_for_detail() {
    let options = Options { detail_bytes: 0, ..Options::default() };
    let ran = run_with(&kernel_program("1, 8", "a[t / 2 * 2] = 0; a[1] = 0;"), &options);
    let used = &ran.launches[0].uses[0];
    assert_eq!((used.several_writers.runs(), used.cell(0)), (&[0..3, 4..5, 6..7][..], None));
}

fn snapshot(body: &str, snapshot_bytes: u64) -> Option<Snapshot> {
    let options = Options { snapshot_bytes, ..Options::default() };
    run_with(&kernel_program("1, 2", body), &options).record.launches.remove(0).snapshot
}

#[test]
fn a_snapshot_holds_memory_before_and_after() {
    let taken = snapshot(r#"a[t] = 7; printf("%d", t);"#, 4096).unwrap();
    let image = &taken.images[0];
    assert_eq!(
        (image.before[4], image.after.as_ref().unwrap()[4], taken.stdout.as_str()),
        (0, 7, "01")
    );
    assert_eq!(taken.pointers[0].2.buffer, image.buffer);
    assert_eq!(snapshot("a[t] = 7;", 2000), None);
}

#[test]
fn a_snapshot_says_what_replay_must_know() {
    for (body, expected) in [
        ("size_t i = t; a[i] = (long)t - 5; atomicAdd(a + 9, 1);", [false; 4]),
        ("size_t i = t; a[t] = (i - 1) % 7;", [true, false, false, false]),
        ("a[t] = atomicAdd(a + 9, 1);", [false, true, false, false]),
        ("atomicAdd((float*)a, 1.0f);", [false, false, true, false]),
        ("((int**)a)[t] = a;", [false, false, false, true]),
    ] {
        let it = snapshot(body, 4096).unwrap();
        assert_eq!(
            [!it.fits_32_bits, it.order_dependent, it.float_atomics, it.stored_pointers],
            expected,
            "{body}"
        );
    }
}

proptest::proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn index_sets_agree_with_plain_sets(runs: [[(i8, u8); 4]; 2]) {
        use std::collections::BTreeSet;
        let [(a, plain_a), (b, plain_b)] = runs.map(|runs| {
            let runs = runs.map(|(start, len)| i64::from(start / 4)..i64::from(start / 4) + i64::from(len % 12));
            let mut set = IndexSet::default();
            runs.iter().for_each(|run| set.insert(run.clone()));
            (set, runs.into_iter().flatten().collect::<BTreeSet<i64>>())
        });
        assert!(a.runs().is_sorted_by(|x, y| x.end < y.start));
        assert!(a.union(&b).iter().eq(&plain_a | &plain_b));
        assert!(a.intersection(&b).iter().eq(&plain_a & &plain_b));
        assert!(a.difference(&b).iter().eq(&plain_a - &plain_b));
    }
}
