//! `skidpad edit`, and the playground that opens with no command.

use skidpad_engine::Place;

use super::{Builtin, scaffold};
use crate::Failure;

const PLAYGROUND: &str = "playground";

pub fn playground(builtin: Builtin) -> Result<(), Failure> {
    let files = scaffold::example(&builtin, PLAYGROUND)?;
    edit(Place::from_files("Playground", files, builtin.modules.clone())?, builtin, false)
}

#[cfg(feature = "window")]
pub fn edit(place: Place, builtin: Builtin, is_muted: bool) -> Result<(), Failure> {
    let (name, is_built_in) = (place.name.clone(), place.folder().is_none());
    let mut editor = crate::editor::Editor::open(place, builtin.templates.clone())?;
    if is_built_in {
        editor.play();
        editor.save_as(move || {
            let names =
                (1..).map(|count| if count == 1 { PLAYGROUND.to_owned() } else { format!("{PLAYGROUND}{count}") });
            let folder = names.map(std::path::PathBuf::from).find(|folder| !folder.exists()).unwrap_or_default();
            scaffold::new_place(&builtin, &folder, PLAYGROUND)?;
            Ok(Place::open(&folder, builtin.modules.clone())?)
        });
    }
    crate::window::edit(&name, editor, crate::play::Speaker::new(is_muted))
}

#[cfg(not(feature = "window"))]
pub fn edit(_: Place, _: Builtin, _: bool) -> Result<(), Failure> {
    Err("this build cannot draw, so it has no editor".into())
}
