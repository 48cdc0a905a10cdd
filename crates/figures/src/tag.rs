//! HTML elements behind one type.
//!
//! Leptos generates a renderer for each shape of `view!`. Elements that are built here share one,
//! which is what keeps the lesson within its size.

use leptos::attr::any_attribute::{AnyAttribute, IntoAnyAttribute};
use leptos::attr::custom::custom_attribute;
use leptos::html::{Custom, custom, inner_html};
use leptos::prelude::*;
use leptos::tachys::html::node_ref::node_ref;
use web_sys::HtmlElement;

use crate::effect;

/// An element that has yet to be given its content.
pub struct Tag {
    name: &'static str,
    attributes: Vec<AnyAttribute>,
}

/// `<name class="...">`, with no class if that is empty.
pub fn tag(name: &'static str, class: &str) -> Tag {
    Tag { name, attributes: Vec::new() }.maybe("class", Some(class).filter(|c| !c.is_empty()))
}

impl Tag {
    pub fn with(self, name: &'static str, value: &str) -> Self {
        self.maybe(name, Some(value))
    }

    /// `None` also clears the attribute from an element that Leptos reuses.
    pub fn maybe(mut self, name: &'static str, value: Option<&str>) -> Self {
        self.attributes.push(custom_attribute(name, value.map(str::to_owned)).into_any_attr());
        self
    }

    /// Hidden from screen readers, which have it in other words.
    pub fn decorative(self) -> Self {
        self.with("aria-hidden", "true")
    }

    /// Calls `loaded` with the element once it exists.
    pub fn on_load(self, loaded: impl Fn(HtmlElement) + 'static) -> Self {
        self.boxed_on_load(Box::new(loaded))
    }

    fn boxed_on_load(mut self, loaded: Box<dyn Fn(HtmlElement)>) -> Self {
        let node = NodeRef::<Custom<String>>::new();
        effect(move || _ = node.get().map(|element| untrack(|| loaded(element))));
        self.attributes.push(node_ref::<Custom<String>, _>(node).into_any_attr());
        self
    }

    pub fn around(self, child: AnyView) -> AnyView {
        // Leptos reuses an element only if its name matches the DOM's, which is in capitals.
        custom(self.name.to_ascii_uppercase()).add_any_attr(self.attributes).child(child).into_any()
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
    pub fn markup(mut self, html: &str) -> AnyView {
        self.attributes.push(inner_html(html.to_owned()).into_any_attr());
        self.empty()
    }
}
