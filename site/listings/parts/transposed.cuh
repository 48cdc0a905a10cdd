// How many elements of out are not in's, with row and column swapped. Clears out for the next kernel.
int wrongly_transposed(const float *in, float *out, int width, int height) {
    int wrong = 0;
    for (int row = 0; row < height; row++) {
        for (int col = 0; col < width; col++) {
            wrong += out[col * height + row] != in[row * width + col];
            out[col * height + row] = 0.0f;
        }
    }
    return wrong;
}
