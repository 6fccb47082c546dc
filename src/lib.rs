//! The Luau files and the manual that are built into the `skidpad` program.

use include_dir::{Dir, DirEntry, include_dir};
use skidpad_engine::MemoryFiles;

static SCRIPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scripts");
static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/editor-templates");
static EXAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/examples");

/// What scripts reach as `@skidpad/Name`.
pub fn modules() -> MemoryFiles {
    [&SCRIPTS, &TEMPLATES].into_iter().flat_map(files).collect()
}

/// What the editor's Add script menu offers.
pub fn templates() -> MemoryFiles {
    files(&TEMPLATES).into_iter().collect()
}

/// The playground and the other examples, each in its folder.
pub fn examples() -> MemoryFiles {
    files(&EXAMPLES).into_iter().collect()
}

/// The pages of `docs`, without their pictures.
pub fn manual() -> MemoryFiles {
    let pages: &[(&str, &'static [u8])] = &include!(concat!(env!("OUT_DIR"), "/pages.rs"));
    pages.iter().copied().collect()
}

fn files(folder: &Dir<'static>) -> Vec<(String, &'static [u8])> {
    let contents = |entry: &'static DirEntry| match entry {
        // What someone saved while playing an example where it lies.
        DirEntry::Dir(folder) if folder.path().ends_with("saves") => Vec::new(),
        DirEntry::Dir(folder) => files(folder),
        DirEntry::File(file) => vec![(file.path().to_string_lossy().replace('\\', "/"), file.contents())],
    };
    folder.entries().iter().flat_map(contents).collect()
}
