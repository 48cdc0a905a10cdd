//! The lab's page. It computes nothing about a program: workers do, and it shows their answers.
//!
//! Each module imports only those before it in this list.
//!
//! - [`focus`], [`host`] and [`workers`] reach the document, the page's TypeScript and the workers.
//! - [`address`], [`notices`], [`work`], [`workbench`] and [`class`] hold the state, as context.
//! - [`files`] and [`routing`] open work.
//! - [`parts`], [`tabs`], [`panes`], [`screens`] and [`app`] are components, from small to large.

#![expect(unreachable_pub, reason = "`#[component]` makes a `pub` function beside each component")]

mod address;
mod app;
mod class;
pub mod colours;
mod files;
mod focus;
mod host;
mod notices;
mod panes;
mod parts;
mod routing;
mod screens;
mod tabs;
mod work;
mod workbench;
mod workers;

use whichthread_figures::{dom, shell};

fn main() {
    shell::start();
    let main = dom::find(&dom::root(), "main").expect("lab.html has a main element");
    leptos::mount::mount_to(main, app::App).forget();
}
