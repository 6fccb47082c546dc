//! The `skidpad` program: its command line, its window and its input devices.
//!
//! A module imports only those that are declared after it.

mod cli;

#[cfg(feature = "window")]
mod window;

#[cfg(feature = "window")]
mod editor;

#[cfg(feature = "window")]
mod play;

#[cfg(feature = "window")]
mod tools;

#[cfg(feature = "window")]
mod view;

#[cfg(feature = "window")]
mod input;

mod search;

// Restarting and the kept output are for a window.
#[cfg_attr(not(feature = "window"), allow(dead_code))]
mod session;

pub use cli::{Builtin, main, main_with_manual};
#[cfg(feature = "window")]
pub use editor::Editor;

/// Why a command could not do its work at all.
type Failure = Box<dyn std::error::Error>;

#[cfg(test)]
mod tests {
    use std::path::Path;

    fn code_in(path: &Path) -> String {
        match path.read_dir() {
            Ok(entries) => entries.map(|entry| code_in(&entry.unwrap().path())).collect(),
            Err(_) => std::fs::read_to_string(path).unwrap(),
        }
    }

    #[test]
    fn imports_run_one_way() {
        let layers = include_str!("lib.rs").lines().filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';'));
        let (layers, source) = (Vec::from_iter(layers), Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
        assert_eq!((layers[0], layers[layers.len() - 1]), ("cli", "session"));
        for (index, layer) in layers.iter().enumerate() {
            let code = code_in(&source.join(layer));
            assert!(!code.contains("crate::{"), "{layer} groups its imports, which hides them from this test");
            for above in &layers[..index] {
                assert!(!code.contains(&format!("crate::{above}")), "{layer} imports {above}");
            }
        }
        let session = code_in(&source.join("session"));
        assert!(!session.contains("clap") && !session.contains("egui"));
    }
}
