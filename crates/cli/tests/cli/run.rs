//! `whichthread run`.

use std::io::{Seek, Write};
use std::process::Command;

use serde_json::json;
use tempfile::TempDir;

use crate::support::{companion, json_of, outcome};

const KERNEL: &str = "\
__global__ void fill(int* out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = i;
}
";
const SHORT_GRID: &str = "\
#include <stdio.h>
int main() {
    int n = 100, *out;
    cudaMallocManaged(&out, n * sizeof(int));
    fill<<<n / 32, 32>>>(out, n);
    cudaDeviceSynchronize();
    printf(\"last %d\\n\", out[n - 1]); }";

/// A folder that holds the source as `my file.cu`.
struct Folder(TempDir);

impl Folder {
    fn with(source: impl AsRef<[u8]>) -> Self {
        let folder = TempDir::new().unwrap();
        std::fs::write(folder.path().join("my file.cu"), source).unwrap();
        Folder(folder)
    }

    fn run(&self, flags: &str) -> Command {
        let mut command = companion(&format!("run {flags}"));
        command.arg("./my file.cu").current_dir(self.0.path());
        command
    }
}

#[test]
fn it_shows_the_output_the_fault_and_the_fix() {
    let shown = outcome(&mut Folder::with([KERNEL, SHORT_GRID].concat()).run(""));
    assert_eq!(shown.status, 1);
    let parts = [
        "last 0\n",
        "error[unwritten]: `fill` never writes 4 of the 100 elements of `out`",
        "my file.cu:3:16",
        "^^^^^^ no thread writes indices 96 to 99",
        "9 +     fill<<<(n + 31) / 32, 32>>>(out, n);",
        "last 99\n",
        "1 error in 1 launch",
    ];
    let positions = parts.map(|part| shown.stdout.find(part));
    assert!(positions[0] == Some(0) && positions.is_sorted(), "{}", shown.stdout);
}

#[test]
fn a_clean_run_does_not_vouch_for_the_values() {
    let source = [KERNEL, &SHORT_GRID.replace("n / 32", "4")].concat();
    let shown = outcome(&mut Folder::with(source).run(""));
    let words = shown.stdout.split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(shown.status, 0);
    assert!(words.contains("The run looked for bad launches"), "{words}");
    assert!(words.ends_with("It cannot tell whether the values are right."), "{words}");
}

#[test]
fn json_has_the_published_fields() {
    let (status, report) = json_of(&mut Folder::with([KERNEL, SHORT_GRID].concat()).run(""));
    assert_eq!((status, &report["status"]), (1, &json!("findings")));
    let run = json!({"stdout": "last 0\n", "stderr": "", "exit_code": 0, "diagnostics": [], "replays": []});
    let finding = json!({"symptom": "unwritten", "severity": "error", "launch": 0, "line": 3,
        "column": 16, "buffer": "out", "count": 4, "first_index": 96});
    for (expected, actual) in [(run, &report), (finding, &report["findings"][0])] {
        expected
            .as_object()
            .unwrap()
            .iter()
            .for_each(|(key, value)| assert_eq!(&actual[key], value, "{key}"));
    }
    assert_eq!(report["fix"]["cause"], "grid-rounded-down");
}

#[test]
fn git_applies_the_patch_however_the_file_was_saved() {
    let plain = [KERNEL, SHORT_GRID].concat();
    for source in [plain.clone(), format!("\u{feff}{}", plain.replace('\n', "\r\n"))] {
        let folder = Folder::with(&source);
        let patch = outcome(&mut folder.run("--diff")).stdout;
        std::fs::write(folder.0.path().join("fix.patch"), patch).unwrap();
        let mut git = Command::new("git");
        git.args(["-c", "core.autocrlf=false", "apply", "fix.patch"]).current_dir(folder.0.path());
        assert_eq!(outcome(&mut git).status, 0);
        let patched = std::fs::read_to_string(folder.0.path().join("my file.cu")).unwrap();
        assert_eq!(patched, source.replace("n / 32", "(n + 31) / 32"));

        let again = outcome(&mut folder.run("--diff"));
        assert_eq!((again.status, again.stdout.as_str()), (0, ""));
    }
}

/// Runs a command with a patch as its input.
fn apply(patch: &[u8], command: &str, folder: &std::path::Path) {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(patch).and_then(|()| file.rewind()).unwrap();
    let mut git = Command::new("git");
    git.args(["-c", "core.autocrlf=false"]).args(command.split(' '));
    let applied = outcome(git.stdin(file).current_dir(folder));
    assert_eq!(applied.status, 0, "{}", applied.stderr);
}

#[test]
fn a_patch_keeps_bytes_that_are_not_utf8() {
    let saved = |grid: &str| {
        let text = [KERNEL, SHORT_GRID].concat().replace("n / 32", grid);
        let text = text
            .replace("(out, n);", "(out, n); // d\u{e9}j\u{e0}")
            .replace("*out;", "*out; // \u{f1}");
        Vec::from_iter(text.chars().map(|latin1| latin1 as u8))
    };
    let folder = Folder::with(saved("n / 32"));
    apply(&folder.run("--diff").output().unwrap().stdout, "apply", folder.0.path());
    assert_eq!(std::fs::read(folder.0.path().join("my file.cu")).unwrap(), saved("(n + 31) / 32"));
}

#[test]
fn a_patch_for_a_file_in_another_folder_names_that_file() {
    let source = [KERNEL, SHORT_GRID].concat();
    let folder = Folder::with(&source);
    let below = folder.0.path().join("below");
    std::fs::create_dir(&below).unwrap();
    std::fs::write(below.join("my file.cu"), &source).unwrap();
    let shown = outcome(companion("run --diff").arg("../my file.cu").current_dir(&below));
    assert!(shown.stderr.contains("patch \"../my file.cu\""), "{}", shown.stderr);
    apply(shown.stdout.as_bytes(), "apply --unsafe-paths", &below);
    let text =
        |folder: &std::path::Path| std::fs::read_to_string(folder.join("my file.cu")).unwrap();
    assert_eq!(
        (text(folder.0.path()), text(&below)),
        (source.replace("n / 32", "(n + 31) / 32"), source)
    );
}

#[test]
fn other_sizes_show_a_launch_that_fits_only_this_one() {
    let folder = Folder::with([KERNEL, &SHORT_GRID.replace("100", "1024")].concat());
    assert_eq!(outcome(&mut folder.run("")).status, 0);
    let shown = outcome(&mut folder.run("--try-sizes"));
    let expected =
        "That was at n = 1024.\n  At n = 1000, `fill` never writes 8 of the 1000 elements";
    assert!(shown.status == 1 && shown.stdout.contains(expected), "{}", shown.stdout);

    let (_, report) = json_of(&mut folder.run("--try-sizes"));
    let first = &report["sizes"][0];
    assert_eq!(
        [&first["name"], &first["original"], &first["value"]],
        [&json!("n"), &json!(1024), &json!(1000)]
    );
    assert_eq!((&report["status"], &first["findings"][0]["count"]), (&json!("ok"), &json!(8)));

    let mended = Folder::with([KERNEL, &SHORT_GRID.replace("n / 32", "(n + 31) / 32")].concat());
    let shown = outcome(&mut mended.run("--try-sizes"));
    assert!(
        shown.status == 0 && shown.stdout.contains("At n = 101, no faults"),
        "{}",
        shown.stdout
    );
}

#[test]
fn edits_that_compute_different_results_are_alternatives() {
    let kernel = KERNEL.replace(
        "if (i < n) out[i] = i;",
        "int x = i % 32, y = i / 32;\n    if (x < 20 && y < 5) out[y * 5 + x] = x - y;",
    );
    let host = SHORT_GRID.replace("n / 32", "5").replace("n = 100", "w = 20, h = 5, n = 100");
    let kernel = kernel.replace("int n)", "int w, int h)").replace("20", "w").replace('5', "h");
    let folder =
        Folder::with(kernel + &host.replace("(out, n)", "(out, w, h)").replace("n - 1", "7"));
    let shown = outcome(&mut folder.run("")).stdout;
    for meaning in ["5 rows of 20, with `y` as the row", "20 rows of 5, with `x` as the row"] {
        assert!(
            shown.split_whitespace().collect::<Vec<_>>().join(" ").contains(meaning),
            "{shown}"
        );
    }
    let (_, report) = json_of(&mut folder.run(""));
    assert_eq!((&report["fix"], &report["patch"]), (&json!(null), &json!(null)));
    assert_eq!(report["alternatives"][0]["stdout"], "last 7\n");
}

#[test]
fn a_kernel_runs_from_flags() {
    let flags = "--kernel fill --grid 1 --block 8 --arg 5 --arg n=5";
    let (status, report) = json_of(&mut Folder::with(KERNEL).run(flags));
    assert_eq!((status, &report["stdout"]), (0, &json!("out = 0 1 2 3 4\n")));
}

#[test]
fn each_ending_has_its_exit_status() {
    let endings = [
        ("int main() { return 7; }", "", 0, "ok"),
        ("int main() { return x; }", "", 2, "compile-error"),
        ("int main() { long double x; }", "", 2, "unsupported"),
        (KERNEL, "", 2, "compile-error"),
        ("int main() { for (;;); }", "--max-steps 100000", 3, "limit"),
        ("int main() { void* p; cudaMalloc(&p, 2 << 20); }", "--max-memory 1", 3, "limit"),
        ("int main() { return 0; }", "--max-source 10", 3, "limit"),
    ];
    for (source, flags, exit, status) in endings {
        let (actual, report) = json_of(&mut Folder::with(source).run(flags));
        assert_eq!((actual, &report["status"]), (exit, &json!(status)), "{source}");
    }
    let (status, missing) = json_of(&mut companion("run no-such-file.cu"));
    assert_eq!((status, &missing["error"]["kind"]), (2, &json!("io")));
}

#[test]
fn a_program_cannot_send_commands_to_the_terminal() {
    let source = b"#include <stdio.h>\n// caf\xe9\nint main() { puts(\"\\033[2Jhello\"); }";
    let shown = outcome(Folder::with(source).run("").env("CLICOLOR_FORCE", "1"));
    assert!(shown.stdout.starts_with("\\u{1b}[2Jhello\n"), "{:?}", shown.stdout);
}

#[cfg(target_os = "linux")]
#[test]
fn memory_that_the_system_refuses_is_a_limit() {
    for body in [
        "void* p; cudaMalloc(&p, 3L << 30);",
        "for (;;) malloc(1);",
        "for (;;) { void* p; cudaMallocManaged(&p, 100000); }",
    ] {
        let folder = Folder::with(format!("#include <stdlib.h>\nint main() {{ {body} }}"));
        let run = folder.run("--max-memory 100000 --json");
        let mut limited = Command::new("sh");
        limited.args(["-c", r#"ulimit -v 700000 && exec "$0" "$@""#]).arg(run.get_program());
        let ended = outcome(limited.args(run.get_args()).current_dir(folder.0.path()));
        assert_eq!(ended.status, 3, "{body}: {}", ended.stderr);
        assert!(ended.stdout.contains("`memory` limit"), "{body}: {}", ended.stdout);
    }
}
