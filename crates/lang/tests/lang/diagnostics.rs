//! Pins the text of each diagnostic. The cases are files of programs between lines of `---`.

use whichthread_lang::DiagnosticKind;

fn render_all(cases: &str, kind: DiagnosticKind) -> String {
    let render = |source: &str| {
        let fault =
            crate::compile(source).err().unwrap_or_else(|| panic!("this compiles:\n{source}"));
        let rendered = fault.render(&source.into(), false);
        assert_eq!(fault.kind, kind, "{rendered}");
        rendered + "\n\n"
    };
    cases.split("---\n").map(render).collect()
}

#[test]
fn mistakes() {
    insta::assert_snapshot!(render_all(include_str!("mistakes.txt"), DiagnosticKind::CompileError));
}

#[test]
fn refusals() {
    insta::assert_snapshot!(render_all(include_str!("refusals.txt"), DiagnosticKind::Unsupported));
}

#[test]
fn positions_count_characters() {
    let source = "\u{feff}int a;\r\n/* é */ int b = c;";
    let fault = crate::compile(source).unwrap_err();
    assert_eq!((fault.line, fault.column, &source[fault.span.range()]), (2, 17, "c"));
}

#[test]
fn only_a_special_member_may_be_defaulted() {
    for source in [
        "struct T { void f(); }; void T::f() = default; int main() {}",
        "struct T { T(int); }; T::T(int) = default; int main() {}",
    ] {
        let message = crate::compile(source).unwrap_err().message;
        assert!(message.ends_with("cannot be `= default`"), "{message}");
    }
}
