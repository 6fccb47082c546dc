//! A brush that plants copies of the selection, clear of the roads and of each other.

use egui::{Slider, Ui};
use glam::{Quat, Vec3, Vec3Swizzles};
use skidpad_core::classes::{Instance, Part};
use skidpad_core::{CFrame, Class, InstanceId, Tree};
use skidpad_ground::Solid;

use super::brush::Radius;
use super::{Canvas, GROUND, Listing, Tool};
use crate::editor::building;
use crate::editor::picking::pick;
use crate::editor::workspace::Workspace;

/// Spots that are tried in a frame.
const TRIES: usize = 12;
/// Metres between a copy and the edge of a road.
const CLEARANCE: f32 = 3.0;
/// The least Y of the normal of ground that gets one.
const STEEPEST: f32 = 0.75;

struct Scatter {
    radius: Radius,
    spacing: f32,
    random: fastrand::Rng,
    is_held: bool,
}

pub fn tools() -> Vec<Box<dyn Tool>> {
    vec![Box::new(Scatter { radius: Radius(30.0), spacing: 10.0, random: fastrand::Rng::with_seed(1), is_held: false })]
}

fn model_of(workspace: &Workspace) -> Option<InstanceId> {
    let tree = workspace.tree();
    let can_be_copied = |&id: &InstanceId| {
        tree.class(id) == Class::Model || (tree.is_a(id, Class::Part) && !tree.class(id).is_ground())
    };
    workspace.selection.last().copied().filter(can_be_copied)
}

/// What copies stand on: not each other, and no vehicle.
fn is_ground(tree: &Tree, id: InstanceId) -> bool {
    tree.class(id).is_ground()
        || (tree.class(id) == Class::Part
            && tree.get(id, Part::anchored)
            && tree.get(id, Part::size).xz().min_element() > 20.0)
}

/// The Folder that a model's copies go in.
fn folder_for(workspace: &mut Workspace, model: InstanceId) -> Option<InstanceId> {
    let (name, world) = (format!("Scattered {}", workspace.tree().name(model)), workspace.tree().world());
    let known = workspace.tree().find_child(world, &name);
    let named = [(Instance::name.id, name.as_str().into())];
    known.or_else(|| workspace.plant([world], |tree, [world]| building::add(tree, Class::Folder, world, &named)))
}

impl Scatter {
    fn plant(&mut self, workspace: &mut Workspace, model: InstanceId, around: Vec3) -> Option<()> {
        let tree = workspace.tree();
        let pivot = tree.pivot(model);
        let (middle, size) = tree.bounds(CFrame::at(pivot.position), building::parts_in(&tree, &[model]));
        let foot = CFrame::at(middle.position - Vec3::Y * size.y / 2.0);
        let folder = tree.find_child(tree.world(), &format!("Scattered {}", tree.name(model)));
        let copies =
            folder.into_iter().flat_map(|folder| tree.children(folder)).filter(|&id| tree.is_a(id, Class::Spatial));
        let mut taken = Vec::from_iter(copies.chain([model]).map(|id| tree.pivot(id).position.xz()));
        drop(tree);
        let (landscape, half) = (workspace.landscape(), size.xz().length() / 2.0);
        for _ in 0..TRIES {
            let [turn, bearing] = [(); 2].map(|()| Quat::from_rotation_y(self.random.f32() * std::f32::consts::TAU));
            let spot = around + bearing * Vec3::X * self.radius.0 * self.random.f32().sqrt();
            if taken.iter().any(|other| other.distance(spot.xz()) < self.spacing) {
                continue;
            }
            let below = pick(workspace, spot + Vec3::Y * (self.radius.0 + 5.0), Vec3::NEG_Y, |id| {
                is_ground(&workspace.tree(), id)
            });
            let Some(hit) = below.filter(|hit| hit.normal.y > STEEPEST) else { continue };
            let is_in_the_way = |(_, solid): (InstanceId, Solid)| {
                let Solid::Road(road) = solid else { return false };
                let (frame, width) = road.frame_at(road.nearest(hit.position).0.into());
                frame.position.xz().distance(spot.xz()) < width / 2.0 + half + CLEARANCE
            };
            if landscape.solids().any(is_in_the_way) {
                continue;
            }
            // Sunk a little on a slope, so that its low side does not hang in the air.
            let sink = hit.normal.xz().length() * half.min(0.1 * size.y);
            let frame = CFrame::new(hit.position - Vec3::Y * sink, turn) * foot.to_object_space(pivot);
            let folder = folder_for(workspace, model)?;
            workspace.plant([model, folder], |tree, [model, folder]| {
                let copy = tree.clone_subtree(model, Some(folder), None)?;
                tree.pivot_to(copy, frame);
                Ok(copy)
            })?;
            taken.push(frame.position.xz());
        }
        Some(())
    }
}

impl Tool for Scatter {
    fn listing(&self) -> Listing {
        Listing {
            name: "Scatter",
            help: "Plants copies of the selected model, clear of the roads",
            key: None,
            menu: Some(GROUND),
        }
    }

    fn hint(&self) -> Option<String> {
        Some("Scatter: select a model or a part in the Explorer, and drag over the ground.   [ and ] size the brush   ·   Esc ends".into())
    }

    fn has_pointer(&self) -> bool {
        self.is_held
    }

    fn options(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        self.radius.options(ui);
        let label = ui.label("Spacing").id;
        ui.add(Slider::new(&mut self.spacing, 1.0..=100.0).logarithmic(true).max_decimals(1).suffix(" m"))
            .labelled_by(label);
        ui.weak(
            model_of(workspace)
                .map_or("Select what to scatter".into(), |model| format!("Copies of {}", workspace.tree().name(model))),
        );
    }

    fn show(&mut self, canvas: &mut Canvas) {
        self.is_held = canvas.is_pressed();
        let Some(hit) = canvas.under_pointer(is_ground) else { return };
        self.radius.show(canvas, &hit);
        if let Some(model) = model_of(canvas.workspace).filter(|_| self.is_held) {
            canvas.ui.ctx().request_repaint();
            self.plant(canvas.workspace, model, hit.position);
        }
    }
}
