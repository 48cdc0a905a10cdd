// The entry point of the first lesson's checks: calls `kernel` once for each CUDA thread.
//
// Where the adapter allows the launch as it is, both loops run once, with the built-ins unchanged.
// Otherwise the launch is folded: an invocation plays several threads.

struct Launch {
    grid: vec3u,
    block: vec3u,
}

@group(0) @binding(0) var<uniform> launch: Launch;

override real_size_x: u32;
override real_size_y: u32;
override real_size_z: u32;

var<private> size: vec3u;            // CUDA's blockDim
var<private> num_workgroups: vec3u;  // CUDA's gridDim
var<private> thread_id: u32;         // counts through blocks, then threads, x first

fn flatten(index: vec3u, shape: vec3u) -> u32 {
    return (index.z * shape.y + index.y) * shape.x + index.x;
}

fn unflatten(place: u32, shape: vec3u) -> vec3u {
    return vec3u(place % shape.x, place / shape.x % shape.y, place / (shape.x * shape.y));
}

fn count(shape: vec3u) -> u32 {
    return shape.x * shape.y * shape.z;
}

@compute @workgroup_size(real_size_x, real_size_y, real_size_z)
fn main(
    @builtin(workgroup_id) real_group: vec3u,
    @builtin(local_invocation_id) real_local: vec3u,
    @builtin(num_workgroups) real_grid: vec3u,
) {
    size = launch.block;
    num_workgroups = launch.grid;
    let real_size = vec3u(real_size_x, real_size_y, real_size_z);
    let block_folds = (num_workgroups + real_grid - 1) / real_grid;
    let thread_folds = (size + real_size - 1) / real_size;

    for (var b = 0u; b < count(block_folds); b++) {
        let workgroup_id = real_group + unflatten(b, block_folds) * real_grid;
        for (var t = 0u; t < count(thread_folds); t++) {
            let local_invocation_id = real_local + unflatten(t, thread_folds) * real_size;
            if all(workgroup_id < num_workgroups) && all(local_invocation_id < size) {
                thread_id = flatten(workgroup_id, num_workgroups) * count(size)
                    + flatten(local_invocation_id, size);
                kernel(workgroup_id, local_invocation_id);
            }
        }
    }
}
