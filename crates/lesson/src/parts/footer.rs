//! The foot of a figure: its tools, each of which opens a drawer, and its verdict.

use leptos::prelude::*;
use whichthread_figures::dom;

use super::buttons::Toggle;
use crate::{figure::use_figure, link};

#[derive(Clone, Copy, PartialEq)]
enum Tool {
    Kernel,
    Nvidia,
    Share,
}

/// Offers the tools that it is given the means for.
#[component]
pub(crate) fn Footer(
    /// The name of the figure's kernel in `shaders/`.
    #[prop(optional, into)]
    kernel: Option<Signal<&'static str>>,
    /// The companion's command for what the figure shows.
    #[prop(optional, into)]
    command: Option<Signal<String>>,
    /// Whether to offer a link and an embed.
    #[prop(optional)]
    share: bool,
    /// The map as SVG, while there is one.
    #[prop(optional)]
    svg: Signal<Option<String>>,
    /// The verdict, or a word on why there is none.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    let open = RwSignal::new(None);
    let button = move |tool: Tool, caption| {
        let pressed = move || open.get() == Some(tool);
        view! { <Toggle caption pressed on_press=move || open.set((!pressed()).then_some(tool)) /> }
    };
    let drawer = move || {
        let contents = match open.get()? {
            Tool::Kernel => view! { <KernelDrawer kernel=kernel? /> }.into_any(),
            Tool::Nvidia => view! { <NvidiaDrawer command=command? /> }.into_any(),
            Tool::Share => view! { <ShareDrawer svg /> }.into_any(),
        };
        Some(view! { <div class="drawer">{contents}</div> })
    };
    view! {
        <div class="footer">
            <div class="tools">
                {kernel.map(|_| button(Tool::Kernel, "Show the kernel"))}
                {command.map(|_| button(Tool::Nvidia, "Check on NVIDIA"))}
                {share.then(|| button(Tool::Share, "Share"))}
            </div>
            {children.map(|children| children())}
        </div>
        {drawer}
    }
}

/// The page holds each kernel ready, as a template.
#[component]
fn KernelDrawer(kernel: Signal<&'static str>) -> impl IntoView {
    let html = move || {
        let template = document().get_element_by_id(&format!("kernel-{}", kernel.get()));
        template.map(|template| template.inner_html()).unwrap_or_default()
    };
    view! { <div class="kernel-pair" inner_html=html></div> }
}

#[component]
fn NvidiaDrawer(command: Signal<String>) -> impl IntoView {
    view! {
        <div>
            "With " <a href="#the-companion">"the companion"</a>
            " installed, this runs the same launch through CUDA:"
        </div>
        <Copyable caption="Copy command" source=command />
    }
}

#[component]
fn ShareDrawer(svg: Signal<Option<String>>) -> impl IntoView {
    let figure = use_figure();
    let save = move |_| {
        if let Some(picture) = svg.get() {
            dom::download(&format!("{}.svg", figure.id), "image/svg+xml", &picture);
        }
    };
    view! {
        <Copyable caption="Copy link" source=move || link::to_figure(figure.id, &figure.state()) />
        <Copyable caption="Copy embed code" source=move || embed_code(figure.id, &figure.state()) />
        <Show when=move || svg.read().is_some()>
            <button type="button" on:click=save>"Save the map as SVG"</button>
        </Show>
    }
}

/// A frame cannot grow to its contents, so the code gives two heights, and its column picks one.
/// A site that strips styles is left with the first. The embed then shrinks to fit what it gets.
fn embed_code(id: &str, state: &str) -> String {
    /// The narrowest column, in pixels, into which a figure's wide layout can shrink.
    const WIDE_FROM: i32 = 600;
    let heights = || {
        let figure = dom::find(&dom::root(), &format!("#{id}"))?;
        let style = web_sys::HtmlElement::style(&figure);
        let kept = |name| style.get_property_value(name).ok()?.parse::<u32>().ok().map(f64::from);
        let (wide, narrow) = (kept("--wide")?, kept("--narrow")?);
        // The prose keeps room for the figure as it starts, and the reader may have made it taller.
        let stage = dom::find(&figure, ".stage")?;
        let drawer = dom::find(&stage, ".drawer").map_or(0, |drawer| drawer.offset_height());
        let usual = if stage.offset_width() < WIDE_FROM { narrow } else { wide };
        let growth = f64::max(1.0, f64::from(stage.offset_height() - drawer) / usual);
        Some([wide, narrow].map(|height| (height * growth).ceil() as u32))
    };
    let [wide, narrow] = heights().unwrap_or([600, 900]);
    let address = link::to_embed(id, state).replace('&', "&amp;");
    format!(
        "<div style=\"container-type:inline-size\"><iframe src=\"{address}\" title=\"Which thread?\" \
         width=\"100%\" height=\"{wide}\" \
         style=\"border:0;height:clamp({wide}px,({WIDE_FROM}px - 100cqw) * 999,{narrow}px)\"></iframe></div>"
    )
}

/// The site's shell does the copying, as it does for the listings. The text keeps to one line and
/// scrolls, since a link grows as the reader points.
#[component]
fn Copyable(caption: &'static str, #[prop(into)] source: Signal<String>) -> impl IntoView {
    view! {
        <div class="copyable">
            <span class="source" tabindex="0">{move || source.get()}</span>
            <button type="button" data-action="copy">{caption}</button>
            <span class="copied" role="status"></span>
        </div>
    }
}
