//! The kernel that lights a picture, and the five usual ways to get it wrong.
//!
//! As with a [`crate::Mapping`], [`PictureLaunch::store_of`] and [`PictureLaunch::writers`] are
//! worked out independently, so that a back end and the judge can disagree.

use crate::{Axis, Dim3, Launch, Position, Role, Size, Step, Thread, Worked};

/// Every picture has this size. Blocks of 8 × 8 divide it, and larger ones leave ragged edges.
pub const SIZE: Size = Size::plane(200, 136);
/// Bytes in a pixel of the input: red, green and blue.
pub const CHANNELS: u64 = 3;

/// The right program, or one with a single fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variant {
    Right,
    /// The block counts are rounded down.
    ShortGrid,
    /// The input is read as though its rows were `height` long.
    Swapped,
    /// The guard tests `idx`, not `col` and `row`.
    IdxGuard,
    /// `col` and `row` come from `threadIdx` alone.
    ThreadIdx,
    /// The input is read as though a pixel were one byte.
    NoStride,
}

impl Variant {
    pub const ALL: [Self; 6] = [
        Self::Right,
        Self::ShortGrid,
        Self::Swapped,
        Self::IdxGuard,
        Self::ThreadIdx,
        Self::NoStride,
    ];

    /// The name of the kernel, and of its files in `shaders/`.
    pub fn kernel(self) -> &'static str {
        match self {
            Self::Right | Self::ShortGrid => "picture",
            Self::Swapped => "picture_swapped",
            Self::IdxGuard => "picture_idx_guard",
            Self::ThreadIdx => "picture_thread_idx",
            Self::NoStride => "picture_no_stride",
        }
    }
}

/// What a thread does once it is past the guard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Store {
    /// The pixel that it writes.
    pub idx: u64,
    /// The first of the three bytes that it reads.
    pub src: u64,
    /// The column that it takes itself to be in, which sets the light.
    pub col: u64,
}

/// How many pixels came out wrong, by the way that they did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Damage {
    pub unwritten: u64,
    /// Written by more than one thread.
    pub contested: u64,
    /// Made from another pixel's bytes.
    pub misread: u64,
}

/// One variant, launched over the picture in blocks of one shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PictureLaunch {
    pub variant: Variant,
    pub block: Dim3,
}

impl PictureLaunch {
    pub fn launch(self) -> Launch {
        let covering = Launch::covering(SIZE, self.block);
        if self.variant != Variant::ShortGrid {
            return covering;
        }
        let blocks = |axis| SIZE.along(axis) as u32 / self.block.along(axis).max(1);
        Launch { grid: Dim3::plane(blocks(Axis::X), blocks(Axis::Y)), ..covering }
    }

    /// The thread's `col` and `row`.
    pub(crate) fn aim(self, thread: Thread) -> Position {
        let block = if self.variant == Variant::ThreadIdx { Dim3::default() } else { thread.block };
        self.launch().position(Thread { block, ..thread })
    }

    /// Forwards: what `thread` stores, unless the guard stops it.
    pub fn store_of(self, thread: Thread) -> Option<Store> {
        let aim = self.aim(thread);
        let store = self.unguarded_store(aim);
        let passes = match self.variant {
            Variant::IdxGuard => store.idx < SIZE.elements(),
            _ => SIZE.contains(aim),
        };
        passes.then_some(store)
    }

    fn unguarded_store(self, Position { x: col, y: row, .. }: Position) -> Store {
        let idx = row * SIZE.x + col;
        let src = match self.variant {
            Variant::Swapped => CHANNELS * (row * SIZE.y + col),
            Variant::NoStride => idx,
            _ => CHANNELS * idx,
        };
        Store { idx, src, col }
    }

    /// Backwards: the threads that write `pixel`, by rising id.
    pub fn writers(self, pixel: u64) -> Vec<Thread> {
        if pixel >= SIZE.elements() {
            return Vec::new();
        }
        let (launch, at) = (self.launch(), SIZE.position(pixel));
        let mut writers: Vec<_> = match (self.variant, launch.thread_at(at)) {
            (Variant::ThreadIdx, Some(owner)) if owner.block == Dim3::default() => {
                launch.grid.indices().map(|block| Thread { block, ..owner }).collect()
            }
            (Variant::ThreadIdx, _) => Vec::new(),
            // A thread one row up and one width to the right has the same `idx`.
            (Variant::IdxGuard, _) => (0..=at.y)
                .map(|up| Position { x: at.x + up * SIZE.x, y: at.y - up, z: 0 })
                .map_while(|position| launch.thread_at(position))
                .collect(),
            (_, owner) => owner.into_iter().collect(),
        };
        writers.sort_by_key(|&thread| launch.thread_id(thread));
        writers
    }

    /// The write that explains how `pixel` looks: the middle one of the stray writes, if any.
    pub fn telling_store(self, pixel: u64) -> Option<(Thread, Store)> {
        let (writers, owner) = (self.writers(pixel), self.rightful_owner(pixel));
        let strays: Vec<_> = writers.iter().filter(|&&writer| Some(writer) != owner).collect();
        let &thread = strays.get(strays.len() / 2).copied().or(writers.first())?;
        Some((thread, self.store_of(thread)?))
    }

    /// The thread that a right program would give `pixel`, whether or not this one launches it.
    pub fn rightful_owner(self, pixel: u64) -> Option<Thread> {
        Launch::covering(SIZE, self.block).thread_at(SIZE.position(pixel))
    }

    pub fn damage(self) -> Damage {
        let mut damage = Damage::default();
        for pixel in 0..SIZE.elements() {
            match self.writers(pixel)[..] {
                [] => damage.unwritten += 1,
                [only] => {
                    let src = self.unguarded_store(self.aim(only)).src;
                    damage.misread += u64::from(src != CHANNELS * pixel);
                }
                _ => damage.contested += 1,
            }
        }
        damage
    }

    /// What `thread` computes, with the numbers in. Only a faulty guard is worth showing.
    pub fn work_forwards(self, thread: Thread) -> Worked {
        let Position { x: col, y: row, .. } = self.aim(thread);
        let Store { idx, src, .. } = self.unguarded_store(self.aim(thread));
        let flattened = |step: Step, length: &str, pitch| {
            let rows = step.variable("row", row).sign(" × ").variable(length, pitch);
            rows.sign(" + ").variable("col", col)
        };
        let source = Step::named("src", src);
        let source = match self.variant {
            Variant::Swapped => flattened(source.sign("3 × ("), "height", SIZE.y).sign(")"),
            Variant::NoStride => source.variable("idx", idx),
            _ => source.sign("3 × ").variable("idx", idx),
        };
        let steps = vec![
            self.aim_step(Step::named("col", col), thread, Axis::X),
            self.aim_step(Step::named("row", row), thread, Axis::Y),
            flattened(Step::named("idx", idx), "width", SIZE.x),
            source,
        ];
        let guard = Step::named("", idx < SIZE.elements()).variable("idx", idx).sign(" < ");
        let guard = guard.variable("width × height", SIZE.elements());
        let guards = Vec::from_iter((self.variant == Variant::IdxGuard).then_some(guard));
        Worked { steps, guards }
    }

    fn aim_step(self, mut step: Step, thread: Thread, axis: Axis) -> Step {
        if self.variant != Variant::ThreadIdx {
            step = step
                .built_in(Role::BlockIdx, axis, thread.block.along(axis))
                .sign(" × ")
                .built_in(Role::BlockDim, axis, self.block.along(axis))
                .sign(" + ");
        }
        step.built_in(Role::ThreadIdx, axis, thread.thread.along(axis))
    }
}
