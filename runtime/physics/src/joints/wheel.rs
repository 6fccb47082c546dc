//! `WheelConstraint`: it slides along Y and spins about X, and is steered by turning its frame.
//!
//! It is two of rapier's joints: the spring and the motor in one, and the *guide* that holds the other axes and the
//! stops. rapier solves joints four at a time and on many threads, but only those that have no motor.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};
use rapier3d::prelude::{GenericJoint, ImpulseJointHandle, JointAxesMask, JointAxis, MotorModel};
use skidpad_core::classes::WheelConstraint;
use skidpad_core::{CFrame, MemberId, Tree, Value};
use smallvec::SmallVec;

use super::footing::{Footing, Patch, each_patch};
use super::{End, Joint, Kind, Settings, UNLIMITED, end_frames};
use crate::shapes::part_of;
use crate::world::World;
use crate::{DT, Physics, to_pose};

#[derive(Default)]
pub struct Wheel {
    /// The share of the sprung mass that rests on it.
    pub carried_mass: f32,
    stiffness: f32,
    /// In degrees, like the next two.
    steer: f32,
    steer_goal: f32,
    steer_per_tick: f32,
    /// Whether its motor is trying to turn it.
    is_driven: bool,
    pub(super) footing: Footing,
    pub(super) guide: Option<ImpulseJointHandle>,
}

impl Wheel {
    pub(super) fn tune(
        &mut self,
        settings: Settings,
        world: &mut World,
        handle: ImpulseJointHandle,
        [mount, hub]: &[End; 2],
    ) {
        let Some(joint) = world.joint_mut(handle) else { return };
        let number = |property| settings.number(property);
        self.steer_goal =
            if settings.flag(WheelConstraint::steeringEnabled) { number(WheelConstraint::steerAngle) } else { 0.0 };
        self.steer_per_tick = number(WheelConstraint::steerSpeed) * DT;
        joint.local_frame1 = to_pose(self.steered(mount.frame));

        // rapier's default model takes the rate from the wheel's own mass, which leaves a car on its stops.
        let rate = TAU * number(WheelConstraint::suspensionFrequency).min(1e4);
        self.stiffness = (self.carried_mass * rate * rate).clamp(1e-9, UNLIMITED);
        let damping = (2.0 * number(WheelConstraint::suspensionDamping) * self.carried_mass * rate).min(UNLIMITED);
        joint.set_motor_model(JointAxis::LinY, MotorModel::ForceBased).set_motor_position(
            JointAxis::LinY,
            0.0,
            self.stiffness,
            damping,
        );

        let (spin, torque) = (number(WheelConstraint::angularVelocity), number(WheelConstraint::motorMaxTorque));
        joint.set_motor_model(JointAxis::AngX, MotorModel::ForceBased);
        joint.set_motor_velocity(JointAxis::AngX, spin, UNLIMITED).set_motor_max_force(JointAxis::AngX, torque);
        self.is_driven = spin != 0.0 && torque > 0.0;

        let locked_axes = JointAxesMask::LOCKED_FIXED_AXES - JointAxesMask::LIN_Y - JointAxesMask::ANG_X;
        let mut guide = GenericJoint { locked_axes, motor_axes: JointAxesMask::empty(), ..*joint };
        guide.set_limits(JointAxis::LinY, settings.range(WheelConstraint::lowerLimit, WheelConstraint::upperLimit));
        match self.guide.and_then(|guide| world.joint_mut(guide)) {
            Some(old) => *old = guide,
            None => self.guide = Some(world.impulse_joints.insert(mount.body, hub.body, guide, true)),
        }
    }

    pub(super) fn remove_guide(&mut self, world: &mut World) {
        self.guide.take().into_iter().for_each(|guide| _ = world.impulse_joints.remove(guide, true));
    }

    pub fn drive(&mut self, world: &mut World, handle: ImpulseJointHandle, [mount, hub]: &[End; 2]) {
        let turn = (self.steer_goal - self.steer).clamp(-self.steer_per_tick, self.steer_per_tick);
        if turn != 0.0 {
            self.steer = if turn.abs() < self.steer_per_tick { self.steer_goal } else { self.steer + turn };
            let frame = to_pose(self.steered(mount.frame));
            for handle in [handle].into_iter().chain(self.guide) {
                world.joint_mut(handle).into_iter().for_each(|joint| joint.local_frame1 = frame);
            }
        }
        if !world.bodies[hub.body].is_dynamic() {
            return;
        }
        // However slowly it is being turned, it must not fall asleep.
        if turn != 0.0 || self.is_driven {
            world.wake(hub.body);
        }
        if self.footing.excess_twist != Vec3::ZERO {
            // Like the friction that it cancels, it is spread over the substeps.
            let substeps = world.integration_parameters.num_solver_iterations
                + world.bodies[hub.body].additional_solver_iterations();
            world.nudge(hub.body).add_torque(self.footing.excess_twist * substeps as f32 / DT, false);
        }
    }

    fn steered(&self, mount: CFrame) -> CFrame {
        if self.steer == 0.0 {
            mount
        } else {
            mount * CFrame::new(Vec3::ZERO, Quat::from_rotation_y(self.steer.to_radians()))
        }
    }
}

impl Physics {
    pub(super) fn read_wheel(&self, tree: &Tree, joint: Option<&Joint>, property: MemberId) -> Value {
        let wheel =
            joint.and_then(|joint| if let Kind::Wheel(state) = &joint.kind { Some((joint, state)) } else { None });
        let ground = wheel.and_then(|(_, state)| state.footing.ground).filter(|&part| tree.in_world(part));
        let (joint, state) = match (property, wheel) {
            (WheelConstraint::grounded, _) => return ground.is_some().into(),
            (WheelConstraint::ground, _) => return ground.into(),
            (_, None) => return 0.0.into(),
            (_, Some(wheel)) => wheel,
        };
        let [chassis, wheel] = joint.ends.map(|end| &self.world.bodies[end.body]);
        let mut patches = SmallVec::<[Patch; 4]>::new();
        each_patch(&self.world, joint.ends[1].body, |patch| patches.push(patch));
        let compression = || {
            let [mount, hub] = end_frames(&self.world, &joint.ends);
            mount.point_to_object_space(hub.position).y
        };
        let slip = |patch: Patch| {
            let points = &patch.manifold.points;
            let local: Vec3 =
                points.iter().map(|point| if patch.side > 0.0 { point.local_p1 } else { point.local_p2 }).sum();
            // The tyre has turned since the contact was found, so only the distance to it still holds.
            let reach = local.dot(if patch.side > 0.0 { patch.manifold.local_n1 } else { patch.manifold.local_n2 })
                / points.len() as f32;
            let at = self.world.colliders[patch.tyre].translation() + patch.manifold.data.normal * (patch.side * reach);
            let ground = part_of(patch.ground);
            let beneath = if self.body_of(ground).is_some() { tree.velocity_at(ground, at) } else { Vec3::ZERO };
            (wheel.velocity_at_point(at) - beneath).reject_from_normalized(patch.manifold.data.normal).length()
        };
        match property {
            WheelConstraint::currentPosition => compression().into(),
            WheelConstraint::currentAngularVelocity => {
                let [mount, _] = end_frames(&self.world, &joint.ends);
                (wheel.angvel() - chassis.angvel()).dot(state.steered(mount).right()).into()
            }
            WheelConstraint::currentSteerAngle => state.steer.into(),
            // Nothing is solved for a puppet, so this is what its spring says.
            WheelConstraint::load if joint.is_idle && !patches.is_empty() => {
                (state.stiffness * compression() + wheel.mass() * self.world.gravity.length()).max(0.0).into()
            }
            WheelConstraint::load => patches.iter().fold(0.0, |sum, patch| sum + patch.load()).into(),
            _ => patches.into_iter().map(slip).fold(0.0, f32::max).into(),
        }
    }
}
