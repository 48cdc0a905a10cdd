@group(0) @binding(2) var<storage, read_write> counter: atomic<u32>;

fn kernel(workgroup_id: vec3u, local_invocation_id: vec3u) {
    atomicAdd(&counter, 1u);
}
