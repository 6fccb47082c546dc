//! Distance, panning and Doppler.

use glam::Vec3;

const SPEED_OF_SOUND: f32 = 343.0;
/// How much of a sound from straight to one side is kept from the far ear.
const WIDTH: f32 = 0.85;

#[derive(Clone, Copy, Debug, Default)]
pub struct Listener {
    pub position: Vec3,
    pub velocity: Vec3,
    pub right: Vec3,
}

#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub position: Vec3,
    pub velocity: Vec3,
    /// The metres within which it is at full volume, and from which it is silent.
    pub reach: [f32; 2],
}

impl Listener {
    /// The gain in each ear, and the ratio of the pitch.
    pub(crate) fn hear(&self, spot: Spot) -> ([f32; 2], f32) {
        let ([near, far], offset) = (spot.reach, spot.position - self.position);
        let (distance, way) = (offset.length(), offset.normalize_or_zero());
        let gain = match distance {
            _ if distance <= near.min(far) => 1.0,
            _ if distance < far => {
                near.max(0.1) / distance.max(0.1) * (1.0 - ((distance - near) / (far - near)).powi(2))
            }
            _ => 0.0,
        };
        // Something very near is all around, or it would jump from ear to ear.
        let pan = WIDTH * way.dot(self.right) * (distance / 2.0).min(1.0);
        let along = |velocity: Vec3| SPEED_OF_SOUND + velocity.dot(way).clamp(-0.5 * SPEED_OF_SOUND, SPEED_OF_SOUND);
        ([1.0 - pan, 1.0 + pan].map(|share| gain * share.sqrt()), along(self.velocity) / along(spot.velocity))
    }
}
