#include <cstdio>

struct Filter {
    __host__ __device__ virtual ~Filter() {}
    __host__ __device__ virtual int apply(int x) const = 0;
};
struct Scale : Filter {
    int by;
    __host__ __device__ Scale(int by) : by(by) {}
    __host__ __device__ int apply(int x) const override { return by * x; }
};
struct Negate : Filter {
    __host__ __device__ int apply(int x) const override { return -x; }
};

struct Managed {
    void* operator new(size_t bytes) { void* memory; cudaMallocManaged(&memory, bytes); return memory; }
    void operator delete(void* memory) { cudaFree(memory); }
};
struct Results : Managed { int values[4]; };

__global__ void make(Filter** filters) {
    filters[0] = new Scale(3);
    filters[1] = new Negate;
}

__global__ void use(Filter** filters, Scale by_value, Results* results) {
    int i = threadIdx.x, x = i;
again:
    x = filters[i % 2]->apply(x + 1);
    if (x > 0 && x < 20) goto again;
    results->values[i] = by_value.apply(x);
}

__global__ void destroy(Filter** filters) { delete filters[threadIdx.x]; }

int main() {
    Filter** filters;
    cudaMalloc(&filters, 2 * sizeof(Filter*));
    Results* results = new Results;
    Scale twice(2);
    make<<<1, 1>>>(filters);
    use<<<1, 4>>>(filters, twice, results);
    destroy<<<1, 2>>>(filters);
    cudaDeviceSynchronize();
    const Filter& filter = twice;
    for (int value : results->values) printf("%d ", value);
    printf("%d\n", filter.apply(4));
    delete results;
}
