struct Args { width: u32, height: u32 }
@group(0) @binding(1) var<uniform> args: Args;
@group(0) @binding(2) var<storage, read> input: array<f32>;
@group(0) @binding(3) var<storage, read_write> out: array<f32>;

fn kernel(workgroup_id: vec3u, local_invocation_id: vec3u) {
    let col = workgroup_id.x * size.x + local_invocation_id.x;
    let row = workgroup_id.y * size.y + local_invocation_id.y;
    if col < args.width && row < args.height {
        out[col * args.height + row] = input[row * args.width + col];
    }
}
