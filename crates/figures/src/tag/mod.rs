//! HTML elements behind one type.
//!
//! Leptos generates a renderer for each shape of `view!`, and sets every attribute again on each
//! change. Elements built here share one renderer that touches only what differs, which keeps the
//! lesson within its size and a hover within its frame.

mod render;

use leptos::prelude::*;
use web_sys::HtmlElement;

type Attributes = Vec<(&'static str, Option<String>)>;
type Loaded = StoredValue<Box<dyn Fn(HtmlElement)>, LocalStorage>;

/// An element that has yet to be given its content.
pub struct Tag {
    name: &'static str,
    attributes: Attributes,
    markup: String,
    loaded: Option<Loaded>,
}

/// `<name class="...">`, with no class if that is empty.
pub fn tag(name: &'static str, class: &str) -> Tag {
    let bare = Tag { name, attributes: Vec::new(), markup: String::new(), loaded: None };
    bare.maybe("class", Some(class).filter(|class| !class.is_empty()))
}

impl Tag {
    pub fn with(self, name: &'static str, value: &str) -> Self {
        self.maybe(name, Some(value))
    }

    pub fn maybe(mut self, name: &'static str, value: Option<&str>) -> Self {
        self.attributes.push((name, value.map(str::to_owned)));
        self
    }

    /// Hidden from screen readers, which have it in other words.
    pub fn decorative(self) -> Self {
        self.with("aria-hidden", "true")
    }

    /// Calls `loaded` with the element. It may be one that an earlier view has used, or a new one
    /// that has no parent yet.
    pub fn on_load(self, loaded: impl Fn(HtmlElement) + 'static) -> Self {
        Self { loaded: Some(StoredValue::new_local(Box::new(loaded))), ..self }
    }

    pub fn around(self, child: AnyView) -> AnyView {
        render::Element { tag: self, child }.into_any()
    }

    pub fn holding(self, children: Vec<AnyView>) -> AnyView {
        self.around(children.into_any())
    }

    pub fn text(self, text: &str) -> AnyView {
        self.around(text.to_owned().into_any())
    }

    pub fn empty(self) -> AnyView {
        self.around(().into_any())
    }

    /// Markup that the page wrote itself. Never a reader's text.
    pub fn markup(self, html: &str) -> AnyView {
        Self { markup: html.to_owned(), ..self }.empty()
    }
}
