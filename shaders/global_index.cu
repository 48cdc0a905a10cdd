#include "claim.cuh"

__global__ void global_index(Claim *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        claim(&out[i]);
    }
}
