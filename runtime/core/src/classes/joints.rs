//! Welds and joints.

use super::Instance;
use super::prelude::*;

const MAYBE_ATTACHMENT: Type = Type::Optional(&Type::Instance(Class::Attachment));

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
            /// The most torque that the motor gives. 0 rolls freely.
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
            /// The force with which it presses on what it touches.
            load: NUMBER;
            /// How fast the tyre slides over what it touches, in metres a second.
            slip: NUMBER;
        }
    }
}
