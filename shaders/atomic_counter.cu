__global__ void atomic_counter(unsigned *counter) {
    atomicAdd(counter, 1u);
}
