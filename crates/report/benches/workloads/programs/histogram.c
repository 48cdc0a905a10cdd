#include <stdio.h>
#include <stdlib.h>
#define N (1 << 24)

int main(void) {
    unsigned* a = (unsigned*)malloc(N * sizeof(unsigned));
    for (int i = 0; i < N; i++) a[i] = i * 2654435761u;
    int c[256] = {0};
    for (int i = 0; i < N; i++) c[a[i] >> 24]++;
    double total = 0;
    for (int i = 0; i < 256; i++) total += (double)i * c[i];
    printf("%.0f\n", total);
}
