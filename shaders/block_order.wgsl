@group(0) @binding(2) var<storage, read_write> next_ticket: atomic<u32>;
@group(0) @binding(3) var<storage, read_write> order: array<u32>;

fn kernel(workgroup_id: vec3u, local_invocation_id: vec3u) {
    if local_invocation_id.x == 0 {
        let ticket = atomicAdd(&next_ticket, 1u);
        order[ticket] = workgroup_id.x;
    }
}
