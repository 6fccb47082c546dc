//! `skidpad edit`, and the playground that opens with no command.

use std::path::Path;

use skidpad_engine::{MemoryFiles, Place};

use super::{Builtin, scaffold};
use crate::Failure;
use crate::editor::Editor;
use crate::play::Speaker;
use crate::session::user_file;

const PLAYGROUND: &str = "playground";

/// The user's own copy is made at the first launch, so that it is saved and autosaved like any other place.
pub fn playground(builtin: Builtin, manual: MemoryFiles) -> Result<(), Failure> {
    let folder = user_file("Playground").unwrap_or_else(|| PLAYGROUND.into());
    if !folder.join("place.toml").exists() {
        // Beside it first, so that a launch that is cut short leaves no half of a place.
        let home = std::path::absolute(&folder)?.with_file_name("");
        let refusal = |why| format!("cannot make {}: {why}", folder.display());
        let draft = std::fs::create_dir_all(&home).and_then(|()| tempfile::tempdir_in(&home)).map_err(refusal)?;
        scaffold::new_place(&builtin, draft.path(), PLAYGROUND)?;
        std::fs::rename(draft.path(), &folder).map_err(refusal)?;
    }
    let mut editor = open(&folder, builtin, manual)?;
    editor.test_drive();
    crate::window::edit(editor, Speaker::new(false))
}

pub fn edit(place: &Path, builtin: Builtin, manual: MemoryFiles, is_muted: bool) -> Result<(), Failure> {
    crate::window::edit(open(place, builtin, manual)?, Speaker::new(is_muted))
}

fn open(place: &Path, builtin: Builtin, manual: MemoryFiles) -> Result<Editor, Failure> {
    let mut editor = Editor::open(Place::open(place, builtin.modules.clone())?, builtin.templates)?;
    editor.offer_examples(builtin.examples, builtin.modules);
    editor.offer_manual(manual);
    editor.keep_recent(user_file("recent.json"));
    Ok(editor)
}
