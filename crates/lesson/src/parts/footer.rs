//! The foot of a figure: its tools, each of which opens a drawer, and its verdict.

use leptos::prelude::*;
use whichthread_figures::{dom, live, tag};

use super::{button, group, text, toggle};
use crate::{figure::Figure, link};

/// Draws the map as it is now, if there is one.
type Svg = Box<dyn Fn() -> Option<String> + Send + Sync>;

pub(crate) struct Tool {
    label: &'static str,
    drawer: Box<dyn Fn() -> AnyView + Send + Sync>,
}

impl Tool {
    /// The kernel of that name in `shaders/`, which the page holds ready as a template.
    pub(crate) fn code(kernel: impl Fn() -> &'static str + Send + Sync + 'static) -> Self {
        let drawer = move || {
            let template = dom::find(&dom::root(), &format!("#kernel-{}", kernel()));
            let html = template.map(|template| template.inner_html()).unwrap_or_default();
            tag("div", "kernel-pair").markup(&html)
        };
        Self { label: "Show the kernel", drawer: Box::new(drawer) }
    }

    /// The companion's command for what the figure shows.
    pub(crate) fn nvidia(command: impl Fn() -> String + Send + Sync + 'static) -> Self {
        let drawer = move || {
            let advice = tag("div", "").markup("With <a href='#the-companion'>the companion</a> installed, this runs the same launch through CUDA:");
            vec![advice, copyable("Copy command", command())].into_any()
        };
        Self { label: "Check on NVIDIA", drawer: Box::new(drawer) }
    }

    pub(crate) fn share(figure: Figure, svg: Option<Svg>) -> Self {
        let svg = StoredValue::new(svg);
        let save = move || {
            if let Some(picture) = svg.with_value(|svg| svg.as_ref()?()) {
                dom::download(&format!("{}.svg", figure.id), "image/svg+xml", &picture);
            }
        };
        let drawer = move || {
            let state = figure.state();
            let mut rows = vec![
                copyable("Copy link", link::to_figure(figure.id, &state)),
                copyable("Copy embed code", embed_code(figure.id, &state)),
            ];
            if svg.with_value(|svg| svg.as_ref().is_some_and(|svg| svg().is_some())) {
                rows.push(button("Save the map as SVG", "", save));
            }
            rows.into_any()
        };
        Self { label: "Share", drawer: Box::new(drawer) }
    }
}

fn embed_code(id: &str, state: &str) -> String {
    let address = link::to_embed(id, state).replace('&', "&amp;");
    let height =
        dom::find(&dom::root(), &format!("#{id} .stage")).map_or(600, |s| s.offset_height());
    format!(
        "<iframe src=\"{address}\" title=\"Which thread?\" width=\"100%\" height=\"{height}\"></iframe>"
    )
}

fn copyable(caption: &'static str, source: String) -> AnyView {
    tag("div", "copyable").holding(vec![
        text("source", source),
        tag("button", "").with("type", "button").with("data-action", "copy").text(caption),
        tag("span", "copied").with("role", "status").empty(),
    ])
}

/// `verdict` is an empty view for a figure that makes no claim to confirm.
pub(crate) fn footer(tools: Vec<Tool>, verdict: AnyView) -> AnyView {
    let open = RwSignal::new(None::<usize>);
    let buttons = tools.iter().enumerate().map(|(place, tool)| {
        let is_open = move || open.get() == Some(place);
        toggle(tool.label, is_open, move || open.set(Some(place).filter(|_| !is_open())))
    });
    let bar = group("footer", vec![group("tools", buttons.collect()), verdict]);
    let drawer = live(move || match open.get() {
        Some(place) => group("drawer", vec![(tools[place].drawer)()]),
        None => ().into_any(),
    });
    vec![bar, drawer].into_any()
}
