//! `whichthread run`.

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
        ("int main() { again: goto again; }", "", 2, "unsupported"),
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
