// One thread for each element of a volume, with a layer of threads to spare.
#include "parts/check.cuh"

#include "parts/report.cuh"

#include "../../shaders/volume.cu"

#include "parts/claims.cuh"

int main() {
    int width = 4;
    int height = 4;
    int depth = 3;
    int n = width * height * depth;
    dim3 block(2, 2, 2);
    dim3 grid((width + 1) / 2, (height + 1) / 2, (depth + 1) / 2);
    Claim *out = unclaimed(n);
    volume<<<grid, block>>>(out, width, height, depth);
    finish_launch();

    int wrong = 0;
    for (int idx = 0; idx < n; idx++) {
        int col = idx % width;
        int row = idx / width % height;
        int slice = idx / (width * height);
        int block_id = (slice / 2 * grid.y + row / 2) * grid.x + col / 2;
        int thread_id = (slice % 2 * 2 + row % 2) * 2 + col % 2;
        wrong += differs(out[idx], 1, block_id * 8 + thread_id);
    }
    CHECK(cudaFree(out));
    return report(wrong, n);
}
