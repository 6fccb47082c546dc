//! Dragging the selection across the surfaces of other things.

use egui::Pos2;
use glam::{Quat, Vec3};
use skidpad_core::classes::Part;
use skidpad_core::{CFrame, Class, InstanceId};

use super::Canvas;
use crate::editor::building::{outermost, parts_in};
use crate::editor::mirroring::twins;
use crate::editor::picking::{pick, whole_of};

/// A drag that starts on anything longer than this, in metres, draws a box.
const LONGEST: f32 = 60.0;

/// Whether a drag from there takes hold of something, which is then selected. Anchored things have to be selected first.
pub fn grab(canvas: &mut Canvas, from: Pos2, reaches_inside: bool) -> bool {
    let (lens, workspace) = (canvas.lens, &mut *canvas.workspace);
    let tree = workspace.tree();
    let is_selected = |part| workspace.selection.iter().any(|&id| id != tree.world() && tree.contains(id, part));
    let under = |counts: &dyn Fn(InstanceId) -> bool| {
        pick(workspace, lens.viewpoint.frame.position, lens.ray(from), |id| tree.is_a(id, Class::Part) && counts(id))
    };
    // A fresh duplicate lies where its original does, and is the one that is meant.
    let hit =
        under(&|_| true).map(|hit| under(&is_selected).filter(|own| own.distance < hit.distance + 1e-3).unwrap_or(hit));
    let is_movable =
        |&part: &InstanceId| !tree.class(part).is_ground() && tree.get(part, Part::size).max_element() < LONGEST;
    let Some(part) = hit.map(|hit| hit.part).filter(is_movable) else { return false };
    let is_selected = is_selected(part);
    let (is_loose, whole) =
        (!tree.get(part, Part::anchored), if reaches_inside { part } else { whole_of(&tree, part) });
    drop(tree);
    if is_loose && !is_selected {
        workspace.select(whole, false);
    }
    (is_selected || is_loose) && workspace.own_selection().is_some()
}

/// Stands the selection against whatever is under the pointer, on that thing's own grid.
pub fn slide_to(canvas: &mut Canvas, pointer: Pos2) {
    let (lens, snap, workspace) = (canvas.lens, canvas.snap, &mut *canvas.workspace);
    let tree = workspace.tree();
    let mut roots = outermost(&tree, &workspace.selection);
    roots.retain(|&id| tree.is_a(id, Class::Spatial));
    let followers = if workspace.is_mirroring { twins(&tree, &roots) } else { Vec::new() };
    let is_other = |id| !roots.iter().chain(&followers).any(|&root| tree.contains(root, id));
    let Some(hit) = pick(workspace, lens.viewpoint.frame.position, lens.ray(pointer), is_other) else { return };

    let grid = tree.world_frame(hit.part);
    let snapped = grid * ((grid.point_to_object_space(hit.position) / snap.metres).round() * snap.metres);
    let contact = if snap.is_on {
        hit.position + (snapped - hit.position).reject_from_normalized(hit.normal)
    } else {
        hit.position
    };
    let facing = CFrame::new(
        Vec3::ZERO,
        grid.rotation * Quat::from_rotation_arc(Vec3::Y, grid.vector_to_object_space(hit.normal)),
    );
    let (middle, size) = tree.bounds(facing, parts_in(&tree, &roots));
    let shift = contact + hit.normal * size.y / 2.0 - middle.position;
    drop(tree);
    if shift.length() > 1e-4 {
        workspace.edit(Some(workspace.gesture), |tree| {
            roots.iter().for_each(|&root| tree.place(root, CFrame::at(shift) * tree.world_frame(root)));
            Ok(())
        });
    }
}
