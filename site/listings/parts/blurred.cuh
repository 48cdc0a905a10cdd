// How many elements of out differ from what a plain loop gives.
int wrongly_blurred(const int *in, const int *out, int n, int radius) {
    int wrong = 0;
    for (int i = 0; i < n; i++) {
        int sum = 0;
        for (int j = i - radius; j <= i + radius; j++) {
            if (j >= 0 && j < n) sum += in[j];
        }
        wrong += out[i] != sum / (2 * radius + 1);
    }
    return wrong;
}
