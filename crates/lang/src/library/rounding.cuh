// Conversions and arithmetic that round to the nearest (rn), towards zero (rz), down (rd) or up (ru).

// Moves the nearest value by one place if the exact one, which is `rest` more, lies the mode's way.
template <class T> __device__ T __rounded(char mode, T nearest, double rest) {
    bool goes_up = mode == 'u' || (mode == 'z' && nearest < 0), goes_down = mode == 'd' || (mode == 'z' && nearest > 0);
    return goes_up && rest > 0 ? nextafter(nearest, (T)INFINITY) : goes_down && rest < 0 ? nextafter(nearest, -(T)INFINITY) : nearest;
}

__device__ float __narrowed(char mode, double x, double rest = 0) { return __rounded(mode, (float)x, x != (float)x ? x - (float)x : rest); }

// What rounding took from `a + b`.
__device__ double __sum_rest(double a, double b) {
    double sum = a + b, part = sum - a;
    return isinf(sum) && isfinite(a) && isfinite(b) ? -sum : (a - (sum - part)) + (b - part);
}

// A sum that cancels is -0 when it is rounded down.
__device__ double __signed_sum(char mode, double a, double b) { return mode == 'd' ? -(-a - b) : a + b; }

#define ROUNDING(mode, letter, whole) \
    __device__ int __float2int_##mode(float x) { return whole(x); } \
    __device__ unsigned __float2uint_##mode(float x) { return whole(x); } \
    __device__ long long __float2ll_##mode(float x) { return whole(x); } \
    __device__ int __double2int_##mode(double x) { return whole(x); } \
    __device__ unsigned __double2uint_##mode(double x) { return whole(x); } \
    __device__ long long __double2ll_##mode(double x) { return whole(x); } \
    __device__ float __double2float_##mode(double x) { return letter == 'n' ? x : __narrowed(letter, x); }
#define DIRECTED(mode, letter, whole) \
    ROUNDING(mode, letter, whole) \
    __device__ float __int2float_##mode(int x) { return __narrowed(letter, x); } \
    __device__ float __uint2float_##mode(unsigned x) { return __narrowed(letter, x); } \
    __device__ float __fadd_##mode(float a, float b) { return __narrowed(letter, __signed_sum(letter, a, b), __sum_rest(a, b)); } \
    __device__ float __fsub_##mode(float a, float b) { return __fadd_##mode(a, -b); } \
    __device__ float __fmul_##mode(float a, float b) { return __narrowed(letter, (double)a * b); } \
    __device__ float __fdiv_##mode(float a, float b) { return __narrowed(letter, (double)a / b); } \
    __device__ float __frcp_##mode(float x) { return __fdiv_##mode(1, x); } \
    __device__ float __fsqrt_##mode(float x) { return __narrowed(letter, sqrt((double)x)); } \
    __device__ float __fmaf_##mode(float a, float b, float c) { return __narrowed(letter, __signed_sum(letter, (double)a * b, c), __sum_rest((double)a * b, c)); } \
    __device__ double __dadd_##mode(double a, double b) { return __rounded(letter, __signed_sum(letter, a, b), __sum_rest(a, b)); } \
    __device__ double __dsub_##mode(double a, double b) { return __dadd_##mode(a, -b); } \
    __device__ double __dmul_##mode(double a, double b) { return __rounded(letter, a * b, fma(a, b, -(a * b))); } \
    __device__ double __ddiv_##mode(double a, double b) { return __rounded(letter, a / b, fma(-(a / b), b, a) * copysign(1.0, b)); } \
    __device__ double __dsqrt_##mode(double x) { return __rounded(letter, sqrt(x), fma(-sqrt(x), sqrt(x), x)); }
ROUNDING(rn, 'n', rint) DIRECTED(rz, 'z', trunc) DIRECTED(rd, 'd', floor) DIRECTED(ru, 'u', ceil)

__device__ float __int2float_rn(int x) { return x; }
__device__ float __uint2float_rn(unsigned x) { return x; }
__device__ float __ll2float_rn(long long x) { return x; }
__device__ double __int2double_rn(int x) { return x; }
__device__ double __uint2double_rn(unsigned x) { return x; }
__device__ double __ll2double_rn(long long x) { return x; }
__device__ float __fsqrt_rn(float x) = Math_Sqrt;
__device__ double __dsqrt_rn(double x) = Math_Sqrt;
__device__ float __frsqrt_rn(float x) = Math_Rsqrt;
__device__ float __fmaf_rn(float x, float y, float z) = Math_Fma;
__device__ double __fma_rn(double x, double y, double z) = Math_Fma;
__device__ float __frcp_rn(float x) { return 1 / x; }
__device__ double __drcp_rn(double x) { return 1 / x; }
#define ROUNDED(name, op) \
    __device__ float __f##name##_rn(float x, float y) { return x op y; } \
    __device__ double __d##name##_rn(double x, double y) { return x op y; }
ROUNDED(add, +) ROUNDED(sub, -) ROUNDED(mul, *) ROUNDED(div, /)

