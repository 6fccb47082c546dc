//! The selection's properties, tags and attributes, laid out from the class declarations.

use std::sync::Arc;

use egui::{Align, Button, CollapsingHeader, Id, Label, Layout, RichText, ScrollArea, TextEdit, Ui, vec2};
use skidpad_core::classes::{Instance, Part, Script, SourceContainer, Spatial};
use skidpad_core::{Access, CFrame, Class, Color, InstanceId, Member, MemberId, NumberMap, Property, Type, Value};
use skidpad_engine::{Place, TunableFile, handling_numbers};

use super::fields::{self, field};
use super::{file_field, menus, world};
use crate::editor::workspace::Workspace;
use crate::tools::{Numbers, Tuner, tunings_of};

/// Only this many of a large selection are compared, to tell whether they differ.
const COMPARED: usize = 200;
const MOST_CANDIDATES: usize = 200;

#[derive(Default)]
pub struct Properties {
    /// The name typed for a new tag or attribute.
    new_name: String,
    search: String,
    numbers: Numbers,
    /// The selected script's file and its handling numbers, until the disk changes.
    pub script: Option<(InstanceId, Option<TunableFile>)>,
}

/// A name, and then `add` in the rest of the row.
pub fn row<R>(ui: &mut Ui, name: &str, help: &str, is_mixed: bool, add: impl FnOnce(&mut Ui, Id) -> R) -> R {
    let width = (ui.available_width() * 0.4).min(150.0);
    let contents = |ui: &mut Ui| {
        let label = ui.allocate_ui_with_layout(vec2(width, 18.0), Layout::left_to_right(Align::Center), |ui| {
            ui.set_width(width);
            let name =
                if is_mixed { RichText::new(name).italics().color(crate::view::ACCENT) } else { RichText::new(name) };
            ui.add(Label::new(name).truncate()).on_hover_text(if is_mixed {
                format!("{help}\nThe selected instances differ.")
            } else {
                help.to_owned()
            })
        });
        add(ui, label.inner.id)
    };
    ui.push_id(name, |ui| ui.horizontal(contents).inner).inner
}

fn tunable(place: &Place, path: String) -> Option<TunableFile> {
    let numbers = handling_numbers(&path, &place.files.read(&path).ok()?).unwrap_or_default().into();
    Some(TunableFile { is_on_disk: !path.starts_with('@'), path, numbers, is_of_vehicle: false })
}

/// A place that is not playing has only its files and its scene.
impl Tuner for Workspace {
    fn tune(&mut self, file: &str, name: &str, value: f64) {
        if let Some(play) = self.play_mut() {
            play.session.engine.tune(file, name, value);
        }
    }

    fn save(&mut self, file: &str, name: &str, value: f64) -> Result<(), String> {
        match self.play_mut() {
            Some(play) => play.session.engine.save(file, name, value),
            None => self.place.save_number(file, name, value),
        }
    }

    fn write(&mut self, script: InstanceId, tuning: NumberMap) {
        if let Some(property) = Script::tuning.id.property() {
            self.write(property, vec![(script, tuning.into())]);
        }
    }
}

/// A Terrain or a Road has no use for most of what a Part has.
fn applies_to_ground(class: Class, member: MemberId) -> bool {
    let used = [Part::color.id, Part::material.id, Part::friction.id, Part::elasticity.id, Part::collisionGroup.id];
    let flags = [Part::collides.id, Part::canTouch.id, Part::canQuery.id];
    match member.class {
        Class::Part => {
            used.contains(&member) || flags.contains(&member) || (class == Class::Terrain && member == Part::size)
        }
        _ => class == Class::Road || member != Spatial::rotation,
    }
}

impl Properties {
    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let tree = workspace.tree();
        let is_of_world = workspace.selection == [tree.world()];
        let ids = if is_of_world {
            Vec::from_iter(workspace.is_playing().then(|| tree.game()))
        } else {
            workspace.selection.clone()
        };
        let Some(&first) = ids.first() else {
            drop(tree);
            ui.weak("Select something to see its properties.");
            ui.spacing_mut().item_spacing = vec2(4.0, 3.0);
            ui.spacing_mut().interact_size.x = 24.0;
            world::show(ui, workspace);
            return;
        };
        let shared = |class: Class, &id: &InstanceId| {
            std::iter::successors(Some(class), |class| class.parent()).find(|&class| tree.is_a(id, class))
        };
        let class = ids.iter().try_fold(tree.class(first), shared).unwrap_or(Class::Instance);
        let kind = tree
            .unknown(first)
            .and_then(|unknown| unknown.class.as_deref())
            .filter(|_| ids.len() == 1)
            .unwrap_or(class.name());
        let title = if ids.len() == 1 {
            format!("{}  ({kind})", tree.name(first))
        } else {
            format!("{} selected  ({kind})", ids.len())
        };
        let is_locked = ids.iter().any(|&id| workspace.is_built(id));
        drop(tree);
        ui.add(Label::new(RichText::new(title).strong()).truncate()).on_hover_text(class.info().help);
        if is_locked {
            ui.weak("A script sets these, so change them there. You can still add things to it.");
        }
        for (index, origin) in workspace.origins_of(first).iter().enumerate() {
            let verb = if index == 0 { "Built by" } else { "called from" };
            if ui.link(format!("{verb} {}:{}", origin.file, origin.line)).clicked() {
                workspace.open_code(&origin.file, Some(origin.line));
            }
        }
        ui.spacing_mut().item_spacing = vec2(4.0, 3.0);
        ui.spacing_mut().interact_size.x = 24.0;
        ScrollArea::vertical().auto_shrink(false).id_salt(first).show(ui, |ui| {
            ui.set_max_width(ui.available_width() - 10.0);
            if let [script] = *ids {
                self.script(ui, workspace, script);
            }
            ui.push_id(first, |ui| {
                for owner in class.lineage() {
                    self.section(ui, workspace, &ids, owner, is_locked);
                }
                ui.add_enabled_ui(!is_locked, |ui| {
                    CollapsingHeader::new("Tags and attributes")
                        .default_open(true)
                        .show_unindented(ui, |ui| self.labels(ui, workspace, &ids))
                });
            });
        });
    }

    fn script(&mut self, ui: &mut Ui, workspace: &mut Workspace, id: InstanceId) {
        if !workspace.tree().is_a(id, Class::SourceContainer) {
            return;
        }
        if self.script.as_ref().is_none_or(|(known, _)| *known != id) {
            self.script = Some((id, workspace.file_of(id).and_then(|path| tunable(&workspace.place, path))));
        }
        let Some((_, Some(file))) = &self.script else { return };
        ui.horizontal(|ui| menus::script_entries(ui, workspace, &file.path));
        let running = workspace
            .play()
            .into_iter()
            .flat_map(|play| play.session.engine.tunable_files(None))
            .find(|running| running.path == file.path);
        if !file.numbers.is_empty() {
            let is_writable = workspace.tree().is_a(id, Class::Script) && !workspace.is_built(id);
            let scripts = tunings_of(&workspace.tree(), Vec::from_iter(is_writable.then_some(id)));
            ui.add_enabled_ui(file.is_on_disk || running.is_some() || is_writable, |ui| {
                self.numbers.show(ui, running.as_ref().unwrap_or(file), &scripts)
            });
            ui.add_space(8.0);
        }
    }

    /// Must follow every frame.
    pub fn apply(&mut self, workspace: &mut Workspace) {
        let is_saved = self.numbers.apply(workspace);
        self.numbers.written.clear();
        self.script.take_if(|_| is_saved);
        if let Some(failure) = self.numbers.failure.take() {
            workspace.status = failure;
        }
    }

    fn section(&mut self, ui: &mut Ui, workspace: &mut Workspace, ids: &[InstanceId], owner: Class, is_locked: bool) {
        let class = workspace.tree().class(ids[0]);
        let is_shown = |property: &&Property| match (property.access, property.id) {
            (_, member) if class.is_ground() && !applies_to_ground(class, member) => false,
            (_, Instance::className | Instance::parent | Spatial::cframe | Spatial::worldCframe) => false,
            (Access::Live, _) => workspace.is_playing() && owner != Class::Game,
            _ => owner != Class::Game || !property.read_only,
        };
        let members = owner
            .info()
            .own_members
            .iter()
            .filter_map(|member| if let Member::Property(property) = member { Some(property) } else { None });
        let properties: Vec<&'static Property> = members.filter(is_shown).collect();
        let mut rows = |ui: &mut Ui| {
            for property in &properties {
                ui.add_enabled_ui(!is_locked && !property.read_only, |ui| self.property(ui, workspace, ids, property));
            }
        };
        match owner {
            _ if properties.is_empty() => {}
            Class::Instance => rows(ui),
            _ => drop(
                CollapsingHeader::new(if owner == Class::Spatial { "Placement" } else { owner.name() })
                    .default_open(true)
                    .show_unindented(ui, rows),
            ),
        }
    }

    fn property(&mut self, ui: &mut Ui, workspace: &mut Workspace, ids: &[InstanceId], property: &'static Property) {
        let read = |workspace: &Workspace, id| match workspace.play() {
            Some(play) if property.access == Access::Live => play.session.engine.read_live(id, property.id),
            _ => workspace.tree().read(id, property),
        };
        let value = read(workspace, ids[0]);
        let is_mixed =
            property.access != Access::Live && ids.iter().take(COMPARED).any(|&id| read(workspace, id) != value);
        let change = row(ui, property.name, property.help, is_mixed, |ui, label| match property.ty {
            Type::Optional(&Type::Instance(class)) | Type::Instance(class) => {
                let picked = self.reference(ui, workspace, label, class, ids[0], value.get())?;
                Some(Box::new(move |_: &Value| picked.into()) as fields::Change)
            }
            _ if property.id == SourceContainer::code => {
                let code = Value::from(fields::text(ui, label, value.as_str()?, true)?.as_str());
                Some(Box::new(move |_: &Value| code.clone()) as fields::Change)
            }
            _ if file_field::names_a_file(property) => {
                let picked = file_field::picker(ui, workspace, ids, property);
                let path = Value::from(fields::text(ui, label, value.as_str()?, false).or(picked)?.as_str());
                Some(Box::new(move |_: &Value| path.clone()) as fields::Change)
            }
            Type::Material => {
                let chosen =
                    Value::Text(fields::material(ui, label, &workspace.landscape().materials, value.as_str()?)?);
                Some(Box::new(move |_: &Value| chosen.clone()) as fields::Change)
            }
            ref ty => field(ui, label, ty, &value, is_mixed),
        });
        if let Some(change) = change {
            let values = ids.iter().map(|&id| (id, change(&read(workspace, id)))).collect();
            workspace.write(property, values);
            self.script = None;
        }
    }

    /// A menu of what it could point at, nearest in the tree first.
    fn reference(
        &mut self,
        ui: &mut Ui,
        workspace: &Workspace,
        label: Id,
        class: Class,
        from: InstanceId,
        target: Option<InstanceId>,
    ) -> Option<Option<InstanceId>> {
        let (tree, mut picked) = (workspace.tree(), None);
        let short = |id| {
            tree.parent(id)
                .filter(|&parent| parent != tree.world())
                .map_or(String::new(), |parent| format!("{}.", tree.name(parent)))
                + tree.name(id)
        };
        let menu = egui::ComboBox::from_id_salt("reference")
            .width(ui.available_width())
            .truncate()
            .selected_text(target.map_or("none".into(), short));
        let menu = menu.close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).show_ui(ui, |ui| {
            ui.add(TextEdit::singleline(&mut self.search).hint_text("Search")).labelled_by(label);
            picked = ui.selectable_label(target.is_none(), "none").clicked().then_some(None);
            let (search, home) = (
                self.search.to_lowercase(),
                [from].into_iter().chain(tree.ancestors(from)).find(|&id| tree.class(id) == Class::Model),
            );
            let elsewhere =
                tree.descendants(tree.world()).filter(|&id| !home.is_some_and(|home| tree.contains(home, id)));
            let candidates = home
                .into_iter()
                .flat_map(|home| tree.subtree(home))
                .chain(elsewhere)
                .filter(|&id| tree.is_a(id, class));
            for id in candidates.filter(|&id| short(id).to_lowercase().contains(&search)).take(MOST_CANDIDATES) {
                picked = picked.or(ui
                    .selectable_label(target == Some(id), short(id))
                    .on_hover_text(tree.full_name(id))
                    .clicked()
                    .then_some(Some(id)));
            }
            if picked.is_some() {
                ui.close();
            }
        });
        menu.response.labelled_by(label);
        picked
    }

    /// The first instance's. A change goes to all of them.
    fn labels(&mut self, ui: &mut Ui, workspace: &mut Workspace, ids: &[InstanceId]) {
        let (tree, mut tag, mut attribute) = (workspace.tree(), None::<(Arc<str>, bool)>, None::<(Arc<str>, Value)>);
        ui.horizontal_wrapped(|ui| {
            for own in tree.tags(ids[0]) {
                if ui.add(Button::new(format!("{own}  ×")).corner_radius(8)).on_hover_text("Removes the tag").clicked()
                {
                    tag = Some((own.clone(), false));
                }
            }
        });
        for (name, value) in tree.attributes(ids[0]) {
            row(ui, name, "An attribute", false, |ui, label| {
                if ui.small_button("×").on_hover_text("Removes the attribute").clicked() {
                    attribute = Some((name.clone(), Value::Nil));
                }
                if let Some(change) = field(ui, label, &Type::Plain, value, false) {
                    attribute = Some((name.clone(), change(value)));
                }
            });
        }
        drop(tree);
        ui.horizontal(|ui| {
            let name = ui.add(
                TextEdit::singleline(&mut self.new_name)
                    .hint_text("New name")
                    .desired_width(ui.available_width() - 70.0),
            );
            let kinds = [
                ("Number", 0.0.into()),
                ("Text", "".into()),
                ("Boolean", false.into()),
                ("Vector", glam::Vec3::ZERO.into()),
                ("Colour", Color::rgb(1.0, 1.0, 1.0).into()),
                ("CFrame", CFrame::IDENTITY.into()),
            ];
            let typed: Arc<str> = self.new_name.trim().into();
            let menu = ui.add_enabled_ui(!typed.is_empty(), |ui| {
                ui.menu_button("Add as", |ui| {
                    if ui.button("Tag").clicked() {
                        tag = Some((typed.clone(), true));
                    }
                    for (kind, value) in kinds {
                        if ui.button(kind).clicked() {
                            attribute = Some((typed.clone(), value));
                        }
                    }
                })
            });
            name.labelled_by(menu.inner.response.id);
        });
        if tag.is_some() || attribute.is_some() {
            self.new_name.clear();
            workspace.edit(Some(workspace.gesture), |tree| {
                for &id in ids {
                    tag.iter().try_for_each(|(tag, is_present)| tree.set_tag(id, tag.clone(), *is_present))?;
                    attribute
                        .iter()
                        .try_for_each(|(name, value)| tree.set_attribute(id, name.clone(), value.clone()))?;
                }
                Ok(())
            });
        }
    }
}
