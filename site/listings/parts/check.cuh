#include <stdio.h>
#include <stdlib.h>

#define CHECK(call)                                             \
    do {                                                        \
        cudaError_t error = (call);                             \
        if (error != cudaSuccess) {                             \
            fprintf(stderr, "line %d: %s\n", __LINE__,          \
                    cudaGetErrorString(error));                 \
            exit(1);                                            \
        }                                                       \
    } while (0)
