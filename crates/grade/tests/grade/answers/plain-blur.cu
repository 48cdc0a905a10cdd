// solve: void solve(const unsigned char* in, unsigned char* out, int w, int h)
// shape: w x h
// arrays: in[h][w], out[h][w]
// result: out[y][x] = mean(r from max(y - 1, 0) to min(y + 1, h - 1), c from max(x - 1, 0) to min(x + 1, w - 1), in[r][c])

// == passed: as in the textbook
__global__ void k(const unsigned char* in, unsigned char* out, int w, int h) {
    int col = blockIdx.x * 16 + threadIdx.x, row = blockIdx.y * 16 + threadIdx.y;
    if (col >= w || row >= h) return;
    int sum = 0, count = 0;
    for (int r = row - 1; r <= row + 1; r++)
        for (int c = col - 1; c <= col + 1; c++)
            if (r >= 0 && r < h && c >= 0 && c < w) sum += in[r * w + c], count++;
    out[row * w + col] = sum / count;
}
void solve(const unsigned char* in, unsigned char* out, int w, int h) {
    k<<<dim3((w + 15) / 16, (h + 15) / 16), dim3(16, 16)>>>(in, out, w, h);
}

// == wrong-values at 1: darkens the edges
__global__ void k(const unsigned char* in, unsigned char* out, int w, int h) {
    int col = blockIdx.x * 16 + threadIdx.x, row = blockIdx.y * 16 + threadIdx.y;
    if (col >= w || row >= h) return;
    int sum = 0, count = 0;
    for (int r = row - 1; r <= row + 1; r++)
        for (int c = col - 1; c <= col + 1; c++)
            if (r >= 0 && r < h && c >= 0 && c < w) sum += in[r * w + c], count++;
    out[row * w + col] = sum / 9;
}
void solve(const unsigned char* in, unsigned char* out, int w, int h) {
    k<<<dim3((w + 15) / 16, (h + 15) / 16), dim3(16, 16)>>>(in, out, w, h);
}
