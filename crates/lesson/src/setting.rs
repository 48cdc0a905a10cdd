//! One number of a figure's state. Controls change it, and links carry it.

use std::ops::RangeInclusive;

use leptos::prelude::*;

/// A choice's name in links, and its label on the page.
pub(crate) type Choices = &'static [(&'static str, &'static str)];

#[derive(Clone, Copy)]
pub(crate) struct Setting {
    pub(crate) key: &'static str,
    pub(crate) least: u64,
    pub(crate) most: u64,
    /// Empty for a plain number. Otherwise the value is an index into these.
    pub(crate) choices: Choices,
    default: u64,
    value: RwSignal<u64>,
}

impl Setting {
    pub(crate) fn new(
        key: &'static str,
        default: u64,
        range: RangeInclusive<u64>,
        choices: Choices,
    ) -> Self {
        let (least, most) = range.into_inner();
        Self { key, least, most, choices, default, value: RwSignal::new(default) }
    }

    pub(crate) fn get(self) -> u64 {
        self.value.get()
    }

    /// The value of a setting whose range fits CUDA's 32-bit launch numbers.
    pub(crate) fn get_u32(self) -> u32 {
        u32::try_from(self.get()).unwrap_or(u32::MAX)
    }

    /// Picks from `values`, which go with this setting's choices.
    pub(crate) fn pick<T: Copy>(self, values: &[T]) -> T {
        values[self.get() as usize]
    }

    pub(crate) fn set(self, value: u64) {
        if self.value.get_untracked() != value {
            self.value.set(value);
        }
    }

    pub(crate) fn reset(self) {
        self.set(self.default);
    }

    /// The value as a link or a text box spells it.
    pub(crate) fn text(self) -> String {
        let value = self.get();
        let name = self.choices.get(value as usize).map(|(name, _)| (*name).to_owned());
        name.unwrap_or_else(|| value.to_string())
    }

    /// The inverse of [`Self::text`], for a value that this setting allows.
    pub(crate) fn parse(self, text: &str) -> Option<u64> {
        match self.choices {
            [] => text.trim().parse().ok().filter(|value| (self.least..=self.most).contains(value)),
            choices => choices.iter().position(|(name, _)| *name == text).map(|n| n as u64),
        }
    }
}
