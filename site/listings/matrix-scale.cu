// Scales a matrix twice: with x on the columns, then with x on the rows.
#include "parts/check.cuh"

#include "parts/report.cuh"

#include "../../shaders/matrix_scale.cu"

#include "../../shaders/matrix_scale_by_rows.cu"

int main() {
    int width = 100;
    int height = 70;
    float *m;
    CHECK(cudaMallocManaged(&m, width * height * sizeof(float)));
    for (int i = 0; i < width * height; i++) {
        m[i] = i + 1;
    }

    dim3 block(32, 8);
    dim3 by_columns((width + 31) / 32, (height + 7) / 8);
    matrix_scale<<<by_columns, block>>>(m, width, height, 2.0f);
    finish_launch();
    dim3 by_rows((height + 31) / 32, (width + 7) / 8);
    matrix_scale_by_rows<<<by_rows, block>>>(m, width, height, 3.0f);
    finish_launch();

    int wrong = 0;
    for (int i = 0; i < width * height; i++) {
        wrong += m[i] != 6.0f * (i + 1);
    }
    CHECK(cudaFree(m));
    return report(wrong, width * height);
}
