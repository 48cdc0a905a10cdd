//! Copies the memory from which a GPU can repeat a launch.

use whichthread_lang::ir::{Program, Scalar};

use super::usage::Usages;
use crate::code::Shape;
use crate::library::Arg;
use crate::memory::{locate, string_number};
use crate::world::World;
use crate::{BufferId, Image, Place, Snapshot};

/// What a launch did that bears on repeating it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ReplayTraits {
    pub wide_integers: bool,
    pub stored_pointers: bool,
    pub order_dependent: bool,
    pub float_atomics: bool,
    pub special_floats: bool,
}

/// The parts of a snapshot that are taken before a launch changes them.
#[derive(Debug)]
pub(super) struct SnapshotDraft {
    /// What is left of the budget; `None` once something did not fit.
    budget: Option<u64>,
    images: Vec<Image>,
    printf_calls: Vec<u32>,
    pub arguments: Vec<Vec<u8>>,
    pub pointers: Vec<(usize, u64, Place)>,
}

impl SnapshotDraft {
    pub(super) fn new(budget: u64) -> Self {
        let (images, printf_calls, arguments, pointers) = Default::default();
        Self { budget: (budget > 0).then_some(budget), images, printf_calls, arguments, pointers }
    }

    fn afford(&mut self, bytes: &[u8]) -> Option<Vec<u8>> {
        self.budget = self.budget?.checked_sub(bytes.len() as u64);
        self.budget.map(|_| bytes.to_vec())
    }

    pub(super) fn note_printf(&mut self, program: &Program, args: &[Arg]) {
        self.budget = self.budget.and_then(|left| left.checked_sub(4 + 4 * args.len() as u64));
        if self.budget.is_none() {
            return;
        }
        let format = string_number(program, locate(args[0].bits, 0).0);
        let words = args.iter().filter_map(|arg| match arg.shape {
            Shape::Number(Scalar::F64) => Some((f64::from_bits(arg.bits) as f32).to_bits()),
            Shape::Number(_) => Some(arg.bits as u32),
            _ => None,
        });
        self.printf_calls.extend([format, words.clone().count() as u32].into_iter().chain(words));
    }

    pub(super) fn take_before(&mut self, buffer: BufferId, bytes: &[u8]) {
        let image = self.afford(bytes).map(|before| Image { buffer, before, after: None });
        self.images.extend(image);
    }
}

/// Completes the snapshot of a launch that has finished, if all of it fits the budget.
/// `printed` is how much device output there was before it.
pub(super) fn complete(world: &mut World, usages: &mut Usages, printed: usize) -> Option<Snapshot> {
    let mut draft = std::mem::replace(&mut usages.draft, SnapshotDraft::new(0));
    // What has been copied is spent even if the rest does not fit, or every launch would copy it.
    let copied: usize = draft.images.iter().map(|image| image.before.len()).sum();
    world.snapshot_bytes = world.snapshot_bytes.saturating_sub(copied as u64);
    draft.budget?;
    for (n, usage) in usages.iter().filter(|usage| !usage.shared).enumerate() {
        if usage.wrote {
            draft.images[n].after = Some(draft.afford(&world.memory[usage.id].contents.bytes)?);
        }
    }
    let stdout = draft.afford(&world.console.undelivered()[printed..])?;
    world.snapshot_bytes = draft.budget?;
    let ReplayTraits {
        wide_integers,
        stored_pointers,
        order_dependent,
        float_atomics,
        special_floats,
    } = usages.traits;
    Some(Snapshot {
        arguments: draft.arguments,
        pointers: draft.pointers,
        images: draft.images,
        stdout: String::from_utf8_lossy(&stdout).into_owned(),
        printf_calls: draft.printf_calls,
        fits_32_bits: !wide_integers,
        stored_pointers,
        order_dependent,
        float_atomics,
        special_floats,
    })
}
