//! Whole programs, run by the simulator. The `.out` of each host-only program is what it prints
//! when built by g++ 12.2 with `-std=c++17`; that of `kernels.cu` was worked out from the code.

use crate::compiled;

macro_rules! programs {
    ($($name:ident)*) => {
        pub(crate) const SOURCES: &[&str] = &[$(include_str!(concat!("programs/", stringify!($name), ".cu"))),*];
        $(#[test]
        fn $name() {
            let source = include_str!(concat!("programs/", stringify!($name), ".cu"));
            assert_prints(source, include_str!(concat!("programs/", stringify!($name), ".out")));
        })*
    };
}

programs!(arithmetic statements classes library kernels);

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
