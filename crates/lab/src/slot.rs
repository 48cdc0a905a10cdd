//! A signal that may be empty. Its value is shared and never cloned, which keeps the page small.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use leptos::prelude::*;

pub(crate) struct Slot<T> {
    value: Mutex<Option<Arc<T>>>,
    changed: ArcTrigger,
}

impl<T> Default for Slot<T> {
    fn default() -> Self {
        Self { value: Mutex::new(None), changed: ArcTrigger::new() }
    }
}

impl<T> Slot<T> {
    /// The value. A view or an effect that asks will run again when it changes.
    pub(crate) fn get(&self) -> Option<Arc<T>> {
        // A handler may ask too, and a debug build would warn of that.
        #[cfg(debug_assertions)]
        let _quiet = leptos::reactive::diagnostics::SpecialNonReactiveZone::enter();
        self.changed.track();
        self.peek()
    }

    pub(crate) fn peek(&self) -> Option<Arc<T>> {
        self.lock().clone()
    }

    pub(crate) fn set(&self, value: T) {
        self.put(Some(Arc::new(value)));
    }

    pub(crate) fn clear(&self) {
        if self.lock().is_some() {
            self.put(None);
        }
    }

    pub(crate) fn put(&self, value: Option<Arc<T>>) {
        *self.lock() = value;
        self.changed.notify();
    }

    fn lock(&self) -> MutexGuard<'_, Option<Arc<T>>> {
        self.value.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A signal that is either raised or not.
pub(crate) type Flag = Slot<()>;

impl Flag {
    pub(crate) fn is_raised(&self) -> bool {
        self.get().is_some()
    }
}
