//! The wasm of `shared-memory.html`.

fn main() {
    whichthread_lesson::shared_memory();
}
