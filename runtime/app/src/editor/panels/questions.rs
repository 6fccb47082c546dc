//! The dialogs that keep work from being lost.

use egui::{Modal, ScrollArea, Ui};
use skidpad_core::{NumberMap, Tree, Value};

use crate::editor::tweaks::{Home, Literal, Tweak};
use crate::editor::workspace::{Question, Workspace};

/// Returns the label of the button that was pressed.
fn buttons(ui: &mut Ui, labels: &[&'static str]) -> Option<&'static str> {
    ui.add_space(10.0);
    ui.spacing_mut().button_padding = egui::vec2(10.0, 5.0);
    ui.horizontal(|ui| labels.iter().copied().filter(|label| ui.button(*label).clicked()).last()).inner
}

/// Shows the newest question. Returns whether the editor is to close.
pub fn show(ui: &Ui, workspace: &mut Workspace) -> bool {
    let Some(mut question) = workspace.questions.pop() else { return false };
    let answer = Modal::new(egui::Id::unique("question")).show(ui.ctx(), |ui| {
        ui.set_width(430.0);
        ask(ui, workspace, &mut question)
    });
    match (question, answer.inner) {
        (question, None) => workspace.questions.push(question),
        (Question::Close, Some("Save and close")) => return workspace.save(),
        (Question::Close, Some("Close without saving")) => return true,
        (Question::Restore(texts), Some("Restore")) => {
            texts.into_iter().for_each(|(file, text)| workspace.load(&file, Some(text)))
        }
        (Question::Restore(_), _) => workspace.forget_autosave(),
        (Question::KeepTweaks(tweaks), Some("Keep the ticked ones")) => workspace.keep(tweaks),
        (Question::Conflict(file), Some("Overwrite it")) => workspace.overwrite(&file),
        (Question::Conflict(file), Some("Load it, and drop mine")) => workspace.load(&file, None),
        (Question::Conflict(file), Some("Save mine as a copy")) => {
            let (stem, ending) = file.split_at(file.rfind('.').unwrap_or(file.len()));
            let saved = workspace.place.save_new(&format!("{stem}-mine"), ending, &workspace.unsaved_text(&file));
            workspace.status = saved.map_or_else(|why| why, |copy| format!("Wrote {copy}"));
        }
        _ => {}
    }
    false
}

/// Of a map, only the numbers that have changed.
fn describe(tree: &Tree, tweak: &Tweak) -> String {
    match (&tweak.value, &tweak.home) {
        (&Value::Instance(id), _) if tree.is_alive(id) => tree.name(id).to_owned(),
        (Value::Map(now), &Home::Scene(id)) if tree.is_alive(id) => {
            let before: NumberMap = tree.read(id, tweak.property).get().unwrap_or_default();
            let changed = now
                .iter()
                .filter(|(name, value)| before.get(*name) != Some(value))
                .map(|(name, value)| format!("{name} {value}"));
            let reset = before.keys().filter(|name| !now.contains_key(*name)).map(|name| format!("{name} as usual"));
            Vec::from_iter(changed.chain(reset)).join(", ")
        }
        (value, _) => value.to_string(),
    }
}

fn ask(ui: &mut Ui, workspace: &Workspace, question: &mut Question) -> Option<&'static str> {
    match question {
        Question::Close => {
            ui.heading("Save before closing?");
            ui.label(workspace.unsaved_files().join("\n"));
            buttons(ui, &["Save and close", "Close without saving", "Cancel"])
        }
        Question::Restore(texts) => {
            ui.heading("Restore unsaved work?");
            ui.label("The editor did not close properly. It had unsaved changes to:");
            texts.iter().for_each(|(file, _)| drop(ui.monospace(file)));
            buttons(ui, &["Restore", "Discard"])
        }
        Question::KeepTweaks(tweaks) => {
            ui.heading("Keep changes made while playing?");
            let tree = &workspace.document.tree;

            ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
                for tweak in tweaks {
                    let value = describe(tree, tweak);
                    let note = match &tweak.home {
                        Home::Scene(_) => String::new(),
                        Home::Script(Literal { origin, .. }) if tweak.can_be_kept => {
                            format!("   in {}:{}", origin.file, origin.line)
                        }
                        Home::Script(Literal { origin, .. }) => {
                            format!("   is worked out at {}:{}, so change it there", origin.file, origin.line)
                        }
                    };
                    let text = format!("{}.{} = {value}{note}", tweak.name, tweak.property.name);
                    ui.add_enabled(tweak.can_be_kept, egui::Checkbox::new(&mut tweak.is_chosen, text));
                }
            });
            buttons(ui, &["Keep the ticked ones", "Discard all"])
        }
        Question::Conflict(file) => {
            ui.heading(format!("{file} has changed on disk"));
            match workspace.check_disk(file) {
                Ok(()) => buttons(ui, &["Save mine as a copy", "Overwrite it", "Load it, and drop mine", "Cancel"]),
                Err(why) => {
                    ui.label(format!("It cannot be read, so it is left as it is. {why}"));
                    buttons(ui, &["Save mine as a copy", "Cancel"])
                }
            }
        }
    }
}
