fn main() {
    // `include_dir!` does not tell Cargo which files it has read.
    for folder in ["scripts", "editor-templates", "examples"] {
        println!("cargo::rerun-if-changed={folder}");
    }
    // Windows gives the main thread 1 MB, which a deep tree would overflow.
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "windows") {
        let is_msvc = std::env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|tools| tools == "msvc");
        println!("cargo::rustc-link-arg={}16777216", if is_msvc { "/STACK:" } else { "-Wl,--stack," });
    }
}
