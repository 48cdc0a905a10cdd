__global__ void reverse_tile(const int *in, int *out, int n) {
    __shared__ int tile[256];
    int t = threadIdx.x;
    int start = blockIdx.x * blockDim.x;
    int count = min((int)blockDim.x, n - start);
    if (t < count) tile[t] = in[start + t];
    __syncthreads();
    if (t < count) out[start + t] = tile[count - 1 - t];
}
