// unwritten: (pixels + 255) / 256 => pixels / 256
#include <cstdio>

__global__ void invert(unsigned char* rgba, int pixels) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < pixels) {
        for (int c = 0; c < 3; c++) rgba[4 * i + c] = 255 - rgba[4 * i + c];
    }
}

int main() {
    const int pixels = 52 * 36;
    unsigned char host[4 * pixels], *rgba;
    for (int i = 0; i < 4 * pixels; i++) host[i] = i % 100;
    cudaMalloc(&rgba, sizeof host);
    cudaMemcpy(rgba, host, sizeof host, cudaMemcpyHostToDevice);
    invert<<<(pixels + 255) / 256, 256>>>(rgba, pixels);
    cudaMemcpy(host, rgba, sizeof host, cudaMemcpyDeviceToHost);
    long sum = 0;
    for (int value : host) sum += value;
    printf("%ld\n", sum);
}
