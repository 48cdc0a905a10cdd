//! The Values tab.

use leptos::prelude::*;

#[component]
pub(crate) fn ValuesTab() -> impl IntoView {}
