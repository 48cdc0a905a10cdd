// == passed: half of the threads swap a pair each
__global__ void swap_pairs(int* data, int n) {
    int low = blockIdx.x * 256 + threadIdx.x;
    int high = min(n, (int)(blockIdx.x + 1) * 256) - 1 - threadIdx.x;
    if (low < high) {
        int kept = data[low];
        data[low] = data[high];
        data[high] = kept;
    }
}
void solve(int* data, int n) {
    if (n) swap_pairs<<<(n + 255) / 256, 128>>>(data, n);
}

// == race: straight from the array
__global__ void reverse(int* data, int n) {
    int start = blockIdx.x * 256, t = threadIdx.x, count = min(256, n - start);
    if (t < count) data[start + t] = data[start + count - 1 - t];
}
void solve(int* data, int n) {
    if (n) reverse<<<(n + 255) / 256, 256>>>(data, n);
}
