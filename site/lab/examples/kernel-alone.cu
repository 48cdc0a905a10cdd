// A kernel with no main. The lab asks how to launch it.
__global__ void scale(float* x, float factor, int n) {
    int stride = gridDim.x * blockDim.x;
    int start = blockIdx.x * blockDim.x + threadIdx.x;
    for (int i = start; i < n; i += stride) {
        x[i] *= factor;
    }
}
