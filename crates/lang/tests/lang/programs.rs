//! Whole programs, run by the simulator. The `.out` of each is what it prints when built by g++ 12.2
//! with `-std=c++17`, but for those with kernels: `kernels.out` was worked out from the code, and
//! `device_classes.out` and `rounding.out` are an H200's, with CUDA 13.0.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::compiled;

macro_rules! programs {
    ($($name:ident)*) => {
        const NAMES: &[&str] = &[$(stringify!($name)),*];
        pub(crate) const SOURCES: &[&str] = &[$(include_str!(concat!("programs/", stringify!($name), ".cu"))),*];
        $(#[test]
        fn $name() {
            let source = include_str!(concat!("programs/", stringify!($name), ".cu"));
            assert_prints(source, include_str!(concat!("programs/", stringify!($name), ".out")));
        })*
    };
}

programs! {
    arithmetic classes constants defaulted device_classes exceptions functions inheritance initialisers jumps
    jumps_back kernels lambdas lifetimes literals names operators pointers preprocessor
    specialisations statements templates unions unused variadics
    algorithm chrono cmath cstring files half iostream random rounding stdio stdlib string utility vector
}

/// With `WHICHTHREAD_RECORD` set, it writes the `.out` files instead.
#[test]
#[ignore = "needs g++, and CUDA's headers on its path"]
fn the_outputs_are_those_of_gcc() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/lang/programs");
    let built = Path::new(env!("CARGO_TARGET_TMPDIR")).join("program");
    for name in
        NAMES.iter().filter(|name| !["kernels", "device_classes", "rounding"].contains(name))
    {
        let mut gcc = Command::new("g++");
        gcc.args(["-std=c++17", "-w", "-x", "c++", &format!("{name}.cu"), "-o"]).arg(&built);
        assert!(gcc.current_dir(&folder).status().unwrap().success(), "{name}");
        let (printed, expected) = (
            Command::new(&built).current_dir(env!("CARGO_TARGET_TMPDIR")).output().unwrap().stdout,
            folder.join(format!("{name}.out")),
        );
        if std::env::var_os("WHICHTHREAD_RECORD").is_some() {
            fs::write(&expected, &printed).unwrap();
        }
        assert!(printed == fs::read(expected).unwrap(), "{name}");
    }
}

fn assert_prints(source: &str, expected: &str) {
    let record = whichthread_sim::run(&compiled(source), &Default::default()).unwrap();
    for (printed, expected) in record.stdout.lines().zip(expected.lines()) {
        assert_eq!(printed, expected);
    }
    assert_eq!(record.exit_code(), Some(0), "{:?}", record.ending);
    assert_eq!(record.stdout, expected);
    assert!(record.faults.is_empty(), "{:?}", record.faults);
}

#[test]
fn a_file_saved_on_windows_runs_the_same() {
    let source = include_str!("programs/statements.cu").replace("do { int", "do { \\\n int");
    let saved = format!("\u{feff}/* été */\u{a0}{}", source.replace('\n', "\r\n"));
    let expected = include_str!("programs/statements.out").replace("line 43", "line 44");
    assert_prints(&saved, &expected);
}

#[test]
fn a_throw_ends_the_program() {
    let source = r#"int main() { throw std::runtime_error(std::string("no ") + "GPU"); }"#;
    let record = whichthread_sim::run(&compiled(source), &Default::default()).unwrap();
    assert_eq!(record.exit_code(), Some(134));
    assert!(record.stderr.ends_with("what():  no GPU\n"), "{}", record.stderr);
}

#[test]
fn a_kernel_takes_the_branches_of_its_architecture() {
    let source = r#"
        #if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 600
        __host__ __device__ int lane() {
        #ifdef __CUDA_ARCH__
            return __popc(7);
        #else
            return rand();
        #endif
        }
        #endif
        __global__ void kernel() {
        #if __CUDA_ARCH__ >= 700
            printf("%d %d\n", __CUDA_ARCH__, lane());
        #endif
        }
        int main() { kernel<<<1, 1>>>(); cudaDeviceSynchronize(); }"#;
    assert_prints(source, "750 3\n");
}

/// On an H200, the launch ends with `cudaErrorIllegalAddress`.
#[test]
fn a_kernel_cannot_make_a_virtual_call_on_an_object_of_the_hosts() {
    let source = r#"
        struct Base { __host__ __device__ virtual int get() { return 1; } };
        __global__ void kernel(Base* object) { object->get(); }
        int main() {
            Base object, *copy;
            cudaMalloc(&copy, sizeof object);
            cudaMemcpy(copy, &object, sizeof object, cudaMemcpyHostToDevice);
            kernel<<<1, 1>>>(copy);
            return cudaDeviceSynchronize() != cudaSuccess;
        }"#;
    let record = whichthread_sim::run(&compiled(source), &Default::default()).unwrap();
    assert_eq!((record.exit_code(), record.faults.len()), (Some(1), 1));
    assert_eq!(&source[record.faults[0].span.range()], "object->get()");
}

#[test]
fn virtual_calls_and_exceptions_cross_files() {
    let header = "
        struct Point { int x; };
        struct Shape { virtual ~Shape() {} virtual int at(Point* point) = 0; };
        struct Line : Shape { int at(Point* point); };
        struct Failure { int code; };
        Shape* make();";
    let main = r#"#include "shape.h"
        int main() {
            Point point = {4};
            Shape *made = make(), *own = new Line;
            printf("%d %d ", made->at(&point), dynamic_cast<Line*>(made) != nullptr);
            try { own->at(nullptr); } catch (const Failure& failure) { printf("%d", failure.code); }
            delete made;
        }"#;
    let shapes = r#"#include "shape.h"
        int Line::at(Point* point) { if (!point) throw Failure{7}; return point->x; }
        struct Steep : Line { int at(Point* point) { return 3 * Line::at(point); } };
        Shape* make() { return new Steep; }"#;
    let mut sources = whichthread_lang::SourceMap::new("main.cu", main);
    sources.add("shape.h", header);
    sources.add_compiled("shapes.cpp", shapes);
    let program = whichthread_lang::compile(&sources, &Default::default()).unwrap();
    let record = whichthread_sim::run(&program, &Default::default()).unwrap();
    assert_eq!((record.stdout.as_str(), &record.faults[..]), ("12 1 7", &[][..]));
}
