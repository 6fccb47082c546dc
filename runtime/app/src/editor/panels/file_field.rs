//! The picker of a property that names a file.

use egui::{ScrollArea, Ui};
use skidpad_core::classes::SourceContainer;
use skidpad_core::{InstanceId, Property};
use skidpad_engine::{SIDES, extensions_for};

use crate::editor::dialogs::Purpose;
use crate::editor::workspace::Workspace;

/// The menu is drawn in every frame, so it looks no further than this many entries.
const MOST_LOOKED_AT: usize = 5000;

pub fn names_a_file(property: &Property) -> bool {
    property.id == SourceContainer::source || !extensions_for(property.id).is_empty()
}

/// The place's files that would do.
fn candidates(workspace: &Workspace, property: &Property) -> Vec<String> {
    if property.id == SourceContainer::source {
        return SIDES.iter().flat_map(|side| workspace.place.files.scripts_in(side)).collect();
    }
    let Some(folder) = workspace.place.folder() else { return Vec::new() };
    let is_shown =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
    let entries = walkdir::WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_shown)
        .take(MOST_LOOKED_AT)
        .flatten();
    let suits = |entry: &walkdir::DirEntry| {
        entry
            .path()
            .extension()
            .is_some_and(|ending| extensions_for(property.id).iter().any(|known| ending.eq_ignore_ascii_case(known)))
    };
    entries
        .filter(suits)
        .filter_map(|entry| Some(entry.path().strip_prefix(folder).ok()?.to_str()?.replace('\\', "/")))
        .collect()
}

/// Returns the value for a file that was picked.
pub fn picker(
    ui: &mut Ui,
    workspace: &mut Workspace,
    ids: &[InstanceId],
    property: &'static Property,
) -> Option<String> {
    let menu = ui.menu_button("…", |ui| {
        let files = candidates(workspace, property);
        if files.is_empty() {
            ui.weak("The place has no such file");
        }
        let list = ScrollArea::vertical().max_height(360.0);
        let picked = list.show(ui, |ui| {
            files.iter().filter(|file| ui.button(*file).clicked()).last().map(|file| format!("res://{file}"))
        });
        if property.id != SourceContainer::source
            && ui.button("Browse…").on_hover_text("Copies a file into the place").clicked()
        {
            workspace.ask_for(Purpose::Property(property, ids.to_vec()));
        }
        picked.inner
    });
    menu.response.on_hover_text("Picks a file");
    menu.inner.flatten()
}
