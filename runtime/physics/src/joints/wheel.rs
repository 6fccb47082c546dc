//! `WheelConstraint`: it slides along Y and spins about X, and is steered by turning its frame.
//!
//! It is two of rapier's joints: the spring and the motor in one, and the *guide* that holds the other axes and the
//! stops. rapier solves joints four at a time and on many threads, but only those that have no motor.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};
use rapier3d::prelude::{
    ActiveHooks, GenericJoint, ImpulseJointHandle, JointAxesMask, JointAxis, MotorModel, RigidBodyHandle, SharedShape,
};
use skidpad_core::classes::WheelConstraint;
use skidpad_core::{CFrame, InstanceId, MemberId, Tree, Value};
use smallvec::SmallVec;

use super::footing::{Footing, Patch, each_patch};
use super::{End, Joint, Kind, Settings, UNLIMITED, end_frames};
use crate::shapes::part_of;
use crate::world::World;
use crate::{DT, Physics, Readout, to_pose};

#[derive(Default)]
pub struct Wheel {
    /// The share of the sprung mass that rests on it.
    pub carried_mass: f32,
    stiffness: f32,
    /// In degrees, like the next two.
    pub(super) steer: f32,
    steer_goal: f32,
    steer_per_tick: f32,
    /// Whether its motor is trying to turn it.
    is_driven: bool,
    /// It has a Tyre, so its vehicle solves it.
    pub(super) is_carried: bool,
    pub(super) footing: Footing,
    pub(super) guide: Option<ImpulseJointHandle>,
}

/// Has a rigid wheel's contacts [softened](crate::contacts::soften) at steps.
pub(super) fn fit_colliders(world: &mut World, wheel: RigidBodyHandle) {
    for handle in world.bodies[wheel].colliders().to_vec() {
        let hooks = world.colliders[handle].active_hooks();
        if hooks.contains(ActiveHooks::MODIFY_SOLVER_CONTACTS) {
            continue;
        }
        let collider = &mut world.colliders[handle];
        collider.set_active_hooks(hooks | ActiveHooks::MODIFY_SOLVER_CONTACTS);
        // rapier's own sweep of a ball stops it at every step and seam. This is the same ball to all but that sweep.
        if let Some(radius) = collider.shape().as_ball().map(|ball| ball.radius) {
            collider.set_mass_properties(collider.mass_properties());
            collider.set_shape(SharedShape::round_cylinder(1e-5 * radius, 1e-5 * radius, radius));
        }
    }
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

    pub(super) fn aim(&self, world: &mut World, handle: ImpulseJointHandle, mount: &End) {
        let frame = to_pose(self.steered(mount.frame));
        for handle in [handle].into_iter().chain(self.guide) {
            world.joint_mut(handle).into_iter().for_each(|joint| joint.local_frame1 = frame);
        }
    }

    pub fn drive(&mut self, world: &mut World, handle: ImpulseJointHandle, [mount, hub]: &[End; 2]) {
        let turn = (self.steer_goal - self.steer).clamp(-self.steer_per_tick, self.steer_per_tick);
        if turn != 0.0 {
            self.steer = if turn.abs() < self.steer_per_tick { self.steer_goal } else { self.steer + turn };
            self.aim(world, handle, mount);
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
    fn wheel_joint(&self, id: InstanceId) -> Option<(&Joint, &Wheel)> {
        let joint = self.joints.get(&id)?;
        if let Kind::Wheel(wheel) = &joint.kind { Some((joint, wheel)) } else { None }
    }

    pub(crate) fn sprung_mass_on(&self, id: InstanceId) -> f32 {
        self.wheel_joint(id).map_or(0.0, |(_, wheel)| wheel.carried_mass)
    }

    /// In degrees.
    pub(crate) fn rigid_steer(&self, id: InstanceId) -> f32 {
        self.wheel_joint(id).map_or(0.0, |(_, wheel)| wheel.steer)
    }

    /// Has rapier leave the joint alone, or with a `steer`, take it over again from that angle.
    pub(crate) fn set_carried(&mut self, id: InstanceId, steer: Option<f32>) {
        if let Some(Joint { kind: Kind::Wheel(wheel), .. }) = self.joints.get_mut(&id) {
            (wheel.is_carried, wheel.steer) = (steer.is_none(), steer.unwrap_or(wheel.steer));
            wheel.footing = Footing::default();
        }
    }
}

/// The read-outs of a wheel, with a Tyre or without.
pub trait WheelReadings {
    fn ground(&self) -> Option<InstanceId>;
    fn travel(&self) -> f32;
    fn spin(&self) -> f32;
    fn steer(&self) -> f32;
    fn load(&self) -> f32;
    fn slip(&self, tree: &Tree) -> f32;
}

/// A wheel without a Tyre, to be read.
struct Rigid<'a> {
    physics: &'a Physics,
    id: InstanceId,
    joint: &'a Joint,
    wheel: &'a Wheel,
}

pub(super) fn readout(property: MemberId) -> Option<Readout> {
    fn read<T: Default + Into<Value>>(
        physics: &Physics,
        id: InstanceId,
        read: impl Fn(&dyn WheelReadings) -> T,
    ) -> Value {
        let rigid = || physics.wheel_joint(id).map(|(joint, wheel)| read(&Rigid { physics, id, joint, wheel }));
        physics.tyred_wheel(id).map(&read).or_else(rigid).unwrap_or_default().into()
    }
    fn ground(wheel: &dyn WheelReadings, tree: &Tree) -> Option<InstanceId> {
        wheel.ground().filter(|&part| tree.in_world(part))
    }
    Some(match property {
        WheelConstraint::currentPosition => |physics, _, id| read(physics, id, |wheel| wheel.travel()),
        WheelConstraint::currentAngularVelocity => |physics, _, id| read(physics, id, |wheel| wheel.spin()),
        WheelConstraint::currentSteerAngle => |physics, _, id| read(physics, id, |wheel| wheel.steer()),
        WheelConstraint::grounded => |physics, tree, id| read(physics, id, |wheel| ground(wheel, tree).is_some()),
        WheelConstraint::ground => |physics, tree, id| read(physics, id, |wheel| ground(wheel, tree)),
        WheelConstraint::load => |physics, _, id| read(physics, id, |wheel| wheel.load()),
        WheelConstraint::slip => |physics, tree, id| read(physics, id, |wheel| wheel.slip(tree)),
        _ => return None,
    })
}

impl Rigid<'_> {
    fn patches(&self) -> SmallVec<[Patch<'_>; 4]> {
        let mut patches = SmallVec::new();
        each_patch(&self.physics.world, self.joint.ends[1].body, |patch| patches.push(patch));
        patches
    }
}

impl WheelReadings for Rigid<'_> {
    fn ground(&self) -> Option<InstanceId> {
        self.wheel.footing.ground
    }

    fn steer(&self) -> f32 {
        self.wheel.steer
    }

    fn travel(&self) -> f32 {
        let [mount, hub] = end_frames(&self.physics.world, &self.joint.ends);
        mount.point_to_object_space(hub.position).y
    }

    fn spin(&self) -> f32 {
        let [chassis, wheel] = self.joint.ends.map(|end| &self.physics.world.bodies[end.body]);
        let [mount, _] = end_frames(&self.physics.world, &self.joint.ends);
        (wheel.angvel() - chassis.angvel()).dot(self.wheel.steered(mount).right())
    }

    fn load(&self) -> f32 {
        if let Some(hold) = self.physics.recalled_holds.get(&self.id) {
            return hold.map_or(0.0, |hold| hold.load);
        }
        let (world, patches) = (&self.physics.world, self.patches());
        // Nothing is solved for a puppet, so this is what its spring says.
        if self.joint.is_idle && !patches.is_empty() {
            let weight = world.bodies[self.joint.ends[1].body].mass() * world.gravity.length();
            return (self.wheel.stiffness * self.travel() + weight).max(0.0);
        }
        patches.iter().fold(0.0, |sum, patch| sum + patch.load())
    }

    fn slip(&self, tree: &Tree) -> f32 {
        let (physics, wheel) = (self.physics, &self.physics.world.bodies[self.joint.ends[1].body]);
        let slip = |patch: Patch| {
            let points = &patch.manifold.points;
            let local: Vec3 =
                points.iter().map(|point| if patch.side > 0.0 { point.local_p1 } else { point.local_p2 }).sum();
            // The tyre has turned since the contact was found, so only the distance to it still holds.
            let reach = local.dot(if patch.side > 0.0 { patch.manifold.local_n1 } else { patch.manifold.local_n2 })
                / points.len() as f32;
            let at =
                physics.world.colliders[patch.tyre].translation() + patch.manifold.data.normal * (patch.side * reach);
            let ground = part_of(patch.ground);
            let beneath = if physics.body_of(ground).is_some() { tree.velocity_at(ground, at) } else { Vec3::ZERO };
            (wheel.velocity_at_point(at) - beneath).reject_from_normalized(patch.manifold.data.normal).length()
        };
        self.patches().into_iter().map(slip).fold(0.0, f32::max)
    }
}
