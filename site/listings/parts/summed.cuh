// How many blocks' sums differ from a plain loop's. Clears them for the next kernel.
// Sums of digits never round, so the order of adding does not matter here.
int wrongly_summed(const float *in, float *sums, int n, int threads) {
    int wrong = 0;
    for (int start = 0; start < n; start += threads) {
        float sum = 0.0f;
        for (int i = start; i < start + threads && i < n; i++) sum += in[i];
        wrong += sums[start / threads] != sum;
        sums[start / threads] = 0.0f;
    }
    return wrong;
}
