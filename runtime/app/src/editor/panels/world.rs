//! Gravity, wind and lighting, which Properties shows while nothing is selected.

use egui::{CollapsingHeader, Ui};
use skidpad_core::{Class, Member};

use super::fields::field;
use super::properties::row;
use crate::editor::building::add;
use crate::editor::workspace::Workspace;

/// They are those of the last instance of each class, which is added at the first change if there is none.
pub fn show(ui: &mut Ui, workspace: &mut Workspace) {
    for (title, class) in [("Gravity and wind", Class::Environment), ("Sun and sky", Class::Lighting)] {
        CollapsingHeader::new(title).default_open(true).show_unindented(ui, |ui| section(ui, workspace, class));
    }
}

fn section(ui: &mut Ui, workspace: &mut Workspace, class: Class) {
    let tree = workspace.tree();
    let (world, holder) = (tree.world(), tree.descendants(tree.world()).filter(|&id| tree.class(id) == class).last());
    drop(tree);
    if holder.is_some_and(|id| workspace.is_built(id)) {
        ui.weak("A script sets these.");
        ui.disable();
    }
    for member in &class.info().own_members {
        let Member::Property(property) = member else { continue };
        let value = holder.map_or(property.default.clone(), |id| workspace.tree().read(id, property));
        let Some(change) =
            row(ui, property.name, property.help, false, |ui, label| field(ui, label, &property.ty, &value, false))
        else {
            continue;
        };
        if let Some(holder) = holder.or_else(|| workspace.plant([world], |tree, [world]| add(tree, class, world, &[])))
        {
            workspace.reshape(holder, &[(property.id, change(&value))]);
        }
    }
}
