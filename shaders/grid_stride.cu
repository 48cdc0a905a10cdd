#include "claim.cuh"

__global__ void grid_stride(Claim *out, int n) {
    int start = blockIdx.x * blockDim.x + threadIdx.x;
    int stride = gridDim.x * blockDim.x;
    for (int i = start; i < n; i += stride) {
        claim(&out[i]);
    }
}
