kernel void transpose(global const float* in, global float* out, int n) {
    local float tile[32][33];
    int tx = get_local_id(0), ty = get_local_id(1);
    int left = get_group_id(0) * 32, top = get_group_id(1) * 32;
    for (int j = ty; j < 32; j += 8) tile[j][tx] = in[(top + j) * n + left + tx];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int j = ty; j < 32; j += 8) out[(left + j) * n + top + tx] = tile[tx][j];
}
