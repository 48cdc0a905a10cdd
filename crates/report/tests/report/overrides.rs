//! `--set`, and the values that a run which reaches a limit suggests for it.

use whichthread_diagnose::{Analysis, Options};
use whichthread_lang::{Override, SourceMap};
use whichthread_repair::smaller_sizes;

fn printed(source: &str, sets: &str) -> Result<String, String> {
    let sources =
        SourceMap::from(source).with_overrides(sets.split(' ').map(|it| it.parse().unwrap()));
    let run = Analysis::of(sources, &Options::default(), &mut |_| {});
    run.map(|run| run.record.stdout).map_err(|it| format!("{} ({})", it.message, it.help.unwrap()))
}

#[test]
fn every_way_to_name_a_constant_can_be_set() {
    let declarations = [
        ("#define N (1 << 24) // large", ""),
        ("#ifndef N\n#define N 1024*1024\n#endif", ""),
        ("const int M = 2, N = M * 512;", ""),
        ("constexpr size_t N{1024};", ""),
        ("enum { M, N = 1024 };", ""),
        ("namespace sizes { static const unsigned N = 1024u; } using sizes::N;", ""),
        ("int N = 1024;", ""),
        ("int other() { int N = 3; return N; }", "int N = 1 << 24;"),
        ("#define BIG 1024", "const auto N = BIG;"),
        ("", "int N = argc > 1 ? atoi(argv[1]) : 1024;"),
    ];
    for (outside, inside) in declarations {
        let source = format!(
            "{outside}\nint main(int argc, char** argv) {{ {inside} printf(\"%d\", (int)(60 / N)); }}"
        );
        assert_eq!(printed(&source, "N=7 N=2+3"), Ok("12".to_owned()), "{source}");
    }
}

#[test]
fn what_depends_on_a_constant_follows_it_and_its_type_is_kept() {
    let source = "#define N 4ULL\n#define DT 0.5f\n#if N > 100\n#define KIND 1\n#else\n#define KIND 0\n#endif
        char bytes[N];
        int main() { printf(\"%llu %g %d %zu\", N * N, 1 / DT, KIND, sizeof bytes); }";
    assert_eq!(printed(source, "N=100000 DT=4"), Ok("10000000000 0.25 1 100000".to_owned()));
}

#[test]
fn a_name_has_to_mean_one_constant() {
    let source = "const int n = 10;\nint main() {\n int n = 20; printf(\"%d %d\", ::n, n); }";
    let refused = |sets| printed(source, sets).unwrap_err();
    assert_eq!(refused("N=1"), "cannot set `N`: no constant has that name (this program has `n`)");
    assert!(refused("n=1").ends_with("have that name (say which by its line: `--set n@3=1`)"));
    assert_eq!(printed(source, "n@3=1"), Ok("10 1".to_owned()));
    for bad in ["n", "n=", "=1", "n=1,000", "n=2^10", "n=1;", "n=(1", "n=exit(1)", "n@x=1", "a b=1"]
    {
        assert!(bad.parse::<Override>().is_err(), "{bad}");
    }
}

#[test]
fn only_the_constants_that_help_are_suggested() {
    let cases = [
        ("const int SEED = 1 << 30;\n#define N (1 << 28)", "srand(SEED); size_t n = N;", "N=65536"),
        ("", "long n = 1e9;", "n=100000"),
        ("", "int power = 30; size_t n = 1 << power;", "power=16"),
        ("const size_t W = 20000, H = 20000;", "size_t n = W * H;", "W=200 H=200"),
        ("#define UNUSED 1000000", "size_t n = sizeof(int) << 28;", ""),
    ];
    for (outside, inside, wanted) in cases {
        let source = format!(
            "{outside}\n#define BLOCK 512
             __global__ void fill(int* a, size_t count) {{
                 size_t i = blockIdx.x * blockDim.x + threadIdx.x;
                 if (i < count) a[i] = 1;
             }}
             int main() {{ {inside} int* a; cudaMalloc(&a, n * 4); fill<<<n / BLOCK + 1, BLOCK>>>(a, n); }}"
        );
        let mut options = Options::default();
        options.run.limits.memory = 1 << 20;
        let run = Analysis::of(&source, &options, &mut |_| {}).unwrap();
        assert!(run.stopped.is_some(), "{source}");
        let found: Vec<_> = smaller_sizes(&run, &options).iter().map(ToString::to_string).collect();
        assert_eq!(found.join(" "), wanted, "{source}");
    }
}
