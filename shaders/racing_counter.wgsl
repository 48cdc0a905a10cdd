@group(0) @binding(2) var<storage, read_write> counter: u32;

fn kernel(workgroup_id: vec3u, local_invocation_id: vec3u) {
    counter += 1;  // the fault: others read the old value before this invocation writes
}
