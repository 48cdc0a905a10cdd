struct Args { n: i32 }
@group(0) @binding(1) var<uniform> args: Args;
@group(0) @binding(2) var<storage, read> input: array<i32>;
@group(0) @binding(3) var<storage, read_write> out: array<i32>;

const RADIUS = 2;
var<workgroup> tile: array<i32, 256 + 2 * RADIUS>;

fn kernel(workgroup_id: vec3u, local_invocation_id: vec3u) {
    let t = i32(local_invocation_id.x);
    let start = i32(workgroup_id.x * size.x);
    for (var k = t; k < i32(size.x) + 2 * RADIUS; k += i32(size.x)) {
        let j = start - RADIUS + k;
        if j >= 0 && j < args.n { tile[k] = input[j]; } else { tile[k] = 0; }
    }
    workgroupBarrier();
    if start + t < args.n {
        var sum = 0;
        for (var k = t; k <= t + 2 * RADIUS; k++) { sum += tile[k]; }
        out[start + t] = sum / (2 * RADIUS + 1);
    }
}
