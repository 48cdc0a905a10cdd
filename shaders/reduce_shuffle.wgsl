struct Args { n: u32 }
@group(0) @binding(1) var<uniform> args: Args;
@group(0) @binding(2) var<storage, read> input: array<f32>;
@group(0) @binding(3) var<storage, read_write> out: array<f32>;

var<workgroup> s: array<f32, 256>;

fn kernel(workgroup_id: vec3u, local_invocation_id: vec3u) {
    let t = local_invocation_id.x;
    let i = workgroup_id.x * size.x + t;
    if i < args.n { s[t] = input[i]; } else { s[t] = 0; }
    workgroupBarrier();
    for (var d = size.x / 2; d >= 32; d /= 2) {
        if t < d { s[t] += s[t + d]; }
        workgroupBarrier();
    }
    // WebGPU promises no warps, so each shuffle's values pass through s.
    var sum = s[t];
    for (var d = 16u; d > 0; d /= 2) {
        if t < 32 { sum += s[select(t, t + d, t + d < 32)]; }
        workgroupBarrier();
        s[t] = sum;
        workgroupBarrier();
    }
    if t == 0 { out[workgroup_id.x] = sum; }
}
