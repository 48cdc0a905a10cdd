#include <cfloat>
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cstdio>
namespace cg = cooperative_groups;

#define FLOATS(name, ...) printf("%a %a %a %a\n", name##_rn(__VA_ARGS__), name##_rz(__VA_ARGS__), name##_rd(__VA_ARGS__), name##_ru(__VA_ARGS__))

__global__ void round_all(float a, float b, double x, double y, int n) {
    FLOATS(__fadd, a, b);
    FLOATS(__fsub, a, a);
    FLOATS(__fmul, a, b);
    FLOATS(__fdiv, a, b);
    FLOATS(__frcp, b);
    FLOATS(__fsqrt, fabsf(a));
    FLOATS(__fmaf, a, b, 1e-20f);
    FLOATS(__dadd, x, y);
    FLOATS(__dmul, x, y);
    FLOATS(__ddiv, x, y);
    FLOATS(__dsqrt, fabs(x));
    FLOATS(__double2float, x);
    FLOATS(__int2float, n);
}

__global__ void warp(int n) {
    auto tile = cg::tiled_partition<16>(cg::this_thread_block());
    int rank = cg::this_grid().thread_rank();
    int sum = cg::reduce(tile, rank, cg::plus<int>()), most = cg::reduce(tile, rank, cg::greater<int>());
    unsigned same = __match_any_sync(0xffffffff, rank % 3);
    if (rank != 49) return;
    printf("%d %d %x %x %x ", sum, most, same, __byte_perm(n, 0x88776655, 0x4270), __funnelshift_l(n, 1, 36));
    printf("%d %u %x\n", __dp4a(n, 0x01ff0203, 5), __sad(-3, n, 1), __double2hiint(__hiloint2double(n, 1)));
}

int main() {
    round_all<<<1, 1>>>(0.1f, -3e-5f, 0.1, -3e-5, 16777219);
    round_all<<<1, 1>>>(-FLT_MAX, -FLT_MAX, DBL_MAX, 1e300, -16777219);
    round_all<<<1, 1>>>(1e-40f, 3, -2, 7, 1);
    warp<<<2, 32>>>(0x44c32211);
    cudaDeviceSynchronize();
}
