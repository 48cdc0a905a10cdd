//! The lesson's wasm. The prose is already in the page: this mounts the figures into it.

mod device;
mod figure;
mod figures;
mod link;
mod page;
mod parts;
mod reports;
mod scene;
mod setting;

fn main() {
    whichthread_figures::shell::start();
    page::start();
}
