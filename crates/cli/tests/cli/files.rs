//! A program's arguments, standard input and files under `whichthread run`.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{companion, json_of};

/// Adds a line to a log, and saves results that are missing their last elements.
const SHORT_GRID: &str = r#"
    __global__ void fill(int* out, int n) {
        int i = blockIdx.x * blockDim.x + threadIdx.x;
        if (i < n) out[i] = 1;
    }
    int main() {
        int n, *out, sum = 0;
        scanf("%d", &n);
        cudaMallocManaged(&out, n * sizeof(int));
        fill<<<n / 32, 32>>>(out, n);
        cudaDeviceSynchronize();
        for (int i = 0; i < n; i++) sum += out[i];
        fprintf(fopen("log.txt", "a"), "%d\n", sum);
        printf("%d", sum);
    }"#;

/// The program is run in `inner`, beside which is `outer.txt`.
struct Folders {
    outer: TempDir,
    inner: PathBuf,
}

impl Folders {
    fn with(source: &str) -> Self {
        let outer = TempDir::new().unwrap();
        let inner = outer.path().join("inner");
        fs::create_dir(&inner).unwrap();
        fs::write(outer.path().join("outer.txt"), "outer").unwrap();
        fs::write(inner.join("main.cu"), source).unwrap();
        Self { outer, inner }
    }

    fn run(&self, words: &str) -> Command {
        let mut command = companion(&format!("run main.cu {words}"));
        command.current_dir(&self.inner);
        command
    }

    /// Standard input stays open until the run has ended.
    fn report(&self, words: &str, input: &str) -> Value {
        let mut command = self.run(&format!("--json {words}"));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut pipe = child.stdin.take().unwrap();
        pipe.write_all(input.as_bytes()).unwrap();
        serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap()
    }

    fn text(&self, path: impl AsRef<Path>) -> String {
        fs::read_to_string(self.inner.join(path)).unwrap()
    }
}

#[test]
fn what_follows_two_dashes_is_the_programs() {
    let folders = Folders::with("int main(int argc, char** argv) { while (*++argv) puts(*argv); }");
    assert_eq!(folders.report("-- -O3 --json 4", "")["stdout"], "-O3\n--json\n4\n");
}

#[test]
fn the_search_for_a_fix_sees_the_same_input_and_writes_nothing() {
    let folders = Folders::with(SHORT_GRID);
    fs::write(folders.inner.join("log.txt"), "earlier\n").unwrap();
    let report = folders.report("", "100\n");
    assert_eq!((&report["stdout"], &report["fix"]["stdout"]), (&json!("96"), &json!("100")));
    assert_eq!(report["files_written"], json!([{ "file": "log.txt", "bytes": 11 }]));
    assert_eq!(folders.text("log.txt"), "earlier\n96\n");
}

#[test]
fn a_run_that_is_stopped_leaves_a_file_as_it_was() {
    let folders = Folders::with(
        r#"int main() { FILE* f = fopen("a.txt", "w"); for (;;) fputs("half", f); }"#,
    );
    fs::write(folders.inner.join("a.txt"), "whole").unwrap();
    let (status, report) = json_of(&mut folders.run("--max-written 5000"));
    assert_eq!((status, &report["files_written"]), (3, &json!([])));
    assert_eq!(folders.text("a.txt"), "whole");
}

#[cfg(unix)]
#[test]
fn only_the_programs_own_folders_are_read_and_written() {
    let folders =
        Folders::with("int main(int argc, char** argv) { return !fopen(argv[1], argv[2]); }");
    let link = |target, name| std::os::unix::fs::symlink(target, folders.inner.join(name)).unwrap();
    link("../outer.txt", "link");
    link("..", "up");
    link("../new.txt", "dangling");
    fs::hard_link(folders.inner.join("main.cu"), folders.inner.join("twin")).unwrap();
    let refused =
        ["../outer.txt r", "link r", "link w", "up/new.txt w", "dangling w", "main.cu w", "twin a"];
    for words in refused {
        let report = folders.report(&format!("-- {words}"), "");
        let message = report["diagnostics"][0]["message"].as_str().unwrap_or_default();
        assert_eq!(report["status"], "unsupported", "{words}");
        assert!(message.contains(words.split(' ').next().unwrap()), "{message}");
    }
    assert_eq!(folders.report("-I .. -- ../outer.txt r", "")["exit_code"], 0);
    assert_eq!(folders.report("-I .. -- ../outer.txt w", "")["status"], "unsupported");
    assert_eq!(folders.report("-- absent/new.txt w", "")["exit_code"], 1);
    assert_eq!(folders.text("../outer.txt"), "outer");
    assert_eq!(fs::read_dir(folders.outer.path()).unwrap().count(), 2);
}
