//! The device's short cuts change nothing in the record but its steps, and they save many of those.

use proptest::prelude::*;
use proptest::sample::select;
use whichthread_sim::{Ending, Limits, Options, Record};

use crate::{compile, run_with, seeded};

/// Elements in each global array of a generated program.
const LENGTH: u64 = 1024;

const SHAPES: &[&str] = &[
    "3, 64",
    "4, 32",
    "5, 1",
    "3, 50",
    "dim3(2, 2), dim3(8, 8)",
    "dim3(3, 2), dim3(5, 3)",
    "2, dim3(4, 4, 4)",
];
const NUMBERS: &[&str] = &[
    "t",
    "t",
    "i",
    "i",
    "threadIdx.x",
    "threadIdx.y",
    "blockIdx.x",
    "k",
    "x",
    "w",
    "0",
    "1",
    "2",
    "3",
    "8",
    "31",
    "32",
    "100",
    "-1",
    "2147483600",
    "4294967290u",
    "(1L << 62)",
];
const OPERATORS: &[&str] = &[
    "+", "+", "+", "-", "-", "*", "*", "/", "%", "<<", ">>", "&", "^", "<", "<=", "==", "!=", ">",
];
const CASTS: &[&str] =
    &["", "", "", "", "(int)", "(unsigned)", "(long)", "(size_t)", "(char)", "(unsigned short)"];
/// Indices that are mostly in bounds, and that race only in some company.
const INDICES: &[&str] = &[
    "i",
    "i",
    "i",
    "t",
    "t",
    "i + 1",
    "t + 1",
    "w - 1 - t",
    "2 * i",
    "2 * i + 1",
    "t / 2",
    "t % 8",
    "k",
    "0",
    "i + 256 * k",
    "t + w * k",
    "t ^ 1",
    "(i * 7) % 256",
    "threadIdx.x * 8 + threadIdx.y",
    "min(i + 1, 99)",
    "max(t - 1, 0)",
    "(x & 63)",
    "t - 5",
    "i + 1000",
    "t + 230",
    "1040 - 3 * t",
    "threadIdx.x * 40 + threadIdx.y + 120",
];
const CONDITIONS: &[&str] = &[
    "t < 32",
    "t == 0",
    "t != 3",
    "i < 100",
    "t % 2",
    "t >= w / 2",
    "threadIdx.x > 0",
    "k == 1",
    "blockIdx.x == 1",
    "t < 32 >> k",
    "x & 4",
];
/// `#` stands for a number, `$` for an index and `@` for an array.
const STATEMENTS: &[&str] = &[
    "x = #;",
    "y += #;",
    "y += min((long)#, (long)#) - max((unsigned)#, (unsigned)#);",
    "y += @[$];",
    "x += @[$] + @[$];",
    "y += @[#];",
    "@[$] = #;",
    "@[$] = x;",
    "@[$] += 1;",
    "@[#] = t;",
    "y += atomicAdd(&@[$], 1);",
    "atomicMax(@ + $, x);",
    "((char*)@)[$] = t;",
    "y += ((short*)@)[$];",
    "y += *(int*)((char*)@ + $);",
    "((double*)@)[$] += 0.5 * t;",
    "f = f * 1.0000001f + @[$];",
    "pair = ((Pair*)@)[$];",
    "((Pair*)@)[$] = pair;",
    "pair.second += ((Pair*)@)[$].first;",
    "y += own[k] + own[t % 4];",
    "own[# & 3] = x;",
    "p = t < 20 ? a : b + 1;",
    "y += sum(@, $, #);",
    "y += depth(t % 3);",
    "__syncthreads();",
    "__syncthreads();",
    "__syncthreads();",
    "__syncwarp();",
    "y += __syncthreads_count(#);",
    "x += __shfl_xor_sync(0xffffffff, x, 1 << k);",
    "x += __shfl_sync(0xffffffff, x, #, 8);",
    "y += __ballot_sync(__activemask(), #);",
];

fn number() -> impl Strategy<Value = String> {
    select(NUMBERS).prop_map(str::to_owned).prop_recursive(3, 8, 2, |inner| {
        (select(CASTS), inner.clone(), select(OPERATORS), inner)
            .prop_map(|(cast, a, op, b)| format!("({cast}{a} {op} {b})"))
    })
}

fn statements() -> impl Strategy<Value = String> {
    use prop::collection::vec;
    let arrays = select(&["a", "a", "b", "half", "tile", "tile", "p"][..]);
    let parts = (select(STATEMENTS), vec(number(), 4), vec(select(INDICES), 2), vec(arrays, 2));
    let simple = parts.prop_map(|(template, numbers, indices, arrays)| {
        let numbers = numbers.iter().map(|it| ('#', format!(" {it}")));
        let indices = indices.iter().map(|it| ('$', format!("({it})")));
        let arrays = arrays.iter().map(|it| ('@', it.to_string()));
        let fillings = numbers.chain(indices).chain(arrays);
        fillings.fold(template.to_owned(), |text, (mark, it)| text.replacen(mark, &it, 1))
    });
    let statement = simple.prop_recursive(2, 8, 2, |inner| {
        let condition = prop_oneof![3 => select(CONDITIONS).prop_map(str::to_owned), 1 => number()];
        (0..8, condition, inner.clone(), inner).prop_map(|(form, test, a, b)| match form {
            0 | 1 => format!("if ({test}) {{ {a} {b} }}"),
            2 => format!("if ({test}) {{ {a} }} else {{ {b} }}"),
            3 | 4 => format!("for (int k = 0; k < 3; k++) {{ {a} {b} }}"),
            5 => format!("for (int k = 0; k < 4; k++) {{ {a} if ({test}) break; {b} }}"),
            6 => format!("for (int i = first; i < 300; i += all) {{ {a} }}"),
            _ => format!("{a} if ({test}) return;"),
        })
    });
    vec(statement, 1..6).prop_map(|statements| statements.join("\n"))
}

fn program(shape: &str, body: &str) -> String {
    format!(
        r#"#include <stdio.h>
        struct Pair {{ int first, second; }};
        __device__ int depth(int n) {{ return n > 0 ? depth(n - 1) + n : 1; }}
        __device__ long sum(const int *from, int at, long more) {{
            long total = more & 7;
            for (int n = 0; n < 2; n++) if (at + n < 900) total += from[at + n] % 1000 + n * n;
            return total > 5 ? total - at % 3 : total + at / 3;
        }}
        __global__ void kernel(int *a, int *b, int *half, unsigned long *out) {{
            __shared__ int tile[256];
            int w = blockDim.x * blockDim.y * blockDim.z, all = w * gridDim.x * gridDim.y;
            int t = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
            int first = (blockIdx.y * gridDim.x + blockIdx.x) * w + t, i = first, k = 0, x = t;
            int own[4], *p = b + t;
            unsigned long y = 0;
            float f = t;
            Pair pair = {{t, i}};
            own[0] = own[1] = own[2] = t;
            for (int n = t; n < 200; n += w) tile[n] = n;
            __syncthreads();
            {body}
            out[first] = y * 31 + x + pair.second + __float_as_int(f);
        }}
        int main() {{
            int *a, *b, *half;
            unsigned long *out, hash = 0;
            cudaMallocManaged(&a, 4 * {LENGTH});
            cudaMallocManaged(&b, 4 * {LENGTH});
            cudaMallocManaged(&half, 4 * {LENGTH});
            cudaMallocManaged(&out, 8 * {LENGTH});
            for (int i = 0; i < {LENGTH}; i++) a[i] = i, b[i] = i % 5, out[i] = 0;
            for (int i = 0; i < 128; i++) half[i] = i;
            kernel<<<{shape}>>>(a, b, half, out);
            cudaDeviceSynchronize();
            for (int i = 0; i < {LENGTH}; i++) hash = hash * 33 + a[i] + 7L * b[i] + out[i];
            printf("%lu", hash);
        }}"#
    )
}

/// All that a record says of its launches, one fact to a line.
fn facts(record: &Record) -> Vec<String> {
    let mut facts = vec![format!("{:?}", (&record.ending, &record.stdout, &record.reached))];
    facts.push(format!("{:?}", record.observations));
    facts.extend(record.faults.iter().map(|fault| format!("{fault:?}")));
    for launch in &record.launches {
        let threads = (launch.idle_threads, launch.idle_blocks, launch.writing_threads);
        let rest = (&launch.outcome, launch.most_writes, launch.returned_before, &launch.snapshot);
        facts.push(format!("{threads:?} {rest:?}"));
        for used in &launch.uses {
            let sets = [&used.read, &used.written, &used.updated, &used.several_writers];
            facts.push(format!("{:?}", (used.buffer, sets, &used.sites)));
            let touched = used.read.union(&used.written).union(&used.updated);
            facts.extend(touched.iter().map(|at| format!("{at}: {:?}", used.cell(at as u64))));
        }
    }
    facts
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_record_is_that_of_a_run_lane_by_lane(
        shape in select(SHAPES),
        body in statements(),
        detail_bytes in select(&[0, 1 << 24, 1 << 24][..]),
    ) {
        let program = compile(&program(shape, &body));
        let [quick, reference] = [false, true].map(|lane_by_lane| {
            let options =
                Options { lane_by_lane, detail_bytes, snapshot_bytes: 1 << 20, ..Options::default() };
            facts(&whichthread_sim::run(&program, &options).unwrap())
        });
        prop_assert_eq!(quick.iter().zip(&reference).find(|(ours, theirs)| ours != theirs), None);
        prop_assert_eq!(quick.len(), reference.len());
    }
}

/// Runs a kernel on two zeroed arrays of `n` floats, `launches` times.
pub(super) fn launch(n: u64, launches: u32, shape: &str, body: &str, options: &Options) -> Record {
    let source = format!(
        "__global__ void k(float *a, float *b, int n, int turn) {{
            int t = threadIdx.x, i = blockIdx.x * blockDim.x + t, y = blockIdx.y * blockDim.y + threadIdx.y;
            {body}
        }}
        int main() {{
            float *a, *b;
            cudaMalloc(&a, 4L * {n}); cudaMemset(a, 0, 4L * {n});
            cudaMalloc(&b, 4L * {n}); cudaMemset(b, 0, 4L * {n});
            for (int turn = 0; turn < {launches}; turn++) k<<<{shape}>>>(a, b, {n}, turn);
        }}"
    );
    let record = run_with(&source, options).record;
    assert_eq!(record.ending, Ending::Exited(0), "{body}");
    record
}

#[test]
fn plain_kernels_take_the_short_cuts() {
    for (shape, body) in [
        ("256, 256", "if (i < n - 9) b[i] += a[i];"),
        ("4, 256", "for (; i < n; i += gridDim.x * blockDim.x) b[i] = a[n - 1 - i];"),
        ("256, 256", "b[i % 256 * 256 + i / 256] = a[i];"),
        (
            "dim3(4, 4), dim3(16, 16)",
            "float s = 0; for (int k = 0; k < 64; k++) s += a[y * 64 + k] * a[k * 64 + i];
            b[y * 64 + i] = s;",
        ),
        (
            "256, 256",
            "__shared__ float s[256]; s[t] = a[i];
            for (int d = 128; d > 0; d /= 2) { __syncthreads(); if (t < d) s[t] += s[t + d]; }
            if (t == 0) b[blockIdx.x] = s[0];",
        ),
    ] {
        let [quick, reference] = [false, true].map(|lane_by_lane| {
            let options = Options { lane_by_lane, ..Options::default() };
            let steps = |launches| launch(1 << 16, launches, shape, body, &options).steps;
            steps(1) - steps(0)
        });
        assert!(4 * quick < reference, "{quick} against {reference}: {body}");
    }
}

#[test]
fn a_race_with_an_access_made_long_before_names_its_thread() {
    let body = "b[i] += a[i]; if (i == n - 1) a[70000] = 1;";
    let record = launch(1 << 17, 1, "512, 256", body, &Options::default());
    let [fault] = &record.faults[..] else { panic!("{:?}", record.faults) };
    let whichthread_sim::FaultKind::Race { other, .. } = fault.kind else { panic!("{fault:?}") };
    assert_eq!((fault.first_index, other.thread), (Some(70000), 70000));
}

#[test]
fn a_plainly_used_array_needs_little_shadow() {
    // The checks may use twice the limit, and a witness for each element would take four times it.
    let limits = Limits { memory: 33 << 20, ..Limits::default() };
    let options = Options { limits, ..Options::default() };
    let record = launch(1 << 22, 1, "1 << 14, 256", "a[i] += b[i]; b[i] = 0;", &options);
    assert_eq!(record.launches[0].uses[0].written, (0..1 << 22).into());
}

#[test]
fn a_launch_does_not_pay_for_what_it_leaves_alone() {
    let [small, large] = [1 << 12, 1 << 22].map(|n| {
        let body = "a[n - 1 - 32 * turn - t] += 1;";
        let steps = |launches| launch(n, launches, "1, 32", body, &Options::default()).steps;
        steps(100) - steps(0)
    });
    assert!(large < small + small / 10, "{large} against {small}");
}
