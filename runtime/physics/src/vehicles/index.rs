//! Finding wheels with Tyres by place, for queries and for waking them. rapier's own index has only their bumpers.
//!
//! It is brought up to date only when it is asked, so a tick with no query pays nothing for it.

use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy};
use skidpad_core::Tree;

use super::Vehicle;
use crate::shapes::{collider_frame, part_of};
use crate::{Physics, to_pose};

/// A sleeping wheel wakes when something comes or goes this many metres from it.
const NEAR: f32 = 0.05;

#[derive(Default)]
pub struct WheelIndex {
    /// By the slots of the wheels' own colliders.
    bvh: Bvh,
    /// Some wheels have moved; some have come or gone.
    pub is_behind: bool,
    pub is_outdated: bool,
}

impl Physics {
    pub(crate) fn wheel_index(&self) -> &Bvh {
        &self.vehicles.index.bvh
    }

    pub(crate) fn index_wheels(&mut self, tree: &Tree) {
        let (index, all) = (&mut self.vehicles.index, &mut self.vehicles.all);
        if !index.is_behind && !index.is_outdated {
            return;
        }
        let leaves = |vehicle: &Vehicle| {
            let bodies = vehicle.wheels.iter().filter_map(|wheel| self.bodies.get(wheel.build.body));
            let leaf = |&(part, _): &(_, _)| {
                let handle = self.parts.get(part).filter(|_| tree.is_alive(part))?.collider;
                let pose = to_pose(collider_frame(tree, part, tree.world_frame(part)));
                Some((handle.into_raw_parts().0 as usize, self.world.colliders[handle].shape().compute_aabb(&pose)))
            };
            Vec::from_iter(bodies.flat_map(|body| &body.parts).filter_map(leaf))
        };
        if index.is_outdated || 4 * all.values().filter(|vehicle| vehicle.has_moved).count() > all.len() {
            // parry's builder takes one or two leaves to be numbered from 0, so those are inserted.
            let mut leaves = Vec::from_iter(all.values().flat_map(leaves));
            let few = if leaves.len() <= 2 { std::mem::take(&mut leaves) } else { Vec::new() };
            index.bvh = Bvh::from_iter(BvhBuildStrategy::Binned, leaves);
            for (slot, bounds) in few {
                index.bvh.insert(bounds, slot as u32);
            }
        } else {
            for (slot, bounds) in all.values().filter(|vehicle| vehicle.has_moved).flat_map(leaves) {
                index.bvh.remove(slot as u32);
                index.bvh.insert(bounds, slot as u32);
            }
        }
        for vehicle in all.values_mut() {
            vehicle.has_moved = false;
        }
        (index.is_behind, index.is_outdated) = (false, false);
    }

    /// Wakes the vehicles by whose wheels a solid has come, gone or moved.
    pub(super) fn wake_disturbed(&mut self, tree: &Tree) {
        let mut places = std::mem::take(&mut self.vehicles.vacated);
        if (places.is_empty() && self.fresh.all().is_empty())
            || self.vehicles.all.values().all(|vehicle| vehicle.is_awake)
        {
            return;
        }
        for collider in self.fresh.all().iter().filter_map(|&handle| self.world.colliders.get(handle)) {
            let part = part_of(collider);
            if self.parts.contains_key(part) && tree.is_alive(part) {
                places.push(collider.shape().compute_aabb(&to_pose(collider_frame(
                    tree,
                    part,
                    tree.world_frame(part),
                ))));
            }
        }
        self.index_wheels(tree);
        for place in places {
            for slot in Vec::from_iter(self.vehicles.index.bvh.intersect_aabb(&place.loosened(NEAR))) {
                let part = self.world.colliders.get_unknown_gen(slot).map(|(collider, _)| part_of(collider));
                if let Some(joint) = part.and_then(|part| self.body_of(part)?.carried_by) {
                    self.vehicles.wheel_mut(joint);
                }
            }
        }
    }
}
