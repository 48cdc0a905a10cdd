// Open Values, and step this sum from barrier to barrier.
// Then delete the barrier in the loop, and look again.
#include <cstdio>

__global__ void sum(const int* in, int* out) {
    __shared__ int s[16];
    int t = threadIdx.x;
    s[t] = in[blockIdx.x * 16 + t];
    __syncthreads();
    for (int d = 8; d > 0; d /= 2) {
        if (t < d)
            s[t] += s[t + d];
        __syncthreads();
    }
    if (t == 0) out[blockIdx.x] = s[0];
}

int main() {
    const char* digits = "31415926535897932384626433832795"
                         "02884197169399375105820974944592";
    int *in, *out;
    cudaMallocManaged(&in, 64 * sizeof(int));
    cudaMallocManaged(&out, 4 * sizeof(int));
    for (int i = 0; i < 64; i++) in[i] = digits[i] - '0';

    sum<<<4, 16>>>(in, out);
    cudaDeviceSynchronize();
    for (int b = 0; b < 4; b++) printf("block %d: %d\n", b, out[b]);
    cudaFree(in);
    cudaFree(out);
}
