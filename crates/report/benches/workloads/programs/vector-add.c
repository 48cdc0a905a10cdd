#include <stdio.h>
#include <stdlib.h>
#define N (1 << 24)

int main(void) {
    float* a = (float*)malloc(2 * N * sizeof(float));
    float* c = (float*)malloc(N * sizeof(float));
    for (int i = 0; i < 2 * N; i++) a[i] = i % 7;
    for (int i = 0; i < N; i++) c[i] = a[i] + a[N + i];
    double total = 0;
    for (int i = 0; i < N; i++) total += c[i];
    printf("%.0f\n", total);
}
