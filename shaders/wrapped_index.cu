__global__ void wrapped_index(unsigned char *out, size_t n) {
    size_t i = blockIdx.x * blockDim.x + threadIdx.x;  // the fault: worked out in 32 bits
    if (i < n) {
        out[i] = 1;
    }
}
