//! The values that an answer is given: the same on every machine, and different at each size.

use whichthread_geometry::Size;
use whichthread_lang::ir::Scalar;

use crate::exercise::{LARGE, Spec, stored};

/// The value of each number that `solve` takes, and room for the counters.
pub(crate) fn variables(spec: &Spec, size: Size) -> Vec<f64> {
    let number = |at: usize| Source::new(spec, at, size).plain(0);
    shaped(spec, size, (0..spec.parameters.len()).map(number).collect())
}

/// The same numbers for another size.
pub(crate) fn shaped(spec: &Spec, size: Size, mut variables: Vec<f64>) -> Vec<f64> {
    for (&parameter, length) in spec.shape.iter().zip(<[u64; 3]>::from(size)) {
        variables[parameter] = length as f64;
    }
    variables.resize(spec.variables, 0.0);
    variables
}

/// Evenly spread over the parameter's range, whose ends a float never takes.
pub(crate) fn plain(spec: &Spec, parameter: usize, size: Size, count: usize) -> Vec<f64> {
    let source = Source::new(spec, parameter, size);
    (0..count as u64).map(|index| source.plain(index)).collect()
}

/// Among the plain values stand those at which a careless answer differs: 0, the formulas' own
/// numbers, and ties with a neighbour or with another array.
pub(crate) fn awkward(spec: &Spec, parameter: usize, size: Size, count: usize) -> Vec<f64> {
    let mut source = Source::new(spec, parameter, size);
    let turn = size.x + size.y + size.z;
    let extremes = (spec.seeks_extremes && count >= 4).then(|| source.narrow(turn % 3)).flatten();

    let numbers = variables(spec, size).into_iter().zip(&spec.parameters);
    let given = numbers.filter(|(_, it)| !it.is_pointer).map(|(number, _)| number);
    let notable: Vec<_> = [0.0, 0.0, 1.0]
        .into_iter()
        .chain(spec.numbers.iter().copied())
        .chain(given)
        .flat_map(|number| [number, 0.0 - number])
        .map(|number| stored(number, source.scalar))
        // A task may promise floats below the top of their range, as for the bins of a histogram.
        .filter(|&number| {
            number >= source.low && number < source.high + f64::from(!source.scalar.is_float())
        })
        .filter(|number| extremes.is_none_or(|ends| !ends.contains(number)))
        .collect();
    let common = Source { seed: seed(u64::MAX, size), ..source };
    let value = |index: u64| match scramble(!source.seed ^ index) >> 40 {
        _ if index == 0 => source.plain(0),
        _ if scramble(!common.seed ^ index) >> 59 == 0 => common.plain(index),
        lot if lot % 32 == 0 => source.plain(index - 1),
        lot if lot % 16 == 1 && !notable.is_empty() => notable[lot as usize / 32 % notable.len()],
        _ => source.plain(index),
    };
    let mut values: Vec<_> = (0..count as u64).map(value).collect();

    // A maximum that misses the tail is wrong only if the tail holds it.
    if let Some([low, high]) = extremes {
        let places = match turn / 3 % 4 {
            _ if size.elements() > LARGE => vec![(count - 1, high), (count - 2, low)],
            0 => vec![(count - 1, high), (0, low)],
            1 => vec![(count - 1, low), (0, high)],
            2 => vec![(count / 4, high), (count / 3, low), (count / 2, high), (count - 2, low)],
            _ => Vec::new(),
        };
        places.into_iter().for_each(|(index, value)| values[index] = value);
    }
    values
}

#[derive(Clone, Copy)]
struct Source {
    scalar: Scalar,
    low: f64,
    high: f64,
    seed: u64,
}

impl Source {
    fn new(spec: &Spec, at: usize, size: Size) -> Self {
        let (scalar, values) = (spec.parameters[at].scalar, &spec.parameters[at].values);
        Self { scalar, low: *values.start(), high: *values.end(), seed: seed(at as u64, size) }
    }

    fn plain(self, index: u64) -> f64 {
        // Sixteen bits leave a float room to add two of these exactly.
        let fraction = ((scramble(self.seed ^ index) >> 48) as f64 + 0.5) / 65536.0;
        if self.scalar.is_float() {
            stored(self.low + fraction * (self.high - self.low), self.scalar)
        } else {
            (self.low + fraction * (self.high - self.low + 1.0)).floor()
        }
    }

    /// Keeps to one sign at two turns of three, as a maximum that starts from 0 needs, and sets
    /// the ends of the range aside.
    fn narrow(&mut self, turn: u64) -> Option<[f64; 2]> {
        match turn {
            1 if self.low < 0.0 && self.high > 0.0 => self.high = self.low / 8.0,
            2 if self.low < 0.0 && self.high > 0.0 => self.low = self.high / 8.0,
            _ => {}
        }
        // A float stays below the top of its range, and yet above every plain value.
        let top = self.high - f64::from(self.scalar.is_float()) * (self.high - self.low) / 65536.0;
        let ends = [self.low, top].map(|end| stored(end, self.scalar));
        let margin = f64::from(!self.scalar.is_float() && ends[1] - ends[0] > 16.0);
        (self.low, self.high) = (ends[0] + margin, ends[1] - margin);
        (self.scalar.is_float() || margin > 0.0).then_some(ends)
    }
}

fn seed(start: u64, size: Size) -> u64 {
    scramble(
        [size.x, size.y, size.z].into_iter().fold(start, |seed, length| scramble(seed) ^ length),
    )
}

fn scramble(seed: u64) -> u64 {
    const ODD: u64 = 0xd6e8_feb8_6659_fd93;
    let mixed = seed.wrapping_add(1).wrapping_mul(ODD);
    (mixed ^ (mixed >> 32)).wrapping_mul(ODD)
}
