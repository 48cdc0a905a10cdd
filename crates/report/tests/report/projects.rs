//! Programs of several files. `projects/linked.txt` has each one's files, and what must come of it.

use whichthread_diagnose::{Analysis, Options, Symptom};
use whichthread_lang::{MacroOption, SourceMap};
use whichthread_repair::try_sizes;
use whichthread_report::{Report, Status, run};

use crate::support::read;

fn project(files: &[(&str, &str)]) -> SourceMap {
    SourceMap::of_project(files.iter().map(|&(name, text)| (name.into(), text.into()))).unwrap()
}

fn report(sources: &SourceMap) -> Report {
    run(sources, &Options::default(), &mut |_| {})
}

#[test]
fn files_are_linked_as_a_linker_links_them() {
    for case in read("projects/linked.txt").split("=== ").skip(1) {
        let mut parts = case.split("\n--- ");
        let title = parts.next().unwrap();
        let mut files: Vec<_> = parts.map(|part| part.split_once('\n').unwrap()).collect();
        let (kind, wanted) = files.pop().unwrap();
        let found = report(&project(&files));
        if kind == "refused" {
            assert_eq!(found.status, Status::CompileError, "{title}");
            let fault = &found.diagnostics[0];
            let told = format!("{}:{}: {}", fault.file, fault.line, fault.message);
            assert!(told.starts_with(wanted.trim()), "{title}: {told}");
            continue;
        }
        files.reverse();
        for found in [found, report(&project(&files))] {
            assert_eq!(
                (found.status, found.stdout.as_str()),
                (Status::Ok, wanted),
                "{title}: {found:?}"
            );
        }
    }
}

const KERNEL: &str = "\
// Longer than the main file's start, so that no place fits both.\r
\r
__global__ void fill(int* out, int n) {\r
    int i = blockIdx.x * blockDim.x + threadIdx.x;\r
    out[i] = i;\r
}\r
";
const MAIN: &str = "\
#include \"kernel.cuh\"
int main() {
    int* out;
    cudaMallocManaged(&out, N * sizeof(int));
    fill<<<N / 32, 32>>>(out, N);
    cudaDeviceSynchronize();
    printf(\"%d\\n\", out[N - 1]);
}
";

#[test]
fn a_fault_is_placed_and_mended_in_each_file_that_it_is_in() {
    let prototype = "#define N 100\n__global__ void fill(int* out, int n);";
    let sources = project(&[("main.cu", MAIN), ("kernel.cuh", prototype), ("gpu/fill.cu", KERNEL)]);
    let found = report(&sources);
    let (finding, fix) = (&found.findings[0], found.fix.as_ref().unwrap());
    assert_eq!(
        (finding.symptom, &*finding.file, finding.line),
        (Symptom::Unwritten, "gpu/fill.cu", 5)
    );
    assert_eq!((&*finding.related[0].file, finding.related[0].line), ("main.cu", 5));
    let files: Vec<_> = fix.files.iter().map(|it| (it.file.as_str(), it.source.clone())).collect();
    let main = MAIN.replace("N / 32", "(N + 31) / 32");
    assert_eq!(
        files,
        [("main.cu", main), ("gpu/fill.cu", KERNEL.replace("out[i]", "if (i < n) out[i]"))]
    );
    assert_eq!(report(&fix.applied_to(&sources)).stdout, "99\n");
}

#[test]
fn an_exercises_header_is_never_edited() {
    let mut sources = SourceMap::from(&MAIN.replace("N / 32", "4").replace('N', "100"));
    sources.add_supplied("kernel.cuh", KERNEL);
    let found = report(&sources);
    assert_eq!(found.findings[0].file, "kernel.cuh");
    assert!(found.fix.iter().flat_map(|fix| &fix.files).all(|it| it.file == "main.cu"));
}

#[test]
fn a_size_from_the_command_line_lasts_through_fixes_and_other_sizes() {
    let sources = project(&[("main.cu", MAIN), ("kernel.cuh", KERNEL)]);
    for (defined, set) in [("N=100", None), ("N=4096", Some("N=100"))] {
        let mut options = Options::default();
        options.compile.macros.push(MacroOption::define(defined).unwrap());
        let sources = sources.with_overrides(set.map(|set| set.parse().unwrap()));
        let fix = run(&sources, &options, &mut |_| {}).fix.unwrap();
        assert!(
            fix.stdout == "99\n" && !fix.source.contains("100") && !fix.sizes.is_empty(),
            "{fix:?}"
        );
        let analysis = Analysis::of(&sources, &options, &mut |_| {}).unwrap();
        let trials = try_sizes(&analysis, &options, &mut |_| {});
        let tried: Vec<_> = trials.iter().map(|it| (it.original, it.value)).collect();
        assert_eq!(tried, [(100, 67), (100, 101), (100, 151)]);
    }
}
