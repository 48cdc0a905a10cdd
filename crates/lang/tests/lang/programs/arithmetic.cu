#include <cfloat>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

const char* kind(bool) { return "bool"; }
const char* kind(char) { return "char"; }
const char* kind(int) { return "int"; }
const char* kind(unsigned) { return "unsigned"; }
const char* kind(long) { return "long"; }
const char* kind(unsigned long) { return "unsigned long"; }
const char* kind(long long) { return "long long"; }
const char* kind(unsigned long long) { return "unsigned long long"; }
const char* kind(float) { return "float"; }
const char* kind(double) { return "double"; }
#define SHOW(x) printf("%s: %s %.17g\n", #x, kind(x), (double)(x))

// Each pair of types under each operator, at run time.
template <class A, class B> void mix(A a, B b) {
    A sum = a, product = a;
    sum += b;
    product /= b;
    printf("%s %.17g %.17g %.17g %d %d %.17g %.17g\n", kind(a + b), (double)(a + b), (double)(a - b), (double)(a / b),
           a < b, a == b, (double)sum, (double)product);
}

template <class A> void row(A a) {
    mix(a, (signed char)-3); mix(a, (unsigned short)65535); mix(a, -7); mix(a, 3000000000u);
    mix(a, -5L); mix(a, 9UL); mix(a, -11LL); mix(a, true);
}

enum Colour { Red, Green = 5, Blue };
enum class Size : unsigned char { Small = 1, Large = 200 };
struct Padded { char a; double b; short c; };
constexpr int ceil_div(int a, int b) { return (a + b - 1) / b; }
constexpr int log2_of(int n) { int bits = 0; while (n >>= 1) bits++; return bits; }
const int FOLDED = (1 << 20) / 3 % 1000 - (unsigned char)300 + (int)2.9f + sizeof(Padded);

int main() {
    row((unsigned char)200); row((short)-300); row(-1); row(4000000000u); row(1L << 40); row(~0ULL);
    mix(0.1f, 3); mix(0.1f, 0.1); mix(16777216.0f, 1); mix(7, 2.5f); mix(1e10, -3L);
    SHOW(2147483647); SHOW(2147483648); SHOW(0x80000000); SHOW(0x100000000); SHOW(017); SHOW(0b101); SHOW(1'000'000);
    SHOW(1u - 2); SHOW(-1 < 1u); SHOW(-1L < 1u); SHOW('a'); SHOW('a' + 1); SHOW('\xff'); SHOW(true + true);
    SHOW(-7 / 2); SHOW(-7 % 2); SHOW(-8 >> 1); SHOW(1u << 31); SHOW(1 << 3L); SHOW(~0u >> 4); SHOW(5 & 3 | 8 ^ 1);
    SHOW(1 / 2 * 2.0); SHOW(1.0f / 3); SHOW(.5e1f); SHOW((int)-2.7); SHOW((unsigned char)-1); SHOW((float)16777217);
    SHOW((bool)0.1); SHOW(1 ? 1 : 2.0); SHOW(0 ? 1u : -1); SHOW(sizeof(long)); SHOW(sizeof(Padded)); SHOW(alignof(Padded));
    SHOW(sizeof "abc"); SHOW(Blue + 1); SHOW((int)Size::Large); SHOW(sizeof(Size)); SHOW(FOLDED); SHOW(INT_MIN); SHOW(UINT64_MAX);
    SHOW(FLT_MAX); SHOW(FLT_EPSILON); SHOW(DBL_MIN); SHOW(std::sqrt(2.0f)); SHOW(sqrt(2)); SHOW(std::pow(2.0f, 3)); SHOW(std::abs(-2.5f));
    SHOW(abs(-3)); SHOW(ceil(10 / 4)); SHOW(lround(2.5)); SHOW(fmod(7, 2.5)); SHOW(std::isnan(NAN)); SHOW(std::isinf(INFINITY));
    int sized[ceil_div(10, 4)][log2_of(256)];
    SHOW(sizeof sized); SHOW(&sized[2][1] - &sized[0][0]);
    uint8_t byte = 250;
    byte += 10; SHOW(byte); byte--; byte <<= 7; SHOW(byte);
    int i = 5, j = i++ * 2;
    j += --i; i *= 1.5; SHOW(i); SHOW(j); SHOW((i, j));
    bool flag = false;
    flag |= 2; SHOW(flag);
    srand(7);
    printf("%d %5.2f|%-4d|%03x|%e|%c|%s|%%|%zu\n", rand(), 3.14159f, 7, 255, 1234.5, 'x', "text", sizeof i);
}
