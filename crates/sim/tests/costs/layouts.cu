// Arrays as courses lay them out: structs or separate arrays, narrow and wide numbers, ragged edges.

#define INDEX int i = blockIdx.x * blockDim.x + threadIdx.x
#define XY int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y
#define XYZ XY, z = blockIdx.z * blockDim.z + threadIdx.z

struct Star { double mass; float x, y, z; char kind; };
struct Stars { float x[200], y[200], z[200]; };
struct Columns { float *x, *y; };
struct Colour { unsigned char r, g, b; };
struct Complex {
    float re, im;
    __device__ Complex operator*(const Complex& other) const {
        return {re * other.re - im * other.im, re * other.im + im * other.re};
    }
    __device__ Complex& operator+=(const Complex& other) {
        re += other.re;
        im += other.im;
        return *this;
    }
};

__constant__ float mask[7];

__global__ void ofStructs(Star* all, int n) { INDEX; if (i < n && all[i].kind < 100) all[i].x += all[i].mass * all[i].z; }
__global__ void ofArrays(Stars* all, int n) { INDEX; if (i < n) all->x[i] += all->y[i] * all->z[i]; }
__global__ void ofPointers(const Columns* all, int n) { INDEX; if (i < n) all->x[i] = 2 * all->y[i]; }

__global__ void invert(Colour* image, int width, int height) {
    XY;
    if (x >= width || y >= height) return;
    Colour* pixel = image + y * width + x;
    pixel->r = 255 - pixel->r;
    pixel->g = 255 - pixel->g;
    pixel->b = 255 - pixel->b;
}

__global__ void multiplyAdd(const Complex* in, Complex* out) { INDEX; out[i] += in[i] * in[i + 1]; }

template <class T>
__global__ void saxpy(const T* in, T* out, int offset, int stride, int n) {
    for (INDEX; i < n; i += blockDim.x * gridDim.x) out[i * stride] += 2 * in[i + offset];
}

template <class T, int SIDE, int PAD>
__global__ void transpose(const T* in, T* out, int width, int height) {
    __shared__ T tile[SIDE][SIDE + PAD];
    int x = blockIdx.x * SIDE + threadIdx.x, y = blockIdx.y * SIDE + threadIdx.y;
    for (int j = 0; j < SIDE; j += blockDim.y)
        if (x < width && y + j < height) tile[threadIdx.y + j][threadIdx.x] = in[(y + j) * width + x];
    __syncthreads();
    x = blockIdx.y * SIDE + threadIdx.x, y = blockIdx.x * SIDE + threadIdx.y;
    for (int j = 0; j < SIDE; j += blockDim.y)
        if (x < height && y + j < width) out[(y + j) * height + x] = tile[threadIdx.x][threadIdx.y + j];
}

template <class T>
__global__ void halo(const T* in, T* out, int n) {
    __shared__ T tile[18][18];
    XY;
    int tx = threadIdx.x + 1, ty = threadIdx.y + 1;
    bool inside = x < n && y < n;
    tile[ty][tx] = inside ? in[y * n + x] : 0;
    if (tx == 1) tile[ty][0] = inside && x > 0 ? in[y * n + x - 1] : 0;
    else if (tx == 16) tile[ty][17] = inside && x + 1 < n ? in[y * n + x + 1] : 0;
    if (ty == 1) tile[0][tx] = inside && y > 0 ? in[(y - 1) * n + x] : 0;
    else if (ty == 16) tile[17][tx] = inside && y + 1 < n ? in[(y + 1) * n + x] : 0;
    __syncthreads();
    if (inside) out[y * n + x] = tile[ty][tx - 1] + tile[ty][tx + 1] + tile[ty - 1][tx] + tile[ty + 1][tx];
}

__global__ void volume(const float* in, float* out, int n) {
    __shared__ float cube[4][6][6];
    XYZ;
    int tx = threadIdx.x, ty = threadIdx.y, tz = threadIdx.z;
    cube[tz][ty][tx] = x < n && y < n && z < n ? in[(z * n + y) * n + x] : 0;
    __syncthreads();
    if (x >= n || y >= n || z >= n) return;
    out[(x * n + y) * n + z] = cube[3 - tz][tx][ty] + (z > 0 ? in[((z - 1) * n + y) * n + x] : 0);
}

__global__ void convolve(const float* in, float* out, int n, int width) {
    INDEX;
    if (i >= n) return;
    float sum = 0;
    for (int k = 0; k < width; k++) {
        int at = i + k - width / 2;
        if (at >= 0 && at < n) sum += in[at] * mask[k];
    }
    out[i] = sum;
}

__global__ void clampedBlur(const unsigned char* in, unsigned char* out, int n) {
    XY;
    if (x < n && y < n) {
        int sum = 0;
        for (int dy = -1; dy <= 1; dy++)
            for (int dx = -1; dx <= 1; dx++) sum += in[min(max(y + dy, 0), n - 1) * n + min(max(x + dx, 0), n - 1)];
        out[y * n + x] = sum / 9;
    }
}

__global__ void rotate(const float2* in, float2* out, int n) {
    INDEX;
    if (i >= n) return;
    float2 it = in[i];
    out[i] = make_float2(-it.y, it.x);
}

__global__ void vectorised(const int* in, int* out, int n) {
    INDEX;
    for (int k = i; k < n / 4; k += blockDim.x * gridDim.x) ((int4*)out)[k] = ((const int4*)in)[k];
    if (i < n % 4) out[n - 1 - i] = in[n - 1 - i];
}

__global__ void fourEach(const float4* in, float* out, int n) {
    INDEX;
    if (i < n) out[i] = in[i].x + in[i].y + in[i].z + in[i].w;
}

__global__ void wideTile(const double2* in, double2* out) {
    __shared__ double2 tile[8][9];
    tile[threadIdx.y][threadIdx.x] = in[threadIdx.y * 8 + threadIdx.x];
    __syncthreads();
    if (threadIdx.x != 1 && threadIdx.x < 6) out[threadIdx.y * 8 + threadIdx.x] = tile[threadIdx.x / 2][threadIdx.y];
}

__global__ void mixedShared(float* out) {
    __shared__ bool flags[70];
    __shared__ double sums[70];
    __shared__ short counts[70][3];
    int t = threadIdx.x;
    flags[t] = t % 3;
    sums[t] = t;
    for (int k = 0; k < 3; k++) counts[t][k] = k;
    __syncthreads();
    out[t] = flags[69 - t] ? sums[t / 2] : counts[t * 23 % 70][t % 3];
}

__global__ void starsInShared(const Star* in, float* out) {
    extern __shared__ Star stars[];
    int t = threadIdx.x;
    stars[t].mass = in[t].mass;
    stars[t].x = in[t].x;
    __syncthreads();
    float pull = 0;
    for (int k = 0; k < 5; k++) pull += stars[(t + k) % blockDim.x].mass * stars[k].x;
    out[t] = pull;
}

int main() {
    const size_t bytes = 1 << 17;
    char *in, *out;
    cudaMalloc(&in, bytes);
    cudaMalloc(&out, bytes);
    cudaMemset(in, 0, bytes);
    cudaMemset(out, 0, bytes);
    Columns columns = {(float*)out + 1, (float*)in + 3}, *onDevice;
    cudaMalloc(&onDevice, sizeof columns);
    cudaMemcpy(onDevice, &columns, sizeof columns, cudaMemcpyHostToDevice);

    ofStructs<<<2, 96>>>((Star*)out, 150);
    ofArrays<<<2, 96>>>((Stars*)out, 150);
    ofPointers<<<2, 96>>>(onDevice, 150);
    invert<<<dim3(3, 2), dim3(12, 12)>>>((Colour*)out, 35, 19);
    multiplyAdd<<<2, 64>>>((Complex*)in, (Complex*)out);
    saxpy<<<3, 40>>>(in, out, 13, 3, 500);
    saxpy<<<3, 40>>>((short*)in, (short*)out, 5, 7, 500);
    saxpy<<<3, 40>>>((float*)in, (float*)out, 11, 2, 500);
    saxpy<<<3, 40>>>((double*)in, (double*)out, 3, 1, 500);
    transpose<float, 32, 1><<<dim3(3, 2), dim3(32, 8)>>>((float*)in, (float*)out, 70, 45);
    transpose<double, 32, 0><<<dim3(3, 2), dim3(32, 8)>>>((double*)in, (double*)out, 70, 45);
    transpose<double, 16, 1><<<dim3(3, 2), dim3(16, 16)>>>((double*)in, (double*)out, 35, 19);
    transpose<short, 32, 1><<<dim3(3, 2), dim3(32, 4)>>>((short*)in, (short*)out, 70, 45);
    transpose<char, 32, 0><<<dim3(3, 2), dim3(32, 8)>>>(in, out, 70, 45);
    transpose<float4, 8, 0><<<dim3(3, 2), dim3(8, 8)>>>((float4*)in, (float4*)out, 19, 11);
    halo<<<dim3(3, 3), dim3(16, 16)>>>((float*)in, (float*)out, 41);
    halo<<<dim3(3, 3), dim3(16, 16)>>>((double*)in, (double*)out, 41);
    volume<<<dim3(2, 2, 3), dim3(6, 6, 4)>>>((float*)in, (float*)out, 11);
    convolve<<<2, 128>>>((float*)in, (float*)out, 200, 7);
    clampedBlur<<<dim3(2, 3), dim3(32, 16)>>>((unsigned char*)in, (unsigned char*)out, 45);
    rotate<<<2, 64>>>((float2*)in, (float2*)out, 101);
    vectorised<<<2, 64>>>((int*)in, (int*)out, 1003);
    fourEach<<<2, 64>>>((float4*)in, (float*)out, 101);
    wideTile<<<1, dim3(8, 8)>>>((double2*)in, (double2*)out);
    mixedShared<<<1, 70>>>((float*)out);
    starsInShared<<<1, 48, 48 * sizeof(Star)>>>((Star*)in, (float*)out);
    return cudaDeviceSynchronize();
}
