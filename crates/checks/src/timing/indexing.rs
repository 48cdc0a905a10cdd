//! What the first lesson has timed. A new case is one line in [`cases`].

use super::suite::{Case, Expected, Suite};
use super::{Array, Group, Job};
use crate::inputs::{first, second};
use whichthread_geometry::{Dim3, Launch, Size};
use whichthread_shaders::Kernel;

/// Block sizes, ways to write an add, and coalescing.
pub const INDEXING: Suite = Suite {
    inputs: [|index| first(index).to_bits(), |index| second(index).to_bits()],
    period: 1_000_003,
    most_elements: u64::MAX,
    cases,
    slowest: |elements| add("vector_add", elements, 1, 1),
    growth: 4.0,
};

/// Timed launches scale the same matrix again and again, and this keeps its values finite.
const FACTOR: f32 = -1.0;
/// A grid-stride grid is fixed, and only needs to keep the largest cards busy.
const STRIDED_BLOCKS: u32 = 4096;

#[derive(Clone, Copy)]
enum Arithmetic {
    Copy,
    Add,
    Scale,
}

impl Arithmetic {
    /// Bytes read plus bytes written, for one element.
    fn traffic(self) -> u64 {
        match self {
            Self::Copy | Self::Scale => 8,
            Self::Add => 12,
        }
    }

    /// Array `C` before the first launch: a NaN wherever the kernel must overwrite it.
    fn before(self) -> fn(u64) -> u32 {
        match self {
            Self::Copy | Self::Add => |_| f32::NAN.to_bits(),
            Self::Scale => |index| first(index).to_bits(),
        }
    }

    /// Array `C` after one launch.
    fn after(self, index: u64) -> f32 {
        match self {
            Self::Copy => first(index),
            Self::Add => first(index) + second(index),
            Self::Scale => first(index) * FACTOR,
        }
    }
}

fn cases(elements: u64) -> Vec<Case> {
    let case = |name: &str, label: &str, group, arithmetic: Arithmetic, job| Case {
        name: name.to_owned(),
        label: label.to_owned(),
        group,
        job,
        bytes: elements * arithmetic.traffic(),
        before: arithmetic.before(),
        after: Expected {
            length: elements,
            repeats: true,
            word: Box::new(move |index| arithmetic.after(index).to_bits()),
        },
    };
    let copy = Job { inputs: &[Array::A], ..add("copy_float4", elements, 4, 256) };
    let mut strided = add("vector_add_strided", elements, 1, 256);
    strided.launch.grid.x = strided.launch.grid.x.min(STRIDED_BLOCKS);

    let mut cases = vec![case("copy", "plain copy", Group::Ceiling, Arithmetic::Copy, copy)];
    cases.extend([1, 8, 32, 64, 128, 250, 256, 512, 1024].map(|threads| {
        let job = add("vector_add", elements, 1, threads);
        case(
            &format!("add-block-{threads}"),
            &format!("blocks of {threads}"),
            Group::BlockSize,
            Arithmetic::Add,
            job,
        )
    }));
    cases.extend([
        case("add-grid-stride", "grid-stride loop", Group::Style, Arithmetic::Add, strided),
        case(
            "add-float4",
            "four floats a thread",
            Group::Style,
            Arithmetic::Add,
            add("vector_add_float4", elements, 4, 256),
        ),
        case(
            "scale-x-on-columns",
            "x on columns",
            Group::Coalescing,
            Arithmetic::Scale,
            scale("matrix_scale", elements),
        ),
        case(
            "scale-x-on-rows",
            "x on rows",
            Group::Coalescing,
            Arithmetic::Scale,
            scale("matrix_scale_by_rows", elements),
        ),
    ]);
    cases
}

fn add(kernel: &'static str, elements: u64, floats_per_thread: u64, threads: u32) -> Job {
    let n = elements / floats_per_thread;
    let launch = Launch::covering(Size::line(n), Dim3::line(threads));
    Job {
        kernel: Kernel::named(kernel),
        launch,
        inputs: &[Array::A, Array::B],
        scalars: vec![n as u32],
        elements,
    }
}

fn scale(kernel: &'static str, elements: u64) -> Job {
    let side = 1 << (elements.ilog2() / 2);
    let launch = Launch::covering(Size::plane(side, side), Dim3::plane(32, 8));
    Job {
        kernel: Kernel::named(kernel),
        launch,
        inputs: &[],
        scalars: vec![side as u32, side as u32, FACTOR.to_bits()],
        elements,
    }
}
