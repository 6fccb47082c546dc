//! Import, and Make vehicle.

use std::path::Path;

use skidpad_core::{CFrame, Class, Console, InstanceId};
use skidpad_import::{Craft, Import, Request, make_vehicle};

use super::workspace::Workspace;

impl Workspace {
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
