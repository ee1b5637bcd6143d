//! Tells Cargo which folders the program embeds.

fn main() {
    // `include_dir!` does not notice new files by itself.
    println!("cargo:rerun-if-changed=web");
    println!("cargo:rerun-if-changed=packs");
    println!("cargo:rerun-if-changed=docs");
}
