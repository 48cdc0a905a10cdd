//! The second lesson draws from models, since its page has no simulator. These hold each model's
//! values and counts to what the simulator makes of the real kernel.

use whichthread_checks::Dispatch;
use whichthread_checks::shared_memory::{Problem, digits};
use whichthread_diagnose::{Analysis, Options};
use whichthread_geometry::costs::Counts;
use whichthread_geometry::inspection::{Datum, Timeline, When};
use whichthread_geometry::shared_memory::*;
use whichthread_geometry::{Dim3, Launch};
use whichthread_inspect::Inspector;
use whichthread_shaders::shared_memory::*;
use whichthread_sim::{Entry, FaultKind};

struct Simulated(Inspector);

impl Simulated {
    fn of(problem: &Problem) -> Self {
        Self::from_source(&problem.dispatch.kernel.cuda_source(), &problem.dispatch)
    }

    fn from_source(source: &str, dispatch: &Dispatch) -> Self {
        let mut options = Options::default();
        let program = whichthread_lang::compile(&source.into(), &options.compile).unwrap();
        options.run.entry = Entry::of_dispatch(dispatch, &program);
        options.run.costs = true;
        Self(Inspector::new(Analysis::of(source, &options, &mut |_| {}).unwrap(), &options))
    }

    fn counts(&self) -> Counts {
        self.0.analysis().record.launches[0].costs.as_ref().unwrap().counts
    }

    fn buffer(&self, name: &str) -> u32 {
        self.0.launch(0).unwrap().buffers.iter().find(|buffer| buffer.name == name).unwrap().id
    }

    fn output(&self, name: &str, length: usize) -> Vec<u32> {
        whole(&self.0.array(0, self.buffer(name), When::After).unwrap()[..length])
    }

    fn reads(&self, name: &str, length: usize) -> Vec<usize> {
        let map = self.0.map(0, self.buffer(name), 0).unwrap();
        (0..length as u64).map(|index| map.cell(index).reads as usize).collect()
    }

    /// The start of a block's shared array, once a round has ended.
    fn shared(&self, name: &str, block: usize, round: usize, length: usize) -> Vec<u32> {
        let block = self.0.block(0, block as u64).unwrap();
        whole(&block.values_after(block.buffer_named(name).unwrap(), round)[..length])
    }

    fn timeline(&self, name: &str) -> Timeline {
        let block = self.0.block(0, 0).unwrap();
        block.timeline(block.buffer_named(name).unwrap())
    }
}

fn whole(values: &[Datum]) -> Vec<u32> {
    values.iter().map(|value| value.real().unwrap() as u32).collect()
}

fn each<T>(count: usize, value: impl Fn(usize) -> T) -> Vec<T> {
    (0..count).map(value).collect()
}

#[test]
fn blurs() {
    for (n, radius, threads) in [(16, 2, 8), (16, 2, 4), (13, 3, 8), (9, 1, 4), (1, 2, 16)] {
        let (blur, input) = (Blur { n, radius, threads }, digits(n, 1));
        for (kernel, tiled) in [(BLUR_PLAIN, false), (BLUR_TILED, true)] {
            let real = Simulated::of(&Problem::blur(kernel, &input, radius as u32, threads as u32));
            assert_eq!(real.output("out", n), each(n, |i| blur.output(&input, i)));
            assert_eq!(real.reads("in", n), each(n, |j| blur.loads_of(j, tiled)), "{blur:?}");
            assert_eq!(real.counts().global_loads as usize, blur.loads(tiled));
            for block in (0..blur.blocks()).filter(|_| tiled) {
                let copied = |slot| blur.source(block, slot).map_or(0, |j| input[j]);
                let length = blur.tile_length();
                assert_eq!(real.shared("tile", block, 0, length), each(length, copied));
            }
        }
    }
}

#[test]
fn a_reversal_races_only_with_no_barrier() {
    let (n, input) = (Reversal::THREADS, digits(Reversal::THREADS, 2));
    let simulate = |kernel| Simulated::of(&Problem::reverse(kernel, &input, n as u32));
    let races = |real: &Simulated| {
        let faults = &real.0.analysis().record.faults;
        faults.iter().any(|fault| matches!(fault.kind, FaultKind::Race { .. }))
    };
    let real = simulate(REVERSE_TILE);
    assert_eq!(real.output("out", n), each(n, |t| input[Reversal::opposite(t)]));
    assert!(!races(&real) && races(&simulate(REVERSE_NO_BARRIER)));

    let all = (0..1 << 16).map(|number| each(8, |turn| number >> (2 * turn) & 3));
    let is_whole =
        |order: &Vec<usize>| (0..4).all(|w| order.iter().filter(|&&it| it == w).count() == 2);
    for order in all.filter(is_whole) {
        assert_eq!(Reversal::after(&order, true).threads_at(Progress::Read), n);
        let store = |warp| order.iter().position(|&it| it == warp);
        let read = |warp| order.iter().rposition(|&it| it == warp);
        let early = (0..4).filter(|&warp| read(warp) < store(3 - warp)).count();
        assert_eq!(Reversal::after(&order, false).threads_at(Progress::ReadUnset), 32 * early);
    }
}

#[test]
fn transposes() {
    let (side, input) = (64, digits(64 * 64, 3));
    let problem = |kernel| Problem::transpose(kernel, &input, side as u32);
    let plain = Simulated::of(&problem(TRANSPOSE_PLAIN));
    assert_eq!(plain.counts().global_store_sectors, store_sectors(side, false));
    assert_eq!(plain.output("out", input.len()), transpose_plainly(&input, side as usize));

    for padding in [0, 1, 2, 8, 17] {
        let mut dispatch = problem(TRANSPOSE_PADDED.with("PAD", padding as u32)).dispatch;
        let source = dispatch.kernel.cuda_source();
        let wide = Simulated::from_source(&source, &dispatch);
        assert_eq!(wide.counts().global_store_sectors, store_sectors(side, true));
        dispatch.launch = Launch { grid: Dim3::plane(4, 4), block: Dim3::plane(16, 16) };
        let narrow = Simulated::from_source(&source.replace("32", "16"), &dispatch);
        for (real, tile) in
            [(wide, Tile { side: 32, padding }), (narrow, Tile { side: 16, padding })]
        {
            assert_eq!(real.counts().shared_wavefronts, tile.passes(side), "{tile:?}");
            assert_eq!(real.output("out", input.len()), tile.transpose(&input, side));
        }
    }
}

/// Each rung is a row, with the same values, writers and sources.
fn assert_climbs_alike(ladder: &Ladder, timeline: &Timeline) {
    assert_eq!(ladder.rungs.len(), timeline.rows.len());
    for (round, (rung, row)) in ladder.rungs.iter().zip(&timeline.rows).enumerate() {
        for (slot, (&value, cell)) in rung.values.iter().zip(&row.cells).enumerate() {
            assert_eq!(cell.value.real(), Some(value.into()), "round {round}, slot {slot}");
            let mut from: Vec<_> = cell.from.iter().map(|arrow| arrow.column as usize).collect();
            from.retain(|&column| column != slot);
            let addition = rung.additions[slot];
            let other = addition.map(|it| it.other).filter(|&other| other != slot);
            assert_eq!(from, Vec::from_iter(other), "round {round}, slot {slot}");
            if round > 0 {
                assert_eq!(cell.writer, addition.map(|it| it.thread as u64));
            }
        }
    }
}

#[test]
fn reductions() {
    let kernels = [REDUCE_MODULO, REDUCE_INTERLEAVED, REDUCE_SEQUENTIAL];
    for (indexing, kernel) in Indexing::ALL.into_iter().zip(kernels) {
        for (n, threads) in [(16, 16), (11, 16), (2048, 256), (1000, 128), (65, 64)] {
            let (reduction, input) = (Reduction { indexing, threads }, digits(n, 4));
            let real = Simulated::of(&Problem::reduce(kernel, &input, threads as u32));
            let Counts { shared_requests, shared_wavefronts, .. } = real.counts();
            let traffic =
                Traffic { requests: shared_requests as _, passes: shared_wavefronts as _ };
            assert_eq!(reduction.traffic(n), traffic, "{reduction:?}");
            assert_climbs_alike(&reduction.ladder(&input[..n.min(threads)]), &real.timeline("s"));
        }
    }
}

#[test]
fn shuffles() {
    let input = digits(32, 5);
    let real = Simulated::of(&Problem::reduce(REDUCE_SHUFFLE, &input, 32));
    assert_climbs_alike(&Ladder::shuffles(&input), &real.0.shuffles(0, 0).unwrap());
}

#[test]
fn scans() {
    for input in [digits(16, 6), digits(11, 6)] {
        let real = Simulated::of(&Problem::scan(&input, 16));
        assert_climbs_alike(&Ladder::scan(&input, 16), &real.timeline("s"));
    }
}

#[test]
fn histograms() {
    let (n, bins, input) = (90, Histogram::BINS, digits(90, 7));
    for (kernel, by_block) in [(HISTOGRAM_PLAIN, false), (HISTOGRAM_SHARED, true)] {
        let histogram = Histogram { n, threads: 32, by_block };
        let real = Simulated::of(&Problem::histogram(kernel, &input, 32));
        assert_eq!(real.output("bins", bins), each(bins, |bin| histogram.count(&input, bin)));
        assert_eq!(real.counts().global_atomics as usize, histogram.global_atomics());
        for block in (0..histogram.blocks()).filter(|_| by_block) {
            let own = each(bins, |bin| histogram.own_count(&input, block, bin));
            assert_eq!(real.shared("own", block, 1, bins), own);
        }
    }
}

#[test]
fn products() {
    for (m, k, n, tile) in [(8, 8, 8, 4), (6, 10, 7, 4), (3, 5, 1, 2)] {
        let (product, a, b) = (Product { m, k, n, tile }, digits(m * k, 8), digits(k * n, 9));
        let factors = [(Factor::A, "a", "As", &a), (Factor::B, "b", "Bs", &b)];
        for (kernel, tiled) in [(MATMUL_PLAIN, false), (MATMUL_TILED, true)] {
            let real = Simulated::of(&Problem::product(kernel, &a, &b, k as u32, tile as u32));
            assert_eq!(
                real.output("c", m * n),
                each(m * n, |i| product.sum([&a, &b], [i / n, i % n], k))
            );
            assert_eq!(real.counts().global_loads as usize, product.loads(k, tiled));
            for (factor, name, _, values) in factors {
                let loads = vec![product.loads_of_each(factor, tiled); values.len()];
                assert_eq!(real.reads(name, values.len()), loads);
            }
            let (blocks, mut loads) = (0..=product.block_of(m * n - 1), 0);
            for phase in (0..product.phases()).filter(|_| tiled) {
                for block in blocks.clone() {
                    loads += real.0.block(0, block as u64).unwrap().rounds[2 * phase].global_reads;
                    for (factor, _, name, values) in factors {
                        let copied = |slot| {
                            product.source(factor, block, phase, slot).map_or(0, |i| values[i])
                        };
                        assert_eq!(
                            real.shared(name, block, 2 * phase, tile * tile),
                            each(tile * tile, copied)
                        );
                    }
                }
                assert_eq!(loads as usize, product.loads(product.terms_after(phase + 1), true));
            }
        }
    }
}
