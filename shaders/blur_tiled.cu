const int RADIUS = 2;

__global__ void blur_tiled(const int *in, int *out, int n) {
    __shared__ int tile[256 + 2 * RADIUS];
    int t = threadIdx.x;
    int start = blockIdx.x * blockDim.x;
    for (int k = t; k < blockDim.x + 2 * RADIUS; k += blockDim.x) {
        int j = start - RADIUS + k;
        tile[k] = j >= 0 && j < n ? in[j] : 0;
    }
    __syncthreads();
    if (start + t < n) {
        int sum = 0;
        for (int k = t; k <= t + 2 * RADIUS; k++) sum += tile[k];
        out[start + t] = sum / (2 * RADIUS + 1);
    }
}
