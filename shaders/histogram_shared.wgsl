struct Args { n: u32 }
@group(0) @binding(1) var<uniform> args: Args;
@group(0) @binding(2) var<storage, read> input: array<f32>;
@group(0) @binding(3) var<storage, read_write> bins: array<atomic<u32>>;

const BINS = 10;
var<workgroup> own: array<atomic<u32>, BINS>;

fn kernel(workgroup_id: vec3u, local_invocation_id: vec3u) {
    let t = local_invocation_id.x;
    let i = workgroup_id.x * size.x + t;
    if t < BINS { atomicStore(&own[t], 0u); }
    workgroupBarrier();
    if i < args.n { atomicAdd(&own[u32(input[i])], 1u); }
    workgroupBarrier();
    if t < BINS { atomicAdd(&bins[t], atomicLoad(&own[t])); }
}
