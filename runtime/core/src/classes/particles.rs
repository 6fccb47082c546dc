//! Smoke, sparks and ribbons. They are only drawn, and never change the simulation.

use super::Instance;
use super::prelude::*;

const SECONDS: Type = between(0.0, 60.0);
const SPEED: Type = between(-10_000.0, 10_000.0);
const WIDTH: Type = between(0.0, 1000.0);

crate::value::choice! {
    /// A side of a part or attachment.
    Face { Right = "right", Top = "top", Back = "back", Left = "left", Bottom = "bottom", Front = "front" }
}

class! {
    /// Something that fades from one look to another as it ages.
    Effect: Instance [engine_only] {
        stored {
            /// Whether it makes more by itself.
            enabled: bool [BOOL] = true;
            /// Its colour when new.
            colorStart: Color [COLOR] = Color::rgb(1.0, 1.0, 1.0);
            /// Its colour at the end.
            colorEnd: Color [COLOR] = Color::rgb(1.0, 1.0, 1.0);
            /// When new. At 1 it is invisible.
            transparencyStart: f64 [SHARE] = 0.0;
            /// The same at the end.
            transparencyEnd: f64 [SHARE] = 1.0;
            /// At 0 it is lit like smoke. At 1 it glows, and adds its light to what is behind.
            lightEmission: f64 [SHARE] = 0.0;
        }
    }
}

class! {
    /// Throws out particles from anywhere in the part that it is in, or from its attachment.
    ParticleEmitter: Effect {
        stored {
            /// Particles a second.
            rate: f64 [between(0.0, 100_000.0)] = 20.0;
            /// The fewest seconds that one lasts.
            lifetimeMin: f64 [SECONDS] = 1.0;
            /// The most.
            lifetimeMax: f64 [SECONDS] = 2.0;
            /// The least metres a second that one starts with.
            speedMin: f64 [SPEED] = 2.0;
            /// The most.
            speedMax: f64 [SPEED] = 4.0;
            /// Which way they go.
            emissionDirection: Face [Type::Choice(Face::WORDS)] = Face::Top;
            /// Degrees by which they may stray from that. At 180 they go every way.
            spreadAngle: f64 [between(0.0, 180.0)] = 15.0;
            /// In metres a second squared, and the world's axes.
            acceleration: Vec3 [VECTOR] = Vec3::ZERO;
            /// How fast the air brings them to the speed of the wind, per second.
            drag: f64 [between(0.0, 1000.0)] = 0.0;
            /// Metres across when new.
            sizeStart: f64 [WIDTH] = 0.5;
            /// The same at the end.
            sizeEnd: f64 [WIDTH] = 1.0;
            /// A PNG or JPEG file. With none, a particle is a soft puff.
            texture: Text [TEXT] = "".into();
            /// The share of its part's velocity that they start with.
            velocityInheritance: f64 [between(-10.0, 10.0)] = 0.0;
        }
        methods {
            /// Throws out that many at once, 16 by default, enabled or not.
            emit [once](count: Type::Optional(&between(0.0, 100_000.0)));
        }
        signals {
            /// `emit` was called.
            emitted [relayed](count: NUMBER);
        }
    }
}

class! {
    /// A ribbon that two attachments leave behind them.
    Trail: Effect {
        stored {
            /// One edge.
            attachment0: Link [MAYBE_ATTACHMENT] = None;
            /// The other.
            attachment1: Link [MAYBE_ATTACHMENT] = None;
            /// Seconds that each stretch lasts.
            lifetime: f64 [SECONDS] = 1.0;
        }
    }
}
