//! A figure's state, piece by piece. Controls change it, and links carry it.

use std::ops::RangeInclusive;

use leptos::prelude::*;

/// A piece of state that a link carries under one key.
pub(crate) trait Linked: Send + Sync {
    fn key(&self) -> &'static str;
    /// The value as a link spells it, or `None` to leave it out.
    fn spell(&self) -> Option<String>;
    fn allows(&self, text: &str) -> bool;
    /// Takes on an allowed value, or else the default.
    fn restore(&self, text: Option<&str>);
}

/// A whole number within limits.
#[derive(Clone, Copy)]
pub(crate) struct Setting {
    pub(crate) key: &'static str,
    pub(crate) least: u64,
    pub(crate) most: u64,
    default: u64,
    value: RwSignal<u64>,
}

impl Setting {
    pub(crate) fn new(key: &'static str, default: u64, range: RangeInclusive<u64>) -> Self {
        let (least, most) = range.into_inner();
        Self { key, least, most, default, value: RwSignal::new(default) }
    }

    pub(crate) fn get(self) -> u64 {
        self.value.get()
    }

    /// The value of a setting whose range fits CUDA's 32-bit launch numbers.
    pub(crate) fn get_u32(self) -> u32 {
        u32::try_from(self.get()).unwrap_or(u32::MAX)
    }

    /// The value of a setting that counts what is drawn.
    pub(crate) fn get_usize(self) -> usize {
        self.get_u32() as usize
    }

    pub(crate) fn set(self, value: u64) {
        if self.value.get_untracked() != value {
            self.value.set(value);
        }
    }

    /// The number that `text` spells, if this setting allows it.
    pub(crate) fn parse(self, text: &str) -> Option<u64> {
        text.trim().parse().ok().filter(|value| (self.least..=self.most).contains(value))
    }
}

impl Linked for Setting {
    fn key(&self) -> &'static str {
        self.key
    }

    fn spell(&self) -> Option<String> {
        Some(self.get().to_string())
    }

    fn allows(&self, text: &str) -> bool {
        self.parse(text).is_some()
    }

    fn restore(&self, text: Option<&str>) {
        self.set(text.and_then(|text| self.parse(text)).unwrap_or(self.default));
    }
}

/// Each has its name in links, its label on the page, and its value.
pub(crate) type Alternatives<T> = &'static [(&'static str, &'static str, T)];

/// One of a few values, at first the first.
#[derive(Clone, Copy)]
pub(crate) struct Choice<T: 'static> {
    pub(crate) alternatives: Alternatives<T>,
    /// The place of the one chosen.
    pub(crate) chosen: Setting,
}

impl<T: Copy> Choice<T> {
    pub(crate) fn new(key: &'static str, alternatives: Alternatives<T>) -> Self {
        Self { alternatives, chosen: Setting::new(key, 0, 0..=alternatives.len() as u64 - 1) }
    }

    pub(crate) fn get(self) -> T {
        self.alternatives[self.chosen.get() as usize].2
    }

    fn place_of(self, text: &str) -> Option<usize> {
        self.alternatives.iter().position(|(name, ..)| *name == text)
    }
}

impl<T: Copy + Send + Sync> Linked for Choice<T> {
    fn key(&self) -> &'static str {
        self.chosen.key
    }

    fn spell(&self) -> Option<String> {
        Some(self.alternatives[self.chosen.get() as usize].0.to_owned())
    }

    fn allows(&self, text: &str) -> bool {
        self.place_of(text).is_some()
    }

    fn restore(&self, text: Option<&str>) {
        self.chosen.set(text.and_then(|text| self.place_of(text)).unwrap_or(0) as u64);
    }
}
