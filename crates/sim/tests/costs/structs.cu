// Structs and vector types, copied whole and a member at a time.

#include <cuda_fp16.h>
#include <string.h>

#define INDEX int i = blockIdx.x * blockDim.x + threadIdx.x

struct Pair { float x, y; };
struct Point { float x, y, z; };
struct Quad { float x, y, z, w; };
struct Particle { float3 at, speed; float mass; };
struct Pixel { unsigned char r, g, b; };
struct Rgba { unsigned char r, g, b, a; };
struct Mixed { double weight; int count; };
struct Gappy { char tag; int value; short small; };
struct Shorts { int id; short a, b; };
struct IntsAndDouble { int a, b; double c; };
struct Row { float cells[8]; };
struct Long { float cells[40]; };
struct __align__(8) AlignedPair { float x, y; };
struct __align__(16) AlignedPoint { float x, y, z; };
struct __align__(16) AlignedEight { float a, b, c, d, e, f, g, h; };
struct __align__(16) AlignedMixed { int a; float b; double c; };
struct Body { float4 at; float mass; };
struct Matrix { int width; float* cells; };

template <class T> __global__ void copy(const T* in, T* out) { INDEX; out[i] = in[i]; }
template <class T> __global__ void viaLocal(const T* in, T* out) { INDEX; T it = in[i]; it.x += 1; out[i] = it; }
template <class T> __global__ void oneMemberUsed(const T* in, float* out) { INDEX; T it = in[i]; out[i] = it.x; }
template <class T> __global__ void members(const T* in, T* out) { INDEX; out[i].x = in[i].x; out[i].y = in[i].y; }

template <class T>
__global__ void viaShared(const T* in, T* out) {
    __shared__ T tile[64];
    INDEX;
    tile[threadIdx.x] = in[i];
    __syncthreads();
    out[i] = tile[63 - threadIdx.x];
}

__device__ float length(Point p) { return p.x + p.y + p.z; }
__device__ float4 doubled(float4 v) { return make_float4(2 * v.x, 2 * v.y, 2 * v.z, 2 * v.w); }
__global__ void byValue(const Point* in, float* out) { INDEX; out[i] = length(in[i]); }
__global__ void returned(const float4* in, float4* out) { INDEX; out[i] = doubled(in[i]); }
__global__ void made(float4* out) { INDEX; out[i] = make_float4(i, 1, 2, 3); }
__global__ void madeThree(float3* out) { INDEX; out[i] = make_float3(i, 1, 2); }
__global__ void listed(Point* out) { INDEX; out[i] = {1.0f, 2.0f, (float)i}; }
__global__ void recast(const float* in, float* out) { INDEX; reinterpret_cast<float4*>(out)[i] = reinterpret_cast<const float4*>(in)[i]; }
__global__ void readOnly(const float4* in, float4* out) { INDEX; out[i] = __ldg(in + i); }
__global__ void parameter(Matrix m) { INDEX; m.cells[i * m.width] = 1; }
__global__ void pointedTo(const Matrix* m, float* out) { INDEX; out[i] = m->width; }
__global__ void halves(const __half* in, __half* out) { INDEX; out[i] = __float2half(__half2float(in[i]) + 1); }
__global__ void addHalves(const __half* in, __half* out) { INDEX; out[i] = __hadd(in[i], in[i + 1]); }
__global__ void bytesCopied(const float* in, float* out) { INDEX; memcpy(out + 2 * i, in + 2 * i, 8); }
__global__ void bytesSet(float* out) { INDEX; memset(out + 2 * i, 0, 8); }

#define RUN(kernel, In, Out) kernel<<<2, 64>>>((In*)in, (Out*)out)
#define SAME(kernel, T) RUN(kernel, T, T)

int main() {
    const size_t bytes = 1 << 16;
    char *in, *out;
    cudaMalloc(&in, bytes);
    cudaMalloc(&out, bytes);
    cudaMemset(in, 0, bytes);
    cudaMemset(out, 0, bytes);

    SAME(copy, float2); SAME(copy, float3); SAME(copy, int4); SAME(copy, double2);
    SAME(copy, double3); SAME(copy, uchar3); SAME(copy, uchar4); SAME(copy, char2);
    SAME(copy, short2); SAME(copy, short4); SAME(copy, __half); SAME(copy, __half2);
    SAME(copy, Pair); SAME(copy, Point); SAME(copy, Quad); SAME(copy, Particle);
    SAME(copy, Pixel); SAME(copy, Rgba); SAME(copy, Mixed); SAME(copy, Gappy);
    SAME(copy, Shorts); SAME(copy, IntsAndDouble); SAME(copy, Row); SAME(copy, Long);
    SAME(copy, AlignedPair); SAME(copy, AlignedPoint); SAME(copy, AlignedEight);
    SAME(copy, AlignedMixed); SAME(copy, Body);
    SAME(viaLocal, float2); SAME(viaLocal, float3); SAME(viaLocal, float4);
    SAME(viaLocal, uchar4); SAME(viaLocal, Point); SAME(viaLocal, AlignedPoint);
    RUN(oneMemberUsed, float4, float); RUN(oneMemberUsed, Point, float);
    SAME(members, float2); SAME(members, float4); SAME(members, Pair);
    SAME(viaShared, float2); SAME(viaShared, float3); SAME(viaShared, float4);
    SAME(viaShared, Quad); SAME(viaShared, Pixel); SAME(viaShared, Mixed);
    RUN(byValue, Point, float);
    SAME(returned, float4);
    made<<<2, 64>>>((float4*)out);
    madeThree<<<2, 64>>>((float3*)out);
    listed<<<2, 64>>>((Point*)out);
    SAME(recast, float);
    SAME(readOnly, float4);
    parameter<<<2, 64>>>(Matrix{2, (float*)out});
    RUN(pointedTo, Matrix, float);
    SAME(halves, __half);
    SAME(addHalves, __half);
    SAME(bytesCopied, float);
    bytesSet<<<2, 64>>>((float*)out);
    return cudaDeviceSynchronize();
}
