// Global loads and stores of numbers: widths, alignment, block shapes and kinds of memory.

#define INDEX int i = blockIdx.x * blockDim.x + threadIdx.x

__device__ float table[4096];
__device__ char flag;
__device__ float afterFlag[128];
__device__ int scalar = 3;
__constant__ float weights[64];

template <class T>
__global__ void copy(const T* in, T* out, int stride, int shift) {
    INDEX;
    out[i + shift] = in[i * stride];
}

__global__ void matrix(const float* in, float* out, int width) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = (blockIdx.y * blockDim.z + threadIdx.z) * blockDim.y + threadIdx.y;
    out[x * width + y] = in[y * width + x];
}

__global__ void reversed(const float* in, float* out) { INDEX; out[999 - i] = in[(i * 37) % 1000]; }
__global__ void addTo(const float* in, float* out) { INDEX; out[i] += in[i]; }
__global__ void increment(int* out) { INDEX; out[i]++; --out[i + 512]; }
__global__ void twice(const float* in, float* out) { INDEX; out[i] = in[i] * in[i]; }
__global__ void chained(const float* in, float* out) { INDEX; out[i] = out[i + 512] = in[i]; }
__global__ void updateUsed(const float* in, float* out) { INDEX; out[i] = (out[i + 512] += in[i]); }
__global__ void overwritten(float* out) { INDEX; out[i] = 1; out[i] = 2; out[i + 512] = out[i]; }
__global__ void unused(const float* in, float* out) { INDEX; float x = in[i]; out[i] = 1; }
__global__ void oneWord(float* out) { out[blockIdx.x] = 1; }
__global__ void gather(const int* at, const float* in, float* out) { INDEX; out[i] = in[at[i] + i / 2]; }
__global__ void readOnly(const float* in, float* out) { INDEX; out[i] = __ldg(&in[2 * i]); }
__global__ void restricted(const float* __restrict__ in, float* __restrict__ out) { INDEX; out[i] = in[i] + in[i + 1]; }
__global__ void isVolatile(volatile float* out) { INDEX; out[i] = out[i] + 1; }
__global__ void fromConstant(float* out) { INDEX; out[i] = weights[i % 64] + weights[3]; }
__global__ void deviceArray(float* out) { INDEX; table[2 * i] = 1; out[i] = table[2 * i + 1] + scalar; }
__global__ void deviceArrayAfterChar(float* out) { INDEX; out[i] = afterFlag[i] + flag; }

__global__ void localArray(const float* in, float* out) {
    INDEX;
    float window[8];
    for (int k = 0; k < 8; k++) window[k] = in[i + k];
    out[i] = window[i % 8];
}

__global__ void listedArray(float* out) {
    INDEX;
    int steps[5] = {1, 2, 3, 4, 5};
    out[i] = steps[i % 5];
}

__global__ void pitched(float* rows, size_t pitch, int width) {
    float* row = (float*)((char*)rows + threadIdx.y * pitch);
    if (threadIdx.x < width) row[threadIdx.x] += 1;
}

__global__ void rowPointers(float** rows) { rows[threadIdx.y][threadIdx.x] = 1; }

__device__ float sum3(const float* at) { return at[-1] + at[0] + at[1]; }
__device__ void put(float& to, const float& from) { to = from + from; }
__global__ void functions(const float* in, float* out) { INDEX; out[i] = sum3(in + i + 1); put(out[i + 512], in[i]); }
__global__ void maths(const float* in, float* out) { INDEX; out[i] = fmaxf(in[i], in[i + 1]) + min(in[i], 1.0f) + sqrtf(in[i]); }
__global__ void powers(const float* in, float* out) { INDEX; out[i] = expf(in[i]) + sinf(in[i]) + powf(in[i], 2.0f); }

int main() {
    const size_t bytes = 1 << 18;
    char *a, *b;
    cudaMalloc(&a, bytes);
    cudaMalloc(&b, bytes);
    cudaMemset(a, 0, bytes);
    cudaMemset(b, 0, bytes);
    float *in = (float*)a, *out = (float*)b;

    copy<<<2, 64>>>(a, b, 1, 0);
    copy<<<2, 64>>>(a, b, 5, 31);
    copy<<<2, 64>>>((short*)a, (short*)b, 1, 1);
    copy<<<2, 64>>>((double*)a, (double*)b, 1, 1);
    copy<<<2, 64>>>((double*)a, (double*)b, 0, 0);
    copy<<<2, 64>>>((long long*)a, (long long*)b, 3, 0);
    copy<<<2, 64>>>((bool*)a, (bool*)b, 2, 0);
    copy<<<3, 50>>>(in, out, 1, 0);
    copy<<<3, 33>>>(in + 3, out + 7, 1, 0);
    copy<<<5, 1>>>(in, out, 1, 0);
    copy<<<1, 96>>>(in, out, 33, 0);
    matrix<<<dim3(2, 2), dim3(8, 8)>>>(in, out, 100);
    matrix<<<dim3(2, 2), dim3(10, 7)>>>(in, out, 37);
    matrix<<<dim3(2, 2), dim3(5, 3, 7)>>>(in, out, 64);
    matrix<<<dim3(2, 2), dim3(1, 64)>>>(in, out, 128);
    reversed<<<2, 64>>>(in, out);
    addTo<<<2, 64>>>(in, out);
    increment<<<2, 64>>>((int*)out);
    twice<<<2, 64>>>(in, out);
    chained<<<2, 64>>>(in, out);
    updateUsed<<<2, 64>>>(in, out);
    overwritten<<<2, 64>>>(out);
    unused<<<2, 64>>>(in, out);
    oneWord<<<2, 64>>>(out);
    gather<<<2, 64>>>((int*)in, in, out);
    readOnly<<<2, 64>>>(in, out);
    restricted<<<2, 64>>>(in, out);
    isVolatile<<<2, 64>>>(out);
    fromConstant<<<2, 64>>>(out);
    deviceArray<<<2, 64>>>(out);
    deviceArrayAfterChar<<<2, 64>>>(out);
    localArray<<<2, 64>>>(in, out);
    listedArray<<<2, 64>>>(out);

    float* rows;
    size_t pitch;
    cudaMallocPitch(&rows, &pitch, 13 * sizeof(float), 8);
    cudaMemset(rows, 0, pitch * 8);
    pitched<<<1, dim3(16, 8)>>>(rows, pitch, 13);

    float *each[4], **list;
    for (int row = 0; row < 4; row++) cudaMalloc(&each[row], 12 * sizeof(float));
    cudaMalloc(&list, sizeof each);
    cudaMemcpy(list, each, sizeof each, cudaMemcpyHostToDevice);
    rowPointers<<<1, dim3(12, 4)>>>(list);

    float* managed;
    cudaMallocManaged(&managed, 4096);
    cudaMemset(managed, 0, 4096);
    addTo<<<2, 64>>>(in, managed);

    functions<<<2, 64>>>(in, out);
    maths<<<2, 64>>>(in, out);
    powers<<<2, 64>>>(in, out);
    return cudaDeviceSynchronize();
}
