mod answers;
mod budgets;
mod built_in;
mod class;
mod format;
mod formulas;
mod hand_outs;
mod links;
mod points;
mod sizes;
mod slips;
mod techniques;

use whichthread_grade::Exercise;

/// A teacher's file with these lines in its header, and no more of a task than it needs.
fn file(header: &str) -> String {
    format!("---\nformat: 1\nid: t\ntitle: T\n{header}\n---\n## Task\n## Starter\n```\n```")
}

fn exercise(header: &str) -> Exercise {
    Exercise::parse(&file(header)).unwrap()
}

/// `out[i] = in[i] + i`, with more lines for its header.
fn add_index(more: &str) -> Exercise {
    exercise(&format!(
        "solve: void solve(const float* in, float* out, int n)\nshape: n\narrays: in[n], out[n]\n\
         result: out[i] = in[i] + i\n{more}"
    ))
}

/// An answer to it that has this guard, and is launched so.
fn answer(guard: &str, launch: &str) -> String {
    format!(
        "__global__ void k(const float* in, float* out, int n) {{
             int i = blockIdx.x * blockDim.x + threadIdx.x;
             if ({guard}) out[i] = in[i] + i;
         }}
         void solve(const float* in, float* out, int n) {{ k<<<{launch}>>>(in, out, n); }}"
    )
}
