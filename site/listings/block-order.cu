// Each block takes a ticket as it starts. The order may change, but every block comes once.
#include "parts/check.cuh"

#include "parts/report.cuh"

#include "../../shaders/block_order.cu"

int main() {
    const int blocks = 1000;
    unsigned *next_ticket, *order;
    CHECK(cudaMallocManaged(&next_ticket, sizeof(unsigned)));
    CHECK(cudaMallocManaged(&order, blocks * sizeof(unsigned)));
    *next_ticket = 0;
    block_order<<<blocks, 256>>>(next_ticket, order);
    finish_launch();
    printf("first to arrive: blocks %u, %u, %u, %u\n", order[0], order[1], order[2], order[3]);

    int arrivals[blocks] = {0};
    for (int ticket = 0; ticket < blocks; ticket++) {
        if (order[ticket] < blocks) {
            arrivals[order[ticket]]++;
        }
    }
    int wrong = *next_ticket != blocks;
    for (int block = 0; block < blocks; block++) {
        wrong += arrivals[block] != 1;
    }
    CHECK(cudaFree(next_ticket));
    CHECK(cudaFree(order));
    return report(wrong, blocks + 1);
}
