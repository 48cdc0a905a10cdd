// C = A × B, a pair of tiles at a time. Pick an element of C
// in Map to see its inputs, and step the tiles in Values.
#include <cstdio>

constexpr int TILE = 4;

__global__ void product(const float* A, const float* B, float* C,
                        int m, int k, int n) {
    __shared__ float As[TILE][TILE], Bs[TILE][TILE];
    int tx = threadIdx.x, ty = threadIdx.y;
    int row = blockIdx.y * TILE + ty;
    int col = blockIdx.x * TILE + tx;
    float sum = 0;
    for (int p = 0; p < k; p += TILE) {
        As[ty][tx] = A[row * k + p + tx];
        Bs[ty][tx] = B[(p + ty) * n + col];
        __syncthreads();
        for (int i = 0; i < TILE; i++)
            sum += As[ty][i] * Bs[i][tx];
        __syncthreads();
    }
    C[row * n + col] = sum;
}

int main() {
    // Each side is a whole number of tiles.
    const int m = 2 * TILE, k = 3 * TILE, n = 2 * TILE;
    float *A, *B, *C;
    cudaMallocManaged(&A, m * k * sizeof(float));
    cudaMallocManaged(&B, k * n * sizeof(float));
    cudaMallocManaged(&C, m * n * sizeof(float));
    for (int i = 0; i < m * k; i++) A[i] = i % 7;
    for (int i = 0; i < k * n; i++) B[i] = i % 5 + 1;

    dim3 block(TILE, TILE), grid(n / TILE, m / TILE);
    product<<<grid, block>>>(A, B, C, m, k, n);
    cudaDeviceSynchronize();

    int wrong = 0;
    for (int i = 0; i < m * n; i++) {
        float expected = 0;
        for (int j = 0; j < k; j++) expected += A[i / n * k + j] * B[j * n + i % n];
        wrong += C[i] != expected;
    }
    printf("%d wrong of %d\n", wrong, m * n);
    cudaFree(A);
    cudaFree(B);
    cudaFree(C);
}
