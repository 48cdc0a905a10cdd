//! Arguments, standard input and files.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::select;
use whichthread_sim::{Ending, Environment, FaultKind, Limit, Limits, Options, PointerFault};

use crate::{Ran, assert_prints, run_main, run_with, seeded};

fn run_in(arguments: &[&str], input: &str, body: &str) -> Ran {
    let arguments = arguments.iter().map(|&it| it.to_owned()).collect();
    let files = BTreeMap::from([("data/n.txt".to_owned(), b"7\r\n8".to_vec())]);
    let options = Options {
        environment: Environment::in_memory(arguments, input.into(), files),
        limits: Limits { written: 1 << 20, ..Limits::default() },
        ..Options::default()
    };
    run_with(&format!("int main(int argc, char** argv) {{ {body} }}"), &options)
}

#[test]
fn main_gets_its_arguments() {
    let body = r#"
        for (int letter; (letter = getopt(argc, argv, "vn:")) != -1;) printf("%c=%s ", letter, optarg ? optarg : "");
        printf("%d %s %d", argc, argv[optind], !argv[argc]);"#;
    assert_prints(run_in(&["-vn", "4", "-n5", "é"], "", body), "v= n=4 n=5 5 é 1");
}

#[test]
fn c_and_cpp_share_standard_input() {
    let body = r#"
        int a, b; std::string line;
        scanf("%d", &a);
        std::cin >> b;
        getchar();
        std::getline(std::cin, line);
        printf("%d %d %s %d", a, b, line.c_str(), getchar());"#;
    assert_prints(run_in(&[], "1\n 2\nlast line", body), "1 2 last line -1");
}

#[test]
fn the_record_has_only_what_was_written() {
    let ran = run_in(
        &[],
        "",
        r#"
        int a, b;
        std::ifstream("./data//n.txt") >> a >> b;
        fprintf(fopen("data/../sum.txt", "a"), "%d", a + b);
        fputs("gone", fopen("/dev/null", "w"));
        std::ofstream empty("empty.txt");"#,
    );
    let files: Vec<_> = ran.files.iter().map(|(path, bytes)| (path.as_str(), &bytes[..])).collect();
    assert_eq!(files, [("empty.txt", &b""[..]), ("sum.txt", b"15")]);
}

#[test]
fn a_path_that_leads_out_is_refused_by_name() {
    for (path, mode, doing) in [("/data/n.txt", "r", "reading"), ("../out.txt", "w", "writing")] {
        let ran = run_in(&[], "", &format!(r#"fopen("{path}", "{mode}");"#));
        let Ending::Unsupported { what, span } = &ran.ending else { panic!("{:?}", ran.ending) };
        assert!(what.starts_with(&format!("{doing} `{path}`")), "{what}");
        assert!(ran.text(*span).starts_with("fopen"));
    }
}

#[test]
fn writing_stops_at_its_limit() {
    for body in [
        r#"FILE* f = fopen("a", "w"); fseek(f, 1L << 50, SEEK_SET); fputc(0, f);"#,
        r#"std::ofstream f("a"); for (int i = 0; f; i++) f << std::string(1000, 'x');"#,
        r#"for (int i = 0;; i++) std::ofstream(std::to_string(i)).close();"#,
    ] {
        let ran = run_in(&[], "", body);
        assert!(matches!(ran.ending, Ending::Limit { limit: Limit::Written, .. }), "{body}");
    }
}

#[test]
fn a_null_or_closed_stream_is_a_bad_pointer() {
    let null = run_main(r#"fgetc(fopen("absent", "r"));"#);
    assert!(matches!(null.fault().0.kind, FaultKind::InvalidPointer(_)));
    assert_eq!(null.exit_code(), Some(139));
    let closed = run_main(r#"FILE* f = fopen("a", "w"); fclose(f); fputs("late", f);"#);
    assert_eq!(closed.fault().0.kind, FaultKind::InvalidPointer(PointerFault::Freed));
    assert_eq!(closed.files["a"], b"");
}

#[test]
fn saving_results_that_no_kernel_wrote_is_a_fault() {
    let save = |threads: u32| {
        crate::run(&format!(
            r#"__global__ void fill(int* v) {{ v[threadIdx.x] = 1; }}
            int main() {{
                int *d, h[8];
                cudaMalloc(&d, sizeof h);
                fill<<<1, {threads}>>>(d);
                cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
                fwrite(h, sizeof(int), 8, fopen("out.bin", "wb"));
            }}"#
        ))
    };
    assert_eq!(save(8).faults, []);
    let short = save(6);
    assert_eq!((short.fault().0.count, short.fault().0.first_index), (2, Some(6)));
}

proptest! {
    #![proptest_config(seeded(24))]

    /// The formats and the inputs are made of each other's pieces, so that many get a long way.
    #[test]
    fn a_stream_is_scanned_as_its_text_is(
        formats in prop::collection::vec(prop::collection::vec(select(PIECES), 0..5), 20),
        input in prop::collection::vec(select(PIECES), 0..8),
    ) {
        let formats: Vec<String> = formats.iter().map(|it| it.concat()).collect();
        let arguments: Vec<&str> = formats.iter().map(String::as_str).collect();
        let body = r#"
            char text[99] = {}, a[5][99], b[5][99];
            fread(text, 1, 98, stdin);
            for (int i = 1; i < argc; i++) {
                memset(a, 0, sizeof a), memset(b, 0, sizeof b), rewind(stdin);
                assert(sscanf(text, argv[i], a[0], a[1], a[2], a[3], a[4]) == scanf(argv[i], b[0], b[1], b[2], b[3], b[4]));
                assert(!memcmp(a, b, sizeof a));
            }"#;
        let ran = run_in(&arguments, &input.concat(), body);
        let has_ended = matches!(ran.ending, Ending::Exited(0) | Ending::Unsupported { .. });
        prop_assert!(has_ended && ran.faults.is_empty());
    }
}

const PIECES: &[&str] = &[
    "%d",
    "%i",
    "%*s",
    "%2x",
    "%hhu",
    "%lf",
    "%f",
    "%3c",
    "%n",
    "%%",
    "%[^]a-]",
    "%[0-9",
    " ",
    "\n",
    "0",
    "12",
    "-",
    ".",
    "e",
    "inf",
    "99999999999999999999",
    "é",
    "]",
];
