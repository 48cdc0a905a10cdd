__global__ void racing_counter(unsigned *counter) {
    *counter += 1;  // the fault: others read the old value before this thread writes
}
