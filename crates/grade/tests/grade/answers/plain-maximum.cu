// solve: void solve(const int* in, int* top, int n)
// shape: n
// arrays: in[n], top[1]
// result: top[i] = max(k < n, in[k])

// == passed: atomics
__global__ void start(int* top) { *top = -1000000; }
__global__ void k(const int* in, int* top, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) atomicMax(top, in[i]);
}
void solve(const int* in, int* top, int n) {
    start<<<1, 1>>>(top);
    k<<<(n + 255) / 256, 256>>>(in, top, n);
}

// == wrong-values: starts from 0, unless there is one element
__global__ void start(int* top, int n) { *top = n == 1 ? -1000000 : 0; }
__global__ void k(const int* in, int* top, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) atomicMax(top, in[i]);
}
void solve(const int* in, int* top, int n) {
    start<<<1, 1>>>(top, n);
    k<<<(n + 255) / 256, 256>>>(in, top, n);
}

// == wrong-values: misses the last of many
__global__ void start(int* top) { *top = -1000000; }
__global__ void k(const int* in, int* top, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n - (n > 100)) atomicMax(top, in[i]);
}
void solve(const int* in, int* top, int n) {
    start<<<1, 1>>>(top);
    k<<<(n + 255) / 256, 256>>>(in, top, n);
}

// == hard-coded-grid: a fixed grid
__global__ void start(int* top) { *top = -1000000; }
__global__ void k(const int* in, int* top, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) atomicMax(top, in[i]);
}
void solve(const int* in, int* top, int n) {
    start<<<1, 1>>>(top);
    k<<<1024, 256>>>(in, top, n);
}
