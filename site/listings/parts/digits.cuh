// An array that host and device can both reach, filled with digits in no simple order.
template <typename T> T *digit_array(int n) {
    T *array;
    CHECK(cudaMallocManaged(&array, n * sizeof(T)));
    for (int i = 0; i < n; i++) {
        array[i] = (T)(1 + (i * 7 + i / 5 + i / 131) % 9);
    }
    return array;
}
