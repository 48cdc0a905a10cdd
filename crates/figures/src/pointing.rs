//! Hover, tap and focus over a map.

use std::rc::Rc;

use leptos::prelude::*;
use web_sys::{Event, HtmlElement};

use crate::{Target, dom, effect, keys, lighting, live, tag};

/// Where the reader is pointing. A click pins a cell, and the pointer returns there on leaving.
#[derive(Clone, Copy)]
pub struct Pointer {
    at: RwSignal<Option<Target>>,
    pin: RwSignal<Option<Target>>,
}

impl Default for Pointer {
    fn default() -> Self {
        Self { at: RwSignal::new(None), pin: RwSignal::new(None) }
    }
}

impl Pointer {
    pub fn at(self) -> Option<Target> {
        self.at.get()
    }

    pub fn pinned(self) -> Option<Target> {
        self.pin.get()
    }

    pub fn place(self, at: Option<Target>, pin: Option<Target>) {
        self.at.set(at);
        self.pin.set(pin);
    }

    /// Moves on purpose, as by a key, and takes the pin along.
    pub fn move_to(self, target: Target) {
        self.place(Some(target), self.pin.get_untracked().map(|_| target));
    }

    pub(crate) fn hover(self, target: Target) {
        // A lecturer's mouse wanders while they talk, so there a pin holds against it.
        let lecturing = dom::root().get_attribute("data-view").is_some_and(|v| v == "projector");
        let held = lecturing && self.pin.get_untracked().is_some();
        if !held && self.at.get_untracked() != Some(target) {
            self.at.set(Some(target));
        }
    }

    pub(crate) fn toggle_pin(self, target: Target) {
        self.place(Some(target), Some(target).filter(|_| self.pin.get_untracked() != Some(target)));
    }

    pub(crate) fn leave(self) {
        if let Some(pin) = self.pin.get_untracked() {
            self.at.set(Some(pin));
        }
    }
}

/// Makes the maps that `draw` returns answer to `pointer`, and lights the cells that `lit` names.
/// The first of those is joined to the rest by wires.
pub fn pointable(
    pointer: Pointer,
    lit: impl Fn() -> Vec<Target> + 'static,
    draw: impl Fn() -> AnyView + Send + 'static,
) -> AnyView {
    boxed(pointer, Box::new(lit), Box::new(draw))
}

fn boxed(
    pointer: Pointer,
    lit: Box<dyn Fn() -> Vec<Target>>,
    draw: Box<dyn Fn() -> AnyView + Send>,
) -> AnyView {
    let moved = Trigger::new();
    let maps = live(move || {
        // The new cells are not in the page until this closure has returned.
        dom::spawn(async move { moved.notify() });
        draw()
    });
    let lit = Rc::<dyn Fn() -> Vec<Target>>::from(lit);
    let attach = move |picture: HtmlElement| {
        listen(&picture, pointer, moved);
        let lit = Rc::clone(&lit);
        effect(move || {
            moved.track();
            lighting::light(&picture, &lit(), pointer.pinned());
        });
    };
    let wires = tag("div", "wires").decorative().markup("<svg><path /></svg>");
    tag("div", "picture").on_load(attach).holding(vec![maps, wires])
}

fn listen(picture: &HtmlElement, pointer: Pointer, moved: Trigger) {
    let on_cell = |name, act: fn(Pointer, Target, &HtmlElement, &Event)| {
        dom::listen(picture, name, move |event| {
            let Some(cell) = dom::closest(&event, ".cell") else { return };
            if let Some(target) = Target::of(&cell) {
                act(pointer, target, &cell, &event);
            }
        });
    };
    // Not `pointerover`, which also fires when keys scroll a cell under a resting mouse.
    on_cell("pointermove", |pointer, target, _, _| pointer.hover(target));
    on_cell("click", |pointer, target, _, _| pointer.toggle_pin(target));
    on_cell("focusin", |pointer, target, cell, _| {
        keys::make_tab_stop(cell);
        pointer.hover(target);
    });
    on_cell("keydown", |pointer, target, cell, event| {
        match keys::read(cell, event) {
            Some(keys::Command::Pin) => pointer.toggle_pin(target),
            Some(keys::Command::Unpin) => pointer.place(Some(target), None),
            Some(keys::Command::Move(next)) => {
                _ = next.focus();
                pointer.move_to(Target::of(&next).unwrap_or(target));
            }
            None => return,
        }
        event.prevent_default();
    });
    dom::listen(picture, "pointerleave", move |_| pointer.leave());
    lighting::on_resize(picture, move || moved.notify());
}
