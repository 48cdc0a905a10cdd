#include <stdio.h>
#include <stdlib.h>
#define N 4096

int main(void) {
    float* a = (float*)malloc(N * N * sizeof(float));
    float* c = (float*)malloc(N * N * sizeof(float));
    for (int i = 0; i < N * N; i++) a[i] = i % 7;
    for (int y = 0; y < N; y++)
        for (int x = 0; x < N; x++) c[x * N + y] = a[y * N + x];
    double total = 0;
    for (int i = 0; i < N * N; i++) total += c[i] * (i % 5);
    printf("%.0f\n", total);
}
