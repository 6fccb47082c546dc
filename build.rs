use std::path::Path;

/// Lists the manual's pages for `include!`. `include_dir!` would take its pictures too.
fn list_pages() -> Result<(), Box<dyn std::error::Error>> {
    let mut pages = Vec::new();
    for entry in Path::new(&std::env::var("CARGO_MANIFEST_DIR")?).join("docs").read_dir()? {
        let (name, path) = entry.map(|entry| (entry.file_name(), entry.path()))?;
        if path.extension().is_some_and(|ending| ending == "md") {
            pages.push(format!("({name:?}, include_bytes!({path:?}))"));
        }
    }
    pages.sort();
    Ok(std::fs::write(Path::new(&std::env::var("OUT_DIR")?).join("pages.rs"), format!("[{}]", pages.join(", ")))?)
}

fn main() {
    list_pages().expect("the docs folder is part of the source");
    // `include_dir!` does not tell Cargo which files it has read.
    for folder in ["scripts", "editor-templates", "examples", "docs"] {
        println!("cargo::rerun-if-changed={folder}");
    }
    // Windows gives the main thread 1 MB, which a deep tree would overflow.
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "windows") {
        let is_msvc = std::env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|tools| tools == "msvc");
        println!("cargo::rustc-link-arg={}16777216", if is_msvc { "/STACK:" } else { "-Wl,--stack," });
    }
}
