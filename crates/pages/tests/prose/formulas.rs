//! The formulas that a worked number may name. Each asks the model.

use whichthread_model::{
    Dim3, Launch, Mapping, Position, Rule, Size, Thread, WARP_SIZE, teach::Rounding,
};

fn line(rule: Rule, n: u64, blocks: u64, threads: u64) -> Mapping {
    Mapping::new(rule, Launch::line(blocks as u32, threads as u32), Size::line(n)).unwrap()
}

fn guarded(n: u64, blocks: u64, threads: u64) -> Mapping {
    line(Rule::GlobalIndex, n, blocks, threads)
}

fn covered(n: u64, threads: u64) -> Mapping {
    guarded(n, Rounding::Up.blocks(n, threads), threads)
}

/// The owner of element `i`, in a launch that reaches it.
fn owner(i: u64, threads: u64) -> (Launch, Thread) {
    let mapping = covered(i + 1, threads);
    (mapping.launch(), mapping.owner(i).unwrap())
}

pub(crate) fn evaluate(name: &str, arguments: &[u64]) -> Option<u64> {
    Some(match (name, arguments) {
        ("threads", &[blocks, threads]) => guarded(0, blocks, threads).launch().span().x,
        ("blocks", &[n, threads]) => {
            Launch::covering(Size::line(n), Dim3::line(threads as u32)).grid.x.into()
        }
        ("floor", &[n, threads]) => Rounding::Down.blocks(n, threads),
        ("unwritten", &[n, blocks, threads]) => guarded(n, blocks, threads).coverage().unwritten,
        ("idle", &[n, blocks, threads]) => guarded(n, blocks, threads).coverage().idle as u64,
        ("last_live", &[n, threads]) => threads - covered(n, threads).coverage().idle as u64,

        ("index", &[block, threads, thread]) => {
            let [block, thread] = [block, thread].map(|x| Dim3::new(x as u32, 0, 0));
            Launch::line(block.x + 1, threads as u32).position(Thread { block, thread }).x
        }
        ("pixel", &[x, y, width]) => Size::plane(width, y + 1).index(Position { x, y, z: 0 })?,
        ("block", &[i, threads]) => owner(i, threads).1.block.x.into(),
        ("thread", &[i, threads]) => owner(i, threads).1.thread.x.into(),
        ("lane", &[i, threads]) => {
            let (launch, thread) = owner(i, threads);
            launch.lane(thread).into()
        }
        ("empty_lanes", &[threads]) => {
            let (launch, last) = owner(threads - 1, threads);
            (WARP_SIZE - 1 - launch.lane(last)).into()
        }

        ("seat_writers", &[blocks, threads]) => {
            line(Rule::ThreadIdxOnly, 1, blocks, threads).writers(0)?.count.into()
        }
        ("seat_unwritten", &[n, blocks, threads]) => {
            line(Rule::ThreadIdxOnly, n, blocks, threads).coverage().unwritten
        }
        ("passes", &[n, blocks, threads]) => line(Rule::GridStride, n, blocks, threads).passes(),
        ("visit", &[start, pass, blocks, threads]) => {
            let mapping = line(Rule::GridStride, 1 << 32, blocks, threads);
            mapping.elements_of(mapping.owner(start)?).nth(pass as usize)?
        }

        ("warp_size", []) => WARP_SIZE.into(),
        ("most_threads", []) => Launch::MAX_THREADS_PER_BLOCK.into(),
        ("most_block_z", []) => Launch::MAX_BLOCK.z.into(),
        ("most_grid_x", []) => Launch::MAX_GRID.x.into(),
        ("most_grid_y", []) => Launch::MAX_GRID.y.into(),
        _ => return None,
    })
}
