// What only device code can call.

__device__ void __syncthreads() = SyncThreads;
__device__ int __syncthreads_count(int predicate) = SyncThreadsCount;
__device__ int __syncthreads_or(int predicate) { return __syncthreads_count(predicate) != 0; }
__device__ int __syncthreads_and(int predicate) { return __syncthreads_count(!predicate) == 0; }
__device__ void __syncwarp(unsigned mask = 0xffffffff) = SyncWarp;
__device__ void __threadfence() = ThreadFence;
__device__ void __threadfence_block() = BlockFence;
__device__ void __threadfence_system() = ThreadFence;
__device__ void __trap() = Trap;
__device__ unsigned __activemask() = ActiveMask;
__device__ unsigned __ballot_sync(unsigned mask, int predicate) = Ballot;
__device__ int __any_sync(unsigned mask, int predicate) { return __ballot_sync(mask, predicate) != 0; }
__device__ int __all_sync(unsigned mask, int predicate) { return __ballot_sync(mask, !predicate) == 0; }
__device__ long long clock64() = Clock;
__device__ void __nanosleep(unsigned nanoseconds) {}
template <class T> __device__ T __ldg(const T* address) { return *address; }
template <class T> __device__ T __ldcg(const T* address) { return *address; }
template <class T> __device__ T __ldcs(const T* address) { return *address; }
template <class T> __device__ void __stcs(T* address, T value) { *address = value; }

#define SHUFFLES(T) \
    __device__ T __shfl_sync(unsigned mask, T value, int lane, int width = 32) = Shuffle_Index; \
    __device__ T __shfl_up_sync(unsigned mask, T value, int delta, int width = 32) = Shuffle_Up; \
    __device__ T __shfl_down_sync(unsigned mask, T value, int delta, int width = 32) = Shuffle_Down; \
    __device__ T __shfl_xor_sync(unsigned mask, T value, int lanes, int width = 32) = Shuffle_Xor;
SHUFFLES(int) SHUFFLES(unsigned) SHUFFLES(long) SHUFFLES(unsigned long)
SHUFFLES(long long) SHUFFLES(unsigned long long) SHUFFLES(float) SHUFFLES(double)

template <class T> __device__ unsigned __match_any_sync(unsigned mask, T value) {
    unsigned same = 0;
    for (int lane = 0; lane < 32; lane++) if (mask >> lane & 1) same |= (unsigned)(__shfl_sync(mask, value, lane) == value) << lane;
    return same;
}

#define ATOMIC(Op, T) \
    __device__ T atomic##Op(T* address, T value) = Atomic_##Op; \
    __device__ T atomic##Op##_block(T* address, T value) = Atomic_##Op; \
    __device__ T atomic##Op##_system(T* address, T value) = Atomic_##Op;
#define INTEGER_ATOMICS(T) \
    ATOMIC(Add, T) ATOMIC(Exch, T) ATOMIC(Min, T) ATOMIC(Max, T) ATOMIC(And, T) ATOMIC(Or, T) ATOMIC(Xor, T) \
    __device__ T atomicCAS(T* address, T expected, T value) = Atomic_Cas; \
    __device__ T atomicCAS_block(T* address, T expected, T value) = Atomic_Cas; \
    __device__ T atomicCAS_system(T* address, T expected, T value) = Atomic_Cas;
INTEGER_ATOMICS(int) INTEGER_ATOMICS(unsigned) INTEGER_ATOMICS(unsigned long long)
ATOMIC(Add, float) ATOMIC(Add, double) ATOMIC(Exch, float) ATOMIC(Min, long long) ATOMIC(Max, long long)
ATOMIC(Sub, int) ATOMIC(Sub, unsigned) ATOMIC(Inc, unsigned) ATOMIC(Dec, unsigned)

__device__ int __popc(unsigned x) = PopCount;
__device__ int __popcll(unsigned long long x) = PopCount;
__device__ int __clz(unsigned x) = LeadingZeros;
__device__ int __clzll(unsigned long long x) = LeadingZeros;
__device__ unsigned __brev(unsigned x) = ReverseBits;
__device__ unsigned long long __brevll(unsigned long long x) = ReverseBits;
__device__ int __ffs(unsigned x) { return 32 - __clz(x & -x); }
__device__ int __ffsll(unsigned long long x) { return 64 - __clzll(x & -x); }
__device__ int __mul24(int a, int b) { return (long)((int)((unsigned)a << 8) >> 8) * ((int)((unsigned)b << 8) >> 8); }
__device__ unsigned __umul24(unsigned a, unsigned b) { return (a & 0xffffff) * (b & 0xffffff); }
__device__ int __mulhi(int a, int b) { return (long)a * b >> 32; }
__device__ unsigned __umulhi(unsigned a, unsigned b) { return (unsigned long)a * b >> 32; }
__device__ unsigned __sad(int a, int b, unsigned sum) { return sum + (unsigned)max(a, b) - min(a, b); }
__device__ unsigned __usad(unsigned a, unsigned b, unsigned sum) { return sum + max(a, b) - min(a, b); }
__device__ unsigned __funnelshift_l(unsigned low, unsigned high, unsigned by) { return ((unsigned long)high << 32 | low) << (by & 31) >> 32; }
__device__ unsigned __funnelshift_r(unsigned low, unsigned high, unsigned by) { return ((unsigned long)high << 32 | low) >> (by & 31); }

__device__ unsigned __byte_perm(unsigned low, unsigned high, unsigned choice) {
    unsigned result = 0;
    for (int i = 0; i < 4; i++) result |= (((unsigned long)high << 32 | low) >> 8 * (choice >> 4 * i & 7) & 255) << 8 * i;
    return result;
}

#define DOT_OF_BYTES(T, Byte, Bytes) \
    __device__ T __dp4a(Bytes a, Bytes b, T sum) { return sum + a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; } \
    __device__ T __dp4a(T a, T b, T sum) { \
        for (int i = 0; i < 32; i += 8) sum += (Byte)(a >> i) * (Byte)(b >> i); \
        return sum; \
    }
DOT_OF_BYTES(int, signed char, char4) DOT_OF_BYTES(unsigned, unsigned char, uchar4)

__device__ float __int_as_float(int bits) = Bitcast;
__device__ int __float_as_int(float x) = Bitcast;
__device__ unsigned __float_as_uint(float x) = Bitcast;
__device__ float __uint_as_float(unsigned bits) = Bitcast;
__device__ long long __double_as_longlong(double x) = Bitcast;
__device__ double __longlong_as_double(long long bits) = Bitcast;
__device__ int __double2hiint(double x) { return __double_as_longlong(x) >> 32; }
__device__ int __double2loint(double x) { return __double_as_longlong(x); }
__device__ double __hiloint2double(int high, int low) { return __longlong_as_double((unsigned long)high << 32 | (unsigned)low); }

// The fast forms are as exact as the ordinary ones here.
__device__ float __expf(float x) = Math_Exp;
__device__ float __exp10f(float x) = Math_Exp10;
__device__ float __logf(float x) = Math_Log;
__device__ float __log2f(float x) = Math_Log2;
__device__ float __log10f(float x) = Math_Log10;
__device__ float __sinf(float x) = Math_Sin;
__device__ float __cosf(float x) = Math_Cos;
__device__ float __tanf(float x) = Math_Tan;
__device__ float __powf(float x, float y) = Math_Pow;
__device__ void __sincosf(float x, float* sine, float* cosine) { sincosf(x, sine, cosine); }
__device__ float __fdividef(float x, float y) { return x / y; }
__device__ float __saturatef(float x) { return fminf(fmaxf(x, 0), 1); }

namespace cooperative_groups {
// One type serves for a whole block and for a tile of a warp.
struct thread_group {
    // The size of a tile, or 0 for the block.
    unsigned _tile;
    // The size of the group that it was cut from.
    unsigned _parent;

    __device__ unsigned _rank_in_block() const { return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z); }
    __device__ unsigned _first_lane() const { return _rank_in_block() & 31 & -_tile; }
    __device__ unsigned _mask() const { return 0xffffffff >> (32 - _tile) << _first_lane(); }
    __device__ unsigned size() const { return _tile ? _tile : blockDim.x * blockDim.y * blockDim.z; }
    __device__ unsigned num_threads() const { return size(); }
    __device__ unsigned thread_rank() const { return _rank_in_block() % size(); }
    __device__ unsigned meta_group_rank() const { return _rank_in_block() % _parent / size(); }
    __device__ unsigned meta_group_size() const { return (_parent + size() - 1) / size(); }
    __device__ dim3 group_index() const { return blockIdx; }
    __device__ dim3 thread_index() const { return threadIdx; }
    __device__ dim3 group_dim() const { return blockDim; }
    __device__ dim3 dim_threads() const { return blockDim; }
    __device__ void sync() const {
        if (_tile) __syncwarp(_mask());
        else __syncthreads();
    }
    __device__ unsigned ballot(int predicate) const { return __ballot_sync(_mask(), predicate) >> _first_lane(); }
    __device__ int any(int predicate) const { return __any_sync(_mask(), predicate); }
    __device__ int all(int predicate) const { return __all_sync(_mask(), predicate); }
    template <class T> __device__ T shfl(T value, int lane) const { return __shfl_sync(_mask(), value, lane, _tile); }
    template <class T> __device__ T shfl_up(T value, int delta) const { return __shfl_up_sync(_mask(), value, delta, _tile); }
    template <class T> __device__ T shfl_down(T value, int delta) const { return __shfl_down_sync(_mask(), value, delta, _tile); }
    template <class T> __device__ T shfl_xor(T value, int lanes) const { return __shfl_xor_sync(_mask(), value, lanes, _tile); }
};
typedef thread_group thread_block;
template <unsigned Size, class Parent = void> using thread_block_tile = thread_group;

__device__ thread_group this_thread_block() { return {0, blockDim.x * blockDim.y * blockDim.z}; }
__device__ void sync(thread_group group) { group.sync(); }
__device__ thread_group tiled_partition(thread_group parent, unsigned size) { return {size, parent.size()}; }
template <unsigned Size> __device__ thread_group tiled_partition(thread_group parent) {
    static_assert(Size <= 32, "tiles here are at most one warp");
    return {Size, parent.size()};
}

// It has no `sync`.
struct grid_group {
    __device__ unsigned long long num_blocks() const { return (unsigned long long)gridDim.x * gridDim.y * gridDim.z; }
    __device__ unsigned long long block_rank() const { return blockIdx.x + gridDim.x * (blockIdx.y + (unsigned long long)gridDim.y * blockIdx.z); }
    __device__ unsigned long long size() const { return num_blocks() * this_thread_block().size(); }
    __device__ unsigned long long num_threads() const { return size(); }
    __device__ unsigned long long thread_rank() const { return block_rank() * this_thread_block().size() + this_thread_block().thread_rank(); }
};
__device__ grid_group this_grid() { return {}; }
__device__ void sync(grid_group grid) { grid.sync(); }

#define COMBINER(name, result) template <class T> struct name { __device__ T operator()(T a, T b) const { return result; } };
COMBINER(plus, a + b) COMBINER(less, b < a ? b : a) COMBINER(greater, a < b ? b : a)
COMBINER(bit_and, a & b) COMBINER(bit_or, a | b) COMBINER(bit_xor, a ^ b)

template <class T, class Combine> __device__ T reduce(thread_group tile, T value, Combine combine) {
    for (int lanes = tile.size() / 2; lanes; lanes /= 2) value = combine(value, tile.shfl_xor(value, lanes));
    return value;
}
}

