//! Classes that Roblox's scripts and files expect. Each is a thin form of one of Skidpad's own.

use super::prelude::*;
use super::{
    Actuator, BaseRemote, Folder, Force, Instance, PrismaticConstraint, Remote, UnreliableRemote, WeldConstraint,
};
use crate::CFrame;

const INPUT_OBJECT: Type = Type::Luau("InputObject");

class! {
    /// Holds a number, which `Value` rounds.
    IntValue: Instance {
        stored {
            /// The number.
            value: f64 [NUMBER] = 0.0;
        }
    }
}

class! {
    /// A Folder for settings.
    Configuration: Folder {}
}

class! {
    /// In a scene, it holds what belongs in the Roblox service of its name. That is moved there as the place starts.
    ServiceContents: Folder {}
}

class! {
    /// A Remote.
    RemoteEvent: Remote {}
}

class! {
    /// An UnreliableRemote.
    UnreliableRemoteEvent: UnreliableRemote {}
}

class! {
    /// A Remote that waits for an answer. Give `OnServerInvoke` or `OnClientInvoke` the function that answers.
    RemoteFunction: BaseRemote {}
}

class! {
    /// A weld that moves its parts, before the next step of physics, so that `part0`'s pose times `c0` is `part1`'s times `c1`.
    Weld: WeldConstraint {
        stored {
            /// Where it holds `part0`.
            c0: CFrame [FRAME] = CFrame::IDENTITY;
            /// Where it holds `part1`.
            c1: CFrame [FRAME] = CFrame::IDENTITY;
        }
    }
}

class! {
    /// A Weld with a turn about Z, and then `transform`, between its two ends.
    Motor6D: Weld {
        stored {
            /// For an animation to move.
            transform: CFrame [FRAME] = CFrame::IDENTITY;
            /// In radians.
            currentAngle: f64 [NUMBER] = 0.0;
            /// What `currentAngle` moves towards.
            desiredAngle: f64 [NUMBER] = 0.0;
            /// The most radians that it moves by in a tick.
            maxVelocity: f64 [NUMBER] = 0.0;
        }
    }
}

class! {
    /// A slider whose `attachment1` also turns, about its own X axis.
    CylindricalConstraint: PrismaticConstraint {
        stored {
            /// Degrees from `attachment0`'s X towards its Y, to the axis that it turns about.
            inclinationAngle: f64 [between(-360.0, 360.0)] = 0.0;
            /// With `"motor"` it is driven round. It has no servo.
            angularActuatorType: Actuator [Type::Choice(Actuator::WORDS)] = Actuator::None;
            /// The motor's speed, in radians a second.
            angularVelocity: f64 [NUMBER] = 0.0;
            /// The most torque that the motor gives.
            motorMaxTorque: f64 [CEILING] = 0.0;
        }
    }
}

crate::value::choice! {
    /// What an AlignOrientation turns towards.
    AlignmentMode { OneAttachment = "oneAttachment", TwoAttachment = "twoAttachment" }
}

class! {
    /// Turns the part that holds `attachment0` until that lies like `attachment1`, or like `cframe`.
    AlignOrientation: Force {
        stored {
            /// Which of the two.
            mode: AlignmentMode [Type::Choice(AlignmentMode::WORDS)] = AlignmentMode::TwoAttachment;
            /// Only its rotation counts.
            cframe: CFrame [FRAME] = CFrame::IDENTITY;
            /// The most torque that it gives.
            maxTorque: f64 [CEILING] = 10000.0;
            /// In radians a second.
            maxAngularVelocity: f64 [CEILING] = f64::INFINITY;
            /// More is quicker.
            responsiveness: f64 [NOT_NEGATIVE] = 10.0;
            /// Whether it turns as fast and as hard as it can.
            rigidityEnabled: bool [BOOL] = false;
            /// Whether it only lines up the X axes.
            primaryAxisOnly: bool [BOOL] = false;
        }
    }
}

class! {
    /// A force on the part that it is in. It needs no attachment.
    BodyMover: Force [engine_only] {}
}

class! {
    /// A steady push at its part's centre of mass.
    BodyForce: BodyMover {
        stored {
            /// In the world's axes.
            force: Vec3 [VECTOR] = Vec3::Y;
        }
    }
}

class! {
    /// A steady push that turns with its part.
    BodyThrust: BodyMover {
        stored {
            /// In the part's axes.
            force: Vec3 [VECTOR] = Vec3::Y;
            /// Where on the part.
            location: Vec3 [VECTOR] = Vec3::ZERO;
        }
    }
}

class! {
    /// Turns its part towards a rotation, like a damped spring.
    BodyGyro: BodyMover {
        stored {
            /// Only its rotation counts.
            cframe: CFrame [FRAME] = CFrame::IDENTITY;
            /// The most torque about each of the part's axes.
            maxTorque: Vec3 [VECTOR] = Vec3::new(400_000.0, 0.0, 400_000.0);
            /// How hard it pulls.
            p: f64 [CEILING] = 3000.0;
            /// How hard it resists turning.
            d: f64 [CEILING] = 500.0;
        }
    }
}

class! {
    /// Keeps its part at a velocity.
    BodyVelocity: BodyMover {
        stored {
            /// In the world's axes.
            velocity: Vec3 [VECTOR] = Vec3::Y * 2.0;
            /// The most force along each of those.
            maxForce: Vec3 [VECTOR] = Vec3::splat(4000.0);
        }
    }
}

class! {
    /// Keeps its part at a spin.
    BodyAngularVelocity: BodyMover {
        stored {
            /// In radians a second about the world's axes.
            angularVelocity: Vec3 [VECTOR] = Vec3::Y * 2.0;
            /// The most torque about each of those.
            maxTorque: Vec3 [VECTOR] = Vec3::splat(4000.0);
        }
    }
}

class! {
    /// Roblox's way to hear what `input` does.
    UserInputService: Instance [engine_only] {
        signals {
            /// A key or button went down.
            inputBegan(input: INPUT_OBJECT, isOverGui: BOOL);
            /// The mouse or its wheel moved.
            inputChanged(input: INPUT_OBJECT, isOverGui: BOOL);
            /// A key or button came up.
            inputEnded(input: INPUT_OBJECT, isOverGui: BOOL);
        }
    }
}

class! {
    /// Roblox's way to make CollisionGroups, which it keeps inside itself.
    PhysicsService: Instance [engine_only] {}
}

class! {
    /// It makes no requests.
    HttpService: Instance [engine_only] {}
}
