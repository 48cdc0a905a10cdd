// Right answers in the styles of practice sites. Above each are the arguments that it must be given,
// and a slip to make in it.

// chosen: A=1000 B=1000 C=1000:unset N=1000
// slip: (N + threads - 1) / threads => N / threads
__global__ void add(const float* A, const float* B, float* C, int N) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < N) C[i] = A[i] + B[i];
}
extern "C" void solve(const float* A, const float* B, float* C, int N) {
    int threads = 256;
    add<<<(N + threads - 1) / threads, threads>>>(A, B, C, N);
    cudaDeviceSynchronize();
}

// chosen: A=1872 B=1584 C=2288:unset M=52 N=36 K=44
// slip: (M + 15) / 16 => M / 16
__global__ void product(const float* A, const float* B, float* C, int M, int N, int K) {
    int col = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row >= M || col >= K) return;
    float sum = 0;
    for (int i = 0; i < N; i++) sum += A[row * N + i] * B[i * K + col];
    C[row * K + col] = sum;
}
void solution(const float* A, const float* B, float* C, size_t M, size_t N, size_t K) {
    dim3 block(16, 16), grid((K + 15) / 16, (M + 15) / 16);
    product<<<grid, block>>>(A, B, C, M, N, K);
}

// chosen: input=1000 kernel=3 output=998:unset input_size=1000 kernelSize=3
// slip: (length + 127) / 128 => length / 128
__global__ void convolve(const float* in, const float* weights, float* out, int length, int width) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= length) return;
    float sum = 0;
    for (int j = 0; j < width; j++) sum += in[i + j] * weights[j];
    out[i] = sum;
}
void solve(const float* input, const float* kernel, float* output, int input_size, int kernelSize) {
    int length = input_size - kernelSize + 1;
    convolve<<<(length + 127) / 128, 128>>>(input, kernel, output, length, kernelSize);
}

// chosen: input=1000 histogram=16 N=1000 num_bins=16
// slip: (N + 255) / 256 => N / 256
__global__ void count(const int* in, int* bins, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) atomicAdd(&bins[in[i]], 1);
}
void solve(const int* input, int* histogram, int N, int num_bins) {
    cudaMemset(histogram, 0, num_bins * sizeof(int));
    count<<<(N + 255) / 256, 256>>>(input, histogram, N);
}

// chosen: image=7488 width=52 height=36
// slip: (width * height + 255) / 256 => width * height / 256
__global__ void invert(unsigned char* image, int pixels) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < pixels) {
        image[4 * i] = 255 - image[4 * i];
        image[4 * i + 1] = 255 - image[4 * i + 1];
        image[4 * i + 2] = 255 - image[4 * i + 2];
    }
}
void solve(unsigned char* image, int width, int height) {
    invert<<<(width * height + 255) / 256, 256>>>(image, width * height);
}

// chosen: input=2704 output=2704:unset N=52
// slip: (N + 15) / 16 => N / 16
__global__ void transpose(const float* in, float* out, int n) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < n && y < n) out[x * n + y] = in[y * n + x];
}
void solve(const float* input, float* output, int N) {
    int blocks = (N + 15) / 16;
    transpose<<<dim3(blocks, blocks), dim3(16, 16)>>>(input, output, N);
}

// chosen: input=1000 output=1000 alpha=2.5 N=1000
// slip: if (i < n) x => x
__global__ void scale(float* x, float by, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) x[i] *= by;
}
// Its arrays are the host's.
void solve(const float* input, float* output, float alpha, int N) {
    float* device;
    cudaMalloc(&device, N * sizeof(float));
    cudaMemcpy(device, input, N * sizeof(float), cudaMemcpyHostToDevice);
    scale<<<(N + 255) / 256, 256>>>(device, alpha, N);
    cudaMemcpy(output, device, N * sizeof(float), cudaMemcpyDeviceToHost);
    cudaFree(device);
}
