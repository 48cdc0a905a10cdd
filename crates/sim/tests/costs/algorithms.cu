// Courses' algorithms, on data that sends lanes different ways.

#define INDEX int i = blockIdx.x * blockDim.x + threadIdx.x
#define PADDED(at) ((at) + ((at) >> 5))

struct Matrix { int width, height, stride; double* elements; };

__global__ void letters(const int* in, int* bins, int n) {
    for (INDEX; i < n; i += blockDim.x * gridDim.x) {
        int position = in[i] % 40;
        if (position >= 0 && position < 26) atomicAdd(&bins[position / 4], 1);
    }
}

__global__ void privatised(const int* in, int* bins, int n) {
    __shared__ int own[100];
    for (int k = threadIdx.x; k < 100; k += blockDim.x) own[k] = 0;
    __syncthreads();
    for (INDEX; i < n; i += blockDim.x * gridDim.x) atomicAdd(&own[in[i] % 100], 1);
    __syncthreads();
    for (int k = threadIdx.x; k < 100; k += blockDim.x) atomicAdd(&bins[k], own[k]);
}

__global__ void extremes(const int* in, int* out) {
    __shared__ int least, total;
    __shared__ unsigned odd, bits[4];
    INDEX;
    if (threadIdx.x == 0) least = 1000, total = 0, odd = 0;
    if (threadIdx.x < 4) bits[threadIdx.x] = 0;
    __syncthreads();
    atomicMin(&least, in[i]);
    atomicSub(&total, in[i]);
    atomicOr(&bits[in[i] % 4], 1u << i % 32);
    if (in[i] % 2) atomicInc(&odd, 1000);
    __syncthreads();
    if (threadIdx.x == 0) atomicMin(out, least + total + odd + bits[0]);
}

__global__ void doubling(const int* in, int* out, int n) {
    __shared__ int s[128];
    INDEX, t = threadIdx.x;
    s[t] = i < n ? in[i] : 0;
    for (int d = 1; d < blockDim.x; d *= 2) {
        __syncthreads();
        int before;
        if (t >= d) before = s[t - d];
        __syncthreads();
        if (t >= d) s[t] += before;
    }
    if (i < n) out[i] = s[t];
}

__global__ void twoBuffers(const int* in, double* out, int n) {
    extern __shared__ double both[];
    int t = threadIdx.x, to = 0, from = 1;
    both[t] = t > 0 ? in[t - 1] : 0;
    __syncthreads();
    for (int d = 1; d < n; d *= 2) {
        to = 1 - to, from = 1 - from;
        if (t >= d) both[to * n + t] = both[from * n + t] + both[from * n + t - d];
        else both[to * n + t] = both[from * n + t];
        __syncthreads();
    }
    out[t] = both[to * n + t];
}

template <class T>
__global__ void upAndDown(const int* in, T* out) {
    __shared__ T s[PADDED(256)];
    int t = threadIdx.x, gap = 1;
    s[PADDED(t)] = in[t];
    s[PADDED(t + 128)] = in[t + 128];
    for (int d = 128; d > 0; d >>= 1, gap *= 2) {
        __syncthreads();
        if (t < d) s[PADDED(gap * (2 * t + 2) - 1)] += s[PADDED(gap * (2 * t + 1) - 1)];
    }
    if (t == 0) s[PADDED(255)] = 0;
    for (int d = 1; d < 256; d *= 2) {
        gap >>= 1;
        __syncthreads();
        if (t < d) {
            int left = PADDED(gap * (2 * t + 1) - 1), right = PADDED(gap * (2 * t + 2) - 1);
            T old = s[left];
            s[left] = s[right];
            s[right] += old;
        }
    }
    __syncthreads();
    out[2 * t] = s[PADDED(2 * t)];
    out[2 * t + 1] = s[PADDED(2 * t + 1)];
}

__global__ void largestAt(const int* in, int* out) {
    __shared__ int value[128], place[128];
    INDEX, t = threadIdx.x;
    value[t] = in[i], place[t] = i;
    for (int d = 64; d > 0; d /= 2) {
        __syncthreads();
        if (t < d && value[t + d] > value[t]) value[t] = value[t + d], place[t] = place[t + d];
    }
    if (t == 0) out[blockIdx.x] = place[0];
}

__global__ void largestByChoice(const int* in, int* out) {
    __shared__ int s[128];
    INDEX, t = threadIdx.x;
    s[t] = in[i];
    for (int d = 64; d > 0; d /= 2) {
        __syncthreads();
        if (t < d) s[t] = s[t] > s[t + d] ? s[t] : s[t + d];
    }
    if (t == 0) out[blockIdx.x] = s[0];
}

__global__ void sparseRows(const int* in, int* out, int rows) {
    INDEX;
    if (i >= rows) return;
    int sum = 0;
    for (int k = 8 * i; k < 8 * i + in[i] % 8; k++) sum += in[k + 1000] * in[in[k]];
    out[i] = sum;
}

__global__ void search(const int* in, int* out) {
    INDEX;
    int low = 0, high = 999;
    out[i] = -1;
    while (low <= high) {
        int middle = (low + high) / 2;
        if (in[middle] / 8 == in[i] / 8) { out[i] = middle; break; }
        else if (in[middle] < in[i]) low = middle + 1;
        else high = middle - 1;
    }
}

__global__ void merge(const int* in, int* out) {
    INDEX;
    const int *a = in + 8 * i, *b = a + 4;
    int *to = out + 8 * i, j = 0, k = 0;
    while (j < 4 && k < 4) *to++ = a[j] <= b[k] ? a[j++] : b[k++];
    while (j < 4) *to++ = a[j++];
    while (k < 4) *to++ = b[k++];
}

__global__ void oddEven(const int* in, int* out) {
    __shared__ int s[80];
    int t = threadIdx.x;
    s[2 * t] = in[2 * t], s[2 * t + 1] = in[2 * t + 1];
    for (int phase = 0; phase < 20; phase++) {
        __syncthreads();
        int at = 2 * t + phase % 2;
        if (at + 1 < 80 && s[at] > s[at + 1]) { int old = s[at]; s[at] = s[at + 1]; s[at + 1] = old; }
    }
    __syncthreads();
    out[t] = s[t];
}

__global__ void life(const int* in, int* out, int n) {
    int x = threadIdx.x, y = blockIdx.x * blockDim.y + threadIdx.y, alive = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++) {
            if (dx == 0 && dy == 0) continue;
            alive += in[(y + dy + n) % n * n + (x + dx + n) % n] % 2;
        }
    out[y * n + x] = alive == 3 || (alive == 2 && in[y * n + x] % 2);
}

__device__ double element(const Matrix m, int row, int col) { return m.elements[row * m.stride + col]; }
__device__ Matrix part(Matrix m, int row, int col) { return {8, 8, m.stride, &m.elements[8 * (m.stride * row + col)]}; }

__global__ void product(Matrix a, Matrix c) {
    __shared__ double left[8][8], right[8][8];
    int row = threadIdx.y, col = threadIdx.x;
    double sum = 0;
    for (int m = 0; m < a.width / 8; m++) {
        left[row][col] = element(part(a, blockIdx.y, m), row, col);
        right[row][col] = element(part(a, m, blockIdx.x), row, col);
        __syncthreads();
#pragma unroll
        for (int k = 0; k < 8; k++) sum += left[row][k] * right[k][col];
        __syncthreads();
    }
    part(c, blockIdx.y, blockIdx.x).elements[row * c.stride + col] = sum;
}

__global__ void softmax(const int* in, float* out, int n) {
    __shared__ float partial[2];
    float sum = 0, *row = out + blockIdx.x * n;
    for (int k = threadIdx.x; k < n; k += blockDim.x) {
        row[k] = expf(in[blockIdx.x * n + k] / 1000.0f);
        sum += row[k];
    }
    for (int d = 16; d > 0; d /= 2) sum += __shfl_xor_sync(~0u, sum, d);
    if (threadIdx.x % warpSize == 0) partial[threadIdx.x / warpSize] = sum;
    __syncthreads();
    for (int k = threadIdx.x; k < n; k += blockDim.x) row[k] /= partial[0] + partial[1];
}

__global__ void compact(const int* in, int* out) {
    __shared__ int kept, list[32];
    if (threadIdx.x == 0) kept = 0;
    __syncthreads();
    if (in[threadIdx.x] % 3 == 0) list[atomicAdd(&kept, 1)] = threadIdx.x;
    __syncthreads();
    if (threadIdx.x < kept) out[threadIdx.x] = list[threadIdx.x];
}

template <class T>
__global__ void oneWord(const int* in, T* out) {
    __shared__ T total;
    if (threadIdx.x == 0) total = 0;
    __syncthreads();
    atomicAdd(&total, (T)in[threadIdx.x]);
    __syncthreads();
    if (threadIdx.x == 0) atomicAdd(out, total);
}

int main() {
    const int n = 4096;
    static int values[n];
    for (unsigned k = 0, state = 1; k < n; k++) values[k] = (state = state * 1664525 + 1013904223) >> 22;
    int *in, *out;
    double* zeros;
    cudaMalloc(&in, sizeof values);
    cudaMalloc(&out, sizeof values);
    cudaMalloc(&zeros, sizeof values);
    cudaMemcpy(in, values, sizeof values, cudaMemcpyHostToDevice);
    cudaMemset(out, 0, sizeof values);
    cudaMemset(zeros, 0, sizeof values);

    letters<<<2, 64>>>(in, out, 500);
    privatised<<<2, 64>>>(in, out, 500);
    extremes<<<2, 64>>>(in, out);
    doubling<<<2, 128>>>(in, out, 200);
    twoBuffers<<<1, 100, 200 * sizeof(double)>>>(in, (double*)out, 100);
    upAndDown<<<1, 128>>>(in, out);
    upAndDown<<<1, 128>>>(in, (long long*)out);
    largestAt<<<2, 128>>>(in, out);
    largestByChoice<<<2, 128>>>(in, out);
    sparseRows<<<2, 64>>>(in, out, 100);
    search<<<2, 64>>>(in, out);
    merge<<<2, 64>>>(in, out);
    oddEven<<<1, 40>>>(in, out);
    life<<<4, dim3(20, 5)>>>(in, out, 20);
    product<<<dim3(3, 3), dim3(8, 8)>>>({24, 24, 24, zeros}, {24, 24, 24, (double*)out});
    softmax<<<3, 64>>>(in, (float*)out, 150);
    compact<<<1, 32>>>(in, out);
    oneWord<<<1, 128>>>(in, out);
    oneWord<<<1, 32>>>(in, (float*)out);
    return cudaDeviceSynchronize();
}
