// Device functions with pointers, references and templates, and names that WGSL reserves.
#include <cmath>
#include <iostream>

constexpr int RADIUS = 1;
__constant__ float filter[3] = {0.25f, 0.5f, 0.25f};

template <class T> __host__ __device__ T clamp(T value, T low, T high) {
    return value < low ? low : value > high ? high : value;
}

__device__ void order(float& first, float& second) {
    if (first > second) {
        float self = first;
        first = second;
        second = self;
    }
}

__device__ float blur(const float* row, int at, int n) {
    float sum = 0;
    for (int k = -RADIUS; k <= RADIUS; k++) sum += filter[k + RADIUS] * row[clamp(at + k, 0, n - 1)];
    return sum;
}

template <int SCALE> __global__ void spread(const float* a, const float* b, float* target, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float low = blur(a, i, n), high = blur(b, i, n);
    order(low, high);
    target[i] = SCALE * clamp(std::sqrt(high - low), 0.0f, 3.0f) + expf(-low);
}

int main() {
    float *a, *b, *target;
    cudaMallocManaged(&a, 100 * sizeof(float));
    cudaMallocManaged(&b, 100 * sizeof(float));
    cudaMallocManaged(&target, 100 * sizeof(float));
    for (int i = 0; i < 100; i++) a[i] = i % 7, b[i] = i % 19;
    spread<2><<<4, 32>>>(a, b, target, 100);
    cudaDeviceSynchronize();
    std::cout << target[0] << "\n";
}
