// How many elements of c differ from what three plain loops give.
int wrongly_multiplied(const float *a, const float *b, const float *c, int m, int k, int n) {
    int wrong = 0;
    for (int row = 0; row < m; row++) {
        for (int col = 0; col < n; col++) {
            float sum = 0.0f;
            for (int j = 0; j < k; j++) sum += a[row * k + j] * b[j * n + col];
            wrong += c[row * n + col] != sum;
        }
    }
    return wrong;
}
