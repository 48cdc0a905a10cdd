struct Args { n: u32 }
@group(0) @binding(1) var<uniform> args: Args;
@group(0) @binding(2) var<storage, read> a: array<vec4f>;
@group(0) @binding(3) var<storage, read> b: array<vec4f>;
@group(0) @binding(4) var<storage, read_write> c: array<vec4f>;

fn kernel(workgroup_id: vec3u, local_invocation_id: vec3u) {
    let i = workgroup_id.x * size.x + local_invocation_id.x;
    if i < args.n {
        c[i] = a[i] + b[i];
    }
}
