struct Args { n: u32 }
@group(0) @binding(1) var<uniform> args: Args;
@group(0) @binding(2) var<storage, read> input: array<f32>;
@group(0) @binding(3) var<storage, read_write> bins: array<atomic<u32>>;

fn kernel(workgroup_id: vec3u, local_invocation_id: vec3u) {
    let i = workgroup_id.x * size.x + local_invocation_id.x;
    if i < args.n { atomicAdd(&bins[u32(input[i])], 1u); }
}
