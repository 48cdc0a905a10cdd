// float4 and its kin, dim3, and <cuComplex.h>.

#define VECTOR_TYPES(name, T) \
    struct name##1 { T x; }; \
    struct alignas(2 * sizeof(T)) name##2 { T x, y; }; \
    struct name##3 { T x, y, z; }; \
    struct alignas(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 { T x, y, z, w; }; \
    BOTH name##1 make_##name##1(T x) = Aggregate; \
    BOTH name##2 make_##name##2(T x, T y) = Aggregate; \
    BOTH name##3 make_##name##3(T x, T y, T z) = Aggregate; \
    BOTH name##4 make_##name##4(T x, T y, T z, T w) = Aggregate;

VECTOR_TYPES(char, signed char) VECTOR_TYPES(uchar, unsigned char)
VECTOR_TYPES(short, short) VECTOR_TYPES(ushort, unsigned short)
VECTOR_TYPES(int, int) VECTOR_TYPES(uint, unsigned)
VECTOR_TYPES(long, long) VECTOR_TYPES(ulong, unsigned long)
VECTOR_TYPES(longlong, long long) VECTOR_TYPES(ulonglong, unsigned long long)
VECTOR_TYPES(float, float) VECTOR_TYPES(double, double)

struct dim3 {
    unsigned x, y, z;
    BOTH dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) = Aggregate;
    BOTH dim3(uint3 other) : x(other.x), y(other.y), z(other.z) {}
    BOTH operator uint3() const { return make_uint3(x, y, z); }
};

#define COMPLEX(Complex, T, f) \
    typedef T##2 Complex; \
    BOTH Complex make_##Complex(T real, T imaginary) = Aggregate; \
    BOTH T cuCreal##f(Complex a) { return a.x; } \
    BOTH T cuCimag##f(Complex a) { return a.y; } \
    BOTH T cuCabs##f(Complex a) { return hypot(a.x, a.y); } \
    BOTH Complex cuConj##f(Complex a) { return {a.x, -a.y}; } \
    BOTH Complex cuCadd##f(Complex a, Complex b) { return {a.x + b.x, a.y + b.y}; } \
    BOTH Complex cuCsub##f(Complex a, Complex b) { return {a.x - b.x, a.y - b.y}; } \
    BOTH Complex cuCmul##f(Complex a, Complex b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; } \
    BOTH Complex cuCdiv##f(Complex a, Complex b) { \
        T norm = b.x * b.x + b.y * b.y; \
        return {(a.x * b.x + a.y * b.y) / norm, (a.y * b.x - a.x * b.y) / norm}; \
    }
COMPLEX(cuFloatComplex, float, f) COMPLEX(cuDoubleComplex, double, )
typedef float2 cuComplex;
BOTH cuComplex make_cuComplex(float real, float imaginary) = Aggregate;

