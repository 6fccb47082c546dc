//! Ropes, rods and springs: joints that act along the line between their ends.

use glam::{Quat, Vec3};
use rapier3d::prelude::{GenericJoint, ImpulseJointHandle, JointAxesMask, JointAxis, MotorModel};
use skidpad_core::Class;
use skidpad_core::classes::{RodConstraint, RopeConstraint, SpringConstraint as Spring};

use super::{End, Settings, UNLIMITED, end_frames, is_asleep};
use crate::DT;
use crate::world::World;

/// With the three linear axes coupled, rapier reads the distance's settings from this one.
pub const DISTANCE: JointAxis = JointAxis::LinX;

/// Returns the second joint that a spring's least length needs, since rapier only limits a distance from above.
pub(super) fn tune(settings: Settings, joint: &mut GenericJoint) -> Option<GenericJoint> {
    (joint.limit_axes, joint.motor_axes) = (JointAxesMask::empty(), JointAxesMask::empty());
    let mut stop = *joint;
    joint.coupled_axes = JointAxesMask::LIN_AXES;
    joint.set_motor_model(DISTANCE, MotorModel::ForceBased);
    match settings.tree.class(settings.id) {
        Class::RopeConstraint => _ = joint.set_limits(DISTANCE, [0.0, settings.number(RopeConstraint::length)]),
        // An unyielding spring, damped so that it takes about a step to close a gap.
        Class::RodConstraint => {
            _ = joint.set_motor_position(DISTANCE, settings.number(RodConstraint::length), UNLIMITED, UNLIMITED * DT)
        }
        _ => {
            let (stiffness, damping) = (settings.number(Spring::stiffness), settings.number(Spring::damping));
            // rapier would take a spring with neither for a rigid one.
            if stiffness + damping > 1e-9 {
                joint.set_motor_position(DISTANCE, settings.number(Spring::freeLength), stiffness, damping);
            }
            let [least, most] =
                settings.flag(Spring::limitsEnabled).then(|| settings.range(Spring::minLength, Spring::maxLength))?;
            joint.set_limits(DISTANCE, [0.0, most]);
            stop.coupled_axes = JointAxesMask::empty();
            return (least > 0.0).then(|| *stop.set_limits(JointAxis::LinX, [least, UNLIMITED]));
        }
    }
    None
}

/// Turns a spring's stop so that its X runs from one end to the other.
pub fn aim_stop(world: &mut World, stop: ImpulseJointHandle, ends: &[End; 2]) {
    if is_asleep(world, ends) {
        return;
    }
    let [first, second] = end_frames(world, ends);
    let along = world.bodies[ends[0].body].rotation().conjugate() * (second.position - first.position);
    if let Some((joint, along)) = world.joint_mut(stop).zip(along.try_normalize()) {
        joint.local_frame1.rotation = Quat::from_rotation_arc(Vec3::X, along);
    }
}
