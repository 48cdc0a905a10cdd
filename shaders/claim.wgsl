// What the checks store in place of a value: how often an element was written, and by whom.
struct Claim {
    writes: atomic<u32>,
    owner: atomic<u32>,
}

@group(0) @binding(2) var<storage, read_write> out: array<Claim>;

// Stands in for `out[i] = ...`. The lowest thread id wins, so colliding writers stay repeatable.
fn claim(i: u32) {
    atomicAdd(&out[i].writes, 1u);
    atomicMin(&out[i].owner, thread_id);
}
