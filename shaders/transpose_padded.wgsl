struct Args { width: u32, height: u32 }
@group(0) @binding(1) var<uniform> args: Args;
@group(0) @binding(2) var<storage, read> input: array<f32>;
@group(0) @binding(3) var<storage, read_write> out: array<f32>;

const PAD = 1;
var<workgroup> tile: array<array<f32, 32 + PAD>, 32>;

fn kernel(workgroup_id: vec3u, local_invocation_id: vec3u) {
    let left = workgroup_id.x * 32;
    let top = workgroup_id.y * 32;
    let x = local_invocation_id.x;
    for (var y = local_invocation_id.y; y < 32; y += size.y) {
        if left + x < args.width && top + y < args.height {
            tile[y][x] = input[(top + y) * args.width + left + x];
        }
    }
    workgroupBarrier();
    for (var y = local_invocation_id.y; y < 32; y += size.y) {
        if top + x < args.height && left + y < args.width {
            out[(left + y) * args.height + top + x] = tile[x][y];
        }
    }
}
