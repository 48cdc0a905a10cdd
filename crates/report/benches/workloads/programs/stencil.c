#include <stdio.h>
#include <stdlib.h>
#define N 1000
#define STEPS 20

int main(void) {
    double* in = (double*)malloc(N * N * sizeof(double));
    double* out = (double*)malloc(N * N * sizeof(double));
    for (int i = 0; i < N * N; i++) in[i] = out[i] = i % 7;
    for (int step = 0; step < STEPS; step++) {
        for (int y = 1; y < N - 1; y++)
            for (int x = 1; x < N - 1; x++) {
                int i = y * N + x;
                out[i] = (in[i - 1] + in[i + 1] + in[i - N] + in[i + N]) / 4;
            }
        double* newest = out;
        out = in;
        in = newest;
    }
    double total = 0;
    for (int i = 0; i < N * N; i++) total += in[i];
    printf("%.3f\n", total);
}
