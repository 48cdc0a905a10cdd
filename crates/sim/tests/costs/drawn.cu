// One warp's shared access of 8 or 16 bytes a lane, in patterns drawn at random: which lanes take
// part, which want the same values, and whether their banks conflict. A lane at -1 sits out.

unsigned state = 2027;

int draw(int below) {
    state = state * 1664525 + 1013904223;
    return (state >> 12) % below;
}

unsigned drawMask() {
    unsigned mask = 0;
    int kind = draw(6), percent = 10 + draw(85), first = draw(32), last = first + draw(32 - first);
    int four = 1 + draw(15), sixteen = draw(1 << 16);
    for (int t = 0; t < 32; t++) {
        bool kinds[] = {true, draw(100) < percent, t <= last, t >= first && t <= last,
                        (four >> t % 4 & 1) != 0, (sixteen >> t / 2 & 1) != 0};
        mask |= (unsigned)kinds[kind] << t;
    }
    return mask ? mask : 1;
}

void drawPattern(int* at) {
    // Lane t wants what lane t ^ distance wants. The distance is drawn anew after each stretch.
    int stretch = 8 << draw(3), range = 1 << draw(7), stride = draw(4) ? 1 : 1 << draw(4);
    int distance = 0, next = 0;
    bool isScattered = draw(2);
    for (int t = 0; t < 32; t++) {
        if (t % stretch == 0) distance = draw(3) ? 1 + draw(2) : draw(5);
        if ((t ^ distance) < t) at[t] = at[t ^ distance];
        else at[t] = (isScattered ? draw(range) : next++ % range) * stride;
    }
    if (draw(8) == 0) {
        int odd = draw(32);
        at[odd] = draw(64);
    }
    unsigned mask = drawMask();
    for (int t = 0; t < 32; t++)
        if (!(mask >> t & 1)) at[t] = -1;
}

template <class T>
__global__ void load(const int* pattern, T* out) {
    __shared__ T s[512];
    int at = pattern[threadIdx.x];
    if (at >= 0) out[threadIdx.x] = s[at];
}

template <class T>
__global__ void store(const int* pattern, T* out) {
    __shared__ T s[512];
    int at = pattern[threadIdx.x];
    if (at >= 0) s[at] = out[threadIdx.x];
    if (at < -1) *out = s[0];
}

int main() {
    int at[32], *pattern;
    float4* out;
    cudaMalloc(&pattern, sizeof at);
    cudaMalloc(&out, 32 * sizeof(float4));
    cudaMemset(out, 0, 32 * sizeof(float4));
    for (int round = 0; round < 400; round++) {
        drawPattern(at);
        cudaMemcpy(pattern, at, sizeof at, cudaMemcpyHostToDevice);
        load<<<1, 32>>>(pattern, out);
        if (round % 2 == 0) load<<<1, 32>>>(pattern, (double*)out);
        if (round % 8 == 1) store<<<1, 32>>>(pattern, out);
        if (round % 8 == 3) store<<<1, 32>>>(pattern, (double*)out);
    }
    return cudaDeviceSynchronize();
}
