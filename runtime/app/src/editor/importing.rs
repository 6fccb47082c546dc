//! File > Import, dropped files, and Make vehicle.

use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

use skidpad_core::classes::{Environment, Game};
use skidpad_core::{CFrame, Class, Console, InstanceId};
use skidpad_import::{Craft, EXTENSIONS, Import, Request, make_vehicle};

use super::workspace::Workspace;

/// The system's dialog, on a thread of its own so that a play and its guests go on.
pub type Dialog = JoinHandle<Option<PathBuf>>;

impl Workspace {
    pub fn ask_for_import(&mut self) {
        let asked = rfd::AsyncFileDialog::new()
            .set_title("Import")
            .add_filter("glTF and Roblox files", &EXTENSIONS)
            .pick_file();
        self.dialog
            .get_or_insert_with(|| std::thread::spawn(|| pollster::block_on(asked).map(|file| file.path().to_owned())));
    }

    /// Imports what has been dropped on the window, or chosen in the dialog.
    pub(super) fn take_files(&mut self, ui: &egui::Ui) {
        let chosen = self.dialog.take_if(|dialog| dialog.is_finished()).map(|dialog| dialog.join().ok().flatten());
        if chosen == Some(None) {
            self.status = "No file was chosen. You can also drop one on this window".into();
        } else if self.dialog.is_some() {
            ui.ctx().request_repaint_after_secs(0.1);
        }
        let dropped =
            ui.input(|input| Vec::from_iter(input.raw.dropped_files.iter().map(|file| file.path().to_owned())));
        dropped.into_iter().chain(chosen.flatten()).for_each(|file| self.import(&file));
    }

    fn gravity(&self) -> f32 {
        let tree = self.tree();
        let environment = tree.descendants(tree.world()).filter(|&id| tree.class(id) == Class::Environment).last();
        environment.map_or(tree.float(tree.game(), Game::gravity), |own| tree.float(own, Environment::gravity))
    }

    pub fn import(&mut self, file: &Path) {
        if self.is_playing() {
            self.status = "Stop playing to import".into();
            return;
        }
        self.put_on_disk();
        let (place, spot, request) =
            (self.place.clone(), self.building_spot, Request { gravity: self.gravity(), ..Request::default() });
        let mut notes = Vec::new();
        let added = self.edit(None, |tree| {
            let mut import = Import::read(file, place.folder().ok_or("the place has to be saved first")?, request)?;
            let mut roots = import.build(tree)?;
            if !import.is_place {
                // A model does not change the gravity of the place that it is brought to.
                roots
                    .extract_if(.., |root| tree.class(*root) == Class::Environment)
                    .collect::<Vec<_>>()
                    .into_iter()
                    .try_for_each(|root| tree.set_parent(root, None))?;
                let (middle, size) = tree.bounds(CFrame::IDENTITY, super::building::parts_in(tree, &roots));
                let shift = CFrame::at(spot + glam::Vec3::Y * size.y / 2.0 - middle.position);
                for &root in Vec::from_iter(roots.iter().filter(|&&root| tree.is_a(root, Class::Spatial))) {
                    tree.place(root, shift * tree.world_frame(root));
                }
            }
            import.save(&place, || Ok(()))?;
            notes.append(&mut import.notes);
            Ok(roots)
        });
        if let Some(roots) = added {
            notes.iter().for_each(|note| self.console.print(note));
            (self.selection, self.status) = (roots, format!("Imported {}", file.display()));
        }
    }

    pub(super) fn make_vehicle(&mut self, craft: Craft, model: InstanceId) {
        let (gravity, name) = (self.gravity(), self.tree().name(model).to_owned());
        self.selection = vec![model];
        let made = self.own_selection().and_then(|_| {
            self.edit(None, |tree| {
                Ok(make_vehicle(tree, model, craft, None, gravity)
                    .map_err(|why| format!("{name} was left alone: {why}"))?)
            })
        });
        if let Some(notes) = made {
            self.status = format!("{name} is ready to drive. {}", notes.join(" "));
        }
    }
}
