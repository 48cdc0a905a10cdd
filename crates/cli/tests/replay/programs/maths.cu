// C's functions, where WGSL's namesakes differ: large angles, negative bases, halves.
__global__ void evaluate(const float* in, float* out) {
    float x = in[threadIdx.x];
    float* row = out + 16 * threadIdx.x;
    row[0] = sinf(x * x * x * 1000.0f);
    row[1] = cosf(x * 1e30f);
    row[2] = tanhf(10.0f * x);
    row[3] = powf(x, 3.0f);
    row[4] = roundf(x);
    row[5] = rintf(x);
    row[6] = fmodf(x, 3.0f);
    row[7] = cbrtf(x);
    row[8] = hypotf(x, 2.0f);
    row[9] = log10f(fabsf(x) + 0.25f);
    row[10] = copysignf(2.0f, x);
    row[11] = atan2f(x, 1.5f);
    row[12] = rsqrtf(x * x + 1.0f);
    row[13] = fmaxf(floorf(x), -INFINITY);
    row[14] = x / 2.0;
    row[15] = (int)x % 5 + (int)x / 4;
}

int main() {
    float *in, *out;
    cudaMallocManaged(&in, 64 * sizeof(float));
    cudaMalloc(&out, 64 * 16 * sizeof(float));
    for (int i = 0; i < 64; i++) in[i] = 0.5f * (i - 32);
    evaluate<<<1, 64>>>(in, out);
}
