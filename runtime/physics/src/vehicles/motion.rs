//! What scripts and other machines do to the motion of a wheel that its chassis carries.

use glam::Vec3;
use rapier3d::prelude::RigidBodyHandle;
use skidpad_core::{InstanceId, Motion, Tree};
use smallvec::SmallVec;

use super::VehicleId;
use super::wheel::Wheel;
use crate::bodies::{Body, show_motion};
use crate::{Hold, LOWEST_Y, Physics, to_frame};

/// Writes the motion of a wheel's body to its parts.
#[inline]
pub fn show(tree: &mut Tree, body: &Body, motion: Motion, is_replica: bool) {
    if !(motion.frame.position + motion.velocity + motion.spin).is_finite() {
        return;
    }
    for (index, &(part, offset)) in body.parts.iter().enumerate() {
        tree.simulate_part(part, if index == 0 { motion } else { motion.carry(Motion::still(offset)) });
        if motion.frame.position.y < LOWEST_Y && !is_replica {
            tree.doom(part);
        }
    }
}

impl Physics {
    fn wheel_of(&self, part: InstanceId) -> Option<&Wheel> {
        self.vehicles.wheel(self.body_of(part)?.carried_by?)
    }

    /// The body that rapier moves `part` with: its own, or for a wheel with a Tyre, its chassis.
    pub(crate) fn moving_body_of(&self, part: InstanceId) -> Option<RigidBodyHandle> {
        self.wheel_of(part).map(|wheel| wheel.build.chassis).or(self.loose_body_of(part).map(|body| body.handle))
    }

    /// The wheels that a body carries.
    pub(crate) fn wheels_on(&self, chassis: RigidBodyHandle) -> SmallVec<[&Body; 4]> {
        self.carried_wheels(chassis).map(|wheel| &self.bodies[wheel.build.body]).collect()
    }

    pub(super) fn vehicle_on(&self, chassis: RigidBodyHandle) -> Option<VehicleId> {
        let mut joints = (!self.vehicles.all.is_empty()).then(|| self.world.impulse_joints.attached_joints(chassis))?;
        joints.find_map(|(.., joint)| Some(self.vehicles.places.get(&crate::joints::instance_of(joint))?.0))
    }

    fn carried_wheels(&self, chassis: RigidBodyHandle) -> impl Iterator<Item = &Wheel> {
        let wheels = self.vehicle_on(chassis).into_iter().flat_map(|vehicle| &self.vehicles.all[vehicle].wheels);
        wheels.filter(move |wheel| wheel.build.chassis == chassis)
    }

    /// Shows the wheels of a chassis that has been put somewhere between steps.
    pub(crate) fn show_wheels(&mut self, tree: &mut Tree, chassis: RigidBodyHandle) {
        for wheel in self.carried_wheels(chassis) {
            show(tree, &self.bodies[wheel.build.body], wheel.motion(&self.world.bodies[chassis]), self.is_replica);
        }
        if let Some(vehicle) = self.vehicle_on(chassis) {
            (self.vehicles.all[vehicle].has_moved, self.vehicles.index.is_behind) = (true, true);
        }
    }

    /// Shows the velocities of the wheels on a chassis whose own have just changed.
    pub(crate) fn show_wheel_velocities(&self, tree: &mut Tree, chassis: RigidBodyHandle) {
        for wheel in self.carried_wheels(chassis) {
            let motion = wheel.motion(&self.world.bodies[chassis]);
            for &(part, offset) in &self.bodies[wheel.build.body].parts {
                let Motion { velocity, spin, .. } = motion.carry(Motion::still(offset));
                if velocity.is_finite() && spin.is_finite() {
                    show_motion(tree, part, velocity, spin);
                }
            }
        }
    }

    /// Gives a wheel an impulse at a point or at its middle, and a twist. What is not a spin goes to its chassis. `kick`
    /// works those out from its mass, the velocity of `part`, and its spin. Returns false if `part` is no such wheel.
    pub(crate) fn kick_wheel(&mut self, tree: &mut Tree, part: InstanceId, kick: impl FnOnce(&Kicked) -> Kick) -> bool {
        let Some(wheel) = self.wheel_of(part) else { return false };
        let (build, chassis) = (wheel.build, &self.world.bodies[wheel.build.chassis]);
        let (motion, hub) = (
            wheel.motion(chassis).carry(Motion::still(self.offset_of(part))),
            to_frame(chassis.position()) * wheel.hub(),
        );
        let Kick { impulse, point, twist } = kick(&Kicked { mass: build.mass.mass(), inertia: build.inertia, motion });
        let point = point.unwrap_or(hub.position);
        let twist = twist + (point - hub.position).cross(impulse);
        if let Some(wheel) = self.vehicles.wheel_mut(build.joint) {
            wheel.set_spin(wheel.state.spin + twist.dot(hub.right()) / build.inertia);
        }
        if let Some([mount, _]) = self.joint_ends(build.joint) {
            self.push(tree, mount.part, |body| {
                body.apply_impulse_at_point(impulse, hub.position, true);
                // A wheel has about half the inertia across its axle.
                body.apply_torque_impulse(twist.reject_from_normalized(hub.right()) / 2.0, true);
            });
        }
        self.show_wheel_velocities(tree, build.chassis);
        true
    }

    /// Has a torque that acts on a wheel in this tick spin it too.
    pub(crate) fn twist_wheel(&mut self, part: InstanceId, torque: Vec3) {
        let Some(wheel) = self.wheel_of(part) else { return };
        let (joint, axle) =
            (wheel.build.joint, self.world.bodies[wheel.build.chassis].rotation() * wheel.hub().right());
        if let Some(wheel) = self.vehicles.wheel_mut(joint) {
            wheel.extra_torque += torque.dot(axle);
        }
    }

    /// [`Physics::impose`] for a wheel with a Tyre, after its chassis. Returns false for any other part.
    pub(crate) fn impose_on_wheel(&mut self, part: InstanceId, motion: Motion, hold: Hold) -> bool {
        let Some(build) = self.wheel_of(part).map(|wheel| wheel.build) else { return false };
        let chassis = &self.world.bodies[build.chassis];
        let (mount, chassis_spin) = (to_frame(chassis.position()) * build.mount, chassis.angvel());
        let axle = (motion.frame * self.offset_of(part).inverse() * build.body_in_hub.inverse()).right();
        let spin = (motion.spin - chassis_spin).dot(axle);
        // One that is parked is left to sleep.
        if hold == Hold::Steered && spin == 0.0 && chassis.is_sleeping() {
            return true;
        }
        let Some(wheel) = self.vehicles.wheel_mut(build.joint) else { return true };
        wheel.set_spin(spin);
        if hold != Hold::Steered {
            let axle = mount.vector_to_object_space(axle);
            (wheel.state.steer, wheel.is_steer_imposed) = ((-axle.z).atan2(axle.x).to_degrees(), true);
            wheel.state.is_continuous = false;
        }
        true
    }

    /// Follows a teleport of a body, after which its wheels' travel says nothing of their speed.
    pub(crate) fn note_teleport(&mut self, part: InstanceId) {
        let Some(handle) = self.moving_body_of(part) else { return };
        for joint in SmallVec::<[_; 4]>::from_iter(self.carried_wheels(handle).map(|wheel| wheel.build.joint)) {
            if let Some(wheel) = self.vehicles.wheel_mut(joint) {
                wheel.state.is_continuous = false;
            }
        }
    }
}

/// A wheel that is about to be pushed.
pub struct Kicked {
    pub mass: f32,
    pub inertia: f32,
    pub motion: Motion,
}

#[derive(Default)]
pub struct Kick {
    pub impulse: Vec3,
    pub point: Option<Vec3>,
    pub twist: Vec3,
}
