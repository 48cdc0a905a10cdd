__global__ void matrix_scale(float *m, int width, int height, float factor) {
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (col < width && row < height) {
        m[row * width + col] *= factor;
    }
}
