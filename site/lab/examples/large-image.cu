// A correct program of a real size. Zoom in to a single pixel.
#include <cstdio>

__global__ void invert(unsigned char* image, int width, int height) {
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (col < width && row < height) {
        int i = row * width + col;
        image[i] = 255 - image[i];
    }
}

int main() {
    const int width = 640, height = 360;
    unsigned char* image;
    cudaMalloc(&image, width * height);
    cudaMemset(image, 55, width * height);

    dim3 block(32, 16);
    dim3 grid((width + 31) / 32, (height + 15) / 16);
    invert<<<grid, block>>>(image, width, height);

    static unsigned char result[width * height];
    cudaMemcpy(result, image, sizeof(result), cudaMemcpyDeviceToHost);
    int wrong = 0;
    for (unsigned char pixel : result) wrong += pixel != 200;
    printf("%d wrong pixels\n", wrong);
    cudaFree(image);
}
