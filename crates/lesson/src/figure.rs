//! What every figure is given: a place for its state, a pointer, and whether it is on screen.

use std::ops::RangeInclusive;

use leptos::prelude::*;
use whichthread_figures::{Pointer, Target};

use crate::{
    link::{self, Query},
    setting::{Choices, Setting},
};

#[derive(Clone, Copy)]
pub(crate) struct Figure {
    pub(crate) id: &'static str,
    pub(crate) pointer: Pointer,
    /// Dispatches and animation wait for this.
    pub(crate) visible: RwSignal<bool>,
    settings: StoredValue<Vec<Setting>>,
}

impl Figure {
    pub(crate) fn new(id: &'static str) -> Self {
        let (visible, settings) = (RwSignal::new(false), StoredValue::new(Vec::new()));
        Self { id, pointer: Pointer::default(), visible, settings }
    }

    /// A number of the figure's state, called `key` in links.
    pub(crate) fn number(
        self,
        key: &'static str,
        default: u64,
        range: RangeInclusive<u64>,
    ) -> Setting {
        self.keep(Setting::new(key, default, range, &[]))
    }

    /// One of `choices`, at first the first.
    pub(crate) fn choice(self, key: &'static str, choices: Choices) -> Setting {
        self.keep(Setting::new(key, 0, 0..=choices.len() as u64 - 1, choices))
    }

    /// Where the figure points before the reader does.
    pub(crate) fn open_at(self, target: Target) {
        self.pointer.place(Some(target), None);
    }

    fn keep(self, setting: Setting) -> Setting {
        self.settings.update_value(|settings| settings.push(setting));
        setting
    }

    /// Takes on the state in `query`, with defaults for the rest. A bad value changes nothing.
    pub(crate) fn apply(self, query: Query) -> Result<(), String> {
        let mut values = Vec::new();
        for setting in self.settings.get_value() {
            let parse = |text| setting.parse(text).ok_or_else(|| link::unusable(setting.key));
            values.push((setting, query.get(setting.key).map(parse).transpose()?));
        }
        let (at, pin) = (query.target("at")?, query.target("pin")?);
        for (setting, value) in values {
            value.map_or_else(|| setting.reset(), |value| setting.set(value));
        }
        self.pointer.place(pin.or(at).or_else(|| untrack(|| self.pointer.at())), pin);
        Ok(())
    }

    /// Whether every setting that `query` names has that value now.
    pub(crate) fn matches(self, query: Query) -> bool {
        let agrees = |setting: &Setting| query.get(setting.key).is_none_or(|v| v == setting.text());
        self.settings.get_value().iter().all(agrees)
    }

    /// The whole state, as the pairs of a link.
    pub(crate) fn state(self) -> String {
        let settings = self.settings.get_value().into_iter().map(|s| (s.key, s.text()));
        let pinned = self.pointer.pinned().map(|target| ("pin", link::spell(target)));
        let pointed =
            pinned.or_else(|| self.pointer.at().map(|target| ("at", link::spell(target))));
        settings.chain(pointed).map(|(key, value)| format!("&{key}={value}")).collect()
    }
}
