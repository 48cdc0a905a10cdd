// <math.h>, and CUDA's additions to it. On the host, an integer argument counts as a double.

#define MATH_1(name, Op) \
    BOTH float name##f(float x) = Math_##Op; \
    BOTH float name(float x) = Math_##Op; \
    BOTH double name(double x) = Math_##Op; \
    template <class T> double name(T x) { return name((double)x); }
#define MATH_2(name, Op) MIXED_MATH_2(name, Op, __host__)
#define MIXED_MATH_2(name, Op, mixed) \
    BOTH float name##f(float x, float y) = Math_##Op; \
    BOTH float name(float x, float y) = Math_##Op; \
    BOTH double name(double x, double y) = Math_##Op; \
    template <class T, class U> mixed double name(T x, U y) { return name((double)x, (double)y); }
#define FOR_FLOATS(DEFINE) DEFINE(float, f) DEFINE(double, )

MATH_1(fabs, Fabs) MATH_1(floor, Floor) MATH_1(ceil, Ceil) MATH_1(trunc, Trunc)
MATH_1(round, Round) MATH_1(rint, Rint) MATH_1(nearbyint, Rint)
MATH_1(sqrt, Sqrt) MATH_1(rsqrt, Rsqrt) MATH_1(cbrt, Cbrt)
MATH_1(exp, Exp) MATH_1(exp2, Exp2) MATH_1(exp10, Exp10) MATH_1(expm1, Expm1)
MATH_1(log, Log) MATH_1(log2, Log2) MATH_1(log10, Log10) MATH_1(log1p, Log1p)
MATH_1(sin, Sin) MATH_1(cos, Cos) MATH_1(tan, Tan) MATH_1(asin, Asin) MATH_1(acos, Acos) MATH_1(atan, Atan)
MATH_1(sinh, Sinh) MATH_1(cosh, Cosh) MATH_1(tanh, Tanh) MATH_1(asinh, Asinh) MATH_1(acosh, Acosh) MATH_1(atanh, Atanh)
MATH_1(erf, Erf) MATH_1(erfc, Erfc) MATH_1(tgamma, Tgamma) MATH_1(lgamma, Lgamma)
MIXED_MATH_2(pow, Pow, BOTH) MATH_2(atan2, Atan2) MATH_2(fmod, Fmod) MATH_2(remainder, Remainder) MATH_2(hypot, Hypot)
MATH_2(fmin, Fmin) MATH_2(fmax, Fmax) MATH_2(copysign, Copysign) MATH_2(nextafter, Nextafter)

BOTH float fma(float x, float y, float z) = Math_Fma;
__device__ float fdividef(float x, float y) { return x / y; }

// A float is classed by its bits, since a WebGPU device may assume that none is NaN.
BOTH unsigned __bits(float x) = Bitcast;
BOTH unsigned long __bits(double x) = Bitcast;
template <class T> BOTH auto __magnitude(T x) { return __bits(x) << 1; }

#define DERIVED_MATH(T, f) \
    BOTH T fma##f(T x, T y, T z) = Math_Fma; \
    BOTH T abs(T x) = Math_Fabs; \
    BOTH T min(T a, T b) = Math_Fmin; \
    BOTH T max(T a, T b) = Math_Fmax; \
    BOTH bool isnan(T x) { return __magnitude(x) > __magnitude((T)INFINITY); } \
    BOTH bool isinf(T x) { return __magnitude(x) == __magnitude((T)INFINITY); } \
    BOTH bool isfinite(T x) { return __magnitude(x) < __magnitude((T)INFINITY); } \
    BOTH bool signbit(T x) { return copysign((T)1, x) < 0; } \
    BOTH long lround##f(T x) { return (long)round(x); } \
    BOTH long long llround##f(T x) { return (long long)round(x); } \
    BOTH long lrint##f(T x) { return (long)rint(x); } \
    BOTH T fdim##f(T x, T y) { return x <= y ? 0 : x - y; } \
    BOTH T ldexp##f(T x, int power) { return x * exp2((double)power); } \
    BOTH T scalbn##f(T x, int power) { return ldexp##f(x, power); } \
    BOTH bool isnormal(T x) { return isfinite(x) && fabs(x) >= (sizeof(T) == 4 ? FLT_MIN : DBL_MIN); } \
    BOTH T frexp##f(T x, int* power) { \
        for (*power = 0; isfinite(x) && fabs(x) >= 1; ++*power) x /= 2; \
        for (; x != 0 && fabs(x) < 0.5f; --*power) x *= 2; \
        return x; \
    } \
    BOTH T sinpi##f(T x) { return x == trunc(x) ? 0 * x : sin(M_PI * fmod((double)x, 2.0)); } \
    BOTH T cospi##f(T x) { return sinpi(fmod(fabs((double)x), 2.0) + 0.5); } \
    BOTH T modf##f(T x, T* whole) { *whole = trunc(x); return x - *whole; } \
    BOTH T rcbrt##f(T x) { return 1 / cbrt((double)x); } \
    __device__ T norm3d##f(T x, T y, T z) { return hypot(hypot((double)x, (double)y), (double)z); } \
    BOTH T normcdf##f(T x) { return erfc(-x * M_SQRT1_2) / 2; } \
    BOTH void sincos##f(T x, T* sine, T* cosine) { *sine = sin(x); *cosine = cos(x); }
FOR_FLOATS(DERIVED_MATH)
template <class T, class U, class V> double fma(T x, U y, V z) { return fma((double)x, (double)y, (double)z); }
template <class T> bool isnan(T x) { return false; }
template <class T> bool isinf(T x) { return false; }
template <class T> bool isfinite(T x) { return true; }

#define MIN_MAX(Result, A, B) \
    BOTH Result min(A a, B b) = Min; \
    BOTH Result max(A a, B b) = Max;
#define MIXED_MIN_MAX(Result, A, B) \
    BOTH Result min(A a, B b) { return min((Result)a, (Result)b); } \
    BOTH Result max(A a, B b) { return max((Result)a, (Result)b); }
#define INTEGER_MATH(T) \
    BOTH T abs(T x) = Abs; \
    MIN_MAX(T, T, T) MIN_MAX(unsigned T, unsigned T, unsigned T) \
    MIXED_MIN_MAX(unsigned T, T, unsigned T) MIXED_MIN_MAX(unsigned T, unsigned T, T)
INTEGER_MATH(int) INTEGER_MATH(long) INTEGER_MATH(long long)
MIXED_MIN_MAX(double, float, double) MIXED_MIN_MAX(double, double, float)
BOTH unsigned umin(unsigned a, unsigned b) = Min;
BOTH unsigned umax(unsigned a, unsigned b) = Max;
BOTH long labs(long x) = Abs;
BOTH long long llabs(long long x) = Abs;

BOTH float __float_of_bits(int bits) = Bitcast;
BOTH int __builtin_popcount(unsigned x) = PopCount;
BOTH int __builtin_popcountll(unsigned long long x) = PopCount;
BOTH int __builtin_clz(unsigned x) = LeadingZeros;
BOTH int __builtin_clzll(unsigned long long x) = LeadingZeros;
BOTH long __builtin_expect(long value, long expected) { return value; }
int __builtin_ctz(unsigned x) { return 31 - __builtin_clz(x & -x); }

