//! What menus, buttons and keys ask for.

use skidpad_core::classes::{Instance, Part, RunContext, Script, SourceContainer};
use skidpad_core::scene::write_instances;
use skidpad_core::{Class, InstanceId, Shape, Tree};
use skidpad_engine::{Files, module_path};
use skidpad_import::Craft;

use super::document::Edited;
use super::duplicating::{duplicate, orphaned_attachments};
use super::stock::Stock;
use super::workspace::Workspace;
use super::{arranging, building, mirroring, wheeling};

const TEMPLATES: &str = "editor-templates";
/// A template that mentions this is a vehicle's controller, which the driver's side must be able to read.
const VEHICLE_MODULE: &str = "@skidpad/Vehicle";

#[derive(Clone, Debug)]
pub enum Command {
    /// Into that parent, or else the world.
    Insert(Class, Shape, Option<InstanceId>),
    InsertStock(Stock, Option<InstanceId>),
    AddScript(Template, InstanceId),
    Reparent(Option<InstanceId>),
    Duplicate,
    Group,
    Ungroup,
    Weld,
    Mirror,
    MakeWheels,
    /// Along that axis, by the edges on that side.
    Align(usize, f32),
    Distribute(usize),
    MakeVehicle(Craft, InstanceId),
    Anchor,
    Delete,
    Copy,
    Cut,
    /// Into that parent, or else the world.
    Paste(Option<InstanceId>),
    Undo,
    Redo,
}

#[derive(Clone, Debug)]
pub struct Template {
    pub name: String,
    code: String,
}

impl Workspace {
    /// Vehicles first. One in the place's own folder replaces a built-in one of its name.
    pub fn templates(&self) -> Vec<Template> {
        let mut templates = Vec::<Template>::new();
        for (files, folder) in [(&*self.place.files, TEMPLATES), (&self.templates as &dyn Files, "")] {
            for file in files.scripts_in(folder) {
                let name = module_path(&file).rsplit('/').next().unwrap_or_default().to_owned();
                let code = files.read(&file).ok().filter(|_| templates.iter().all(|template| template.name != name));
                templates.extend(code.map(|code| Template { name, code }));
            }
        }
        let rank = |template: &Template| {
            ["Racer", "Car", "Bike", "Tank", "Boat", "Plane", "Aircraft", "Helicopter"]
                .iter()
                .position(|name| *name == template.name)
                .unwrap_or(usize::MAX)
        };
        templates.sort_by(|a, b| (rank(a), &a.name).cmp(&(rank(b), &b.name)));
        templates
    }

    fn add_script(&mut self, template: &Template, parent: InstanceId) -> Option<InstanceId> {
        let is_vehicle = template.code.contains(VEHICLE_MODULE);
        let name: String = template.name.split_whitespace().map(skidpad_core::roblox::pascal_case).collect();
        let stem = format!("{}/scripts/{name}", if is_vehicle { "shared" } else { "server" });
        // An Add script that was undone has left its file.
        let first = format!("{stem}.luau");
        let is_used = |id| self.file_of(id).as_ref() == Some(&first);
        let is_spare = self.place.files.read(&first).as_ref() == Ok(&template.code)
            && !self.tree().descendants(self.tree().world()).any(is_used);
        let saved = if is_spare { Ok(first) } else { self.place.save_new(&stem, ".luau", &template.code) };
        let file = self.ok_or_report(saved.map_err(Into::into))?;
        let values = [
            (Instance::name.id, name.as_str().into()),
            (SourceContainer::source.id, format!("res://{file}").as_str().into()),
            (Script::runContext.id, if is_vehicle { RunContext::Owner } else { RunContext::Server }.into()),
        ];
        let script = self.edit(None, |tree| building::add(tree, Class::Script, parent, &values))?;
        self.status = format!("Wrote {file}");
        Some(script)
    }

    fn make_wheels(&mut self) {
        let tree = self.tree();
        let (middle, _) = tree.bounds(skidpad_core::CFrame::IDENTITY, building::parts_in(&tree, &self.selection));
        let is_ground =
            |id| tree.is_a(id, Class::Part) && tree.get(id, Part::anchored) && !self.selection.contains(&id);
        let ground =
            super::picking::pick(self, middle.position, glam::Vec3::NEG_Y, is_ground).map(|hit| hit.position.y);
        drop(tree);
        self.change_selection(|tree, ids| {
            let model = wheeling::make_wheels(tree, ids)?;
            // Wheels that were put on the sides of a chassis that lies on the ground reach into it.
            let depth = ground.map_or(0.0, |ground| wheeling::depth_under(tree, model, ground));
            tree.place(model, skidpad_core::CFrame::at(glam::Vec3::Y * depth) * tree.world_frame(model));
            Ok(vec![model])
        });
    }

    /// Changes the selected instances, and selects what `change` returns.
    fn change_selection(&mut self, change: impl FnOnce(&mut Tree, &[InstanceId]) -> Edited<Vec<InstanceId>>) {
        if let Some(selection) = self.own_selection().and_then(|own| self.edit(None, |tree| change(tree, &own))) {
            self.selection = selection;
        }
    }

    pub fn run(&mut self, command: Command) {
        let (world, is_playing, spot) = (self.tree().world(), self.is_playing(), self.building_spot);
        match command {
            Command::Insert(Class::Terrain, _, parent) => self.add_terrain(parent),
            Command::Insert(class, shape, parent) => {
                self.selection = Vec::from_iter(
                    self.edit(None, |tree| building::insert(tree, class, shape, parent.unwrap_or(world), spot)),
                );
            }
            Command::AddScript(..) if is_playing && self.copy_to_disk.is_some() => {
                self.status = "Stop playing first: this place has to be copied to a folder".into()
            }
            Command::AddScript(template, parent) => {
                self.put_on_disk();
                self.selection = Vec::from_iter(self.add_script(&template, parent));
            }
            Command::Reparent(parent) => self.change_selection(|tree, ids| {
                let moved = building::outermost(tree, ids)
                    .into_iter()
                    .try_for_each(|id| tree.set_parent(id, parent.or(Some(world))));
                Ok(moved.map(|()| ids.to_vec()).map_err(|error| format!("that {error}"))?)
            }),
            Command::Duplicate => {
                let ids = self.selection.clone();
                self.selection = self.edit(None, |tree| duplicate(tree, &ids)).map_or(ids, |copies| copies.roots);
            }
            Command::InsertStock(stock, parent) => self.insert_stock(stock, parent.unwrap_or(world)),
            Command::Mirror => self.change_selection(mirroring::mirror),
            Command::MakeWheels => self.make_wheels(),
            Command::Align(axis, side) => {
                self.change_selection(|tree, ids| arranging::align(tree, ids, axis, side).map(|()| ids.to_vec()))
            }
            Command::Distribute(axis) => {
                self.change_selection(|tree, ids| arranging::distribute(tree, ids, axis).map(|()| ids.to_vec()))
            }
            Command::Group => self.change_selection(|tree, ids| Ok(vec![building::group(tree, ids)?])),
            Command::Ungroup => self.change_selection(building::ungroup),
            Command::Weld => {
                let ids = self.selection.clone();
                if self.edit(None, |tree| building::weld(tree, &ids)).is_some() {
                    self.status = "Welded".into();
                }
            }
            Command::MakeVehicle(craft, model) => self.make_vehicle(craft, model),
            Command::Anchor => self.change_selection(|tree, ids| {
                let parts = building::parts_in(tree, ids);
                let are_anchored = parts.iter().all(|&part| tree.get(part, Part::anchored));
                parts.into_iter().for_each(|part| tree.put(part, Part::anchored, !are_anchored));
                Ok(ids.to_vec())
            }),
            Command::Delete if is_playing => self.change_selection(|tree, ids| {
                ids.iter().try_for_each(|&id| tree.expect_unpinned(id).map(|()| tree.doom(id)))?;
                Ok(Vec::new())
            }),
            Command::Delete => {
                let mut orphans = orphaned_attachments(&self.tree(), &self.selection);
                orphans.retain(|&id| !self.is_built(id));
                self.change_selection(|tree, ids| {
                    building::remove(tree, &[ids, &orphans].concat()).map(|()| Vec::new())
                });
            }
            Command::Copy | Command::Cut if self.selection.is_empty() => {}
            Command::Copy => {
                let text = write_instances(&self.tree(), &self.selection);
                self.clipboard = text;
            }
            Command::Cut => [Command::Copy, Command::Delete].into_iter().for_each(|command| self.run(command)),
            Command::Paste(_) if self.clipboard.is_empty() => {}
            Command::Paste(_) if !self.clipboard.trim_start().starts_with('{') => {
                self.status = "The clipboard has text, and no instances. Click in a script to paste it there".into()
            }
            Command::Paste(parent) => {
                let text = self.clipboard.clone();
                self.selection =
                    self.edit(None, |tree| building::paste(tree, &text, parent.unwrap_or(world))).unwrap_or_default();
            }
            Command::Undo | Command::Redo if is_playing => self.status = "Stop playing to undo or redo".into(),
            Command::Undo => self.document.undo(),
            Command::Redo => self.document.redo(),
        }
        self.catch_up();
    }
}
