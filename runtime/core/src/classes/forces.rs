//! Forces, air and water.

use super::prelude::*;
use super::{Instance, Spatial};
use crate::Color;

crate::value::choice! {
    /// Whose axes a force is given in.
    RelativeTo { Attachment0 = "attachment0", Attachment1 = "attachment1", World = "world" }
}

class! {
    /// Acts on the part that holds `attachment0`, on every step.
    Force: Instance [engine_only] {
        stored {
            /// Where it acts.
            attachment0: Link [MAYBE_ATTACHMENT] = None;
            /// Only lends its axes, to `relativeTo`.
            attachment1: Link [MAYBE_ATTACHMENT] = None;
            /// Whether it acts.
            enabled: bool [BOOL] = true;
        }
        live {
            /// Whether it is enabled, in the world, and on a part that can move.
            active: BOOL;
            /// The force, or for a Torque the torque, that it gives now, in the world's axes.
            currentForce: VECTOR;
        }
    }
}

class! {
    /// A steady push.
    VectorForce: Force {
        stored {
            /// In tonnes times metres a second squared.
            force: Vec3 [VECTOR] = Vec3::ZERO;
            /// Whose axes `force` is in.
            relativeTo: RelativeTo [Type::Choice(RelativeTo::WORDS)] = RelativeTo::Attachment0;
            /// Pushes at the centre of mass of the part and what is welded to it, and so does not turn them.
            applyAtCenterOfMass: bool [BOOL] = false;
        }
    }
}

class! {
    /// A steady twist.
    Torque: Force {
        stored {
            /// About each axis.
            torque: Vec3 [VECTOR] = Vec3::ZERO;
            /// Whose axes `torque` is in.
            relativeTo: RelativeTo [Type::Choice(RelativeTo::WORDS)] = RelativeTo::Attachment0;
        }
    }
}

class! {
    /// A flat surface in the air, such as a wing, sail or keel. Its normal is the attachment's Y.
    AeroForce: Force {
        stored {
            /// In square metres.
            area: f64 [NOT_NEGATIVE] = 1.0;
            /// Lift for each radian of angle of attack.
            liftCoefficient: f64 [NOT_NEGATIVE] = 5.0;
            /// Degrees of angle of attack past which lift fades. It is gone at twice this.
            stallAngle: f64 [between(0.0, 90.0)] = 15.0;
            /// Drag against any motion.
            dragCoefficient: f64 [NOT_NEGATIVE] = 0.02;
            /// Drag against motion along the normal.
            faceDrag: f64 [NOT_NEGATIVE] = 1.2;
            /// In kg/m³, so water's is 1000.
            airDensity: f64 [NOT_NEGATIVE] = 1.225;
            /// A wing's span squared over its area. The smaller it is, the more drag its lift costs. At 0 lift is free.
            aspectRatio: f64 [NOT_NEGATIVE] = 0.0;
        }
        live {
            /// The degrees at which the air meets it, positive from below.
            angleOfAttack: NUMBER;
            /// Whether it is past its `stallAngle`, in air that moves at 1 m/s or more.
            stalled: BOOL;
        }
    }
}

impl AeroForce {
    /// From this `airDensity` up, a surface stands for a keel or rudder and not for a wing.
    pub const WATERY: f64 = 500.0;
}

class! {
    /// A box of water. Its top is the surface.
    Water: Spatial {
        stored {
            /// Its width, depth and length in metres.
            size: Vec3 [Type::Size] = Vec3::new(100.0, 10.0, 100.0);
            /// Tonnes in a cubic metre.
            density: f64 [POSITIVE] = 1.0;
            /// Its velocity, in the world's axes.
            current: Vec3 [VECTOR] = Vec3::ZERO;
            /// Its colour.
            color: Color [Type::Color] = Color::rgb(0.08, 0.38, 0.55);
            /// Metres from crest to trough, of the larger waves. At most a quarter of `waveLength`, and 1.4 times the
            /// water's depth, counts.
            waveHeight: f64 [between(0.0, 1000.0)] = 0.0;
            /// Metres from crest to crest.
            waveLength: f64 [between(0.5, 10000.0)] = 20.0;
            /// The way that the waves travel, in the world's axes.
            waveDirection: Vec3 [VECTOR] = Vec3::X;
        }
        methods {
            /// The world's Y of the surface over or under that point, now.
            heightAt(position: VECTOR) -> NUMBER;
        }
    }
}
