//! The picture kernels as checks: their buffers, their twin on the CPU, and their judge.

use std::sync::Arc;

use whichthread_geometry::picture::{CHANNELS, Damage, PictureLaunch, SIZE, Store};
use whichthread_shaders::Kernel;

use crate::dispatch::{MARGIN, NO_OWNER};
use crate::observed::expect_length;
use crate::{Buffer, Dispatch, ReadBack, inputs};

/// `Watched` in `shaders/watch/colours.cuh`: a write count, the lowest writer, and three channels,
/// each below the id of the highest writer.
type Watched = [u32; 5];
const UNWRITTEN: Watched = [0, NO_OWNER, 0, 0, 0];
const SLOTS: u64 = SIZE.x * SIZE.y + MARGIN;

/// An input of [`SIZE`] pixels, each as its red, green and blue bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture(Arc<[u8]>);

impl Picture {
    /// From a canvas's pixels, whose fourth byte is dropped. `None` if they are of another size.
    pub fn from_rgba(rgba: &[u8]) -> Option<Self> {
        let pixels = rgba.as_chunks::<4>().0.iter();
        let rgb = pixels.flat_map(|&[red, green, blue, _]| [red, green, blue]);
        (rgba.len() as u64 == 4 * SIZE.elements()).then(|| Self(rgb.collect()))
    }

    /// As a canvas's pixels.
    pub fn rgba(&self) -> Vec<u8> {
        let pixels = self.0.as_chunks().0.iter();
        pixels.flat_map(|&[red, green, blue]| [red, green, blue, u8::MAX]).collect()
    }

    /// A picture in which no byte resembles its neighbours, so that any misreading shows.
    pub(crate) fn noise() -> Self {
        Self((0..CHANNELS * SIZE.elements()).map(|byte| inputs::scrambled(byte) as u8).collect())
    }

    /// The twin of `shaders/parts/dusk.cuh`.
    fn dusk(&self, Store { src, col, .. }: Store) -> [u32; 3] {
        let pixel = &self.0[src as usize..][..CHANNELS as usize];
        let grey = pixel.iter().copied().map(u32::from).sum::<u32>() / 3;
        let across = (100 * col.min(SIZE.x) / SIZE.x) as u32;
        [
            (25 + grey * (340 - 2 * across) / 255).min(255),
            10 + grey * grey * (240 - across * 4 / 5) / (255 * 255),
            55 + grey * (60 + across * 7 / 5) / 255,
        ]
    }
}

impl ReadBack {
    /// The output of [`crate::Check::picture`] as a canvas's pixels. The unwritten are transparent.
    pub fn rgba(&self) -> Vec<u8> {
        let pixels = self.words.as_chunks().0.iter().take(SIZE.elements() as usize);
        let rgba = |&[writes, _, red, green, blue]: &Watched| {
            [red as u8, green as u8, blue as u8, if writes > 0 { u8::MAX } else { 0 }]
        };
        pixels.flat_map(rgba).collect()
    }
}

pub(crate) fn dispatch(launch: PictureLaunch, input: &Picture) -> Dispatch {
    let rgb = input.0.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
    Dispatch {
        kernel: Kernel::named(launch.variant.kernel()),
        launch: launch.launch(),
        buffers: vec![
            Buffer { words: rgb, output: false },
            Buffer { words: UNWRITTEN.repeat(SLOTS as usize), output: true },
        ],
        scalars: vec![SIZE.x as u32, SIZE.y as u32],
    }
}

/// Plays every thread in turn, forwards.
pub(crate) fn play(launch: PictureLaunch, input: &Picture) -> Vec<u32> {
    let mut pixels = vec![UNWRITTEN; SLOTS as usize];
    for (id, thread) in (0..).zip(launch.launch().threads()) {
        let Some(store) = launch.store_of(thread) else { continue };
        let [writes, owner, channels @ ..] = &mut pixels[store.idx as usize];
        *writes += 1;
        *owner = id.min(*owner);
        *channels = input.dusk(store).map(|channel| id << 8 | channel);
    }
    pixels.into_flattened()
}

/// Predicts each pixel backwards, and gives what was seen or else the first difference.
pub(crate) fn compare(
    launch: PictureLaunch,
    input: &Picture,
    words: &[u32],
) -> Result<String, String> {
    expect_length(words, SLOTS * UNWRITTEN.len() as u64)?;
    for (pixel, &found) in (0..).zip(words.as_chunks().0) {
        let expected = predict(launch, input, pixel).unwrap_or(UNWRITTEN);
        if found != expected {
            let place = SIZE.position(pixel).as_index(2);
            let [expected, found] = [expected, found].map(spell);
            return Err(format!("pixel {place}: expected {expected}; found {found}"));
        }
    }
    let Damage { unwritten, contested, misread } = launch.damage();
    Ok(format!(
        "{} under {}: {unwritten} unwritten, {contested} with several writers, {misread} misread",
        SIZE.as_shape(" × "),
        launch.launch()
    ))
}

fn predict(launch: PictureLaunch, input: &Picture, pixel: u64) -> Option<Watched> {
    let writers = launch.writers(pixel);
    let (&first, &last) = writers.first().zip(writers.last())?;
    let id = |thread| launch.launch().thread_id(thread) as u32;
    let colour = input.dusk(launch.store_of(last)?);
    let [red, green, blue] = colour.map(|channel| id(last) << 8 | channel);
    Some([writers.len() as u32, id(first), red, green, blue])
}

fn spell(watched: Watched) -> String {
    if watched == UNWRITTEN {
        return "no write".to_owned();
    }
    let [writes, first, channels @ ..] = watched;
    let (last, [red, green, blue]) = (channels[0] >> 8, channels.map(|channel| channel as u8));
    format!("{writes} write(s), by ids {first} to {last}, of #{red:02x}{green:02x}{blue:02x}")
}
