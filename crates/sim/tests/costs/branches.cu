// Which lanes make a request together, once they have parted and met again.

#define INDEX int i = blockIdx.x * blockDim.x + threadIdx.x

__global__ void guarded(const float* in, float* out) { INDEX; if (i < 75) out[i] = in[i]; }
__global__ void early(const float* in, float* out) { INDEX; if (i % 3 == 0) return; out[i] = in[i]; }

__global__ void either(const float* in, float* out) {
    INDEX;
    if (i % 2) out[i] = in[i];
    else out[i] = in[i + 512];
    out[i + 512] = 1;
}

__global__ void byWarp(const float* in, float* out) {
    INDEX;
    if (i / 32 % 2) out[i] = in[i];
    else out[i] = 2 * in[i];
}

__global__ void chosen(const float* in, float* out) { INDEX; out[i] = i % 2 ? in[i] : in[i + 512]; }
__global__ void chosenOrZero(const float* in, float* out) { INDEX; out[i] = i < 40 ? in[i] : 0.0f; }
__global__ void relu(const float* in, float* out) { INDEX; out[i] = in[i] >= 0 ? in[i] : 0; }
__global__ void both(const float* in, float* out) { INDEX; if (i < 50 && in[i] == 0) out[i] = 1; }
__global__ void oneOf(const float* in, float* out) { INDEX; if (i % 4 == 0 || in[i] == 0) out[i] = 1; }
__global__ void edges(const float* in, float* out) { INDEX; if (i % 32 < 3 || i % 32 > 28) out[i] = in[i]; else out[i] = 1; }
__global__ void neither(const float* in, float* out) { INDEX; if (i % 32 > 3 && i % 32 < 28) out[i] = 1; else out[i] = in[i]; }

__global__ void unevenLoop(const float* in, float* out) {
    INDEX;
    float sum = 0;
    for (int k = 0; k < i % 7; k++) sum += in[i + 128 * k];
    out[i] = sum;
}

__global__ void gridStride(const float* in, float* out) {
    INDEX;
    for (; i < 1000; i += gridDim.x * blockDim.x) out[i] = in[i];
}

__global__ void breaks(const float* in, float* out) {
    INDEX;
    for (int k = 0; k < 6; k++) {
        if (k == i % 5) break;
        out[i] += in[k];
    }
    out[i + 512] = 1;
}

__global__ void storesThenBreaks(float* out) {
    INDEX;
    for (int k = 0; k < 6; k++) {
        if (k == i % 5) { out[i] = k; break; }
    }
    out[i + 512] = 1;
}

__global__ void continues(const float* in, float* out) {
    INDEX;
    for (int k = 0; k < 6; k++) {
        if ((k + i) % 3 == 0) continue;
        out[i] += in[k];
    }
}

__global__ void returnsInLoop(const float* in, float* out) {
    INDEX;
    for (int k = 0; k < 4; k++) {
        if (k == i % 8) return;
        out[i] = in[k];
    }
    out[i + 512] = 1;
}

__global__ void nestedReturn(const float* in, float* out) {
    INDEX;
    if (i % 2) {
        if (i % 3 == 0) return;
        out[i] = in[i];
    }
    out[i + 512] = 1;
}

__global__ void window(const float* in, float* out) {
    INDEX;
    float sum = 0;
    for (int k = -2; k <= 2; k++)
        if (i + k >= 0 && i + k < 128) sum += in[i + k];
    out[i] = sum;
}

__global__ void cases(const float* in, float* out) {
    INDEX;
    switch (i % 4) {
        case 0: out[i] = in[i]; break;
        case 1: out[i] = 2; break;
        default: out[i] = in[i + 1];
    }
    out[i + 512] = 1;
}

__global__ void fallsThrough(const float* in, float* out) {
    INDEX;
    switch (i % 4) {
        case 0: out[i] = in[i];
        case 1: out[i + 512] = 2;
    }
}

__global__ void whileBoth(const float* in, float* out) {
    INDEX;
    int k = 0;
    while (k < i % 4 && in[i + k] == 0) k++;
    do out[i] = k; while (--k > 0);
}

__global__ void longLoops(const float* in, float* out) {
    INDEX;
    float sum = 0;
    for (int round = 0; round < 100; round++) {
        for (int k = 0; k < 40 + (i + round) % 50; k++) sum += in[k];
        out[i] = sum;
    }
}

__global__ void escapeTime(float* out) {
    INDEX;
    int steps = 0;
    while (steps < 10000 && steps < i * i * 4) steps++;
    out[i] = steps;
}

__device__ float clamped(const float* in, int at) {
    if (at < 0) return in[0];
    if (at > 100) return in[100];
    return in[at];
}

__device__ float total(const float* in, int count) { return count ? in[count] + total(in, count - 1) : 0; }

__global__ void returnsOfFunction(const float* in, float* out) { INDEX; out[i] = clamped(in, i - 5); }
__global__ void calledTwice(const float* in, float* out) { INDEX; if (i % 2) out[i] = clamped(in, i); else out[i] = clamped(in, i - 1); }
__global__ void recursive(const float* in, float* out) { INDEX; out[i] = total(in, i % 4); }

int main() {
    const size_t bytes = 4096 * sizeof(float);
    float *in, *out;
    cudaMalloc(&in, bytes);
    cudaMalloc(&out, bytes);
    cudaMemset(in, 0, bytes);
    cudaMemset(out, 0, bytes);

    guarded<<<2, 64>>>(in, out);
    early<<<2, 64>>>(in, out);
    either<<<2, 64>>>(in, out);
    byWarp<<<2, 64>>>(in, out);
    chosen<<<2, 64>>>(in, out);
    chosenOrZero<<<2, 64>>>(in, out);
    relu<<<2, 64>>>(in, out);
    both<<<2, 64>>>(in, out);
    oneOf<<<2, 64>>>(in, out);
    edges<<<2, 64>>>(in, out);
    neither<<<2, 64>>>(in, out);
    unevenLoop<<<2, 64>>>(in, out);
    gridStride<<<2, 64>>>(in, out);
    breaks<<<2, 64>>>(in, out);
    storesThenBreaks<<<2, 64>>>(out);
    continues<<<2, 64>>>(in, out);
    returnsInLoop<<<2, 64>>>(in, out);
    nestedReturn<<<2, 64>>>(in, out);
    window<<<2, 64>>>(in, out);
    cases<<<2, 64>>>(in, out);
    fallsThrough<<<2, 64>>>(in, out);
    whileBoth<<<2, 64>>>(in, out);
    longLoops<<<1, 32>>>(in, out);
    escapeTime<<<2, 64>>>(out);
    returnsOfFunction<<<2, 64>>>(in, out);
    calledTwice<<<2, 64>>>(in, out);
    recursive<<<2, 64>>>(in, out);
    return cudaDeviceSynchronize();
}
