// One thread for each pixel of an image.
#include "parts/check.cuh"

#include "parts/report.cuh"

#include "../../shaders/image.cu"

#include "parts/claims.cuh"

void launch_image(Claim *out, int width, int height) {
    dim3 block(4, 3);
    dim3 grid((width + block.x - 1) / block.x,
              (height + block.y - 1) / block.y);
    image<<<grid, block>>>(out, width, height);
}

int main() {
    int width = 8;
    int height = 6;
    Claim *out = unclaimed(width * height);
    launch_image(out, width, height);
    finish_launch();

    int wrong = 0;
    int blocks_across = (width + 3) / 4;
    for (int row = 0; row < height; row++) {
        for (int col = 0; col < width; col++) {
            int block = row / 3 * blocks_across + col / 4;
            int thread = row % 3 * 4 + col % 4;
            wrong += differs(out[row * width + col], 1, block * 12 + thread);
        }
    }
    CHECK(cudaFree(out));
    return report(wrong, width * height);
}
