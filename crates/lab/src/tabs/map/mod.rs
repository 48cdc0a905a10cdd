//! The Map tab.

use leptos::prelude::*;

#[component]
pub(crate) fn MapTab() -> impl IntoView {}
