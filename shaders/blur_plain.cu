const int RADIUS = 2;

__global__ void blur_plain(const int *in, int *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        int sum = 0;
        for (int j = i - RADIUS; j <= i + RADIUS; j++) {
            if (j >= 0 && j < n) sum += in[j];
        }
        out[i] = sum / (2 * RADIUS + 1);
    }
}
