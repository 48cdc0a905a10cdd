// The ways in which one access is spelled, and the tests that stand around it.

#include <cuComplex.h>

#define KERNEL(name, ...) \
    __global__ void name(const int* in, int* out) { int i = blockIdx.x * blockDim.x + threadIdx.x; __VA_ARGS__; }

struct Pair { int key, value; };
struct Span {
    int* first;
    __device__ int& operator[](int at) { return first[at]; }
};

__device__ const int steps[4] = {3, 1, 4, 1};

template <class T> __device__ const T& larger(const T& a, const T& b) { return a < b ? b : a; }
__device__ bool isSmall(const int* at) { return at[0] < 300 || at[1] < 300; }
__device__ void split(int value, int* high, int* low) { *high = value / 32; *low = value % 32; }
__device__ float3 operator+(float3 a, float3 b) { return make_float3(a.x + b.x, a.y + b.y, a.z + b.z); }

__device__ int firstSmall(const int* from) {
    for (int k = 0; k < 5; k++)
        if (from[k] < 300) return from[k + 1];
    return from[9];
}

KERNEL(nestedChoice, out[i] = in[i] < 300 ? in[i + 1] : in[i] < 600 ? in[i + 2] : 0)
KERNEL(choiceOfIndex, out[i] = in[i % 2 ? i : 2 * i])
KERNEL(choiceOfTarget, (i % 2 ? out[i] : out[i + 512]) = in[i])
KERNEL(choiceOfStruct, const Pair* all = (const Pair*)in; Pair it = i % 2 ? all[i] : all[i + 200]; out[i] = it.key + it.value)
KERNEL(choiceOfDouble, out[i] = i % 3 ? ((const double*)in)[i] > 0 : in[i])
KERNEL(choiceOrOwn, int own = in[i]; out[i] = own > in[i + 1] ? own : in[i + 1])
KERNEL(andThenOr, if ((in[i] < 500 && in[i + 1] < 500) || in[i + 2] < 500) out[i] = 1)
KERNEL(orThenAnd, if ((in[i] < 500 || in[i + 1] < 500) && in[i + 2] < 500) out[i] = 1; else out[i] = 2)
KERNEL(negated, if (!(in[i] < 500 && in[i + 1] < 500)) out[i] = in[i + 2])
KERNEL(keptTest, bool both = in[i] < 500 && in[i + 1] < 500; out[i] = both)
KERNEL(bitwiseTest, if ((in[i] < 500) & (in[i + 1] < 500)) out[i] = 1)
KERNEL(guardsThenReturn, if (i < 3 || i > 100 || in[i] < 200) return; out[i] = in[i - 1])
KERNEL(chainOfElses, if (in[i] < 200) out[i] = 0; else if (in[i] < 500) out[i] = 1; else out[i] = in[i]; out[i + 512] = 1)
KERNEL(testInFunction, if (isSmall(in + i)) out[i] = 1)
KERNEL(returnFromLoop, out[i] = firstSmall(in + i))
KERNEL(breakFromInner, for (int j = 0; j < 3; j++) { for (int k = 0; k < 4; k++) if (in[i + j + k] < 300) break; out[i] = j; })
KERNEL(continueInWhile, int k = 0; while (k < 4) { if (in[i + k++] < 500) continue; out[i] = k; })
KERNEL(twoExits, for (int k = i;; k++) { if (in[k] < 200) break; out[i] = k; if (in[k] > 800) break; } out[i + 512] = 1)
KERNEL(loopBound, for (int k = 0; k < in[i] % 5; k++) out[i] += k)
KERNEL(byReference, out[i] = larger(in[i], in[i + 1]))
KERNEL(throughPointers, split(in[i], &out[i], &out[i + 512]))
KERNEL(subscript, Span span{out}; span[i] += in[i])
KERNEL(postfixUsed, out[i + 512] = out[i]++)
KERNEL(prefixUsed, out[i + 512] = ++out[i])
KERNEL(assignedInTest, int value; if ((value = in[i]) > 500) out[i] = value)
KERNEL(storedAndUsed, int sum = 0; sum += out[i] = in[i]; out[i + 512] = sum)
KERNEL(scatterUpdate, out[in[i] % 4 + 4 * i] ^= 5)
KERNEL(narrowUpdate, ((char*)out)[i] <<= 1; ((short*)out)[i + 512] *= 1.5f)
KERNEL(sharedUpdate, __shared__ int s[64]; int t = threadIdx.x; s[t] = in[i]; s[t] *= 2; s[t]++; out[i] = s[t]--)
KERNEL(sharedAndOwn, __shared__ int s[64]; int own = s[threadIdx.x] = in[i]; __syncthreads(); out[i] = own + s[63 - threadIdx.x])
KERNEL(deviceTable, out[i] = steps[i % 4])
KERNEL(ownTable, const int weights[3][3] = {{1, 2, 1}, {2, 4, 2}, {1, 2, 1}}; out[i] = weights[i % 3][in[i] % 3])
KERNEL(swapStructs, Pair* all = (Pair*)out; Pair old = all[i]; all[i] = all[i + 128]; all[i + 128] = old)
KERNEL(addTriples, const float3* all = (const float3*)in; ((float3*)out)[i] = all[i] + all[i + 1])
KERNEL(complexProduct, const cuDoubleComplex* all = (const cuDoubleComplex*)in; out[i] = cuCreal(cuCmul(all[i], all[i + 1])))
KERNEL(sineAndCosine, sincosf(in[i] / 1000.0f, (float*)out + i, (float*)out + i + 512))
KERNEL(absolute, out[i] = abs(in[i]) + max(in[i + 1], in[i + 2]) + __popc(in[i]) + fabsf(in[i]) + floorf(in[i]))
KERNEL(discarded, in[i]; (void)in[i + 1]; out[i] = sizeof in[i])
KERNEL(lambda, auto at = [&](int k) { return k < 100 ? in[k] : 0; }; out[i] = at(i) + at(i + 1))
KERNEL(voted, unsigned small = __ballot_sync(~0u, in[i] < 500); if (i % 32 == 0) atomicAdd(out, __popc(small)))

int main() {
    const int n = 4096;
    static int values[n];
    for (unsigned k = 0, state = 1; k < n; k++) values[k] = (state = state * 1664525 + 1013904223) >> 22;
    int *in, *out;
    cudaMalloc(&in, sizeof values);
    cudaMalloc(&out, sizeof values);
    cudaMemcpy(in, values, sizeof values, cudaMemcpyHostToDevice);

#define RUN(kernel) cudaMemset(out, 0, sizeof values), kernel<<<2, 64>>>(in, out)
    RUN(nestedChoice); RUN(choiceOfIndex); RUN(choiceOfTarget); RUN(choiceOfStruct);
    RUN(choiceOfDouble); RUN(choiceOrOwn); RUN(andThenOr); RUN(orThenAnd); RUN(negated);
    RUN(keptTest); RUN(bitwiseTest); RUN(guardsThenReturn); RUN(chainOfElses); RUN(testInFunction);
    RUN(returnFromLoop); RUN(breakFromInner); RUN(continueInWhile); RUN(twoExits); RUN(loopBound);
    RUN(byReference); RUN(throughPointers); RUN(subscript); RUN(postfixUsed); RUN(prefixUsed);
    RUN(assignedInTest); RUN(storedAndUsed); RUN(scatterUpdate); RUN(narrowUpdate);
    RUN(sharedUpdate); RUN(sharedAndOwn); RUN(deviceTable); RUN(ownTable); RUN(swapStructs);
    RUN(addTriples); RUN(complexProduct); RUN(sineAndCosine); RUN(absolute); RUN(discarded);
    RUN(lambda); RUN(voted);
    return cudaDeviceSynchronize();
}
