//! `whichthread run` where `nvcc` would have been typed: its flags, and the files on a disk.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{companion, json_of, outcome};

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn run(within: &Path, words: &str) -> (i32, Value) {
    json_of(companion(&format!("run {words}")).current_dir(within))
}

fn diagnostic(within: &Path, words: &str) -> String {
    let report = run(within, words).1;
    let text = |key: &str| report["diagnostics"][0][key].as_str().unwrap_or_default().to_owned();
    format!("{}: {}: {} ({})", text("kind"), text("file"), text("message"), text("help"))
}

#[test]
fn nvccs_flags_are_taken_in_every_spelling_and_place() {
    let main =
        "#include <n.h>\n#ifndef M\n#define M 0\n#endif\nint main() { printf(\"%d\", N + M); }";
    let project = folder(&[("a.cu", main), ("inc/n.h", "#ifndef N\n#define N 7\n#endif")]);
    let lines = [
        ("-Iinc a.cu", "7"),
        ("a.cu -I inc -DN=4 -D M", "5"),
        ("-I=nowhere,inc -D N=1,M=2 a.cu", "3"),
        ("--include-path inc --define-macro N=2 -DM=5 -UM a.cu", "2"),
        ("-isystem inc -Xcompiler -Wall,-DN=9 a.cu", "9"),
        (
            "-O3 -arch=sm_75 -std=c++17 -o a a.cu -Iinc -lm -L/usr/lib -g -G -lineinfo -rdc=true",
            "7",
        ),
        (
            "-arch sm_75 -gencode arch=compute_75,code=sm_75 -O 2 a.cu -Iinc --std c++14 -l m -w",
            "7",
        ),
        (
            "--gpu-architecture=sm_80 -Xptxas -v --ptxas-options=-v -x cu a.cu a.cu inc/n.h -Iinc",
            "7",
        ),
    ];
    for (words, printed) in lines {
        let (status, report) = run(project.path(), words);
        assert_eq!(
            (status, &report["stdout"], &report["notices"]),
            (0, &json!(printed), &json!([])),
            "{words}"
        );
    }
    let fast = run(project.path(), "--use_fast_math a.cu -Iinc").1;
    assert!(fast["notices"][0].as_str().unwrap().contains("not simulated"));
    for words in ["-frobnicate", "--default-stream per-thread", "-D 3=4", "a.o", "--set N"] {
        let (status, report) = run(project.path(), &format!("a.cu -Iinc {words}"));
        assert_eq!((status, &report["error"]["kind"]), (2, &json!("usage")), "{words}");
    }
}

#[test]
fn a_header_is_sought_beside_its_includer_and_then_in_each_folder() {
    let project = folder(&[
        ("src/a.cu", "#include \"x.h\"\n#include <y.h>\nint main() { printf(\"%d %d\", X, Y); }"),
        ("src/x.h", "#define X 1"),
        ("src/y.h", "#error angle brackets do not look here"),
        ("one/x.h", "#error a nearer one hides this"),
        ("one/y.h", "#include \"z.h\""),
        ("two/y.h", "#error an earlier folder hides this"),
        ("two/z.h", "#define Y 2"),
    ]);
    assert_eq!(run(project.path(), "src/a.cu -Ione -Itwo").1["stdout"], "1 2");
    assert_eq!(
        diagnostic(project.path(), "src/a.cu -Ione -I."),
        "compile-error: one/y.h: cannot find the header `z.h` (searched `one`, the current folder; \
         `-I FOLDER` adds another)"
    );
}

#[test]
fn only_source_code_is_read_from_outside_and_only_by_climbing_to_it() {
    let project = folder(&[
        ("common/a.h", "#include \"b.def\""),
        ("common/b.def", "int x;"),
        ("secret.txt", ""),
    ]);
    let here = project.path().join("chapter");
    fs::create_dir(&here).unwrap();
    let including = |header: &str, flags: &str| {
        fs::write(here.join("a.cu"), format!("#include \"{header}\"\nint main() {{ return x; }}"))
            .unwrap();
        diagnostic(&here, &format!("a.cu {flags}"))
    };
    let (none, from_the_root) =
        (": :  ()", project.path().join("common/a.h").display().to_string());
    assert_eq!(including("../common/a.h", ""), none);
    assert_eq!(including(&from_the_root, "-I../common"), none);
    let mut refused = vec!["../secret.txt", &from_the_root];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../secret.txt", here.join("link.h")).unwrap();
        std::os::unix::fs::symlink("../common", here.join("linked")).unwrap();
        refused.extend(["link.h", "../chapter/link.h", "linked/a.h"]);
    }
    for header in refused {
        let told = including(header, "");
        assert!(told.starts_with("unsupported: a.cu: ") && told.contains("is not read"), "{told}");
    }
}

#[test]
fn the_limits_on_files_are_named() {
    let project = folder(&[
        ("a.cu", "#include \"b.h\"\nint main() {}"),
        ("b.h", "#include \"c.h\""),
        ("c.h", &" ".repeat(100)),
        ("loop.cu", "#include \"loop.cu\""),
    ]);
    let limits = [
        ("loop.cu", "include depth limit of 64"),
        ("a.cu --max-include-depth 1", "include depth limit of 1"),
        ("a.cu --max-files 2", "file limit of 2"),
        ("a.cu --max-source 99", "source size limit of 99"),
        ("a.cu --max-source 100 --max-included 200", "included text limit of 200"),
    ];
    for (words, limit) in limits {
        let told = diagnostic(project.path(), words);
        assert!(told.starts_with("limit: ") && told.contains(limit), "{told}");
    }
}

const KERNEL: &str = "\u{feff}__global__ void fill(int* out, int n) {\r
    out[blockIdx.x * blockDim.x + threadIdx.x] = 1;\r
}\r\n";
const MAIN: &str = "#include \"../gpu code/fill.cuh\"
int main() {
    int n = 1 << 30, *out;
    cudaMallocManaged(&out, n * sizeof(int));
    fill<<<n / 32, 32>>>(out, n);
    cudaDeviceSynchronize();
    printf(\"%d\", out[n - 1]);
}";

#[test]
fn one_patch_mends_every_file() {
    let kernel =
        KERNEL.replace("out[block", "int i = block").replace("x] = 1;", "x;\r\n    out[i] = 1;");
    let project = folder(&[("src/a.cu", MAIN), ("gpu code/fill.cuh", &kernel)]);
    let (status, report) = run(project.path(), "src/a.cu --set n=100");
    let finding = &report["findings"][0];
    assert_eq!(
        (status, &finding["file"], &finding["line"]),
        (1, &json!("gpu code/fill.cuh"), &json!(3))
    );
    let patch = outcome(companion("run src/a.cu --set n=100 --diff").current_dir(&project)).stdout;
    fs::write(project.path().join("fix.patch"), patch).unwrap();
    let mut apply = Command::new("git");
    assert_eq!(outcome(apply.args(["apply", "fix.patch"]).current_dir(&project)).status, 0);
    let saved = |name| fs::read_to_string(project.path().join(name)).unwrap();
    assert_eq!(saved("src/a.cu"), MAIN.replace("n / 32", "(n + 31) / 32"));
    assert_eq!(saved("gpu code/fill.cuh"), kernel.replace("out[i]", "if (i < n) out[i]"));
}

#[test]
fn a_limit_gives_a_command_that_ends() {
    let project = folder(&[("src/a.cu", MAIN), ("gpu code/fill.cuh", KERNEL)]);
    let told = diagnostic(project.path(), "src/a.cu --max-memory 64");
    let command =
        told.split_once("`n` looks like its size. This runs to its end:\nwhichthread run ");
    let words = command.unwrap_or_else(|| panic!("{told}")).1.trim_end_matches(')');
    assert_eq!(words, "src/a.cu --max-memory 64 --json --set n=65536");
    assert_eq!(run(project.path(), &words.replace("--json", "")).1["stdout"], "1");
}
