//! What a rewind has to keep of the simulation besides the tree's motions, and putting all of that back.

use glam::Vec3;
use indexmap::IndexMap;
use rapier3d::prelude::RigidBodyHandle;
use rustc_hash::FxBuildHasher;
use skidpad_core::{Class, InstanceId, Motion, Tree};

use crate::bodies::body_id;
use crate::sync::Queue;
use crate::{Hold, Physics, joints, to_pose, vehicles};

/// What a wheel, drivetrain, chassis or joint carries over from one tick to the next.
/// The kinds differ tenfold in size, so they are best stored apart.
#[derive(Clone)]
pub enum Working {
    Wheel(vehicles::WheelState),
    Vehicle(vehicles::Kept),
    Joint(joints::Kept),
    Body(Momentum),
}

/// The tree has a body's velocity at its first part, which gives that of its centre of mass only up to rounding. A vehicle
/// can make much of so little.
#[derive(Clone, Copy)]
pub struct Momentum {
    velocity: Vec3,
    still_seconds: f32,
}

impl Momentum {
    /// With the body's first part.
    pub(crate) fn of(physics: &Physics, handle: RigidBodyHandle) -> Option<(InstanceId, Self)> {
        let rigid = physics.world.bodies.get(handle)?;
        let lead = physics.bodies.get(body_id(rigid))?.parts[0].0;
        Some((lead, Self { velocity: rigid.linvel(), still_seconds: rigid.activation().time_since_can_sleep }))
    }

    /// After the body has been given its motion from the tree, which this only makes exact.
    pub(crate) fn restore(self, physics: &mut Physics, lead: InstanceId) {
        let Some(handle) = physics.loose_body_of(lead).map(|body| body.handle) else { return };
        let rigid = &mut physics.world.bodies[handle];
        if rigid.linvel().abs_diff_eq(self.velocity, 1e-3) {
            rigid.set_linvel(self.velocity, false);
            rigid.activation_mut().time_since_can_sleep = self.still_seconds;
        }
    }
}

impl Physics {
    /// Gives that of everything that took part in the last step, each with the instance that it is of.
    pub fn each_working(&self, mut take: impl FnMut(InstanceId, Working)) {
        self.keep_joints(&mut take);
        self.keep_vehicles(take);
    }

    /// Gives those parts, models and characters those motions, and shows the result in the tree at once.
    pub fn put_back(
        &mut self,
        tree: &mut Tree,
        motions: &IndexMap<InstanceId, Motion, FxBuildHasher>,
        workings: impl IntoIterator<Item = (InstanceId, Working)>,
    ) {
        for (&id, motion) in motions {
            if self.loose_body_of(id).is_none() && tree.class(id) != Class::Character {
                tree.put_back(id, motion.frame);
            }
        }
        self.sync(tree);
        let mut leads = Queue::default();
        for (&id, &motion) in motions {
            if tree.class(id) == Class::Character {
                tree.simulate_to(id, motion.frame);
                self.teleport_walker(tree, id);
                self.throw_walker(tree, id, |body| body.set_linvel(motion.velocity, true));
            }
            let Some(body) = self.loose_body_of(id).filter(|body| body.carried_by.is_none()) else { continue };
            let (lead, handle) = (body.parts[0].0, body.handle);
            // A body's first part is its origin, so that one loses nothing to rounding.
            if (id == lead || !motions.contains_key(&lead)) && leads.insert(lead) {
                for collider in Vec::from_iter(
                    self.body_of(id)
                        .into_iter()
                        .flat_map(|body| &body.parts)
                        .map(|&(part, _)| self.parts[part].collider),
                ) {
                    self.fresh.note(collider);
                    self.vehicles.note_vacated(&self.world.colliders[collider]);
                }
                self.impose(id, motion, Hold::Placed);
                if id == lead {
                    self.world.bodies[handle].set_position(to_pose(motion.frame), true);
                }
            }
        }
        for (id, working) in workings {
            match working {
                Working::Wheel(state) => self.restore_wheel(tree, id, state),
                Working::Vehicle(kept) => self.restore_vehicle(tree, id, kept),
                Working::Joint(kept) => self.restore_joint(tree, id, kept),
                Working::Body(momentum) => momentum.restore(self, id),
            }
        }
        for handle in Vec::from_iter(leads.into_iter().filter_map(|lead| Some(self.body_of(lead)?.handle))) {
            self.write_body(tree, handle);
            self.show_wheels(tree, handle);
        }
        self.sync(tree);
    }
}
