// `size_t` indices, in blocks of 1,024 threads and in a grid of more than 65,535 blocks.
__global__ void count_down(long long* out, size_t n) {
    size_t stride = (size_t)gridDim.x * blockDim.x;
    for (size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride) {
        out[i] = 1000 - (long long)i;
    }
}

int main() {
    long long* out;
    cudaMalloc(&out, 70000 * sizeof(long long));
    count_down<<<2, 1024>>>(out, 5000);
    count_down<<<70000, 1>>>(out, 70000);
}
