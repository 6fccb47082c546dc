//! Limits on a turn that are so wide that their ends nearly meet.
//!
//! rapier sees only an angle from -180° to 180°, and would let it slip from one end to the other. So the turn is followed
//! here, and rapier is given the part of the range that is near it.

use std::f32::consts::PI;

use rapier3d::prelude::{GenericJoint, JointAxis};
use skidpad_core::wrap_angle;

/// Radians to each side.
const WINDOW: f32 = 2.0 * PI / 3.0;

#[derive(Clone, Copy)]
pub struct Turn {
    /// In radians, and not wrapped.
    pub angle: f32,
    limits: [f32; 2],
}

impl Turn {
    /// Nothing unless the limits on the joint's twist need it. `angle` is where it is now.
    pub fn of(joint: &GenericJoint, angle: f32) -> Option<Self> {
        let limits = joint.limits(JointAxis::AngX).map(|limits| [limits.min, limits.max])?;
        let is_wide = limits[1] - limits[0] > 2.0 * WINDOW || limits[1].max(-limits[0]) > 0.99 * PI;
        // It is taken to be on the side of its range.
        let middle = limits[0].midpoint(limits[1]);
        let angle = if (angle - middle).abs() > PI + 0.1 { middle + wrap_angle(angle - middle) } else { angle };
        is_wide.then_some(Self { angle, limits })
    }

    pub fn follow(&mut self, twist: f32, joint: &mut GenericJoint) {
        let [lower, upper] = self.limits;
        self.angle += wrap_angle(twist - self.angle);
        let middle = self.angle.clamp(lower, upper);
        joint.set_limits(JointAxis::AngX, [lower.max(middle - WINDOW), upper.min(middle + WINDOW)]);
    }
}
