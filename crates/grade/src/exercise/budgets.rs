//! Limits on what an answer may cost: `budget: 8 loads at 64x64x64`.

use serde::{Deserialize, Serialize};
use whichthread_geometry::Size;

use super::document::{Entry, FormatError, Header};
use super::sizes::{self, Sizes};
use super::spec::Spec;

/// What a budget limits. Each is an effect, which no keyword in an answer can fake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Measure {
    Loads,
    Atomics,
    Sectors,
    Passes,
    Accesses,
    Collisions,
    Barriers,
}

impl Measure {
    pub fn title(self) -> &'static str {
        match self {
            Self::Loads => "Global loads for each element",
            Self::Atomics => "Global atomics for each element",
            Self::Sectors => "Sectors for each global request",
            Self::Passes => "Passes for each shared request",
            Self::Accesses => "Accesses by the busiest thread",
            Self::Collisions => "Atomic collisions for each element",
            Self::Barriers => "Barriers for each block",
        }
    }

    fn named(word: &str) -> Option<Self> {
        match word {
            "load" | "loads" => Some(Self::Loads),
            "atomic" | "atomics" => Some(Self::Atomics),
            "sector" | "sectors" => Some(Self::Sectors),
            "pass" | "passes" => Some(Self::Passes),
            "access" | "accesses" => Some(Self::Accesses),
            "collision" | "collisions" => Some(Self::Collisions),
            "barrier" | "barriers" => Some(Self::Barriers),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Budget {
    pub measure: Measure,
    pub most: f64,
    /// The one size at which it is counted.
    pub size: Size,
}

/// Reads the budgets, and adds their sizes to the exercise's.
pub(super) fn read(
    header: &Header,
    spec: &Spec,
    sizes: &mut Sizes,
) -> Result<Vec<Budget>, FormatError> {
    let largest = sizes.shown().last();
    let mut budgets: Vec<Budget> = Vec::new();
    for entry in header.all("budget") {
        let budget = budget(entry, spec, largest).map_err(|why| entry.error(why))?;
        if budgets.iter().any(|it| (it.measure, it.size) == (budget.measure, budget.size)) {
            return Err(entry.error("that count has a budget at this size already"));
        }
        sizes.show(budget.size).map_err(|why| entry.error(why))?;
        budgets.push(budget);
    }
    Ok(budgets)
}

fn budget(entry: &Entry, spec: &Spec, largest: Option<Size>) -> Result<Budget, String> {
    let example = "write a number and one of loads, atomics, sectors, passes, accesses, \
                   collisions and barriers, as in `8 loads` or `100 accesses at 2003`";
    let line = entry.value.to_lowercase();
    let words: Vec<_> = line.split_whitespace().collect();
    let (most, measure, size) = match words[..] {
        [most, measure] => (most, measure, largest),
        [most, measure, "at", ref size @ ..] => {
            match sizes::list(&size.concat(), spec.shape.len())?[..] {
                [size] => (most, measure, Some(size)),
                _ => return Err("a budget is counted at one size".to_owned()),
            }
        }
        _ => return Err(example.to_owned()),
    };
    let most = most.parse().ok().filter(|most| (0.0..=1e9).contains(most)).ok_or(example)?;
    let measure = Measure::named(measure).ok_or(example)?;
    let size = size.filter(|size| size.elements() > 0).ok_or("its size needs some elements")?;
    let has_input = (0..spec.arrays.len()).any(|array| spec.is_read(array));
    if matches!(measure, Measure::Loads | Measure::Atomics | Measure::Collisions) && !has_input {
        return Err("this is counted for each element of the inputs, and there is none".to_owned());
    }
    Ok(Budget { measure, most, size })
}
