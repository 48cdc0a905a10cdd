__global__ void matrix_scale_by_rows(float *m, int width, int height, float factor) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;  // slow: a warp walks down a column
    int col = blockIdx.y * blockDim.y + threadIdx.y;
    if (col < width && row < height) {
        m[row * width + col] *= factor;
    }
}
