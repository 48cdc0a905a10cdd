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
    for (var d = size.x / 2; d > 0; d /= 2) {
        if t < d { s[t] += s[t + d]; }
        workgroupBarrier();
    }
    if t == 0 { out[workgroup_id.x] = s[0]; }
}
