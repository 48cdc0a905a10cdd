const int PAD = 1;

__global__ void transpose_padded(const float *in, float *out, int width, int height) {
    __shared__ float tile[32][32 + PAD];
    int left = blockIdx.x * 32, top = blockIdx.y * 32;
    int x = threadIdx.x;
    for (int y = threadIdx.y; y < 32; y += blockDim.y) {
        if (left + x < width && top + y < height)
            tile[y][x] = in[(top + y) * width + left + x];
    }
    __syncthreads();
    for (int y = threadIdx.y; y < 32; y += blockDim.y) {
        if (top + x < height && left + y < width)
            out[(left + y) * height + top + x] = tile[x][y];
    }
}
