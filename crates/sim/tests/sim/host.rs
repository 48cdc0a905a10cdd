//! Host code prints what GCC and glibc print.

use crate::{assert_prints, run, run_main};

#[test]
fn integer_formats() {
    assert_prints(
        run_main(
            r#"printf("%5d|%-5d|%05d|%+d|% d|%.3d|%.0d|%u|%#x|%#o|%hhd|%lld|%zu|%*d|%c|%%",
                42, 42, -42, 1, 1, 7, 0, -1, 255, 8, 300, LLONG_MIN, sizeof(long), -3, 1, 'x');"#,
        ),
        "   42|42   |-0042|+1| 1|007||4294967295|0xff|010|44|-9223372036854775808|8|1  |x|%",
    );
}

#[test]
fn real_formats() {
    assert_prints(
        run_main(
            r#"printf("%f|%.0f|%.0f|%#.0f|%08.2f|%e|%.0E|%g|%g|%g|%g|%#g|%a|%.1a|%5f|%f",
                0.1, 0.5, 1.5, 2.0, -3.14159, 12345.678, 95.0, 100000.0, 999999.5, 0.0001,
                0.00001234, 1.0, 0.1, 1.97, INFINITY, -0.0);"#,
        ),
        "0.100000|0|2|2.|-0003.14|1.234568e+04|1E+02|100000|1e+06|0.0001|1.234e-05|1.00000|\
         0x1.999999999999ap-4|0x2.0p+0|  inf|-0.000000",
    );
}

#[test]
fn string_formats() {
    assert_prints(
        run_main(
            r#"char s[4]; int n = snprintf(s, sizeof s, "%s", "abcdef");
            printf("%s %d|%.2s|%4s|%p", s, n, "xyz", "é", (void*)0);"#,
        ),
        "abc 6|xy|  é|(nil)",
    );
}

#[test]
fn a_mismatched_format_takes_arguments_as_x86_64_passes_them() {
    assert_prints(run_main(r#"printf("%d %f|%ld", 1.5, 3, -1);"#), "3 1.500000|4294967295");
}

#[test]
fn rand_is_glibcs() {
    assert_prints(
        run_main(r#"int a = rand(), b = rand(); srand(42); printf("%d %d %d", a, b, rand());"#),
        "1804289383 846930886 71876166",
    );
}

#[test]
fn an_invalid_operation_gives_x86s_negative_nan() {
    assert_prints(run_main(r#"float z = 0; printf("%f %f", z / z, sqrt(z - 1.0));"#), "-nan -nan");
}

#[test]
fn nothing_is_fused() {
    assert_prints(
        run_main(r#"float x = 1.0001f, y = 1.0003f; printf("%a", x * y - 1);"#),
        "0x1.a38p-12",
    );
}

#[test]
fn each_recursive_call_has_its_own_variables() {
    let source = r#"
        int gcd(int a, int b) { return b ? gcd(b, a % b) : a; }
        int digits(int n) {
            int mine[2] = {n, 0};
            if (n > 0) mine[1] = digits(n - 1);
            return mine[1] * 10 + mine[0];
        }
        struct Pair { long a, b; };
        Pair fib(int n) { if (n == 0) return {0, 1}; Pair p = fib(n - 1); return {p.b, p.a + p.b}; }
        int main() { printf("%d %d %ld", gcd(84, 36), digits(4), fib(50).a); }"#;
    assert_prints(run(source), "12 1234 12586269025");
}

#[test]
fn operands_keep_the_values_that_they_had() {
    let source = r#"
        struct P { int x, y; };
        int twice(int n) { n *= 2; return n; }
        int main() {
            int a[2] = {9, 9}, i = 0; a[i++] = i;
            P p = {1, 2}; p = P{p.y, p.x};
            int n = 3, m = twice(n);
            printf("%d %d %d %d %d", a[0], p.x, p.y, n, m);
        }"#;
    assert_prints(run(source), "0 2 1 3 6");
}
