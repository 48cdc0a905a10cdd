#include "claim.cuh"

__global__ void no_guard(Claim *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    claim(&out[i]);  // the fault: nothing asks whether i < n
}
