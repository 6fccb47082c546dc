//! Welds and joints.

use super::Instance;
use super::prelude::*;

class! {
    /// Makes two parts one rigid body, at the offset that they have when it starts.
    WeldConstraint: Instance {
        stored {
            /// One of the parts.
            part0: Link [MAYBE_PART] = None;
            /// The other part.
            part1: Link [MAYBE_PART] = None;
            /// Turn it off to move one part without the other.
            enabled: bool [BOOL] = true;
        }
    }
}

class! {
    /// A joint between the parts that hold two attachments.
    Constraint: Instance [engine_only] {
        stored {
            /// Where it holds the first part.
            attachment0: Link [MAYBE_ATTACHMENT] = None;
            /// Where it holds the second part.
            attachment1: Link [MAYBE_ATTACHMENT] = None;
            /// Whether it acts.
            enabled: bool [BOOL] = true;
            /// Whether the two sides still bump into each other.
            collideConnected: bool [BOOL] = false;
            /// Whether a rope, rod or spring is drawn.
            visible: bool [BOOL] = true;
        }
        live {
            /// Whether it is enabled, in the world, and joins two bodies of which one can move.
            active: BOOL;
        }
    }
}

class! {
    /// A wheel on a spring, driven and steered. `attachment0` is in the chassis at the wheel's middle, with
    /// X along the axle and Y up. `attachment1` is in the wheel.
    WheelConstraint: Constraint {
        stored {
            /// The spin that the motor aims for, in radians a second about +X.
            angularVelocity: f64 [NUMBER] = 0.0;
            /// The most torque that the motor gives, in tonne-metres² a second². 0 rolls freely.
            motorMaxTorque: f64 [CEILING] = 0.0;
            /// Whether `steerAngle` turns it.
            steeringEnabled: bool [BOOL] = false;
            /// Degrees about Y. Positive turns left.
            steerAngle: f64 [NUMBER] = 0.0;
            /// How fast it steers, in degrees a second.
            steerSpeed: f64 [CEILING] = 240.0;
            /// The spring's hertz under the wheel's share of the sprung mass. It sags gravity / (2πf)².
            suspensionFrequency: f64 [POSITIVE] = 4.0;
            /// The spring's damping ratio. 1 stops a bounce fastest.
            suspensionDamping: f64 [NOT_NEGATIVE] = 0.7;
            /// How far along Y the wheel can drop, in metres.
            lowerLimit: f64 [NUMBER] = -0.3;
            /// How far along Y the wheel can rise, in metres.
            upperLimit: f64 [NUMBER] = 0.3;
            /// With a Tyre: a plain torque about +X, in tonne-metres² a second². The chassis takes the reaction.
            driveTorque: f64 [NUMBER] = 0.0;
            /// With a Tyre: the most torque with which the brake resists spin, in the same unit.
            brakeTorque: f64 [CEILING] = 0.0;
            /// With a Tyre: whether the brake is eased to keep the tyre near its peak.
            antiLock: bool [BOOL] = false;
            /// With a Tyre: a bar to the wheel opposite, as a multiple of the roll stiffness that their springs give.
            antiRoll: f64 [NOT_NEGATIVE] = 0.0;
            /// With a Tyre: the damping while the spring extends, as a multiple of `suspensionDamping`.
            reboundRatio: f64 [NOT_NEGATIVE] = 1.0;
        }
        live {
            /// Its travel along Y. Positive is compressed.
            currentPosition: NUMBER;
            /// Its spin against the chassis, in radians a second.
            currentAngularVelocity: NUMBER;
            /// How far it has steered, in degrees.
            currentSteerAngle: NUMBER;
            /// Whether the wheel touches anything.
            grounded: BOOL;
            /// The part that it presses on hardest.
            ground: MAYBE_PART;
            /// The force with which it presses on what it touches, in tonnes times metres a second squared.
            load: NUMBER;
            /// How fast the tyre slides over what it touches, in metres a second.
            slip: NUMBER;
        }
    }
}

crate::value::choice! {
    /// What moves a hinge or slider.
    Actuator { None = "none", Motor = "motor", Servo = "servo" }
}

const ACTUATOR: Type = Type::Choice(Actuator::WORDS);
const ANGLE: Type = between(-180.0, 180.0);

class! {
    /// Lets `attachment1` turn about `attachment0`'s X axis.
    HingeConstraint: Constraint {
        stored {
            /// A motor keeps a speed, and a servo goes to an angle.
            actuatorType: Actuator [ACTUATOR] = Actuator::None;
            /// The motor's speed, in radians a second.
            angularVelocity: f64 [NUMBER] = 0.0;
            /// The most torque that the motor gives.
            motorMaxTorque: f64 [CEILING] = 10000.0;
            /// The servo's goal, in degrees. Without limits it goes the short way round.
            targetAngle: f64 [NUMBER] = 0.0;
            /// The servo's top speed, in radians a second.
            angularSpeed: f64 [CEILING] = 3.0;
            /// The most torque that the servo gives.
            servoMaxTorque: f64 [CEILING] = 10000.0;
            /// Whether it stops at `lowerAngle` and `upperAngle`.
            limitsEnabled: bool [BOOL] = false;
            /// In degrees.
            lowerAngle: f64 [ANGLE] = -45.0;
            /// In degrees.
            upperAngle: f64 [ANGLE] = 45.0;
        }
        live {
            /// Its angle in degrees, from -180 to 180.
            currentAngle: NUMBER;
        }
    }
}

class! {
    /// Lets `attachment1` slide along `attachment0`'s X axis, without turning.
    PrismaticConstraint: Constraint {
        stored {
            /// A motor keeps a speed, and a servo goes to a position.
            actuatorType: Actuator [ACTUATOR] = Actuator::None;
            /// The motor's speed, in metres a second.
            velocity: f64 [NUMBER] = 0.0;
            /// The most force that the motor gives.
            motorMaxForce: f64 [CEILING] = 10000.0;
            /// The servo's goal, in metres.
            targetPosition: f64 [NUMBER] = 0.0;
            /// The servo's top speed, in metres a second.
            speed: f64 [CEILING] = 2.0;
            /// The most force that the servo gives.
            servoMaxForce: f64 [CEILING] = 10000.0;
            /// Whether it stops at `lowerLimit` and `upperLimit`.
            limitsEnabled: bool [BOOL] = false;
            /// In metres.
            lowerLimit: f64 [NUMBER] = -5.0;
            /// In metres.
            upperLimit: f64 [NUMBER] = 5.0;
        }
        live {
            /// How far along the axis it is.
            currentPosition: NUMBER;
        }
    }
}

class! {
    /// Holds two attachments at one point, free to turn.
    BallSocketConstraint: Constraint {
        stored {
            /// Whether the two X axes stay within `upperAngle` of each other.
            limitsEnabled: bool [BOOL] = false;
            /// In degrees.
            upperAngle: f64 [between(0.0, 180.0)] = 45.0;
            /// Whether the twist about X stays between the two twist angles.
            twistLimitsEnabled: bool [BOOL] = false;
            /// In degrees.
            twistLowerAngle: f64 [ANGLE] = -45.0;
            /// In degrees.
            twistUpperAngle: f64 [ANGLE] = 45.0;
        }
    }
}

class! {
    /// Keeps two attachments no further apart than its length.
    RopeConstraint: Constraint {
        stored {
            /// In metres.
            length: f64 [NOT_NEGATIVE] = 5.0;
            /// The share of their speed with which its ends are thrown back when it snaps taut.
            restitution: f64 [SHARE] = 0.0;
            /// Whether a winch moves `length` towards `winchTarget`.
            winchEnabled: bool [BOOL] = false;
            /// In metres.
            winchTarget: f64 [NOT_NEGATIVE] = 5.0;
            /// In metres a second.
            winchSpeed: f64 [CEILING] = 2.0;
            /// The pull at which it stalls while reeling in, in tonnes times metres a second squared.
            winchForce: f64 [CEILING] = 10000.0;
        }
        live {
            /// How far apart they are.
            currentDistance: NUMBER;
        }
    }
}

class! {
    /// Keeps two attachments exactly its length apart.
    RodConstraint: Constraint {
        stored {
            /// In metres.
            length: f64 [NOT_NEGATIVE] = 5.0;
        }
        live {
            /// How far apart they are.
            currentDistance: NUMBER;
        }
    }
}

class! {
    /// Pushes and pulls two attachments towards its free length.
    SpringConstraint: Constraint {
        stored {
            /// The length at which it gives no force, in metres.
            freeLength: f64 [NOT_NEGATIVE] = 2.0;
            /// Force for each metre of stretch.
            stiffness: f64 [NOT_NEGATIVE] = 50.0;
            /// Force for each metre a second of stretching.
            damping: f64 [NOT_NEGATIVE] = 2.0;
            /// Whether it stops at `minLength` and `maxLength`.
            limitsEnabled: bool [BOOL] = false;
            /// In metres.
            minLength: f64 [NOT_NEGATIVE] = 0.0;
            /// In metres.
            maxLength: f64 [NOT_NEGATIVE] = 5.0;
        }
        live {
            /// How long it is.
            currentLength: NUMBER;
        }
    }
}
