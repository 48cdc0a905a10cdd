//! Each limit ends a run that passes it, and keeps the record so far.

use whichthread_sim::{Ending, LaunchOutcome, Limit, Limits, Options, run_with_progress};

use crate::{compile, kernel_program, run_with};

fn small() -> Options {
    let limits = Limits {
        recursion: 50,
        steps: 2_000_000,
        launches: 5,
        memory: 1 << 20,
        output: 100,
        ..Limits::default()
    };
    Options { limits, ..Options::default() }
}

#[test]
fn each_limit_is_named_with_its_place() {
    let recursive = "__host__ __device__ int f(int n) { return f(n + 1) + 1; }";
    for (source, limit, place) in [
        ("int main() { for (unsigned i = 0; i >= 0; i++); }".to_owned(), Limit::Steps, "i >= 0"),
        (kernel_program("1, 64", "while (t >= 0) __syncthreads();"), Limit::Steps, ""),
        (kernel_program("2, 1", "if (blockIdx.x) *a = 1; else while (!*a);"), Limit::Steps, ""),
        (kernel_program("dim3(2000000000, 65535), 1024", ""), Limit::Steps, ""),
        (format!("{recursive} int main() {{ f(0); }}"), Limit::Recursion, "f(n + 1)"),
        (format!("{recursive} {}", kernel_program("1, 1", "f(0);")), Limit::Recursion, "f(n + 1)"),
        (
            "__global__ void k() {} int main() { for (;;) k<<<1, 1>>>(); }".to_owned(),
            Limit::Launches,
            "k<<<1, 1>>>()",
        ),
        ("int main() { malloc(-1); }".to_owned(), Limit::Memory, "malloc(-1)"),
        ("int main() { for (;;) malloc(1); }".to_owned(), Limit::Memory, "malloc(1)"),
        (
            "int main() { int *d; cudaMalloc(&d, 1L << 35); }".to_owned(),
            Limit::Memory,
            "cudaMalloc(&d, 1L << 35)",
        ),
        ("int big[1 << 30]; int main() { return big[0]; }".to_owned(), Limit::Memory, "big"),
        (kernel_program("1, 1024", "int big[1000]; big[t] = 1;"), Limit::Memory, ""),
        (r#"int main() { printf("%2000000000d", 1); }"#.to_owned(), Limit::Output, ""),
        (kernel_program("100, 100", r#"printf("hello");"#), Limit::Output, r#"printf("hello")"#),
    ] {
        let ran = run_with(&source, &small());
        let Ending::Limit { limit: reached, span } = ran.ending else {
            panic!("{:?}: {source}", ran.ending)
        };
        assert_eq!(reached, limit, "{source}");
        assert!(
            !ran.text(span).is_empty() && ran.text(span).contains(place),
            "{}: {source}",
            ran.text(span)
        );
    }
}

/// Room for one look at a loop, and for the turn that follows it.
fn roomy() -> Options {
    Options { limits: Limits { steps: 70_000_000, ..Limits::default() }, ..Options::default() }
}

#[test]
fn a_loop_that_cannot_end_is_stopped_early() {
    let on_host = |body: &str| format!("int a[9]; int main() {{ int t = 3, n = 0; {body} }}");
    for (source, place) in [
        (on_host("while (t < 9) { a[t] += 1; n++; }"), "t < 9"),
        (on_host("while (t < 9) for (int j = 0; j < 9; j++) n += a[j];"), "t < 9"),
        (on_host("while (t < 9) for (int j = 0; j < 1; j++) n += a[j];"), "t < 9"),
        (kernel_program("1, 64", "for (int i = t; i < 99; i += blockIdx.x) a[i] += 1;"), "i < 99"),
        (kernel_program("1, 64", "for (int s = 32; s >= 0; s /= 2) __syncthreads();"), "s >= 0"),
    ] {
        let ran = run_with(&source, &roomy());
        let Ending::Endless { span } = ran.ending else { panic!("{:?}: {source}", ran.ending) };
        assert_eq!(ran.text(span), place);
    }
}

#[test]
fn a_loop_that_might_end_is_not_called_endless() {
    for body in [
        "for (long i = 0; i < 1L << 40; i++);",
        "while (a[0] < 2000000000) a[0]++;",
        "for (long i = 0; ; i++) if (i == 1L << 40) break;",
        "for (long i = 0; ; i++) a[i >> 30] = 0;",
        "for (long i = 1L << 40; ; i--) a[0] = 1 / i;",
        "for (long i = 0; i < 1L << 40; i++) for (int j = 0; j < 1; j++) a[j] = 0;",
    ] {
        let on_host = format!("int a[9]; int main() {{ {body} }}");
        for source in [on_host, kernel_program("1, 1", body)] {
            let ending = run_with(&source, &roomy()).ending.clone();
            assert!(matches!(ending, Ending::Limit { .. }), "{ending:?}: {source}");
        }
    }
}

#[test]
fn what_happened_before_a_limit_is_kept() {
    let ran =
        run_with(&kernel_program("1, 1", r#"printf("hi"); a[0] = a[256]; for (;;);"#), &small());
    assert_eq!((ran.stdout.as_str(), ran.faults.len(), ran.exit_code()), ("hi", 1, None));
    assert_eq!(ran.launches[0].outcome, LaunchOutcome::Unfinished);
    assert_eq!(ran.launches[0].uses[0].written, (0..1).into());
}

#[test]
fn freed_memory_does_not_count() {
    let ran =
        run_with("int main() { for (int i = 0; i < 5000; i++) free(malloc(1000)); }", &small());
    assert_eq!(ran.ending, Ending::Exited(0));
}

#[test]
fn a_long_loop_reports_its_line_after_what_was_printed() {
    static PRINTED: std::sync::Mutex<Vec<u8>> = std::sync::Mutex::new(Vec::new());
    let program = compile(
        "#include <cstdio>
         int main() {
           unsigned x = printf(\"so far\");
           for (int i = 0; i < 30000000; i++) x = x * 3 + i;
           return printf(\"%u\", x);
         }",
    );
    let echo: fn(&[u8]) = |text| PRINTED.lock().unwrap().extend_from_slice(text);
    let mut first = None;
    run_with_progress(&program, &Options { echo: Some(echo), ..Options::default() }, &mut |now| {
        let line = now.in_loop.map(|span| program.sources.line(span));
        first = first.take().or(line.map(|line| (line, PRINTED.lock().unwrap().clone())));
    })
    .unwrap();
    assert_eq!(first, Some((4, b"so far".to_vec())));
}

#[test]
fn a_long_launch_reports_progress() {
    let program = compile(&kernel_program("600000, 1024", ""));
    let mut reports = Vec::new();
    run_with_progress(&program, &Options::default(), &mut |report| reports.push(report)).unwrap();
    assert!(
        reports.len() > 1 && reports.is_sorted_by(|a, b| a.steps < b.steps && a.blocks < b.blocks)
    );
    assert!(
        reports.iter().all(|report| report.launches == 1 && report.blocks.unwrap().1 == 600000)
    );
}

/// A product of two 288 x 288 matrices, with a kernel's statements before its loop.
fn product(grid: &str, before: &str) -> String {
    format!(
        "__global__ void k(float *a, int n) {{
            int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
            {before}
            float sum = 0;
            for (int i = 0; i < n; i++) sum += a[y * n + i] * a[i * n + x];
            a[n * n + y * n + x] = sum;
        }}
        int main() {{
            float *a; cudaMalloc(&a, 288 * 288 * 8); cudaMemset(a, 0, 288 * 288 * 8);
            k<<<{grid}, dim3(16, 16)>>>(a, 288);
        }}"
    )
}

fn within(steps: u64) -> Options {
    Options { limits: Limits { steps, ..Limits::default() }, ..Options::default() }
}

#[test]
fn a_launch_that_cannot_end_is_refused_early() {
    let long = "float sum = 0; for (int i = 0; i < 4000; i++) sum += a[(t + i) % 256];";
    for source in [
        kernel_program("2000000000, 32", ""),
        kernel_program("dim3(65535, 65535), 32", "if (a[t] > 0) a[t] = 0;"),
        kernel_program(
            "dim3(999, 999), 256",
            &format!("if (blockIdx.x * 256 + t < 250000) {{ {long} }}"),
        ),
    ] {
        let ran = run_with(&source, &Options::default());
        assert!(matches!(ran.ending, Ending::Limit { limit: Limit::Steps, .. }), "{source}");
        assert!(ran.foreseen_steps > Some(Limits::default().steps), "{source}");
        assert!(ran.steps < 60_000_000, "{source}");
    }
}

#[test]
fn a_launch_that_can_end_is_never_refused() {
    for (grid, before) in [
        ("dim3(18, 18)", "if (x >= n || y >= n) return;"),
        ("dim3(18, 3000)", "if (x >= n || y >= n) return;"),
        ("dim3(18, 3000)", "if (y >= n + a[0]) return;"),
        // Its threads die far outside the array.
        ("dim3(18, 60000)", ""),
    ] {
        let source = product(grid, before);
        let needed = run_with(&source, &within(u64::MAX)).steps;
        assert_eq!(run_with(&source, &within(needed)).ending, Ending::Exited(0), "{grid} {before}");
    }
}

#[test]
fn the_machine_s_memory_is_a_limit_too() {
    let limits = Limits { machine_memory: 50 << 20, ..Limits::default() };
    let source = "int main() { malloc(30 << 20); puts(\"one\"); malloc(30 << 20); }";
    let ran = run_with(source, &Options { limits, ..Options::default() });
    assert!(matches!(ran.ending, Ending::Limit { limit: Limit::Memory, .. }));
    assert_eq!(ran.stdout, "one\n");
}
