#include <stdio.h>
#include <stdlib.h>
#define N 512

int main(void) {
    float* a = (float*)malloc(2 * N * N * sizeof(float));
    float* c = (float*)malloc(N * N * sizeof(float));
    for (int i = 0; i < 2 * N * N; i++) a[i] = i % 7;
    for (int y = 0; y < N; y++)
        for (int x = 0; x < N; x++) {
            float sum = 0;
            for (int k = 0; k < N; k++) sum += a[y * N + k] * a[N * N + k * N + x];
            c[y * N + x] = sum;
        }
    double total = 0;
    for (int i = 0; i < N * N; i++) total += c[i];
    printf("%.0f\n", total);
}
