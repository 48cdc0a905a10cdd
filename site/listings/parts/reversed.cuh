// How many elements of out are not their block's part of in, backwards.
int wrongly_reversed(const int *in, const int *out, int n, int threads) {
    int wrong = 0;
    for (int i = 0; i < n; i++) {
        int start = i / threads * threads;
        int end = start + threads < n ? start + threads : n;
        wrong += out[i] != in[end - 1 - (i - start)];
    }
    return wrong;
}
