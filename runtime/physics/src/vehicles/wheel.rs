//! A wheel with a Tyre: how it is built, how it is set, and what it is doing.

use std::f32::consts::TAU;
use std::ops::Range;

use glam::{Quat, Vec2, Vec3};
use rapier3d::prelude::{ColliderHandle, MassProperties, RigidBody, RigidBodyHandle};
use skidpad_core::classes::{Tyre, WheelConstraint};
use skidpad_core::{CFrame, InstanceId, Motion, Tree};

use super::obstacles::Touching;
use super::suspension::{Stop, Suspension, SuspensionSettings};
use super::tyre::{Tread, TyreSettings};
use crate::bodies::BodyId;
use crate::vehicles::Within;
use crate::{DT, to_frame};

/// A torque that stands for "no limit", and still has a finite square.
const UNLIMITED: f32 = 1e15;
/// Metres a second. No torque spins a rim faster.
const FASTEST_RIM: f32 = 600.0;

/// What changes only when the vehicle is rebuilt.
#[derive(Clone, Copy)]
pub struct Build {
    pub joint: InstanceId,
    pub tyre: InstanceId,
    /// The part that meets the ground, and the rigid body that it is in. rapier leaves that body out.
    pub part: InstanceId,
    pub body: BodyId,
    pub chassis: RigidBodyHandle,
    /// `attachment0` in the chassis.
    pub mount: CFrame,
    /// The wheel's body as `attachment1` sees it, and its mass likewise.
    pub body_in_hub: CFrame,
    pub mass: MassProperties,
    /// About the axle, in tonne-metres².
    pub inertia: f32,
    pub radius: f32,
    pub half_width: f32,
    /// How far along the axle the middle of the tread is.
    pub offset: f32,
    pub is_ball: bool,
    pub group: u32,
    pub collides: bool,
    pub can_touch: bool,
}

/// What a controller may write in every tick. Torques are in tonne-metres² a second².
#[derive(Clone, Copy, Default)]
pub struct Controls {
    /// Degrees, and degrees in a tick.
    pub steer_goal: f32,
    pub steer_per_tick: f32,
    /// Radians a second.
    pub motor_spin: f32,
    pub motor_torque: f32,
    pub drive_torque: f32,
    pub brake_torque: f32,
    pub has_anti_lock: bool,
}

/// What it keeps when its vehicle is put together again.
#[derive(Clone, Copy, Default)]
pub struct State {
    /// 1 when the mount's Y points away from the ground, and -1 when the wheel is working upside down.
    pub side: f32,
    /// Metres away from the ground. Past the bump stop, the rest is the tyre being pressed in.
    pub travel: f32,
    /// Degrees.
    pub steer: f32,
    /// Against the chassis, in radians a second and radians.
    pub spin: f32,
    pub turn: f32,
    pub tread: Tread,
    /// The last substep's forces of the spring and against a wall, and its impulses of the motor and the brake.
    pub spring_force: f32,
    pub wall_force: f32,
    pub motor_impulse: f32,
    pub brake_impulse: f32,
    /// The part of the tyre's force that was along the suspension.
    pub jacking: f32,
    /// False after a teleport, when the change in travel is no speed.
    pub is_continuous: bool,
    pub report: Report,
}

impl State {
    /// It is finite only if all that is in it is.
    pub fn sum(&self) -> f32 {
        let impulses = self.spring_force + self.wall_force + self.motor_impulse + self.brake_impulse + self.jacking;
        self.travel + self.steer + self.turn + self.tread.slip.element_sum() + impulses
    }
}

/// What happened in the last tick, for read-outs.
#[derive(Clone, Copy, Default)]
pub struct Report {
    pub ground: Option<InstanceId>,
    pub material: Option<u16>,
    /// The means over the tick.
    pub load: f32,
    pub force: Vec3,
    /// From the middle of the tread.
    pub contact: Vec3,
    /// Of the tread over the ground, in metres a second.
    pub slide: f32,
    /// 1 when it rolls the way that a positive spin takes it, and otherwise -1.
    pub way: f32,
    pub aligning_torque: f32,
    /// Metres a second.
    pub travel_speed: f32,
}

pub struct Wheel {
    pub build: Build,
    pub controls: Controls,
    pub springing: SuspensionSettings,
    /// As it is on firm ground, and on what it last stood on.
    pub own_tyre: TyreSettings,
    pub tyre: TyreSettings,
    pub state: State,
    /// The parts that scripts have been told that it touches. A rewind leaves it, so that they hear when each touch ends.
    pub touching: Touching,
    /// The place of its chassis in its vehicle, and that of the wheel across from it.
    pub chassis: usize,
    pub opposite: Option<usize>,
    /// Tonnes that rest on its spring.
    pub sprung_mass: f32,
    pub suspension: Suspension,
    pub stop: Stop,
    /// One over the least mass that a force here moves, along the spring and across it, with all wheels pushing together.
    pub mobility: [f32; 2],
    /// A frictionless collider on the chassis, just inside the wheel at full bump. Other things hit it, and it is the last
    /// thing between the car and the ground.
    pub bumper: Option<Bumper>,
    /// The side that the bumper, and its mass in the chassis, were placed for.
    pub fitted_side: f32,
    /// About its axle, from Torques, in this tick.
    pub extra_torque: f32,
    /// Another machine has said how it steers in this tick.
    pub is_steer_imposed: bool,
    /// Its place among the pieces of its vehicle's surroundings.
    pub pieces: Range<usize>,
}

#[derive(Clone, Copy)]
pub struct Bumper {
    pub collider: ColliderHandle,
    pub frame: CFrame,
    /// Its radius and half its width.
    pub size: [f32; 2],
}

impl Wheel {
    pub fn new(tree: &Tree, build: Build, state: State) -> Self {
        let (controls, springing, tyre, suspension, stop) = Default::default();
        let mut wheel = Self {
            build,
            controls,
            springing,
            own_tyre: tyre,
            tyre,
            state,
            touching: Touching::new(),
            chassis: 0,
            opposite: None,
            sprung_mass: 0.0,
            suspension,
            stop,
            mobility: [0.0; 2],
            bumper: None,
            fitted_side: 0.0,
            extra_torque: 0.0,
            is_steer_imposed: false,
            pieces: 0..0,
        };
        wheel.read_controls(tree);
        wheel.read_springing(tree);
        wheel.read_tyre(tree);
        wheel
    }

    pub fn fastest_spin(&self) -> f32 {
        FASTEST_RIM / self.build.radius
    }

    pub fn read_controls(&mut self, tree: &Tree) {
        let joint = self.build.joint;
        let number = |property| tree.float(joint, property).clamp(-UNLIMITED, UNLIMITED);
        let steers = tree.get(joint, WheelConstraint::steeringEnabled);
        self.controls = Controls {
            steer_goal: if steers { number(WheelConstraint::steerAngle) } else { 0.0 },
            steer_per_tick: number(WheelConstraint::steerSpeed) * DT,
            motor_spin: number(WheelConstraint::angularVelocity).within(-self.fastest_spin(), self.fastest_spin()),
            motor_torque: number(WheelConstraint::motorMaxTorque),
            drive_torque: number(WheelConstraint::driveTorque),
            brake_torque: number(WheelConstraint::brakeTorque),
            has_anti_lock: tree.get(joint, WheelConstraint::antiLock),
        };
    }

    pub fn read_springing(&mut self, tree: &Tree) {
        let number = |property| tree.float(self.build.joint, property).clamp(-1e3, 1e3);
        let (lower, upper) = (number(WheelConstraint::lowerLimit), number(WheelConstraint::upperLimit));
        self.springing = SuspensionSettings {
            frequency: number(WheelConstraint::suspensionFrequency),
            damping_ratio: number(WheelConstraint::suspensionDamping),
            rebound_ratio: number(WheelConstraint::reboundRatio),
            anti_roll: number(WheelConstraint::antiRoll),
            limits: [lower.min(upper), lower.max(upper)],
        };
    }

    pub fn read_tyre(&mut self, tree: &Tree) {
        let number = |property| tree.float(self.build.tyre, property);
        self.own_tyre = TyreSettings {
            grip: number(Tyre::grip) * Vec2::new(number(Tyre::forwardGrip), 1.0),
            peak_slip: Vec2::new(number(Tyre::peakSlipRatio), number(Tyre::peakSlipAngle).to_radians().tan()),
            slide_grip: number(Tyre::slideGrip),
            load_sensitivity: number(Tyre::loadSensitivity),
            relaxation: number(Tyre::relaxation),
            camber_stiffness: number(Tyre::camberStiffness),
            rolling_resistance: number(Tyre::rollingResistance),
        };
        self.tyre = self.own_tyre;
    }

    /// Along the mount's Y, within its limits.
    pub fn position(&self) -> f32 {
        (self.state.travel * self.state.side).within(self.springing.limits[0], self.springing.limits[1])
    }

    /// The hub in the chassis, steered but not spun.
    #[inline]
    pub fn hub(&self) -> CFrame {
        let steering =
            if self.state.steer == 0.0 { Quat::IDENTITY } else { Quat::from_rotation_y(self.state.steer.to_radians()) };
        self.build.mount * CFrame::new(Vec3::Y * self.position(), steering)
    }

    /// Of the wheel's body.
    #[inline]
    pub fn motion(&self, chassis: &RigidBody) -> Motion {
        let hub = to_frame(chassis.position()) * self.hub();
        let centre = hub.position;
        let hub = Motion {
            frame: CFrame::new(centre, (hub.rotation * Quat::from_rotation_x(self.state.turn)).normalize()),
            velocity: chassis.velocity_at_point(centre) + hub.up() * (self.state.report.travel_speed * self.state.side),
            spin: chassis.angvel() + hub.right() * self.state.spin,
        };
        hub.carry(Motion::still(self.build.body_in_hub))
    }

    /// Takes its travel and turn from where its body is, and its spin from how that moves. `mount` is in the world.
    pub fn take_motion(&mut self, mount: Motion, body: Motion) {
        let hub = mount.relative(body.carry(Motion::still(self.build.body_in_hub.inverse())));
        let unsteered = Quat::from_rotation_y(-self.state.steer.to_radians());
        let up = unsteered * hub.frame.up();
        self.state.travel = hub.frame.position.y * self.state.side;
        self.state.travel = self.position() * self.state.side;
        self.state.turn = up.z.atan2(up.y);
        self.set_spin((unsteered * hub.spin).x);
    }

    pub fn set_spin(&mut self, spin: f32) {
        if !spin.is_nan() {
            self.state.spin = spin.within(-self.fastest_spin(), self.fastest_spin());
        }
    }

    /// Moves its steering towards the goal for a tick.
    #[inline]
    pub fn follow_steering(&mut self) {
        let Self { state, controls, .. } = self;
        let most = if self.is_steer_imposed { 0.0 } else { controls.steer_per_tick };
        let wanted = controls.steer_goal - state.steer;
        state.steer = if wanted.abs() <= most { controls.steer_goal } else { state.steer + most.copysign(wanted) };
    }

    #[inline]
    pub fn roll(&mut self, radians: f32) {
        self.state.turn += radians;
        if self.state.turn.abs() > TAU {
            self.state.turn %= TAU;
        }
    }

    /// Whether anything is turning it or about to, so that its vehicle must not sleep.
    pub fn is_busy(&self) -> bool {
        let Controls { steer_goal, steer_per_tick, motor_spin, motor_torque, drive_torque, brake_torque, .. } =
            self.controls;
        (self.state.spin * self.build.radius).abs() > 0.05
            || (steer_goal != self.state.steer && steer_per_tick > 0.0)
            || (motor_spin != 0.0 && motor_torque > brake_torque)
            || drive_torque.abs() > brake_torque
    }
}
