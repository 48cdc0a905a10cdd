//! The formulas that the second lesson adds. Each asks the model.

use whichthread_geometry::shared_memory::{
    Blur, Histogram, Indexing, Ladder, Product, Progress, Reduction, Reversal, Tile, TileAccess,
    store_sectors,
};

pub(crate) fn evaluate(name: &str, arguments: &[u64]) -> Option<u64> {
    let sizes: Vec<usize> = arguments.iter().map(|&number| number as usize).collect();
    Some(match (name, arguments) {
        ("plain_store_sectors", &[side]) => store_sectors(side, false),
        ("tiled_store_sectors", &[side]) => store_sectors(side, true),
        ("column_passes", &[side, padding]) => {
            Tile { side, padding }.request(TileAccess::Column, 0).wavefronts()
        }
        ("transpose_passes", &[side, padding]) => Tile { side: 32, padding }.passes(side),
        ("float_sum_in_order", terms) => terms.iter().map(|&term| term as f32).sum::<f32>() as u64,
        ("float_sum_folded", &[a, b, c, d]) => {
            ((a as f32 + c as f32) + (b as f32 + d as f32)) as u64
        }
        _ => count(name, &sizes)? as u64,
    })
}

fn count(name: &str, sizes: &[usize]) -> Option<usize> {
    let traffic =
        |way: usize, n, threads| Reduction { indexing: Indexing::ALL[way], threads }.traffic(n);
    Some(match (name, sizes) {
        ("plain_blur_loads", &[n, radius]) => Blur { n, radius, threads: n }.loads(false),
        ("tiled_blur_loads", &[n, radius, threads]) => Blur { n, radius, threads }.loads(true),
        ("tile_length", &[threads, radius]) => Blur { n: threads, radius, threads }.tile_length(),
        ("unset_reads", order) => Reversal::after(order, false).threads_at(Progress::ReadUnset),
        ("rounds", &[threads]) => {
            Reduction { indexing: Indexing::Sequential, threads }.distances().len()
        }
        ("sum_requests", &[way, n, threads]) => traffic(way, n, threads).requests,
        ("sum_passes", &[way, n, threads]) => traffic(way, n, threads).passes,
        ("histogram_atomics", &[n, threads]) => {
            Histogram { n, threads, by_block: true }.global_atomics()
        }
        ("scanned_inputs", &[slot, steps]) => Ladder::scan(&[], 16).inputs_of(steps, slot).len(),
        ("scan_additions", &[threads]) => Ladder::scan(&[], threads).additions(),
        ("plain_product_loads", &[m, k, n]) => Product { m, k, n, tile: 1 }.loads(k, false),
        ("tiled_product_loads", &[m, k, n, tile]) => Product { m, k, n, tile }.loads(k, true),
        _ => return None,
    })
}

/// For `SLOW,FAST`, the ratio of those cases' recorded times, to two figures.
pub(crate) fn speedup(cases: &str) -> String {
    let recorded = include_str!("../../../lesson/recorded/h200-bench-shared-memory.json");
    let report: serde_json::Value = serde_json::from_str(recorded).unwrap();
    let time = |name: &str| {
        let mut rows = report["benchmarks"].as_array().unwrap().iter();
        let row = rows.find(|row| row["name"] == name).expect("the case was recorded");
        row["timing"]["median_ms"].as_f64().unwrap()
    };
    let (slow, fast) = cases.split_once(',').unwrap();
    let ratio = time(slow) / time(fast);
    format!("{ratio:.*}", usize::from(ratio < 10.0))
}
