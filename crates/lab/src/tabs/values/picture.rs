//! An array as a heat map or a picture.

use leptos::{ev, html, prelude::*};
use wasm_bindgen::{Clamped, JsCast};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};
use whichthread_geometry::inspection::{ArrayPicture, ElementSet};

use crate::tabs::controls::outline_of;

#[component]
pub(super) fn ArrayCanvas(
    /// Without one, nothing is on show.
    picture: Memo<Option<ArrayPicture>>,
    /// The elements to outline.
    lit: Memo<Option<ElementSet>>,
    /// The element to ring.
    #[prop(into)]
    selected: Signal<Option<i64>>,
    /// Called with an index, which may be past the end of a last row that is short.
    #[prop(into)]
    on_pick: Callback<i64>,
) -> impl IntoView {
    let canvas = NodeRef::<html::Canvas>::new();
    Effect::new(move |_: Option<_>| paint(&canvas.get()?, picture.read().as_ref()?));
    // The picture's size, a pixel's size, and a row's length, all in elements.
    let measures = Memo::new(move |_| {
        let picture = picture.read();
        let &ArrayPicture { width, height, row, steps, .. } = picture.as_ref()?;
        Some(([i64::from(width), height.into()], steps.map(|step| step as i64), row as i64))
    });
    let on_click = move |event: ev::MouseEvent| {
        let (Some(canvas), Some((pixels, steps, row))) = (canvas.get(), measures.get()) else {
            return;
        };
        let along = |axis: usize, at: i32, length: i32| {
            i64::from(at) * pixels[axis] / i64::from(length.max(1)) * steps[axis]
        };
        let x = along(0, event.offset_x(), canvas.client_width()).min(row - 1);
        on_pick.run(along(1, event.offset_y(), canvas.client_height()) * row + x);
    };
    let on_key = move |event: ev::KeyboardEvent| {
        let Some((_, [across, down], row)) = measures.get() else { return };
        let step = match event.key().as_str() {
            "ArrowLeft" => -across,
            "ArrowRight" => across,
            "ArrowUp" => -down * row,
            "ArrowDown" => down * row,
            _ => return,
        };
        event.prevent_default();
        on_pick.run(selected.get().map_or(0, |index| index + step));
    };
    // One channel of a colour stands for its whole pixel.
    let outline = move |set: Option<ElementSet>| {
        let (mut set, (_, [across, down], row)) = (set?, measures.get()?);
        let channels = across / down;
        for run in &mut set.runs {
            *run = run.start / channels * channels..(run.end + channels - 1) / channels * channels;
        }
        Some(outline_of(&set, row))
    };
    let ringed = move || {
        outline(selected.get().map(|index| ElementSet {
            buffer: 0,
            runs: std::iter::once(index..index + 1).collect(),
        }))
    };
    view! {
        <div
            class="array-picture"
            hidden=move || measures.read().is_none()
            style=move || measures.get().map(|([width, height], ..)| format!("--across:{width};--down:{height}"))
        >
            <canvas
                node_ref=canvas
                tabindex="0"
                role="application"
                aria-label="A picture of the array. Arrow keys move from element to element."
                on:click=on_click
                on:keydown=on_key
            ></canvas>
            <svg
                aria-hidden="true"
                preserveAspectRatio="none"
                viewBox=move || measures.get().map(|(pixels, steps, _)| format!("0 0 {} {}", pixels[0] * steps[0], pixels[1] * steps[1]))
            >
                <path class="read" d=move || outline(lit.get()) />
                <path class="selected" d=ringed />
            </svg>
        </div>
    }
}

fn paint(canvas: &HtmlCanvasElement, picture: &ArrayPicture) -> Option<()> {
    canvas.set_width(picture.width);
    canvas.set_height(picture.height);
    let pixels =
        ImageData::new_with_u8_clamped_array(Clamped(&picture.rgba), picture.width).ok()?;
    let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
    context.put_image_data(&pixels, 0.0, 0.0).ok()
}
