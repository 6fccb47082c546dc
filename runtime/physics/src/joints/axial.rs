//! Hinges, sliders and ball sockets.

use rapier3d::prelude::{GenericJoint, ImpulseJointHandle, JointAxesMask, JointAxis, MotorModel};
use skidpad_core::CFrame;
use skidpad_core::classes::{
    Actuator, BallSocketConstraint as Ball, CylindricalConstraint as Cylindrical, HingeConstraint as Hinge,
    PrismaticConstraint as Slider,
};

use super::{End, Settings, UNLIMITED, end_frames, is_asleep};
use crate::DT;
use crate::world::World;

/// The share of its error that a servo closes in a step, when its speed allows.
const SERVO_GAIN: f32 = 0.5;

/// What moves a hinge or slider.
pub enum Drive {
    Still,
    Motor,
    Servo { axis: JointAxis, goal: f32, top_speed: f32, may_wrap: bool },
}

/// The settings that hinges and sliders share, in radians or metres.
struct Axial {
    axis: JointAxis,
    actuator: Actuator,
    limits: Option<[f32; 2]>,
    motor_speed: f32,
    motor_force: f32,
    goal: f32,
    servo_speed: f32,
    servo_force: f32,
}

/// The turn about X in `offset`, from -π to π.
pub fn twist(offset: CFrame) -> f32 {
    let rotation = offset.rotation;
    let rotation = rotation * rotation.w.signum();
    2.0 * rotation.x.atan2(rotation.w)
}

fn unlock(joint: &mut GenericJoint, locked: JointAxesMask) {
    (joint.locked_axes, joint.limit_axes, joint.motor_axes) = (locked, JointAxesMask::empty(), JointAxesMask::empty());
}

pub(super) fn tune_hinge(settings: Settings, joint: &mut GenericJoint) -> Drive {
    unlock(joint, JointAxesMask::LOCKED_REVOLUTE_AXES);
    let hinge = Axial {
        axis: JointAxis::AngX,
        actuator: settings.tree.get(settings.id, Hinge::actuatorType),
        limits: settings
            .flag(Hinge::limitsEnabled)
            .then(|| settings.range(Hinge::lowerAngle, Hinge::upperAngle).map(f32::to_radians)),
        motor_speed: settings.number(Hinge::angularVelocity),
        motor_force: settings.number(Hinge::motorMaxTorque),
        goal: settings.number(Hinge::targetAngle).to_radians(),
        servo_speed: settings.number(Hinge::angularSpeed),
        servo_force: settings.number(Hinge::servoMaxTorque),
    };
    hinge.apply(joint)
}

pub(super) fn tune_slider(settings: Settings, joint: &mut GenericJoint) -> Drive {
    unlock(joint, JointAxesMask::LOCKED_PRISMATIC_AXES);
    let slider = Axial {
        axis: JointAxis::LinX,
        actuator: settings.tree.get(settings.id, Slider::actuatorType),
        limits: settings.flag(Slider::limitsEnabled).then(|| settings.range(Slider::lowerLimit, Slider::upperLimit)),
        motor_speed: settings.number(Slider::velocity),
        motor_force: settings.number(Slider::motorMaxForce),
        goal: settings.number(Slider::targetPosition),
        servo_speed: settings.number(Slider::speed),
        servo_force: settings.number(Slider::servoMaxForce),
    };
    slider.apply(joint)
}

/// Frees a slider to turn, and has `spindle` hold it to an axis of its own. `mount` is where the slider holds its first body.
pub(super) fn tune_spindle(
    settings: Settings,
    slider: &mut GenericJoint,
    spindle: &mut GenericJoint,
    mount: CFrame,
) -> Drive {
    slider.locked_axes = JointAxesMask::LIN_Y | JointAxesMask::LIN_Z;
    unlock(spindle, JointAxesMask::ANG_Y | JointAxesMask::ANG_Z);
    let lean = settings.number(Cylindrical::inclinationAngle).to_radians();
    spindle.local_frame1 = crate::to_pose(mount * CFrame::angles(0.0, 0.0, lean));
    let is_driven = settings.tree.get(settings.id, Cylindrical::angularActuatorType) == Actuator::Motor;
    let motor = Axial {
        axis: JointAxis::AngX,
        actuator: if is_driven { Actuator::Motor } else { Actuator::None },
        limits: None,
        motor_speed: settings.number(Cylindrical::angularVelocity),
        motor_force: settings.number(Cylindrical::motorMaxTorque),
        goal: 0.0,
        servo_speed: 0.0,
        servo_force: 0.0,
    };
    motor.apply(spindle)
}

pub(super) fn tune_ball_socket(settings: Settings, joint: &mut GenericJoint) {
    unlock(joint, JointAxesMask::LOCKED_SPHERICAL_AXES);
    // Coupled, the two swing axes make one cone.
    joint.coupled_axes = JointAxesMask::ANG_Y | JointAxesMask::ANG_Z;
    if settings.flag(Ball::limitsEnabled) {
        joint.set_limits(JointAxis::AngY, [-1.0, settings.number(Ball::upperAngle).to_radians()]);
    }
    if settings.flag(Ball::twistLimitsEnabled) {
        joint.set_limits(
            JointAxis::AngX,
            settings.range(Ball::twistLowerAngle, Ball::twistUpperAngle).map(f32::to_radians),
        );
    }
}

impl Axial {
    fn apply(self, joint: &mut GenericJoint) -> Drive {
        let Self { axis, limits, .. } = self;
        limits.into_iter().for_each(|limits| _ = joint.set_limits(axis, limits));
        let (speed, force) = match self.actuator {
            Actuator::None => return Drive::Still,
            Actuator::Motor => (self.motor_speed, self.motor_force),
            Actuator::Servo => (0.0, self.servo_force),
        };
        joint
            .set_motor_model(axis, MotorModel::ForceBased)
            .set_motor_velocity(axis, speed, UNLIMITED)
            .set_motor_max_force(axis, force);
        match self.actuator {
            _ if force == 0.0 => Drive::Still,
            Actuator::Servo => {
                let goal = limits.map_or(self.goal, |[lower, upper]| self.goal.clamp(lower, upper));
                Drive::Servo {
                    axis,
                    goal,
                    top_speed: self.servo_speed,
                    may_wrap: axis == JointAxis::AngX && limits.is_none(),
                }
            }
            _ if speed == 0.0 => Drive::Still,
            _ => Drive::Motor,
        }
    }
}

impl Drive {
    /// `angle` is a hinge's, if it is being followed past half a turn.
    pub fn run(&self, world: &mut World, handle: ImpulseJointHandle, ends: &[End; 2], angle: Option<f32>) {
        let is_moving = match *self {
            Self::Motor => true,
            Self::Servo { axis, goal, top_speed, may_wrap } if !is_asleep(world, ends) => {
                let [first, second] = end_frames(world, ends);
                let offset = first.to_object_space(second);
                let error = goal
                    - if axis == JointAxis::AngX { angle.unwrap_or_else(|| twist(offset)) } else { offset.position.x };
                let error = if may_wrap { skidpad_core::wrap_angle(error) } else { error };
                let speed = (error * SERVO_GAIN / DT).clamp(-top_speed, top_speed);
                if let Some(joint) = world.joint_mut(handle) {
                    joint.set_motor_velocity(axis, speed, UNLIMITED);
                }
                error.abs() > 1e-3 && speed != 0.0
            }
            _ => false,
        };
        // However slowly it is being moved, it must not fall asleep.
        if is_moving {
            ends.iter().for_each(|end| world.wake(end.body));
        }
    }
}
