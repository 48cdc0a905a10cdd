struct Args { n: i32 }
@group(0) @binding(1) var<uniform> args: Args;
@group(0) @binding(2) var<storage, read> input: array<i32>;
@group(0) @binding(3) var<storage, read_write> out: array<i32>;

const RADIUS = 2;

fn kernel(workgroup_id: vec3u, local_invocation_id: vec3u) {
    let i = i32(workgroup_id.x * size.x + local_invocation_id.x);
    if i < args.n {
        var sum = 0;
        for (var j = i - RADIUS; j <= i + RADIUS; j++) {
            if j >= 0 && j < args.n { sum += input[j]; }
        }
        out[i] = sum / (2 * RADIUS + 1);
    }
}
