#include "claim.cuh"

__global__ void thread_idx_only(Claim *out, int n) {
    int i = threadIdx.x;  // the fault: every block gets the same indices
    if (i < n) {
        claim(&out[i]);
    }
}
