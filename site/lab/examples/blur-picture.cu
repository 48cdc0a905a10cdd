// Open Values to see the picture before and after the blur.
// Pick a pixel to see what it was made from.
#include <cstdio>

constexpr int RADIUS = 2;

__global__ void blur(const unsigned char* in, unsigned char* out,
                     int width, int height) {
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (col >= width || row >= height) return;

    for (int c = 0; c < 3; c++) {
        int sum = 0, count = 0;
        for (int y = row - RADIUS; y <= row + RADIUS; y++)
            for (int x = col - RADIUS; x <= col + RADIUS; x++)
                if (x >= 0 && x < width && y >= 0 && y < height) {
                    sum += in[(y * width + x) * 3 + c];
                    count++;
                }
        out[(row * width + col) * 3 + c] = sum / count;
    }
}

// A sun in the sky, over a chequered field.
uchar3 scenery(int x, int y) {
    int dx = x - 42, dy = y - 14;
    if (dx * dx + dy * dy < 70) return make_uchar3(255, 200, 40);
    if (y < 30) return make_uchar3(60 + 4 * y, 130 + 3 * y, 235);
    if ((x / 6 + y / 5) % 2) return make_uchar3(30, 110, 50);
    return make_uchar3(170, 215, 90);
}

int main() {
    const int width = 60, height = 45;
    unsigned char *in, *out;
    cudaMallocManaged(&in, width * height * 3);
    cudaMallocManaged(&out, width * height * 3);
    for (int i = 0; i < width * height; i++) {
        uchar3 pixel = scenery(i % width, i / width);
        in[3 * i] = pixel.x;
        in[3 * i + 1] = pixel.y;
        in[3 * i + 2] = pixel.z;
    }

    dim3 block(8, 8), grid((width + 7) / 8, (height + 7) / 8);
    blur<<<grid, block>>>(in, out, width, height);
    cudaDeviceSynchronize();
    printf("the first pixel is (%d, %d, %d)\n", out[0], out[1], out[2]);
    cudaFree(in);
    cudaFree(out);
}
