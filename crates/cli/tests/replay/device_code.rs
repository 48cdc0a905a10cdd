//! What NVRTC is given.

use whichthread_lang::SourceMap;
use whichthread_replay::Recording;

use crate::support::{assert_outcome, gpu, record};

/// A line that begins with `+` must reach NVRTC as it is, and no other may.
const FILE: &str = r#"-#include <vector>
-#include <cstdio>
+#define BOTH __host__ __device__
+const int WIDTH = 4;
-std::vector<int> results;
+struct Cell {
+    int value;
-    void show() { printf("}"); }
+    BOTH int doubled() const { return 2 * value; } // Zoë's
+};
-void check(int status) { if (status) printf("__global__"); }
+namespace maths {
+template <class Tag, int By = 1> __global__ void scale(int* out) {
+    out[threadIdx.x] = Cell{WIDTH}.doubled() * By;
+}
+}
+struct Used {};
-struct Unused {};
-int main() {
-    int* out;
-    check(cudaMalloc(&out, 16));
-    maths::scale<Used, 3><<<1, WIDTH>>>(out);
-}"#;

#[test]
fn the_device_code_stays_as_written_on_its_own_lines() {
    let wanted: Vec<_> = FILE.lines().map(|line| line.strip_prefix('+').unwrap_or("")).collect();
    let lines: Vec<_> = FILE.lines().map(|line| &line[1..]).collect();
    for source in [lines.join("\n"), format!("\u{feff}{}", lines.join("\r\n"))] {
        let code = Recording::from(&record(&source)).cuda_job(0).unwrap().work.code;
        assert_eq!(code.source.lines().map(str::trim_end).collect::<Vec<_>>(), wanted);
        assert_eq!(code.name, "maths::scale<Used, 3>");
    }
}

#[test]
fn a_header_is_put_in_place_and_a_macro_is_kept_whole() {
    let mut sources = SourceMap::from(
        "#include \"add.h\"\nKERNEL(add)\nextern \"C\" int main() { start_add(); }\n",
    );
    let header = "#define KERNEL(k) __global__ void k() {} void start_##k() { k<<<1, 1>>>(); }";
    sources.add("add.h", format!("int unused;\n{header}"));
    let code = Recording::from(&record(sources)).cuda_job(0).unwrap().work.code;
    let lines: Vec<_> = code.source.lines().map(str::trim).collect();
    let main = "#line 1 \"main.cu\"";
    assert_eq!(lines, ["", main, "", "#line 1 \"add.h\"", "", header, main, "", "KERNEL(add)", ""]);
}

#[test]
fn a_kernel_is_replayed_with_its_own_files_macros_and_overrides() {
    let files = [
        ("main.cu", "#define BY 1\n#include \"pair.h\"\nint main() { start(); }"),
        (
            "kernel.cu",
            "#include \"pair.h\"\n#define BY 2\nconst int PLUS = 3;\n__managed__ int out[4];
             __global__ void k() { out[threadIdx.x] = sum(Pair{BY, PLUS}) * threadIdx.x; }
             void start() { k<<<1, 4>>>(); }",
        ),
        (
            "sum.cu",
            "#include \"pair.h\"\n__device__ int sum(Pair pair) { return pair.a + pair.b; }",
        ),
        (
            "pair.h",
            "#pragma once\nstruct Pair { int a, b; };\n__device__ int sum(Pair);\nvoid start();",
        ),
    ];
    let sources = SourceMap::of_project(files.map(|(name, text)| (name.into(), text.into())));
    let analysis = record(sources.unwrap().with_overrides(["PLUS=40".parse().unwrap()]));
    let recording = Recording::from(&analysis);
    let source = recording.cuda_job(0).unwrap().work.code.source;
    for (text, times) in
        [("struct Pair", 1), ("BY 2", 1), ("BY 1", 0), ("PLUS = 40;", 1), ("pair.a", 1)]
    {
        assert_eq!(source.matches(text).count(), times, "{text} in {source}");
    }
    let replayed = pollster::block_on(gpu().replay(&recording.webgpu_job(0).unwrap()));
    assert_outcome(&replayed, whichthread_checks::Verdict::Pass, "");
}
