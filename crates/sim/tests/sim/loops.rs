//! Host loops that run in lanes leave the same record as those that the interpreter runs alone.

use proptest::prelude::*;
use proptest::sample::select;
use whichthread_sim::{Limits, Options};

use crate::{Ran, run_with, seeded};

/// `a` and `f` are the host's own, `r` and `g` hold results that nearly match them, `m` is managed,
/// and `u` is only half written.
fn program(loops: &str) -> String {
    format!(
        r#"const int N = 1500;
        struct P {{ float x; int y; short z; }};
        int counter; P points[N];
        __global__ void k(int *r, float *g, int *m) {{
            int i = blockIdx.x * 500 + threadIdx.x;
            r[i] = m[i] = i % 97 + (i == 700 || i > 1400);
            g[i] = i * 0.5f + i % 13 * 0.001f + (i == 1100);
        }}
        int main() {{
            int *a = new int[N], *b = new int[N](), *u = new int[N], *r = new int[N], *m, *dr;
            float *f = new float[N], *g = new float[N], *dg, x = 0, worst = 0;
            int small[8] = {{}}, s = 0, t = 1, bad = 0; long w = 0; double y = 0; unsigned h = 7;
            std::vector<int> v(N);
            for (int i = 0; i < N; i++) a[i] = i % 97, f[i] = i * 0.5f;
            for (int i = 0; i < N / 2; i++) u[i] = i;
            cudaMalloc(&dr, 4 * N); cudaMalloc(&dg, 4 * N); cudaMallocManaged(&m, 4 * N);
            k<<<3, 500>>>(dr, dg, m);
            cudaMemcpy(r, dr, 4 * 900, cudaMemcpyDeviceToHost);
            cudaMemcpy(r + 900, dr + 900, 4 * 500, cudaMemcpyDeviceToHost);
            cudaMemcpy(g, dg, 4 * N, cudaMemcpyDeviceToHost);
            {loops}
            printf("%d %d %d %ld %u %a %a %a %d %d %d\n", s, t, bad, w, h, x, y, worst, counter, small[1], rand());
            for (int i = 0; i < N; i++)
                printf("%d %d %d %d %d %d %a %a %d\n", a[i], b[i], u[i], v[i], m[i], r[i], f[i], points[i].x, points[i].y);
        }}"#
    )
}

/// Runs a program both ways. Returns the steps taken with lanes and without.
#[track_caller]
fn compare(source: &str) -> [u64; 2] {
    let limits = Limits { steps: 1 << 30, ..Limits::default() };
    let [lanes, alone] = [true, false]
        .map(|host_lanes| run_with(source, &Options { host_lanes, limits, ..Options::default() }));
    let facts = |ran: &Ran| {
        format!(
            "{:#?}\n{}",
            (&ran.ending, &ran.faults, &ran.transfers, &ran.observations),
            ran.stdout
        )
    };
    let (ours, theirs) = (facts(&lanes), facts(&alone));
    assert_eq!(ours.lines().zip(theirs.lines()).find(|(a, b)| a != b), None, "{source}");
    assert_eq!(ours.len(), theirs.len(), "{source}");
    [lanes.steps, alone.steps]
}

/// Bodies that courses write, which must gain from lanes.
const PLAIN: &[&str] = &[
    "b[i] = i % 7;",
    "f[i] = rand() / (float)RAND_MAX; b[i] = rand() & 255;",
    "b[i] = a[i] + 2 * b[i];",
    "b[i] = a[N - 1 - i];",
    "v[i] = v[i] + a[i];",
    "points[i].x = f[i]; points[i].y = i;",
    "x += f[i] * f[N - 1 - i];",
    "y += g[i];",
    "w += m[i];",
    "b[3] += a[i] * a[i];",
    "counter++; b[i] = counter % 5;",
    "for (int j = 0; j < 3; j++) b[i] += a[j] * i;",
    "if (a[i] > t) t = a[i];",
    "f[i] = g[i] * 2;",
    "bad += m[i] != a[i];",
    "if (fabs(g[i] - f[i]) > 2) break;",
    "if (fabsf(g[i] - f[i] - x) > 0.1f) bad++;",
    "worst = fmaxf(worst, fabsf(g[i] - f[i]));",
    "worst = fmaxf(fabsf(g[i] - f[i]), worst);",
    "y += (g[i] - f[i]) * (g[i] - f[i]);",
];

#[test]
fn the_loops_that_courses_write_run_in_lanes() {
    let [lanes_before, alone_before] = compare(&program(""));
    for body in PLAIN {
        let loops = format!("for (int n = 0; n < 8; n++) for (int i = 0; i < N; i++) {{ {body} }}");
        let [lanes, alone] = compare(&program(&loops));
        let (lanes, alone) = (lanes - lanes_before, alone - alone_before);
        assert!(lanes < alone * 2 / 3, "{lanes} steps against {alone}: {body}");
    }
}

const HEADS: &[&str] = &[
    "for (int i = 0; i < N; i++)",
    "for (int i = 0; i < N; i++)",
    "for (int i = 0; i <= N; ++i)",
    "for (int i = N - 1; i >= 0; i--)",
    "for (unsigned i = N - 1; i < N; i -= 3)",
    "for (size_t i = 1; i != 1201; i += 2)",
    "for (short i = 0; i < N; i++)",
    "for (long i = 5; i < N; i++)",
    "for (int j = 0; j < 30; j++) for (int i = 50 * j; i < 50 * j + 50; i++)",
    "for (int j = 0; j < 20; j++) for (int i = j; i < N; i += 20)",
    "for (int j = 0; j < N; j += 4) for (int i = j; i < j + 4; i++)",
    "for (int *p = a, i = 0; p != a + N; i += 1 + (*p++ < 0))",
];
/// Each `@` stands for an `int` in memory, and each `#` for a number.
const STATEMENTS: &[&str] = &[
    "@ = #;",
    "@ = #;",
    "@ += #;",
    "@ = @ - #;",
    "s += #;",
    "s = t; t = #;",
    "w += (long)# * #;",
    "h = h * 31 + #;",
    "h += 4000000u;",
    "s += 2000000;",
    "x += #;",
    "b[i] = # / (i - 900);",
    "b[i] = # << i / 40;",
    "b[i] = i * 2000000;",
    "b[i] = (char)i + (unsigned short)(i * 60);",
    "((char*)b)[i] = #; t = ((signed char*)b)[i];",
    "((unsigned*)b)[i] = h - i; w += b[i];",
    "y += (unsigned)i - 800u;",
    "if (# > #) bad++;",
    "if (i == 777) continue;",
    "if (i > 1300) break;",
    "if (@ != @) bad++;",
    "int unset; if (i != 1000) unset = i; s ^= unset;",
    "if (fabs(g[i] - f[i]) > 1e-4 * f[i]) bad++;",
    "{ float e = g[i] - f[i]; if (e < 0) e = -e; if (e > worst) worst = e; }",
];
const PLACES: &[&str] = &[
    "a[i]",
    "a[i]",
    "b[i]",
    "b[i]",
    "u[i]",
    "r[i]",
    "m[i]",
    "v[i]",
    "a[i + 1]",
    "a[i - 1]",
    "a[i - 40]",
    "b[i + 300]",
    "b[2 * i]",
    "a[i / 2]",
    "b[a[i]]",
    "a[600]",
    "small[1]",
    "small[i % 8]",
    "counter",
    "points[i].y",
    "(t > 0 ? a : b)[i]",
];
const NUMBERS: &[&str] = &["@", "@", "@", "i", "3", "s", "t", "rand() % 9", "(i * 7 - 11)"];

fn statement() -> impl Strategy<Value = String> {
    let several = |choices| prop::collection::vec(select(choices), 4);
    (select([STATEMENTS, STATEMENTS, PLAIN].concat()), several(NUMBERS), several(PLACES)).prop_map(
        |(template, numbers, places)| {
            let text =
                numbers.iter().fold(template.to_owned(), |text, it| text.replacen('#', it, 1));
            format!("{{ {} }}", places.iter().fold(text, |text, it| text.replacen('@', it, 1)))
        },
    )
}

fn a_loop() -> impl Strategy<Value = String> {
    (select(HEADS), prop::collection::vec(statement(), 1..4))
        .prop_map(|(head, body)| format!("{head} {{ {} }}\n", body.concat()))
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn lanes_change_nothing_but_the_steps(loops in prop::collection::vec(a_loop(), 1..3)) {
        compare(&program(&format!("{} if (worst > 0.5f || y > 9) bad++;", loops.concat())));
    }
}
