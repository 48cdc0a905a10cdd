//! Leptos components that draw a map of threads and elements.
