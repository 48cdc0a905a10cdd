// The entry point where each invocation must be one thread: folding would change what a benchmark
// times, and would break a barrier. A grid too long for x continues along z.
//
// The constant `size`, CUDA's blockDim, is declared after this, so that it may bound a loop with a
// barrier in it.

@group(0) @binding(0) var<uniform> num_workgroups: vec3u;  // CUDA's gridDim

@compute @workgroup_size(size.x, size.y, size.z)
fn main(
    @builtin(workgroup_id) real_group: vec3u,
    @builtin(local_invocation_id) local_invocation_id: vec3u,
    @builtin(num_workgroups) real_grid: vec3u,
) {
    let workgroup_id = vec3u(real_group.z * real_grid.x + real_group.x, real_group.y, 0);
    if workgroup_id.x < num_workgroups.x {
        kernel(workgroup_id, local_invocation_id);
    }
}
