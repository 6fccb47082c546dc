//! `WheelConstraint`: one joint that slides along Y and spins about X, steered by turning its frame.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};
use rapier3d::prelude::{
    Collider, ContactManifold, GenericJoint, JointAxesMask, JointAxis, MotorModel, PhysicsWorld, RigidBodyHandle,
};
use skidpad_core::classes::WheelConstraint;
use skidpad_core::{CFrame, InstanceId, MemberId, Tree, Value};

use crate::contacts::excess_twist;
use crate::joints::Joint;
use crate::shapes::part_of;
use crate::{DT, Physics, to_pose};

/// A force, stiffness or gain that stands for "no limit" and still has a finite square.
pub const UNLIMITED: f32 = 1e15;

#[derive(Default)]
pub struct Wheel {
    /// The share of the sprung mass that rests on it.
    pub carried_mass: f32,
    /// In degrees, like the next two.
    steer: f32,
    steer_goal: f32,
    steer_per_tick: f32,
    /// Whether its motor is trying to turn it.
    is_driven: bool,
}

impl Wheel {
    pub fn tune(&mut self, tree: &Tree, id: InstanceId, mount: CFrame, joint: &mut GenericJoint) {
        let number = |property| tree.float(id, property).clamp(-UNLIMITED, UNLIMITED);
        self.steer_goal =
            if tree.get(id, WheelConstraint::steeringEnabled) { number(WheelConstraint::steerAngle) } else { 0.0 };
        self.steer_per_tick = number(WheelConstraint::steerSpeed) * DT;
        joint.local_frame1 = to_pose(self.steered(mount));
        joint.locked_axes = JointAxesMask::LOCKED_FIXED_AXES - JointAxesMask::LIN_Y - JointAxesMask::ANG_X;

        let (lower, upper) = (number(WheelConstraint::lowerLimit), number(WheelConstraint::upperLimit));
        joint.set_limits(JointAxis::LinY, [lower.min(upper), lower.max(upper)]);
        // rapier's default model takes the rate from the wheel's own mass, which leaves a car on its stops.
        let rate = TAU * number(WheelConstraint::suspensionFrequency).min(1e4);
        let stiffness = (self.carried_mass * rate * rate).clamp(1e-9, UNLIMITED);
        let damping = (2.0 * number(WheelConstraint::suspensionDamping) * self.carried_mass * rate).min(UNLIMITED);
        joint.set_motor_model(JointAxis::LinY, MotorModel::ForceBased).set_motor_position(
            JointAxis::LinY,
            0.0,
            stiffness,
            damping,
        );

        let (spin, torque) = (number(WheelConstraint::angularVelocity), number(WheelConstraint::motorMaxTorque));
        joint.set_motor_model(JointAxis::AngX, MotorModel::ForceBased);
        joint.set_motor_velocity(JointAxis::AngX, spin, UNLIMITED).set_motor_max_force(JointAxis::AngX, torque);
        self.is_driven = spin != 0.0 && torque > 0.0;
    }

    fn steered(&self, mount: CFrame) -> CFrame {
        if self.steer == 0.0 {
            mount
        } else {
            mount * CFrame::new(Vec3::ZERO, Quat::from_rotation_y(self.steer.to_radians()))
        }
    }
}

/// A contact of one of a wheel's colliders.
struct Patch<'a> {
    tyre: &'a Collider,
    ground: &'a Collider,
    manifold: &'a ContactManifold,
    /// 1 when the tyre is the manifold's first shape, otherwise -1.
    side: f32,
}

impl Patch<'_> {
    fn load(&self) -> f32 {
        self.manifold.points.iter().map(|point| point.data.impulse / DT).sum()
    }
}

fn patches(world: &PhysicsWorld, wheel: RigidBodyHandle) -> impl Iterator<Item = Patch<'_>> {
    world.bodies[wheel].colliders().iter().flat_map(move |&tyre| {
        world.narrow_phase.contact_pairs_with(tyre).filter_map(move |pair| {
            let (ground, side) = if pair.collider1 == tyre { (pair.collider2, 1.0) } else { (pair.collider1, -1.0) };
            let manifold = pair.manifolds().first().filter(|manifold| !manifold.data.solver_contacts.is_empty())?;
            Some(Patch { tyre: &world.colliders[tyre], ground: world.colliders.get(ground)?, manifold, side })
        })
    })
}

impl Physics {
    pub(crate) fn drive_wheels(&mut self) {
        let substeps = self.world.integration_parameters.num_solver_iterations as f32;
        for Joint { handle, ends, wheel } in self.joints.values_mut() {
            let turn = (wheel.steer_goal - wheel.steer).clamp(-wheel.steer_per_tick, wheel.steer_per_tick);
            if turn != 0.0 {
                wheel.steer = if turn.abs() < wheel.steer_per_tick { wheel.steer_goal } else { wheel.steer + turn };
                if let Some(joint) = self.world.impulse_joints.get_mut(*handle, false) {
                    joint.data.local_frame1 = to_pose(wheel.steered(ends[0].frame));
                }
            }
            let body = ends[1].body;
            // However slowly it is being turned, it must not fall asleep.
            if turn != 0.0 || wheel.is_driven {
                self.world.wake_up(body, true);
            }
            if self.world.bodies[body].is_sleeping() {
                continue;
            }
            let relief = |patch: Patch| {
                patch.manifold.data.normal * (patch.side * substeps * excess_twist(patch.tyre, patch.manifold))
            };
            let relief: Vec3 = patches(&self.world, body).map(relief).sum();
            // As a torque it is spread over the substeps, like the friction that it cancels.
            self.loads.add(&mut self.world, body, Vec3::ZERO, relief / DT);
        }
    }

    pub(crate) fn read_wheel(&self, tree: &Tree, joint: Option<&Joint>, property: MemberId) -> Value {
        let Some(joint) = joint else {
            return match property {
                WheelConstraint::grounded => false.into(),
                WheelConstraint::ground => Value::Nil,
                _ => 0.0.into(),
            };
        };
        let [mount, hub] = self.end_frames(joint);
        let [chassis, wheel] = joint.ends.map(|end| &self.world.bodies[end.body]);
        let patches = || patches(&self.world, joint.ends[1].body);
        let slip = |patch: Patch| {
            let points = &patch.manifold.points;
            let local: Vec3 =
                points.iter().map(|point| if patch.side > 0.0 { point.local_p1 } else { point.local_p2 }).sum();
            // The tyre has turned since the contact was found, so only the distance to it still holds.
            let reach = (local / points.len() as f32).length();
            let at = patch.tyre.translation() + patch.manifold.data.normal * (patch.side * reach);
            let ground = part_of(patch.ground);
            let beneath = if self.body_of(ground).is_some() { tree.velocity_at(ground, at) } else { Vec3::ZERO };
            (wheel.velocity_at_point(at) - beneath).reject_from_normalized(patch.manifold.data.normal).length()
        };
        match property {
            WheelConstraint::currentPosition => mount.point_to_object_space(hub.position).y.into(),
            WheelConstraint::currentAngularVelocity => {
                (wheel.angvel() - chassis.angvel()).dot(joint.wheel.steered(mount).right()).into()
            }
            WheelConstraint::currentSteerAngle => joint.wheel.steer.into(),
            WheelConstraint::grounded => patches().next().is_some().into(),
            WheelConstraint::ground => {
                let firmest = patches().max_by(|a, b| a.load().total_cmp(&b.load()));
                firmest.map(|patch| part_of(patch.ground)).filter(|&part| tree.is_alive(part)).into()
            }
            WheelConstraint::load => patches().fold(0.0, |sum, patch| sum + patch.load()).into(),
            _ => patches().map(slip).fold(0.0, f32::max).into(),
        }
    }
}
