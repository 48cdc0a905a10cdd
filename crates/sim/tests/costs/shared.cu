// Shared memory of at most four bytes a lane, and atomics.

#define INDEX int i = blockIdx.x * blockDim.x + threadIdx.x

template <class T>
__global__ void strided(T* out, int stride, int share) {
    __shared__ T s[4096];
    int t = threadIdx.x;
    if (t % share == 0) s[t / share * stride] = 1;
    __syncthreads();
    out[t] = s[t / share * stride];
}

template <int ROW>
__global__ void tile(float* out) {
    __shared__ float s[16][ROW];
    s[threadIdx.y][threadIdx.x] = 1;
    __syncthreads();
    out[threadIdx.y * 16 + threadIdx.x] = s[threadIdx.x][threadIdx.y];
}

__global__ void oneVariable(float* out) {
    __shared__ float value;
    if (threadIdx.x == 0) value = 1;
    __syncthreads();
    out[threadIdx.x] = value;
}

__global__ void allWriteOne(float* out) {
    __shared__ float value;
    value = 1;
    __syncthreads();
    out[threadIdx.x] = value;
}

__global__ void twoArrays(float* out) {
    __shared__ float a[40], b[40];
    int t = threadIdx.x;
    a[t] = 1;
    b[t] = 1;
    __syncthreads();
    const float* from = t < 16 ? a : b;
    out[t] = from[t];
}

__global__ void bytesAfterBytes(char* out) {
    __shared__ char first[3], second[1024];
    int t = threadIdx.x;
    first[t % 3] = 1;
    second[t * 31] = 1;
    __syncthreads();
    out[t] = first[0] + second[t * 31];
}

__global__ void dynamic(float* out) {
    __shared__ float fixed[3];
    extern __shared__ float s[];
    int t = threadIdx.x;
    int* second = (int*)&s[2 * blockDim.x];
    if (t < 3) fixed[t] = 1;
    s[2 * t] = 1;
    second[t] = 2;
    __syncthreads();
    out[t] = s[2 * t] + second[blockDim.x - 1 - t] + fixed[t % 3];
}

__global__ void sharedOrGlobal(const float* in, float* out) {
    __shared__ float s[64];
    int t = threadIdx.x;
    s[t] = 1;
    __syncthreads();
    const float* from = t % 2 ? s : in;
    out[t] = from[t];
}

__global__ void scan(float* out) {
    __shared__ float s[256];
    int t = threadIdx.x;
    s[2 * t] = 1;
    s[2 * t + 1] = 1;
    for (int d = 1; d < 256; d *= 2) {
        __syncthreads();
        int at = (t + 1) * 2 * d - 1;
        if (at < 256) s[at] += s[at - d];
    }
    __syncthreads();
    out[t] = s[t];
}

__global__ void product(const float* in, float* out, int n) {
    __shared__ float a[16][16], b[16][16];
    int x = threadIdx.x, y = threadIdx.y, row = blockIdx.y * 16 + y, col = blockIdx.x * 16 + x;
    float sum = 0;
    for (int at = 0; at < n; at += 16) {
        a[y][x] = row < n && at + x < n ? in[row * n + at + x] : 0;
        b[y][x] = col < n && at + y < n ? in[(at + y) * n + col] : 0;
        __syncthreads();
        for (int k = 0; k < 16; k++) sum += a[y][k] * b[k][x];
        __syncthreads();
    }
    if (row < n && col < n) out[row * n + col] = sum;
}

__global__ void shuffled(const float* in, float* out) {
    __shared__ float sums[4];
    float sum = in[threadIdx.x];
    for (int d = 16; d > 0; d /= 2) sum += __shfl_down_sync(~0u, sum, d);
    if (threadIdx.x % 32 == 0) sums[threadIdx.x / 32] = sum;
    __syncthreads();
    if (threadIdx.x == 0) *out = sums[0] + sums[1] + sums[2] + sums[3];
}

template <class T> __global__ void addGlobal(T* out, int bins) { INDEX; atomicAdd(&out[i % bins], (T)1); }
__global__ void ticket(int* out) { INDEX; out[1 + i] = atomicAdd(out, 1); }
__global__ void largest(int* out) { INDEX; atomicMax(&out[i % 4 * 16], i); }

template <class T>
__global__ void addShared(T* out, int bins, int stride) {
    __shared__ T s[1024];
    int at = threadIdx.x % bins * stride;
    if (threadIdx.x < bins) s[at] = 0;
    __syncthreads();
    atomicAdd(&s[at], (T)1);
    __syncthreads();
    if (threadIdx.x < bins) out[threadIdx.x] = s[at];
}

__global__ void otherShared(int* out, int which) {
    __shared__ int s[4];
    if (threadIdx.x < 4) s[threadIdx.x] = 0;
    __syncthreads();
    int* at = &s[threadIdx.x % 4];
    if (which == 0) atomicMax(at, threadIdx.x);
    if (which == 1) atomicExch(at, threadIdx.x);
    if (which == 2) atomicCAS(at, 0, threadIdx.x);
    if (which == 3) out[threadIdx.x] = atomicAdd(at, threadIdx.x);
}

int main() {
    const size_t bytes = 4096 * sizeof(float);
    float *in, *out;
    cudaMalloc(&in, bytes);
    cudaMalloc(&out, bytes);
    cudaMemset(in, 0, bytes);
    cudaMemset(out, 0, bytes);

    int strides[] = {1, 2, 3, 8, 32, 33};
    for (int stride : strides) strided<<<1, 48>>>(out, stride, 1);
    strided<<<1, 64>>>(out, 32, 4);
    strided<<<1, 64>>>((char*)out, 1, 1);
    strided<<<1, 64>>>((char*)out, 6, 1);
    strided<<<1, 64>>>((char*)out, 64, 1);
    strided<<<1, 64>>>((short*)out, 1, 1);
    strided<<<1, 64>>>((short*)out, 3, 1);
    tile<16><<<1, dim3(16, 16)>>>(out);
    tile<17><<<1, dim3(16, 16)>>>(out);
    tile<18><<<1, dim3(16, 16)>>>(out);
    oneVariable<<<1, 64>>>(out);
    allWriteOne<<<1, 64>>>(out);
    twoArrays<<<1, 32>>>(out);
    bytesAfterBytes<<<1, 32>>>((char*)out);
    dynamic<<<1, 64, 3 * 64 * sizeof(float)>>>(out);
    sharedOrGlobal<<<1, 64>>>(in, out);
    scan<<<1, 128>>>(out);
    product<<<dim3(3, 3), dim3(16, 16)>>>(in, out, 37);
    shuffled<<<1, 128>>>(in, out);

    int binCounts[] = {1, 5, 32};
    for (int bins : binCounts) {
        addGlobal<<<2, 64>>>((int*)out, bins);
        addGlobal<<<2, 64>>>(out, bins);
        addGlobal<<<2, 64>>>((double*)out, bins);
        addShared<<<1, 64>>>((int*)out, bins, 1);
        addShared<<<1, 64>>>((int*)out, bins, 32);
        addShared<<<1, 32>>>(out, bins, 1);
        addShared<<<1, 32>>>((unsigned long long*)out, bins, 1);
    }
    addShared<<<1, 32>>>(out, 32, 2);
    addShared<<<1, 32>>>(out, 32, 32);
    addShared<<<1, 32>>>(out, 5, 32);
    addShared<<<1, 32>>>(out, 12, 4);
    addShared<<<1, 32>>>((double*)out, 32, 1);
    addShared<<<1, 32>>>((double*)out, 5, 1);
    addShared<<<1, 32>>>((double*)out, 1, 1);
    ticket<<<2, 64>>>((int*)out);
    largest<<<2, 64>>>((int*)out);
    for (int which = 0; which < 4; which++) otherShared<<<1, 64>>>((int*)out, which);
    return cudaDeviceSynchronize();
}
