//! Keeps the colliders of Terrain and Roads up to date, and lifts what a change would bury.

mod shape;

use glam::Vec3;
use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::prelude::{Collider, SharedShape};
use rustc_hash::FxHashSet;
use skidpad_core::classes::Part;
use skidpad_core::{CFrame, Class, Diagnostic, InstanceId, Tree};
use skidpad_ground::{Bounds, Landscape, Solid};

pub use shape::{GroundShape, as_ground};

use crate::shapes::{collider_frame, part_of};
use crate::{Physics, to_pose};

/// What is sunk in by less than this, in metres, is left to its contacts.
const SUNK: f32 = 0.03;
/// A Road that is higher than this over a part's bottom is a bridge.
const HEADROOM: f32 = 1.5;

impl Physics {
    /// As of the last [`Physics::sync`].
    pub fn landscape(&self) -> &Landscape {
        &self.landscape
    }

    /// The same as of now, with that Terrain or Road in it even if it is not in the game.
    pub fn landscape_with(&mut self, tree: &mut Tree, id: InstanceId) -> &Landscape {
        self.sync(tree);
        self.landscape.include(tree, id);
        if self.landscape.is_stale() {
            self.apply_pending(tree);
        }
        &self.landscape
    }

    /// Must come before colliders are built.
    pub(crate) fn sync_landscape(&mut self, tree: &Tree) {
        if !self.landscape.is_stale() {
            return;
        }
        let update = self.landscape.update(tree, &*self.meshes);
        self.warnings.extend(update.warnings.into_iter().map(Diagnostic::warning));
        for id in update.reshaped.into_iter().filter(|&id| tree.in_world(id)) {
            if let Some(collider) = self.parts.get(id).map(|state| state.collider) {
                self.world.colliders[collider].set_shape(SharedShape::new(GroundShape(self.landscape.solid(id))));
                self.fresh.note(collider);
            }
        }
        self.reshaped_areas.extend(update.areas);
        if update.has_new_materials {
            let parts = self.parts.keys().filter(|&part| tree.is_alive(part) && !tree.class(part).is_ground());
            let is_changed = |&part: &InstanceId| {
                self.world.colliders[self.parts[part].collider].friction() != self.friction_of(tree, part)
            };
            let changed = Vec::from_iter(parts.filter(is_changed));
            self.pending.reshape.extend(changed);
            self.reshaped_areas.push(Bounds::around(Vec3::ZERO, 1e9));
        }
    }

    /// Two frictions combine by the root of their product, so the square of a material's grip multiplies that by the grip.
    /// Terrain and Roads have a material for each contact.
    pub(crate) fn friction_of(&self, tree: &Tree, part: InstanceId) -> f32 {
        let grip = if tree.class(part).is_ground() {
            1.0
        } else {
            self.landscape.materials.get(tree.text(part, Part::material)).grip
        };
        tree.float(part, Part::friction).min(1e6) * grip * grip
    }

    /// Warns once of a material that no script has checked, as in a scene.
    pub(crate) fn check_materials(&mut self, tree: &Tree) {
        for part in std::mem::take(&mut self.unknown_materials).into_iter().filter(|&part| tree.in_world(part)) {
            let name = tree.get(part, Part::material);
            if self.landscape.materials.find(&name).is_none()
                && !self.is_replica
                && self.warned_of_materials.insert(name.clone())
            {
                let why = self.landscape.materials.refusal(&name);
                self.warnings.push(Diagnostic::warning(format!("{}.material {why}", tree.full_name(part))));
            }
        }
    }

    /// How far a part has to rise to be on top of Terrain and Roads.
    fn burial(&self, tree: &Tree, solids: &[Solid], collider: &Collider) -> f32 {
        let (part, Some(shape)) = (part_of(collider), collider.shape().as_support_map()) else { return 0.0 };
        let pose = to_pose(collider_frame(tree, part, tree.world_frame(part)));
        let depth = |solid: &Solid, point: Vec3| {
            let top = match solid {
                Solid::Terrain(field) if point.y > field.bounds().least.y => field.bounds().most.y,
                Solid::Terrain(_) => return None,
                Solid::Road(_) => point.y + HEADROOM,
            };
            solid
                .raycast(point.with_y(top), Vec3::NEG_Y, top - point.y + 2.0)
                .map(|(distance, normal)| (top - distance - point.y, normal))
        };
        let deepest = |solid: &Solid| {
            let (_, normal) = depth(solid, shape.support_point(&pose, Vec3::NEG_Y))?;
            depth(solid, shape.support_point(&pose, -normal)).map(|(depth, _)| depth)
        };
        solids.iter().filter_map(deepest).fold(0.0, f32::max)
    }

    /// Wakes what is where the ground has changed, and lifts it if it is buried.
    pub(crate) fn unbury(&mut self, tree: &mut Tree) {
        if self.reshaped_areas.is_empty() {
            return;
        }
        self.index_fresh(tree);
        let areas = std::mem::take(&mut self.reshaped_areas).into_iter().map(|area| area.grown(1.0));
        let areas = Vec::from_iter(areas.map(|area| Aabb::new(area.least, area.most)));
        let slots = [self.stepped_index(), self.fresh.index()]
            .into_iter()
            .flat_map(|index| areas.iter().flat_map(|area| index.intersect_aabb(area)));
        let slots = std::collections::BTreeSet::from_iter(slots);
        let colliders = slots.into_iter().filter_map(|slot| Some(self.world.colliders.get_unknown_gen(slot)?.0));
        let loose = colliders.filter_map(|collider| {
            Some((part_of(collider), collider.parent().filter(|&body| self.world.bodies[body].is_dynamic())?))
        });
        let (loose, mut seen) = (Vec::from_iter(loose), FxHashSet::default());
        let is_solid = |(id, _): &(InstanceId, Solid)| tree.get(*id, Part::collides);
        let solids = Vec::from_iter(self.landscape.solids().filter(is_solid).map(|(_, solid)| solid));
        for (part, body) in loose {
            self.world.wake(body);
            if !self.parts.contains_key(part) || !tree.is_alive(part) || seen.contains(&part) {
                continue;
            }
            let assembly = tree.assembly(part);
            seen.extend(assembly.iter().copied());
            let colliders =
                assembly.iter().filter_map(|&part| Some(&self.world.colliders[self.parts.get(part)?.collider]));
            let rise = colliders
                .filter(|collider| !collider.is_sensor())
                .map(|collider| self.burial(tree, &solids, collider))
                .fold(0.0, f32::max);
            if rise > SUNK && assembly.iter().all(|&part| !tree.get(part, Part::anchored)) {
                let frames = Vec::from_iter(
                    assembly.iter().map(|&part| (part, CFrame::at(Vec3::Y * rise) * tree.world_frame(part))),
                );
                // A move brings along what is fastened, but not what is on a rope.
                for (part, frame) in frames {
                    if tree.world_frame(part).position.distance(frame.position) > rise / 2.0 {
                        tree.pivot_to(part, frame);
                    }
                }
            }
        }
        self.sync(tree);
    }

    /// The height of the Terrain that a point is deep under, if there is any.
    pub(crate) fn terrain_over(&self, tree: &Tree, point: Vec3, depth: f32) -> Option<f32> {
        let heights = self
            .landscape
            .solids()
            .filter(|(id, _)| tree.class(*id) == Class::Terrain && tree.get(*id, Part::collides));
        let heights = heights.filter_map(|(id, _)| {
            let field = self.landscape.terrain(id).filter(|field| point.y > field.bounds().least.y)?;
            Some(field.surface(glam::Vec2::new(point.x, point.z))?.0)
        });
        heights.filter(|height| *height > point.y + depth).reduce(f32::max)
    }
}
