// No arithmetic at all: as fast as memory goes. n counts groups of four floats.
__global__ void copy_float4(const float4 *a, float4 *c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        c[i] = a[i];
    }
}
