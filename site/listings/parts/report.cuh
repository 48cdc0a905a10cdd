// Asks whether the last launch started, then waits for it to finish.
void finish_launch() {
    CHECK(cudaGetLastError());
    CHECK(cudaDeviceSynchronize());
}

// Prints the outcome, and gives the program's exit status.
int report(size_t wrong, size_t checked) {
    printf("%s: %zu checked, %zu not as expected\n", wrong ? "FAIL" : "PASS", checked, wrong);
    return wrong ? 1 : 0;
}
