// The blocks stick out past the image's right and bottom edges,
// and nothing stops the threads that fall outside.
#include <cstdio>

__global__ void shade(int* image, int width, int height) {
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    image[row * width + col] = 10 * row + col;
}

int main() {
    const int width = 7, height = 5;
    int* image;
    cudaMallocManaged(&image, width * height * sizeof(int));

    dim3 block(4, 3);
    dim3 grid((width + 3) / 4, (height + 2) / 3);
    shade<<<grid, block>>>(image, width, height);
    cudaDeviceSynchronize();

    for (int row = 0; row < height; row++) {
        for (int col = 0; col < width; col++) {
            printf("%3d", image[row * width + col]);
        }
        printf("\n");
    }
    cudaFree(image);
}
