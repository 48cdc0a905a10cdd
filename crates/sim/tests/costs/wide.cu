// One warp's shared access of 8 or 16 bytes a lane, in many patterns. A lane at -1 sits out.

__device__ int element(int pattern, int t) {
    int mixed = (t * 2654435761u + pattern * 40503u) >> 13 & 63;
    switch (pattern) {
        case 0: return t;
        case 1: return 0;
        case 2: return t / 2;
        case 3: return t / 4;
        case 4: return t % 2;
        case 5: return t % 4;
        case 6: return t % 8;
        case 7: return t % 16;
        case 8: return t / 8;
        case 9: return t / 16;
        case 10: return t / 4 * 2 + t % 2;
        case 11: return t < 16 ? t / 2 : t / 4 * 2 + t % 2;
        case 12: return t < 16 ? t / 2 : t;
        case 13: return (t + 1) / 2;
        case 14: return t * 2;
        case 15: return t / 2 * 2;
        case 16: return t / 2 * 16;
        case 17: return t / 16 * 16;
        case 18: return t / 8 * 16;
        case 19: return t < 16 ? t : -1;
        case 20: return t < 8 ? t : -1;
        case 21: return t == 0 ? 0 : -1;
        case 22: return t % 2 ? -1 : t / 2;
        case 23: return t % 2 ? -1 : t;
        case 24: return t % 8 ? -1 : t / 8;
        case 25: return t >= 12 && t < 20 ? t : -1;
        case 26: return t < 2 ? t : -1;
        case 27: return t < 3 ? t : -1;
        case 28: return t >= 24 ? t * 16 : -1;
        case 29: return t < 16 ? t / 2 : -1;
        case 30: return t % 16 < 8 ? t : -1;
        case 31: return t < 4 ? t * 16 : -1;
        case 32: return mixed;
        case 33: return mixed % 3 ? mixed : -1;
        case 34: return t < 16 ? t : t % 2;
        case 35: return t < 8 ? t / 2 : t < 16 ? t / 4 * 2 + t % 2 : 0;
        case 36: return t == 31 ? 40 : t / 2;
        case 37: return t % 4 == 0 || t % 4 == 3 ? t / 2 : -1;
        case 38: return t % 4 < 2 ? t / 4 * 2 + t % 2 : -1;
        case 39: return t % 4 == 3 ? -1 : t / 2;
        case 40: return t < 3 || t == 8 || t == 16 ? t : -1;
        case 41: return mixed % 4 ? -1 : mixed / 4;
        case 42: return mixed % 8;
        case 43: return t / 3;
        default: return t % 4 == 0 || t % 4 == 3 ? t / 4 * 2 : t / 4 * 2 + 1;
    }
}

template <class T>
__global__ void load(T* out, int pattern) {
    __shared__ T s[512];
    int at = element(pattern, threadIdx.x);
    __syncwarp();
    if (at >= 0) out[threadIdx.x] = s[at];
}

template <class T>
__global__ void store(const T* in, T* out, int pattern) {
    __shared__ T s[512];
    int at = element(pattern, threadIdx.x);
    __syncwarp();
    if (at >= 0) s[at] = in[threadIdx.x];
    if (pattern < 0) *out = s[0];
}

int main() {
    float4 *in, *out;
    cudaMalloc(&in, 32 * sizeof(float4));
    cudaMalloc(&out, 32 * sizeof(float4));
    cudaMemset(in, 0, 32 * sizeof(float4));
    for (int pattern = 0; pattern < 45; pattern++) {
        load<<<1, 32>>>((double*)out, pattern);
        load<<<1, 32>>>(out, pattern);
        store<<<1, 32>>>((double*)in, (double*)out, pattern);
        store<<<1, 32>>>(in, out, pattern);
    }
    return cudaDeviceSynchronize();
}
