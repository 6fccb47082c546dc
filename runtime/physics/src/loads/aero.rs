//! `AeroForce`.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::Vec3;
use skidpad_core::classes::AeroForce;
use skidpad_core::{CFrame, InstanceId, Tree};

use super::sum::LoadSum;

/// Keeps the product of an area, a density and a speed squared finite.
const LARGEST_SETTING: f32 = 1e9;

pub struct Surface {
    pub force: Vec3,
    /// In radians.
    pub attack: f32,
    pub is_stalled: bool,
    frame: CFrame,
    /// How the force falls with velocity, along the normal and in any direction.
    normal_rate: f32,
    skin_rate: f32,
}

/// The share of lift that is left at an angle of attack: all of it up to the stall, and none at twice that.
fn unstalled(angle: f32, stall: f32) -> f32 {
    let past = ((angle - stall) / stall.min(FRAC_PI_2 - stall).max(1e-6)).clamp(0.0, 1.0);
    1.0 - past * past * (3.0 - 2.0 * past)
}

impl Surface {
    /// `velocity` is the surface's, through the air.
    pub fn new(tree: &Tree, id: InstanceId, frame: CFrame, velocity: Vec3) -> Self {
        let setting = |property| tree.float(id, property).min(LARGEST_SETTING);
        let q = 0.5 * setting(AeroForce::airDensity) / 1000.0 * setting(AeroForce::area);
        let (normal, speed, direction) = (frame.up(), velocity.length(), velocity.normalize_or_zero());
        let face_rate = q * setting(AeroForce::faceDrag) * velocity.dot(normal).abs();
        let mut skin_rate = q * setting(AeroForce::dragCoefficient) * speed;

        // A flat surface has no front, so this holds whichever way it travels.
        let attack = (-direction.dot(normal)).clamp(-1.0, 1.0).asin();
        let (stall, aspect) = (setting(AeroForce::stallAngle).to_radians(), setting(AeroForce::aspectRatio));
        let lift_rate = q * speed * setting(AeroForce::liftCoefficient) * unstalled(attack.abs(), stall);
        if aspect > 0.0 {
            let lift_coefficient = setting(AeroForce::liftCoefficient) * unstalled(attack.abs(), stall) * attack;
            skin_rate += q * speed * (lift_coefficient * lift_coefficient / (PI * aspect)).min(LARGEST_SETTING);
        }
        let lift = normal.reject_from_normalized(direction).normalize_or_zero() * (lift_rate * speed * attack);

        let force = lift - normal * (face_rate * velocity.dot(normal)) - velocity * skin_rate;
        let is_stalled = speed >= 1.0 && attack.abs() > stall;
        // Drag grows with the square of speed, so it is steeper than its force over its speed.
        Self {
            force,
            attack,
            is_stalled,
            frame,
            normal_rate: lift_rate + 1.25 * face_rate,
            skin_rate: 1.25 * skin_rate,
        }
    }

    pub fn add_to(&self, sum: &mut LoadSum, flow: Vec3) {
        let at = self.frame.position;
        sum.add_air(self.force, at, flow);
        sum.resist(self.normal_rate + self.skin_rate, self.frame.up(), at);
        sum.resist(self.skin_rate, self.frame.right(), at);
        sum.resist(self.skin_rate, self.frame.look(), at);
    }
}
