//! What the IR keeps of the source, for those who explain it and edit it.

use whichthread_lang::ir::{Expr, ExprKind, Node, Program};

use crate::compiled;

fn expressions(program: &Program) -> Vec<&Expr> {
    let mut found = Vec::new();
    for stmt in program.user_functions().flat_map(|(_, function)| &function.body) {
        Node::Stmt(stmt).walk(&mut |node| {
            if let Node::Expr(expr) = node {
                found.push(expr);
            }
        });
    }
    found
}

#[test]
fn macros_keep_both_use_and_spelling() {
    let source = "#define W 8\n#define IDX(r, c) ((r) * W + (c))\n#define CHECK(x) (x)\n\
        int f(int y, int x) { return CHECK(IDX(y + 1, x) - W); }";
    let program = compiled(source);
    let operators =
        expressions(&program).into_iter().filter(|expr| matches!(expr.kind, ExprKind::Binary(..)));
    let texts: Vec<_> = operators
        .map(|expr| (expr.loc.span.text(source), expr.loc.spelling.text(source)))
        .collect();
    let expected = [
        ("IDX(y + 1, x) - W", "IDX(y + 1, x) - W"),
        ("IDX(y + 1, x)", "(r) * W + (c)"),
        ("IDX(y + 1, x)", "(r) * W"),
        ("y + 1", "y + 1"),
    ];
    assert_eq!(texts, expected);
}

#[test]
fn a_launch_is_not_folded() {
    let source = "const int N = 1000; namespace sums { template <class T, int B> __global__ void add(T) {} }\n\
        int main() { sums::add<float, 256><<<N / 256, dim3(16, 16), 4 * sizeof(float)>>>(1); }";
    let program = compiled(source);
    let launch = expressions(&program).into_iter().find_map(|expr| match &expr.kind {
        ExprKind::Launch(launch) => Some(launch),
        _ => None,
    });
    let launch = launch.unwrap();
    assert_eq!(program[launch.kernel].qualified_name, "sums::add<float, 256>");
    let shape = [&launch.grid, &launch.block, launch.shared_bytes.as_ref().unwrap()];
    assert_eq!(
        shape.map(|part| part.loc.span.text(source)),
        ["N / 256", "dim3(16, 16)", "4 * sizeof(float)"]
    );
    let kinds: Vec<_> = expressions(&program).into_iter().map(|expr| &expr.kind).collect();
    assert!(
        kinds.iter().any(|kind| matches!(kind, ExprKind::Constant(id) if program[*id].name == "N"))
    );
    assert!(kinds.iter().any(|kind| matches!(kind, ExprKind::SizeOf(_))));
}

#[test]
fn only_escaping_locals_have_their_address_taken() {
    let program = compiled(
        "void g(int*, int&) {} int f(int c) { int a[2], b[2], r, s = 0; a[0] = 1; g(b, r); return c ? a[0] : s; }",
    );
    let locals = &program[program.function_named("f").unwrap()].locals;
    let taken: Vec<_> =
        locals.iter().filter(|local| local.address_taken).map(|local| &local.name).collect();
    assert_eq!(taken, ["b", "r"]);
}
