//! `include_dir!` cannot tell Cargo that the embedded site has changed.

fn main() {
    println!("cargo::rerun-if-changed=site");
}
