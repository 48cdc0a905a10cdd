//! Input past a limit is refused by the limit's name, on a small stack.

use whichthread_lang::{DiagnosticKind, Limits, Options};

/// The stack of a wasm module. Unoptimised frames are several times larger.
const STACK: usize = if cfg!(debug_assertions) { 8 << 20 } else { 1 << 20 };
const MANY: usize = 5000;

fn assert_limit(name: &str, source: String) {
    let start: String = source.chars().take(120).collect();
    let compile =
        move || whichthread_lang::compile(&(&source).into(), &Options::default()).map(drop);
    let result =
        std::thread::Builder::new().stack_size(STACK).spawn(compile).unwrap().join().unwrap();
    let fault = result.expect_err(&start);
    assert!(
        fault.kind == DiagnosticKind::Limit && fault.message.contains(name),
        "{start}: {fault}"
    );
}

/// `first`, then `next` with each number in place of `@` and the one before in place of `^`.
fn chain(first: &str, next: &str, length: usize) -> String {
    let step = |n: usize| next.replace('@', &n.to_string()).replace('^', &(n - 1).to_string());
    (1..=length).map(step).fold(first.to_owned(), |all, step| all + &step)
}

#[test]
fn deep_code() {
    let prelude = "#define M(x) x\nint f(int); struct S { S& m(); S* p; } s; int x, a[1];";
    for (open, middle, close) in [
        ("(", "x", ")"),
        ("{", "", "}"),
        ("-", "x", ""),
        ("(int)", "x", ""),
        ("", "x", " + x"),
        ("", "x", " && x"),
        ("", "x", ", x"),
        ("", "s", ".m()"),
        ("", "s.p", "->p"),
        ("", "std::cout", " << x"),
        ("x = ", "x", ""),
        ("x ? x : ", "x", ""),
        ("a[", "0", "]"),
        ("f(", "0", ")"),
        ("M(", "0", ")"),
        ("sizeof ", "x", ""),
        ("if (x) ; else ", "", ""),
        ("for (int i : a) ", "", ""),
        ("switch (x) { case 0: ", "", ";}"),
        ("[&] { return ", "0", "; }()"),
        ("struct T { void f() { ", "", "} };"),
        ("std::vector<", "int", ">"),
        ("", "int y", "[1]"),
    ] {
        let (open, close) = (format!("{open} ").repeat(MANY / 10), close.repeat(MANY / 10));
        assert_limit("nesting", format!("{prelude} int main() {{ {open}{middle}{close}; }}"));
    }
}

#[test]
fn deep_declarations() {
    assert_limit("nesting", "namespace n {".repeat(MANY));
    assert_limit("nesting", format!("int {}p;", "*".repeat(MANY)));
    assert_limit("nesting", format!("int a[1] = {};", "{".repeat(MANY)));
    assert_limit("nesting", format!("#if 1{}\n#endif", "+1".repeat(MANY)));
    assert_limit("nesting", chain("typedef int T0;", "typedef T^* T@;", MANY));
    assert_limit("nesting", chain("struct S0 {};", "struct S@ { S^ inner; };", MANY));
    assert_limit("nesting", chain("", "#define M@ M^\n", MANY) + "int M5000;");
}

#[test]
fn macro_bombs() {
    assert_limit("macro expansion", chain("#define M0 ;\n", "#define M@ M^ M^\n", 60) + "M60");
    let doubling = "#define GLUE(x) x##x\n#define D(x) GLUE(x)\n";
    assert_limit("macro expansion", format!("{doubling}{}x{}", "D(".repeat(60), ")".repeat(60)));
}

#[test]
fn template_bombs() {
    assert_limit(
        "template depth",
        "template <int N> int f() { return f<N + 1>(); } int x = f<0>();".to_owned(),
    );
    assert_limit(
        "template depth",
        "template <int N> struct S { S<N + 1> next; }; S<0> s;".to_owned(),
    );
    let branching = "template <long N, int D> void f() { if constexpr (D < 40) { f<2 * N, D + 1>(); f<2 * N + 1, D + 1>(); } }";
    assert_limit("program size", format!("{branching} int main() {{ f<1, 0>(); }}"));
    assert_limit(
        "program size",
        "constexpr int f() { int n = 0; while (true) n++; } int a[f()];".to_owned(),
    );
}

#[test]
fn source_size() {
    assert_limit("source size", " ".repeat(Limits::default().source_bytes + 1));
}

#[test]
fn limits_are_adjustable() {
    let source = "int x = ((((((1))))));";
    let with =
        |nesting| Options { limits: Limits { nesting, ..Limits::default() }, ..Options::default() };
    assert!(whichthread_lang::compile(&source.into(), &with(5)).is_err());
    assert!(whichthread_lang::compile(&source.into(), &with(20)).is_ok());
}
