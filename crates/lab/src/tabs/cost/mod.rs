//! The Cost tab.

use leptos::prelude::*;

#[component]
pub(crate) fn CostTab() -> impl IntoView {}
