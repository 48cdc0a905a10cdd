__global__ void block_order(unsigned *next_ticket, unsigned *order) {
    if (threadIdx.x == 0) {
        unsigned ticket = atomicAdd(next_ticket, 1u);
        order[ticket] = blockIdx.x;
    }
}
