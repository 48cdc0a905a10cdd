const int BINS = 10;

__global__ void histogram_shared(const float *in, unsigned *bins, int n) {
    __shared__ unsigned own[BINS];
    int t = threadIdx.x;
    int i = blockIdx.x * blockDim.x + t;
    if (t < BINS) own[t] = 0;
    __syncthreads();
    if (i < n) atomicAdd(&own[(int)in[i]], 1u);
    __syncthreads();
    if (t < BINS) atomicAdd(&bins[t], own[t]);
}
