// Offsets made by the host and by the kernel, a null pointer, and one buffer passed twice.
__global__ void row_sums(const int* matrix, int* sums, const int* bias, int width) {
    const int* row = matrix + threadIdx.x * width;
    int sum = bias ? bias[threadIdx.x] : 0;
    for (const int* p = row; p < row + width; p++) sum += *p * (p - row) + p[-1];
    *(sums + threadIdx.x) = sum;
}

__global__ void add(const int* a, const int* b, int* sum) {
    sum[threadIdx.x] = a[threadIdx.x] + b[threadIdx.x];
}

int main() {
    int *matrix, *sums;
    cudaMallocManaged(&matrix, 64 * sizeof(int));
    cudaMallocManaged(&sums, 16 * sizeof(int));
    for (int i = 0; i < 64; i++) matrix[i] = i * i % 23;
    row_sums<<<1, 6>>>(matrix + 3, sums + 5, nullptr, 10);
    add<<<1, 32>>>(matrix, matrix + 32, matrix);
}
