//! Mouse, touch and keys over the explorer's canvas.

use std::cell::Cell;
use std::rc::Rc;

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlCanvasElement, KeyboardEvent, MouseEvent, PointerEvent, WheelEvent};

use super::{Explorer, ZOOM_STEP};
use crate::{Target, dom};

/// A press that moves less than this many pixels is a tap.
const TAP: f64 = 5.0;

#[derive(Clone, Copy)]
struct Press {
    last: [f64; 2],
    dragged: bool,
}

pub(super) fn listen(explorer: Explorer, canvas: &HtmlCanvasElement) {
    let press = Rc::new(Cell::new(None));
    let on = |name, act: fn(Explorer, &Cell<Option<Press>>, &Event)| {
        let press = Rc::clone(&press);
        dom::listen(canvas, name, move |event| act(explorer, &press, &event));
    };
    on("pointerdown", |_, press, event| {
        press.set(Some(Press { last: pixel(event), dragged: false }));
        if let Some(canvas) = dom::closest(event, "canvas") {
            _ = canvas.set_pointer_capture(event.unchecked_ref::<PointerEvent>().pointer_id());
        }
    });
    on("pointermove", moved);
    on("pointerup", |explorer, press, event| {
        if let (Some(Press { dragged: false, .. }), Some(target)) =
            (press.take(), under(explorer, event))
        {
            explorer.pointer.toggle_pin(target);
        }
    });
    on("pointercancel", |_, press, _| press.set(None));
    on("pointerleave", |explorer, _, _| explorer.pointer.leave());
    on("dblclick", |explorer, _, event| {
        explorer.steer(|camera| camera.zoomed(ZOOM_STEP, pixel(event)))
    });
    on("wheel", |explorer, _, event| wheeled(explorer, event.unchecked_ref()));
    on("keydown", |explorer, _, event| untrack(|| pressed(explorer, event.unchecked_ref())));
}

fn pixel(event: &Event) -> [f64; 2] {
    let event: &MouseEvent = event.unchecked_ref();
    [event.offset_x(), event.offset_y()].map(f64::from)
}

fn under(explorer: Explorer, event: &Event) -> Option<Target> {
    explorer.camera.get_untracked().element_at(pixel(event)).map(Target::Element)
}

fn moved(explorer: Explorer, press: &Cell<Option<Press>>, event: &Event) {
    if let Some(Press { last, dragged }) = press.get() {
        let now = pixel(event);
        let by = [now[0] - last[0], now[1] - last[1]];
        if dragged || by[0].abs() + by[1].abs() >= TAP {
            press.set(Some(Press { last: now, dragged: true }));
            explorer.steer(|camera| camera.panned(by));
        }
    } else if let Some(target) = under(explorer, event) {
        explorer.pointer.hover(target);
    }
}

/// A bare wheel scrolls the page. A pinch on a trackpad arrives as a wheel with Control held.
fn wheeled(explorer: Explorer, event: &WheelEvent) {
    if event.ctrl_key() || event.meta_key() {
        event.prevent_default();
        let amount = 1.0 + event.delta_y().abs().min(50.0) / 50.0;
        let factor = if event.delta_y() < 0.0 { amount } else { 1.0 / amount };
        explorer.steer(|camera| camera.zoomed(factor, pixel(event)));
    }
}

fn pressed(explorer: Explorer, event: &KeyboardEvent) {
    let last = explorer.camera.get().sheet().elements.saturating_sub(1);
    match event.key().as_str() {
        _ if event.ctrl_key() || event.meta_key() || event.alt_key() => return,
        "+" | "=" => explorer.zoom(ZOOM_STEP),
        "-" => explorer.zoom(1.0 / ZOOM_STEP),
        "ArrowLeft" => step(explorer, [-1, 0]),
        "ArrowRight" => step(explorer, [1, 0]),
        "ArrowUp" => step(explorer, [0, -1]),
        "ArrowDown" => step(explorer, [0, 1]),
        "Home" => follow(explorer, 0),
        "End" => follow(explorer, last),
        _ => return,
    }
    event.prevent_default();
}

/// Moves by one tile, so that a key always makes a visible difference.
fn step(explorer: Explorer, by: [i64; 2]) {
    let Some(index) = explorer.selected() else { return follow(explorer, 0) };
    let window = explorer.window();
    let place = window.sheet.place(index);
    let next = [0, 1].map(|axis| place[axis].saturating_add_signed(by[axis] * window.step as i64));
    follow(explorer, window.sheet.index(next).unwrap_or(index));
}

fn follow(explorer: Explorer, index: u64) {
    explorer.pointer.move_to(Target::Element(index));
    explorer.steer(|camera| camera.looking_at(index, camera.scale()));
}
