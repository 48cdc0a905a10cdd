// The entry point for benchmarks. Folding would change what is timed, so each invocation is one
// thread, and a grid too long for x continues along z.

@group(0) @binding(0) var<uniform> num_workgroups: vec3u;  // CUDA's gridDim

override real_size_x: u32;
override real_size_y: u32;
override real_size_z: u32;

var<private> size: vec3u;  // CUDA's blockDim

@compute @workgroup_size(real_size_x, real_size_y, real_size_z)
fn main(
    @builtin(workgroup_id) real_group: vec3u,
    @builtin(local_invocation_id) local_invocation_id: vec3u,
    @builtin(num_workgroups) real_grid: vec3u,
) {
    size = vec3u(real_size_x, real_size_y, real_size_z);
    let workgroup_id = vec3u(real_group.z * real_grid.x + real_group.x, real_group.y, 0);
    if workgroup_id.x < num_workgroups.x {
        kernel(workgroup_id, local_invocation_id);
    }
}
