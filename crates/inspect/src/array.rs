//! An array's values before or after a launch.

use std::borrow::Cow;

use whichthread_geometry::inspection::{
    ArrayChoice, ArrayPicture, ArrayStyle, ArrayView, BufferOutline, Datum, Drawn, Element,
    GridCell, NumberGrid, When,
};
use whichthread_lang::ir::TypeId;
use whichthread_sim::{BufferBytes, BufferId, Checkpoint};

use crate::Inspector;
use crate::datum::{Decoder, little_endian};

/// The most columns and rows of numbers, and the columns of an array that has no rows.
const MOST_COLUMNS: u64 = 33;
const MOST_ROWS: u64 = 32;
const WRAPPED: u64 = 16;
/// The most pixels along a picture's side.
const MOST_PIXELS: u64 = 384;

const NAN: [u8; 4] = [255, 0, 170, 255];
/// The page shows hatching through it.
const UNSET: [u8; 4] = [0; 4];
/// From low to high. It darkens steadily, so it reads in grey too.
const HEAT: [[f64; 3]; 5] =
    [[255., 252., 224.], [170., 221., 186.], [66., 172., 196.], [36., 92., 168.], [14., 26., 84.]];

struct Values<'a> {
    decoder: Decoder<'a>,
    bytes: Cow<'a, BufferBytes>,
    ty: TypeId,
    size: usize,
    elements: u64,
}

/// What there is in a whole array.
pub(crate) struct Survey {
    /// Of its finite numbers.
    range: Option<[Datum; 2]>,
    nans: Vec<u64>,
    unset: u64,
}

impl Inspector {
    /// Every element of a buffer that is not shared.
    pub fn array(&self, launch: usize, buffer: u32, when: When) -> Option<Vec<Datum>> {
        let checkpoint = self.checkpoint(launch)?;
        let values = self.values(&checkpoint, launch, buffer, when)?;
        Some((0..values.elements).map(|index| values.get(index)).collect())
    }

    pub(crate) fn value(&self, launch: usize, element: Element, when: When) -> Option<Datum> {
        let checkpoint = self.checkpoint(launch)?;
        let values = self.values(&checkpoint, launch, element.buffer, when)?;
        Some(
            values.get(u64::try_from(element.index).ok().filter(|&index| index < values.elements)?),
        )
    }

    pub fn array_view(&self, launch: usize, choice: ArrayChoice) -> Option<ArrayView> {
        let (checkpoint, outline) = (self.checkpoint(launch)?, self.launch(launch)?);
        let values = self.values(&checkpoint, launch, choice.buffer, choice.when)?;
        let outline = outline.buffer(choice.buffer)?;
        let survey =
            self.recordings.survey(choice.when).get((launch, choice.buffer), || values.survey());
        let row = choice.row.filter(|&row| row > 0);
        let drawn = match choice.style {
            ArrayStyle::Numbers => {
                Drawn::Numbers(number_grid(outline, row, choice.around, |element| GridCell {
                    element,
                    value: values.get(element.index as u64),
                    ..GridCell::default()
                }))
            }
            style => Drawn::Picture(values.picture(&survey, style, row, outline.channels)),
        };
        Some(ArrayView { summary: survey.summary(values.elements), drawn })
    }

    fn values<'a>(
        &'a self,
        checkpoint: &'a Checkpoint,
        launch: usize,
        buffer: u32,
        when: When,
    ) -> Option<Values<'a>> {
        let subject = self.subject(launch, buffer)?;
        let bytes = match when {
            When::Before => checkpoint.before(BufferId(buffer)),
            When::After => checkpoint.after(BufferId(buffer)),
        };
        Some(Values {
            decoder: Decoder { analysis: &self.analysis, checkpoint },
            bytes: bytes?,
            ty: subject.element_type(),
            size: subject.buffer().element.size as usize,
            elements: subject.buffer().elements(),
        })
    }
}

/// The page of an array that has the element `around`.
pub(crate) fn number_grid(
    outline: &BufferOutline,
    row: Option<u64>,
    around: u64,
    cell: impl Fn(Element) -> GridCell,
) -> NumberGrid {
    let (elements, around) = (outline.elements, around.min(outline.elements.saturating_sub(1)));
    let width = row.unwrap_or(WRAPPED).clamp(1, elements.max(1));
    let page =
        |at: u64, length: u64, all: u64| at / length * length..all.min((at / length + 1) * length);
    let columns =
        page(around % width, if width > MOST_COLUMNS { MOST_COLUMNS - 1 } else { width }, width);
    let rows = page(around / width, MOST_ROWS, elements.div_ceil(width));
    let indices = rows.clone().flat_map(|y| columns.clone().map(move |x| y * width + x));
    let elements = indices
        .filter(|&index| index < elements)
        .map(|index| Element { buffer: outline.id, index: index as i64 });
    let cells: Vec<_> = elements.map(cell).collect();
    let [first, last] =
        [cells.first(), cells.last()].map(|cell| cell.map_or(0, |it| it.element.index));
    let part = match row {
        _ if cells.len() as u64 == outline.elements => String::new(),
        Some(_) => format!(
            ", rows {} to {}, columns {} to {}",
            rows.start,
            rows.end - 1,
            columns.start,
            columns.end - 1
        ),
        None => format!(", elements {first} to {last}"),
    };
    NumberGrid {
        label: format!("{}{part}", outline.name),
        columns: columns.end - columns.start,
        cells,
    }
}

impl Values<'_> {
    fn get(&self, index: u64) -> Datum {
        let bits = |range| {
            self.bytes.get(range).map(|it| little_endian(it.iter().copied())).ok_or(Datum::Unset)
        };
        self.decoder.decode(self.ty, index as usize * self.size, &bits)
    }

    fn survey(&self) -> Survey {
        let (mut nans, mut unset) = (Vec::new(), 0);
        let mut ends = [(f64::INFINITY, Datum::Unset), (f64::NEG_INFINITY, Datum::Unset)];
        for index in 0..self.elements {
            let value = self.get(index);
            unset += u64::from(value == Datum::Unset);
            nans.extend(value.is_nan().then_some(index));
            for part in numbers_in(&value) {
                let Some(real) = part.real().filter(|real| real.is_finite()) else { continue };
                if real < ends[0].0 {
                    ends[0] = (real, part.clone());
                }
                if real > ends[1].0 {
                    ends[1] = (real, part.clone());
                }
            }
        }
        Survey { range: ends[0].0.is_finite().then(|| ends.map(|(_, value)| value)), nans, unset }
    }

    /// A large array is sampled, but a NaN is never passed over.
    fn picture(
        &self,
        survey: &Survey,
        style: ArrayStyle,
        row: Option<u64>,
        channels: u64,
    ) -> ArrayPicture {
        let is_struct = self.ty.scalar().is_none();
        let each = if style == ArrayStyle::Rgb && !is_struct { channels } else { 1 };
        let wrapped = (2 * self.elements / each).isqrt().next_power_of_two().max(WRAPPED) * each;
        let row = row.unwrap_or(wrapped).clamp(1, self.elements.max(1));
        let (across, down) = (row.div_ceil(each), self.elements.div_ceil(row).max(1));
        let step = across.max(down).div_ceil(MOST_PIXELS);
        let (width, height) = (across.div_ceil(step), down.div_ceil(step));
        let shade = survey.scale(style);
        let pixel = |index: u64| {
            let values: Vec<_> =
                (index..self.elements.min(index + each)).map(|index| self.get(index)).collect();
            let levels: Vec<_> = values
                .iter()
                .flat_map(numbers_in)
                .filter_map(Datum::real)
                .map(&shade)
                .take(3)
                .collect();
            colour(style, &levels)
        };
        let places =
            (0..height).flat_map(|y| (0..width).map(move |x| y * step * row + x * step * each));
        let mut pixels: Vec<_> = places.map(pixel).collect();
        for index in &survey.nans {
            pixels[(index / row / step * width + index % row / each / step) as usize] = NAN;
        }
        ArrayPicture {
            width: width as u32,
            height: height as u32,
            rgba: pixels.concat(),
            row,
            steps: [step * each, step],
        }
    }
}

fn numbers_in(value: &Datum) -> &[Datum] {
    match value {
        Datum::Fields(fields) => fields,
        _ => std::slice::from_ref(value),
    }
}

/// From one to three levels between 0 and 1.
fn colour(style: ArrayStyle, levels: &[f64]) -> [u8; 4] {
    if levels.is_empty() {
        return UNSET;
    }
    let mean = levels.iter().sum::<f64>() / levels.len() as f64;
    let [red, green, blue] = std::array::from_fn(|channel| match style {
        ArrayStyle::Rgb => 255.0 * levels.get(channel).unwrap_or(&0.0),
        ArrayStyle::Grey | ArrayStyle::Numbers => 255.0 * mean,
        ArrayStyle::Heat => {
            let place = mean * (HEAT.len() - 1) as f64;
            let below = (place as usize).min(HEAT.len() - 2);
            HEAT[below][channel]
                + (place - below as f64) * (HEAT[below + 1][channel] - HEAT[below][channel])
        }
    })
    .map(|level: f64| level.round() as u8);
    [red, green, blue, 255]
}

impl Survey {
    /// From a number to a level between 0 and 1. A picture's numbers usually run to 1 or to 255.
    fn scale(&self, style: ArrayStyle) -> impl Fn(f64) -> f64 + use<> {
        let [low, high] =
            self.range.clone().map_or([0.0; 2], |ends| ends.map(|it| it.real().unwrap_or(0.0)));
        let white = [1.0, 255.0]
            .into_iter()
            .find(|&white| style != ArrayStyle::Heat && low >= 0.0 && high <= white);
        let (low, high) = white.map_or((low, high), |white| (0.0, white));
        move |real| if high > low { ((real - low) / (high - low)).clamp(0.0, 1.0) } else { 0.5 }
    }

    fn summary(&self, elements: u64) -> String {
        if self.unset == elements {
            return "All unset.".to_owned();
        }
        let range = self.range.iter().map(|[low, high]| match low == high {
            true => format!("Every number is {}.", low.short()),
            false => format!("From {} to {}.", low.short(), high.short()),
        });
        let nans =
            self.nans.first().map(|first| format!("{} NaN, first at {first}.", self.nans.len()));
        let unset = (self.unset > 0).then(|| format!("{} unset.", self.unset));
        range.chain(nans).chain(unset).collect::<Vec<_>>().join(" ")
    }
}
