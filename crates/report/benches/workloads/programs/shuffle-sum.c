#include <stdio.h>
#include <stdlib.h>
#define N (1 << 24)

int main(void) {
    int* a = (int*)malloc(N * sizeof(int));
    int* c = (int*)malloc((N / 256) * sizeof(int));
    for (int i = 0; i < N; i++) a[i] = i % 7;
    for (int b = 0; b < N / 256; b++) {
        c[b] = 0;
        for (int t = 0; t < 256; t++) c[b] += a[b * 256 + t];
    }
    double total = 0;
    for (int i = 0; i < (N / 256); i++) total += c[i];
    printf("%.0f\n", total);
}
