// What the checks store in place of a value: how often an element was written, and by whom.
struct Claim {
    unsigned writes;
    unsigned owner;
};

// Stands in for `out[i] = ...`. The lowest thread id wins, so colliding writers stay repeatable.
__device__ void claim(Claim *element) {
    unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    unsigned thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    unsigned id = block * (blockDim.x * blockDim.y * blockDim.z) + thread;
    atomicAdd(&element->writes, 1u);
    atomicMin(&element->owner, id);
}
