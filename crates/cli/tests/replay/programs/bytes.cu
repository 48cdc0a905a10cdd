// Neighbouring threads store to one word, in buffers that end part of the way through a word.
#include <stdint.h>

__global__ void brighten(uchar3* pixels, int8_t* changes, uint16_t* sums, unsigned char gain, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        uchar3 pixel = pixels[i];
        pixels[i].y = pixel.y + gain;
        changes[i] -= pixel.x;
        sums[i] = pixel.x + pixel.y + pixel.z + changes[i];
    }
}

int main() {
    const int n = 101;
    uchar3* pixels;
    int8_t* changes;
    uint16_t* sums;
    cudaMallocManaged(&pixels, n * sizeof(uchar3));
    cudaMallocManaged(&changes, n + 1);
    cudaMallocManaged(&sums, n * sizeof(uint16_t));
    for (int i = 0; i < n; i++) pixels[i] = make_uchar3(3 * i, 255 - i, i * i), changes[i + 1] = -i;
    brighten<<<4, 32>>>(pixels, changes + 1, sums, 200, n);
}
