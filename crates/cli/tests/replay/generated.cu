// The frame of a generated kernel. Each thread writes only its own part of each buffer.
#define SEVEN 7

struct Pair { int key; signed char tag; float weight; };

__constant__ short table[4] = {-300, 2, 77, 1000};

__device__ int steps(int from, int by) {
    for (int k = 0; k < 3; k++) {
        if (from % 4 == 0) return k;
        from += by % 5;
    }
    return from / 2;
}

__device__ int bump(int* counter) { return *counter = (*counter + 1) % 100; }

__device__ int rotated(int* tile, int t, int threads, int value) {
    tile[t] = value;
    __syncthreads();
    int next = tile[(t + 1) % threads];
    __syncthreads();
    return next;
}

__global__ void kernel(const int* in, const signed char* letters, int* out, unsigned char* bytes,
                       Pair* pairs, int* sums, Pair given, int n) {
    __shared__ int tile[40];
    int threads = blockDim.x * blockDim.y * blockDim.z;
    int t = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    int g = (blockIdx.y * gridDim.x + blockIdx.x) * threads + t;
    int x = in[g], y = 3 - t, round_ = 1, own[4] = {t, -t, 9}, *mine = out + 12 * g;
    const int* p = in + t;
    unsigned u = g * 2654435761u;
    size_t wide = g;
    unsigned char small = 250 + t;
    short half = -t;
    bool flag = t % 2;
    float f = 0.5f * t;
    Pair pair = {t, 'a', 1.5f};
    mine[0] = 1;

BODY

    mine[4] = x, mine[5] = y, mine[6] = u, mine[7] = wide + *p % 2 * (*p % 2);
    mine[8] = small + half + flag, mine[9] = 4 * f, mine[10] = pair.key + pair.tag;
    mine[11] = own[0] + 3 * own[1] + 5 * own[2] + 7 * own[3];
}

template <class T> T* zeros(int count) {
    T* memory;
    cudaMallocManaged(&memory, count * sizeof(T));
    memset(memory, 0, count * sizeof(T));
    return memory;
}

int main() {
    int* in = zeros<int>(120);
    signed char* letters = zeros<signed char>(120);
    for (int i = 0; i < 120; i++) letters[i] = in[i] = (i * i * 37 + i) % 401 - 200 * (i > 3);
    kernel<<<SHAPE>>>(in, letters, zeros<int>(12 * 120), zeros<unsigned char>(3 * 120),
                      zeros<Pair>(120), zeros<int>(5), Pair{-41, 'z', 2.0f}, 3);
}
