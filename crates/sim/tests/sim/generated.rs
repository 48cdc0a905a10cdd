//! Generated programs, most of them full of faults. None may panic or vary between runs.

use proptest::prelude::*;
use proptest::sample::select;
use whichthread_sim::{AccessEffect, Checkpoints, Launch, LaunchOutcome, Limits, Options};

use crate::{compile, run, seeded};

const NUMBERS: &[&str] = &[
    "0",
    "1",
    "-1",
    "3",
    "8",
    "31",
    "32",
    "255",
    "2147483647",
    "4294967295u",
    "(1L << 39)",
    "(-9223372036854775807L - 1)",
    "(1L << 40)",
    "x",
    "y",
    "t",
    "t",
    "t",
];
const OPERATORS: &[&str] = &["+", "-", "*", "/", "%", "<<", ">>", "&", "^", "<", "==", "&&", "||"];
const INTEGERS: &[&str] = &["char", "unsigned short", "int", "unsigned", "long", "size_t", "bool"];

/// Statements in which each `#` stands for a number and each `@` for a pointer.
const ANYWHERE: &[&str] = &[
    "x = #;",
    "y += #;",
    "@[#] = #;",
    "x = @[#];",
    "@[#]++;",
    "p = @ + #;",
    "p = (int*)(size_t)#;",
    "((char*)@)[#] = #;",
    "((S*)@)[#] = s;",
    "s = ((S*)@)[#];",
    "s.b[#] = #;",
    "x = f(#, @);",
    "memcpy(@, @, #);",
    "memset(@, #, #);",
    "free(@);",
    "p = (int*)malloc(#);",
    "x = (int)((float)# / #);",
    "y = pow((double)#, (double)#);",
    "if (#) return;",
    "assert(#);",
    r#"printf("%*d %s %.*f", (int)#, #, (char*)@, (int)#, 1.5);"#,
];
const ON_DEVICE: &[&str] = &[
    "__syncthreads();",
    "__syncwarp(#);",
    "x = __shfl_sync(#, x, #, #);",
    "x = __ballot_sync(#, #);",
    "x = __shfl_up_sync(#, x, #, #);",
    "x = __syncthreads_count(#);",
    "x = atomicAdd(@ + #, #);",
    "atomicCAS(@, #, #);",
    "p = tile;",
    "p = dynamic;",
    "tile[#] = dynamic[#];",
];
const ON_HOST: &[&str] = &[
    "k<<<(unsigned)#, (unsigned)#, #>>>(@, s);",
    "k<<<2, 40, 64>>>(@, s);",
    "k<<<1, 33>>>(a, s);",
    "cudaMalloc(&p, #);",
    "cudaMallocManaged(&p, #);",
    "cudaMallocHost((void**)@, #);",
    "cudaFree(@);",
    "cudaMemcpy(@ + #, @, #, (cudaMemcpyKind)(# % 5));",
    "cudaMemset(@, #, #);",
    "cudaMemcpy(@, a + #, 16, cudaMemcpyDefault);",
    "cudaDeviceSynchronize();",
];

fn number() -> impl Strategy<Value = String> {
    select(NUMBERS).prop_map(str::to_owned).prop_recursive(2, 6, 2, |inner| {
        (select(INTEGERS), inner.clone(), select(OPERATORS), inner)
            .prop_map(|(ty, a, op, b)| format!("(({ty}){a} {op} {b})"))
    })
}

fn statements(particular: &[&'static str]) -> impl Strategy<Value = String> + use<> {
    let pointers = prop::collection::vec(select(&["a", "a", "p", "p", "own", "global"][..]), 2);
    let parts = (
        select([ANYWHERE, particular, particular].concat()),
        prop::collection::vec(number(), 3),
        pointers,
    );
    let simple = parts.prop_map(|(template, numbers, pointers)| {
        let filled = numbers
            .iter()
            .fold(template.to_owned(), |text, n| text.replacen('#', &format!(" {n}"), 1));
        pointers.iter().fold(filled, |text, pointer| text.replacen('@', pointer, 1))
    });
    let statement = simple.prop_recursive(2, 8, 2, |inner| {
        (0..3, number(), inner.clone(), inner).prop_map(|(form, n, a, b)| match form {
            0 => format!("if ({n}) {{ {a} }} else {{ {b} }}"),
            1 => format!("for (int i = 0; i < 3; i++) {{ {a} if ({n}) break; {b} }}"),
            _ => format!("do {{ {a} }} while ({n} && x++ < 5);"),
        })
    });
    prop::collection::vec(statement, 1..6).prop_map(|statements| statements.join("\n"))
}

/// Whether each block, recorded alone, writes what the launch left in memory.
fn reruns_alike(program: &whichthread_lang::ir::Program, launch: &Launch) -> bool {
    let checkpoint = launch.checkpoint.as_ref().unwrap();
    let traces: Vec<_> =
        (0..2).flat_map(|block| checkpoint.trace(program, &[block], 1 << 24)).collect();
    let writes = traces.iter().flat_map(|trace| &trace.accesses);
    let mut written = std::collections::BTreeMap::new();
    for write in writes.filter(|it| it.is_write && it.effect == AccessEffect::Moved) {
        let bytes = write.bits.to_le_bytes().into_iter().take(write.size.into());
        written.extend((write.offset as usize..).map(|at| (write.buffer, at)).zip(bytes));
    }
    let is_left = |((buffer, at), byte)| {
        checkpoint
            .after(buffer)
            .is_none_or(|left| left.get(at..at + 1).is_none_or(|it| it == [byte]))
    };
    traces.iter().any(|trace| !trace.is_complete) || written.into_iter().all(is_left)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn no_program_panics_and_each_is_deterministic(
        device in statements(ON_DEVICE),
        host in statements(ON_HOST),
    ) {
        let program = compile(&format!(
            "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <assert.h>
            struct S {{ int a; char b[5]; long c; }};
            __managed__ int global[8];
            __host__ __device__ int f(int n, int *p) {{ int m[2] = {{n}}; return n > 0 ? f(n / 2, m) + *p : 0; }}
            __global__ void k(int *a, S s) {{
                __shared__ int tile[40]; extern __shared__ int dynamic[];
                int t = threadIdx.x, x = t, own[4], *p = a + t; long y;
                {device}
            }}
            void host(int *a) {{ int t = 4, x = 2, own[8] = {{}}, *p = own; long y = 16; S s = {{}};
                k<<<2, 40, 64>>>(a, s);
                {host}
            }}
            int main() {{ int *a; cudaMallocManaged(&a, 256); host(a); }}"
        ));
        let limits = Limits { steps: 3_000_000, memory: 1 << 22, output: 1 << 16, ..Limits::default() };
        let options = Options { limits, snapshot_bytes: 1 << 16, checkpoints: Checkpoints::Within(1 << 24), ..Options::default() };
        let [first, second] = [(); 2].map(|()| whichthread_sim::run(&program, &options).unwrap());
        for launch in first.launches.iter().filter(|it| it.outcome == LaunchOutcome::Finished).take(2) {
            prop_assert!(reruns_alike(&program, launch));
        }
        prop_assert_eq!((first.steps, first.stdout, first.faults), (second.steps, second.stdout, second.faults));
    }

    /// The two interpreters share little but their instructions, and constants are converted apart.
    #[test]
    fn the_host_and_the_device_agree_on_defined_arithmetic(expression in number()) {
        let ran = run(&format!(
            r#"__host__ __device__ void show(int t) {{
                int x = 5 * t - 7; long y = t - 2;
                printf("%lld ", (long long){expression});
            }}
            __global__ void k() {{ show(threadIdx.x); }}
            int main() {{
                k<<<1, 4>>>(); cudaDeviceSynchronize(); printf("|");
                for (int t = 0; t < 4; t++) show(t);
            }}"#
        ));
        let (device, host) = ran.stdout.split_once('|').unwrap();
        prop_assert!(device == host || !ran.faults.is_empty(), "{} and {}", device, host);
    }
}
