//! Takes the pictures of memory from which a GPU can repeat a launch.

use super::usage::Usages;
use crate::world::World;
use crate::{BufferId, Image, Place, Snapshot};

/// What a launch did that bears on repeating it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Traits {
    pub wide_integers: bool,
    pub stored_pointers: bool,
    pub order_dependent: bool,
    pub float_atomics: bool,
}

/// The parts of a snapshot that are taken before a launch changes them.
#[derive(Debug)]
pub(super) struct Camera {
    /// What is left of the budget; `None` once something did not fit.
    budget: Option<u64>,
    images: Vec<Image>,
    pub arguments: Vec<Vec<u8>>,
    pub pointers: Vec<(usize, u64, Place)>,
}

impl Camera {
    pub(super) fn new(budget: u64) -> Self {
        let (images, arguments, pointers) = Default::default();
        Self { budget: (budget > 0).then_some(budget), images, arguments, pointers }
    }

    fn afford(&mut self, bytes: &[u8]) -> Option<Vec<u8>> {
        self.budget = self.budget?.checked_sub(bytes.len() as u64);
        self.budget.map(|_| bytes.to_vec())
    }

    pub(super) fn take_before(&mut self, buffer: BufferId, bytes: &[u8]) {
        let image = self.afford(bytes).map(|before| Image { buffer, before, after: None });
        self.images.extend(image);
    }
}

/// Completes the snapshot of a launch that has finished, if all of it fits the budget.
/// `printed` is how much device output there was before it.
pub(super) fn develop(world: &mut World, usages: &mut Usages, printed: usize) -> Option<Snapshot> {
    let mut camera = std::mem::replace(&mut usages.camera, Camera::new(0));
    camera.budget?;
    for (n, usage) in usages.iter().filter(|usage| !usage.shared).enumerate() {
        if usage.wrote {
            camera.images[n].after = Some(camera.afford(&world.memory[usage.id].contents.bytes)?);
        }
    }
    let stdout = camera.afford(&world.console.undelivered()[printed..])?;
    world.snapshot_bytes = camera.budget?;
    let Traits { wide_integers, stored_pointers, order_dependent, float_atomics } = usages.traits;
    Some(Snapshot {
        arguments: camera.arguments,
        pointers: camera.pointers,
        images: camera.images,
        stdout: String::from_utf8_lossy(&stdout).into_owned(),
        fits_32_bits: !wide_integers,
        stored_pointers,
        order_dependent,
        float_atomics,
    })
}
