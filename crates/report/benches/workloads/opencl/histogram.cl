kernel void count(global const uint* in, global int* bins, int n) {
    for (int i = get_global_id(0); i < n; i += get_global_size(0))
        atomic_add(&bins[in[i] >> 24], 1);
}
