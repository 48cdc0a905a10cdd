struct Args { n: u32 }
@group(0) @binding(1) var<uniform> args: Args;
@group(0) @binding(2) var<storage, read> input: array<i32>;
@group(0) @binding(3) var<storage, read_write> out: array<i32>;

var<workgroup> tile: array<i32, 256>;

fn kernel(workgroup_id: vec3u, local_invocation_id: vec3u) {
    let t = local_invocation_id.x;
    let start = workgroup_id.x * size.x;
    let count = min(size.x, args.n - start);
    if t < count { tile[t] = input[start + t]; }
    workgroupBarrier();
    if t < count { out[start + t] = tile[count - 1 - t]; }
}
