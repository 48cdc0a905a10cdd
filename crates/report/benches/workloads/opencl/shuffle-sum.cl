// Oclgrind has no shuffles, so each one is an exchange through local memory.
int warp_sum(int value, local int* exchange) {
    int t = get_local_id(0);
    for (int d = 16; d > 0; d /= 2) {
        exchange[t] = value;
        barrier(CLK_LOCAL_MEM_FENCE);
        value += t % 32 + d < 32 ? exchange[t + d] : value;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    return value;
}

kernel void reduce(global const int* in, global int* out) {
    local int exchange[256], sums[8];
    int t = get_local_id(0), sum = warp_sum(in[get_global_id(0)], exchange);
    if (t % 32 == 0) sums[t / 32] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (t == 0) {
        for (int warp = 1; warp < 8; warp++) sum += sums[warp];
        out[get_group_id(0)] = sum;
    }
}
