//! `include_dir!` does not tell Cargo which files it has read.

fn main() {
    for folder in ["scripts", "editor-templates", "examples"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
