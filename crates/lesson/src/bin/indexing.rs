//! The wasm of the front page.

fn main() {
    whichthread_lesson::indexing();
}
