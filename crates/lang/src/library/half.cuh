// <cuda_fp16.h>. Each operation is done in `float` and rounded, which gives the same result.

BOTH unsigned short __to_half(double x) {
    unsigned sign = signbit(x) ? 0x8000 : 0;
    if (isnan(x)) return 0x7fff;
    if (fabs(x) >= 65520) return sign | 0x7c00;
    int power = max((int)(__bits(x) >> 52 & 0x7ff) - 1023, -14);
    return sign | ((power + 14) * 1024 + (int)rint(fabs(x) * exp2(10.0 - power)));
}

struct __half {
    unsigned short _bits;
    __half() = default;
    BOTH __half(double x) : _bits(__to_half(x)) {}

    BOTH operator float() const {
        int bits = _bits, power = bits >> 10 & 31, digits = bits & 1023;
        float size = power == 31 ? (digits ? NAN : INFINITY) : ldexpf(power ? 1024 + digits : 2 * digits, power - 25);
        return bits >> 15 ? -size : size;
    }
};
typedef __half half;

struct alignas(4) __half2 {
    __half x, y;
    __half2() = default;
    BOTH __half2(__half x, __half y) = Aggregate;
};
typedef __half2 half2;

BOTH half __float2half(float x) { return x; }
BOTH half __float2half_rn(float x) { return x; }
BOTH half __double2half(double x) { return x; }
BOTH half __int2half_rn(int x) { return x; }
BOTH float __half2float(half x) { return x; }
BOTH half2 make_half2(half x, half y) { return {x, y}; }
BOTH half2 __halves2half2(half x, half y) { return {x, y}; }
BOTH half2 __floats2half2_rn(float x, float y) { return {x, y}; }
BOTH half2 __float2half2_rn(float x) { return {x, x}; }
BOTH float2 __half22float2(half2 x) { return {x.x, x.y}; }
BOTH half __low2half(half2 x) { return x.x; }
BOTH half __high2half(half2 x) { return x.y; }
BOTH float __low2float(half2 x) { return x.x; }
BOTH float __high2float(half2 x) { return x.y; }

#define HALF_OPERATOR(op, assign, name, name2) \
    BOTH half name(half a, half b) { return (float)a op (float)b; } \
    BOTH half2 name2(half2 a, half2 b) { return {name(a.x, b.x), name(a.y, b.y)}; } \
    BOTH half operator op(half a, half b) { return name(a, b); } \
    BOTH half2 operator op(half2 a, half2 b) { return name2(a, b); } \
    BOTH half& operator assign(half& a, half b) { a = name(a, b); return a; } \
    BOTH half2& operator assign(half2& a, half2 b) { a = name2(a, b); return a; }
HALF_OPERATOR(+, +=, __hadd, __hadd2) HALF_OPERATOR(-, -=, __hsub, __hsub2)
HALF_OPERATOR(*, *=, __hmul, __hmul2) HALF_OPERATOR(/, /=, __hdiv, __h2div)
BOTH half __hneg(half a) { return -(float)a; }
BOTH half operator-(half a) { return __hneg(a); }
BOTH half __habs(half a) { return fabsf(a); }
#define HALF_TEST(name, op) BOTH bool __h##name(half a, half b) { return (float)a op (float)b; }
HALF_TEST(eq, ==) HALF_TEST(lt, <) HALF_TEST(le, <=) HALF_TEST(gt, >) HALF_TEST(ge, >=)
#define HALF_MATH(name) __device__ half h##name(half x) { return name##f(x); }
HALF_MATH(sqrt) HALF_MATH(rsqrt) HALF_MATH(exp) HALF_MATH(log) HALF_MATH(sin) HALF_MATH(cos)
BOTH half2 __half2half2(half x) { return {x, x}; }
BOTH half2 __float22half2_rn(float2 x) { return {x.x, x.y}; }
BOTH half __hmax(half a, half b) { return fmaxf(a, b); }
BOTH half __hmin(half a, half b) { return fminf(a, b); }
__device__ half __hfma(half a, half b, half c) { return fma((double)a, (double)b, (double)c); }
__device__ half2 __hfma2(half2 a, half2 b, half2 c) { return {__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y)}; }

#define HALF_SHUFFLE(name) \
    __device__ half name(unsigned mask, half value, int lane, int width = 32) { value._bits = name(mask, (int)value._bits, lane, width); return value; } \
    __device__ half2 name(unsigned mask, half2 value, int lane, int width = 32) { return {name(mask, value.x, lane, width), name(mask, value.y, lane, width)}; }
HALF_SHUFFLE(__shfl_sync) HALF_SHUFFLE(__shfl_up_sync) HALF_SHUFFLE(__shfl_down_sync) HALF_SHUFFLE(__shfl_xor_sync)

