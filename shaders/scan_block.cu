__global__ void scan_block(const float *in, float *out, int n) {
    __shared__ float s[256];
    int t = threadIdx.x;
    int i = blockIdx.x * blockDim.x + t;
    s[t] = i < n ? in[i] : 0.0f;
    __syncthreads();
    for (int d = 1; d < blockDim.x; d *= 2) {
        float left = t >= d ? s[t - d] : 0.0f;
        __syncthreads();
        if (t >= d) s[t] += left;
        __syncthreads();
    }
    if (i < n) out[i] = s[t];
}
