struct Args { m: u32, k: u32, n: u32 }
@group(0) @binding(1) var<uniform> args: Args;
@group(0) @binding(2) var<storage, read> a: array<f32>;
@group(0) @binding(3) var<storage, read> b: array<f32>;
@group(0) @binding(4) var<storage, read_write> c: array<f32>;

const TILE = 16;
var<workgroup> As: array<array<f32, TILE>, TILE>;
var<workgroup> Bs: array<array<f32, TILE>, TILE>;

fn kernel(workgroup_id: vec3u, local_invocation_id: vec3u) {
    let x = local_invocation_id.x;
    let y = local_invocation_id.y;
    let col = workgroup_id.x * TILE + x;
    let row = workgroup_id.y * TILE + y;
    var sum = 0.0;
    for (var start = 0u; start < args.k; start += TILE) {
        As[y][x] = 0;
        Bs[y][x] = 0;
        if row < args.m && start + x < args.k { As[y][x] = a[row * args.k + start + x]; }
        if start + y < args.k && col < args.n { Bs[y][x] = b[(start + y) * args.n + col]; }
        workgroupBarrier();
        for (var j = 0u; j < TILE; j++) { sum += As[y][j] * Bs[j][x]; }
        workgroupBarrier();
    }
    if row < args.m && col < args.n { c[row * args.n + col] = sum; }
}
