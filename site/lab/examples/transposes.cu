// Three right ways to transpose a matrix. Open
// the Cost tab to see why two of them are slow.
#include <cstdio>

constexpr int N = 64, TILE = 32, ROWS = 8;

__global__ void plain(const float* in, float* out) {
    int x = blockIdx.x * TILE + threadIdx.x;
    for (int k = threadIdx.y; k < TILE; k += ROWS) {
        int y = blockIdx.y * TILE + k;
        out[x * N + y] = in[y * N + x];
    }
}

__global__ void tiled(const float* in, float* out) {
    __shared__ float tile[TILE][TILE];
    int left = blockIdx.x * TILE, top = blockIdx.y * TILE;
    int x = threadIdx.x;
    for (int y = threadIdx.y; y < TILE; y += ROWS)
        tile[y][x] = in[(top + y) * N + left + x];
    __syncthreads();
    for (int y = threadIdx.y; y < TILE; y += ROWS)
        out[(left + y) * N + top + x] = tile[x][y];
}

// A spare column starts each row in the next bank.
__global__ void padded(const float* in, float* out) {
    __shared__ float tile[TILE][TILE + 1];
    int left = blockIdx.x * TILE, top = blockIdx.y * TILE;
    int x = threadIdx.x;
    for (int y = threadIdx.y; y < TILE; y += ROWS)
        tile[y][x] = in[(top + y) * N + left + x];
    __syncthreads();
    for (int y = threadIdx.y; y < TILE; y += ROWS)
        out[(left + y) * N + top + x] = tile[x][y];
}

void check(const char* name, const float* in, float* out) {
    cudaDeviceSynchronize();
    int wrong = 0;
    for (int i = 0; i < N * N; i++) {
        if (out[i] != in[i % N * N + i / N]) wrong++;
        out[i] = 0;
    }
    printf("%s: %d wrong\n", name, wrong);
}

int main() {
    float *in, *out;
    cudaMallocManaged(&in, N * N * sizeof(float));
    cudaMallocManaged(&out, N * N * sizeof(float));
    for (int i = 0; i < N * N; i++) in[i] = i;

    dim3 grid(N / TILE, N / TILE), block(TILE, ROWS);
    plain<<<grid, block>>>(in, out);
    check("plain", in, out);
    tiled<<<grid, block>>>(in, out);
    check("tiled", in, out);
    padded<<<grid, block>>>(in, out);
    check("padded", in, out);
    cudaFree(in);
    cudaFree(out);
}
