//! What joints and the bodies that they join carry over from one tick to the next.

use rapier3d::parry::query::QueryDispatcher;
use rapier3d::prelude::ColliderHandle;
use skidpad_core::{InstanceId, Tree};

use super::footing::{Footing, Patch, each_patch};
use super::{Kind, instance_of};
use crate::contacts::{Seed, Seeder};
use crate::rewind::{Momentum, Working};
use crate::{Dispatcher, Physics};

#[derive(Clone)]
pub enum Kept {
    /// A wheel without a Tyre: its steering in degrees, and what it stands on.
    Wheel(f32, Footing, Option<Hold>),
    /// The angle of a joint with wide limits, which its parts' poses give only up to whole turns.
    Turn(f32),
}

/// A rigid wheel's firmest contact.
#[derive(Clone, Copy)]
pub struct Hold {
    /// The wheel's and the ground's.
    colliders: [ColliderHandle; 2],
    is_wheel_first: bool,
    seed: Seed,
    /// Of all its contacts.
    pub load: f32,
}

impl Physics {
    pub(crate) fn keep_joints(&self, mut take: impl FnMut(InstanceId, Working)) {
        if !self.has_stateful_joints {
            return;
        }
        for &handle in &self.awake {
            let mut is_jointed = false;
            for (first, second, own, rapier_joint) in self.world.impulse_joints.attached_joints(handle) {
                is_jointed |= rapier_joint.data.is_enabled();
                let is_taken_from_other_end = handle == first && !self.world.bodies[second].is_fixed();
                if is_taken_from_other_end || !rapier_joint.data.is_enabled() {
                    continue;
                }
                let id = instance_of(rapier_joint);
                let Some(joint) = self.joints.get(&id).filter(|joint| joint.handle == own) else { continue };
                if let Kind::Wheel(wheel) = &joint.kind {
                    let (mut firmest, mut load) = (None::<(Patch, f32)>, 0.0);
                    each_patch(&self.world, joint.ends[1].body, |patch| {
                        let own = patch.load();
                        load += own;
                        firmest = firmest.filter(|&(_, most)| most > own).or(Some((patch, own)));
                    });
                    let hold = firmest.map(|(patch, _)| Hold {
                        colliders: [patch.tyre, patch.ground_handle],
                        is_wheel_first: patch.side > 0.0,
                        seed: Seed::of(patch.manifold, patch.side > 0.0),
                        load,
                    });
                    take(id, Working::Joint(Kept::Wheel(wheel.steer, wheel.footing, hold)));
                } else if let Some(turn) = joint.turn {
                    take(id, Working::Joint(Kept::Turn(turn.angle)));
                }
            }
            if let Some((lead, momentum)) = is_jointed.then(|| Momentum::of(self, handle)).flatten() {
                take(lead, Working::Body(momentum));
            }
        }
    }

    pub(crate) fn restore_joint(&mut self, tree: &Tree, id: InstanceId, kept: Kept) {
        let Some(joint) = self.joints.get_mut(&id) else { return };
        match (kept, &mut joint.kind, &mut joint.turn) {
            (Kept::Wheel(steer, mut footing, hold), Kind::Wheel(wheel), _) => {
                footing.ground.take_if(|ground| !tree.in_world(*ground));
                (wheel.steer, wheel.footing) = (steer, footing);
                wheel.aim(&mut self.world, joint.handle, &joint.ends[0]);
                self.recalled_holds.insert(id, hold);
            }
            (Kept::Turn(angle), _, Some(turn)) => turn.angle = angle,
            _ => {}
        }
    }

    /// Runs `step` with the contacts that a rewind has recalled.
    pub(crate) fn with_recalled_holds(&mut self, step: impl FnOnce(&mut Self)) {
        if self.recalled_holds.is_empty() {
            return step(self);
        }
        let mut seeder = Seeder::default();
        for hold in std::mem::take(&mut self.recalled_holds).into_values().flatten() {
            // A collider follows its body only in the step.
            let pose_of = |handle| {
                let collider = self.world.colliders.get(handle)?;
                let carried = collider.parent().zip(collider.position_wrt_parent());
                Some(carried.map_or(*collider.position(), |(body, offset)| self.world.bodies[body].position() * offset))
            };
            if let [Some(wheel), Some(ground)] = hold.colliders.map(pose_of) {
                seeder.add(&wheel, &ground, hold.seed, hold.is_wheel_first);
            }
        }
        self.world.narrow_phase.set_query_dispatcher(seeder.chain(Dispatcher));
        step(self);
        self.world.narrow_phase.set_query_dispatcher(Dispatcher);
    }
}
