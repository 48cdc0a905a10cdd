__global__ void vector_add_strided(const float *a, const float *b, float *c, int n) {
    int start = blockIdx.x * blockDim.x + threadIdx.x;
    int stride = gridDim.x * blockDim.x;
    for (int i = start; i < n; i += stride) {
        c[i] = a[i] + b[i];
    }
}
