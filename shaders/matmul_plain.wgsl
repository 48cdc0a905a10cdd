struct Args { m: u32, k: u32, n: u32 }
@group(0) @binding(1) var<uniform> args: Args;
@group(0) @binding(2) var<storage, read> a: array<f32>;
@group(0) @binding(3) var<storage, read> b: array<f32>;
@group(0) @binding(4) var<storage, read_write> c: array<f32>;

fn kernel(workgroup_id: vec3u, local_invocation_id: vec3u) {
    let col = workgroup_id.x * size.x + local_invocation_id.x;
    let row = workgroup_id.y * size.y + local_invocation_id.y;
    if row < args.m && col < args.n {
        var sum = 0.0;
        for (var j = 0u; j < args.k; j++) { sum += a[row * args.k + j] * b[j * args.n + col]; }
        c[row * args.n + col] = sum;
    }
}
