//! The force of a tyre from its slip. This is pure maths, with x along the way that the wheel rolls and y across it.
//!
//! The state is the slip, which is also how far the tread is bent, over the relaxation length L:
//!
//! ```text
//! slip' = (slip + slide · h / L) / (1 + speed · h / L)
//! ```
//!
//! At speed that settles at slide / speed, the usual slip. At rest it adds up the slide, so the tread is a spring.
//! Both directions share one budget, and the force points along the scaled slip:
//!
//! ```text
//! s = |slip / peak slip|        force = grip · load · curve(s) · (slip / peak slip) / s
//! ```

use crate::vehicles::Within;
use glam::Vec2;
use skidpad_core::ground::Material;

use super::SUBSTEP;

/// The slope of [`share_per_slip`]'s curve at no slip.
const STEEPNESS: f32 = 3.132;
/// No slip settles above this, so that the force soon follows a slide that changes its direction.
const MOST_SLIP: f32 = 4.0;
/// Metres a second. At lower speeds a slide bends the tread no further than it would at this one.
const CRAWL: f32 = 0.5;
/// The tread's damping at rest and from [`DAMPED_SPEED`] up, as a time in seconds.
const DAMPING: (f32, f32) = (0.03, 0.004);
const DAMPED_SPEED: f32 = 5.0;
/// The most that the tread's stiffness · h² and damping · h may be, over the mass that they move.
const STABLE: (f32, f32) = (0.3, 0.5);
/// Peak force over load, on any ground. With more, the load that a force moves would raise that force faster than a substep
/// can follow.
const MOST_GRIP: f32 = 8.0;
/// What a force may be multiplied by in a substep with no slide to cause it.
const GROWTH: f32 = 1.02;
/// How far behind the middle of the contact a small side force acts, in radii.
const TRAIL: f32 = 0.1;
/// On the loosest ground, the slip at the peak is greater by this many times itself.
const LOOSE_SLIP: f32 = 1.3;

#[derive(Clone, Copy, Default)]
pub struct TyreSettings {
    /// Peak force over load.
    pub grip: Vec2,
    /// The slip ratio, and the tangent of the slip angle.
    pub peak_slip: Vec2,
    pub slide_grip: f32,
    pub load_sensitivity: f32,
    /// In radii.
    pub relaxation: f32,
    /// Force over load, per radian.
    pub camber_stiffness: f32,
    pub rolling_resistance: f32,
}

/// How a tyre meets the ground in one substep.
#[derive(Clone, Copy)]
pub struct Footprint {
    pub load: f32,
    /// The load over the mean of the vehicle's wheels at rest.
    pub relative_load: f32,
    /// What the ground multiplies the grip by.
    pub ground_grip: f32,
    /// Of the hub over the ground, in metres a second.
    pub velocity: Vec2,
    /// Radians towards +y.
    pub lean: f32,
    pub radius: f32,
    /// One over the least mass that a force here moves, in tonnes.
    pub mobility: f32,
}

#[derive(Clone, Copy)]
pub struct Tread {
    /// Positive gives a positive force.
    pub slip: Vec2,
    /// The last [`share_per_slip`].
    secant: f32,
    /// The size of the last force from slip.
    force: f32,
}

impl Default for Tread {
    fn default() -> Self {
        Self { slip: Vec2::ZERO, secant: STEEPNESS, force: 0.0 }
    }
}

/// A substep that is under way: the tread's force as a straight line in the speed of the rim, which is not yet known.
#[derive(Clone, Copy, Default)]
pub struct Bending {
    /// The force along x at the present speed of the rim, and its rise for each metre a second more.
    pub force: f32,
    pub stiffness: f32,
    peak_force: Vec2,
    /// h / L.
    rate: f32,
    /// 1 / (1 + speed · h / L).
    decay: f32,
    /// The damping time over h.
    lead: f32,
    camber_force: f32,
    /// The force that would stop a slide of a metre a second in the substep.
    stopping: f32,
    velocity: Vec2,
}

/// The share of the peak force at `s`, over `s`. It takes the square of `s`.
///
/// Up to the peak it is within 0.2% of sin(1.35 · atan(2.32 s)), and it has a level top.
fn share_per_slip(squared: f32, slide_grip: f32) -> f32 {
    if squared <= 1.0 {
        return (STEEPNESS + 3.58 * squared) / (1.0 + squared * (4.488 + 1.224 * squared));
    }
    let s = squared.sqrt();
    let past = (s - 1.0) / 3.0;
    (slide_grip + (1.0 - slide_grip) / (1.0 + past * past)) / s
}

/// The share of its peak force that a tyre gives at that `gripUsed`.
pub fn grip_share(grip_used: f32, slide_grip: f32) -> f32 {
    grip_used * share_per_slip(grip_used * grip_used, slide_grip)
}

impl TyreSettings {
    #[inline]
    pub fn on(&self, material: &Material) -> Self {
        Self {
            peak_slip: self.peak_slip * (1.0 + LOOSE_SLIP * material.looseness),
            slide_grip: self.slide_grip + (1.0 - self.slide_grip) * material.looseness,
            rolling_resistance: self.rolling_resistance + material.rolling_resistance,
            ..*self
        }
    }

    pub fn peak_force(&self, footprint: &Footprint) -> Vec2 {
        let kept = (1.0 - self.load_sensitivity * (footprint.relative_load - 1.0)).max(0.5);
        (self.grip * (footprint.ground_grip * kept)).min(Vec2::splat(MOST_GRIP)) * footprint.load
    }
}

impl Tread {
    /// `rim_speed` is the wheel's spin times its radius.
    #[inline]
    pub fn begin(&self, tyre: &TyreSettings, footprint: &Footprint, rim_speed: f32) -> Bending {
        let (velocity, peak_force) = (footprint.velocity, tyre.peak_force(footprint));
        let slide = Vec2::new(rim_speed, 0.0) - velocity;
        let slope = peak_force / tyre.peak_slip;
        // A longer relaxation softens the spring and leaves the steady force alone, so it is how stability is kept.
        let stiffness = STEEPNESS * slope.max_element() * SUBSTEP * SUBSTEP * footprint.mobility;
        let length = (tyre.relaxation * footprint.radius).max(stiffness / STABLE.0).max(1e-4);
        let speed = velocity.x.abs().max(slide.length() / MOST_SLIP);
        let damping = DAMPING.0 + (DAMPING.1 - DAMPING.0) * (speed / DAMPED_SPEED).min(1.0);
        let lead = (damping / SUBSTEP).min(STABLE.1 * length / stiffness.max(1e-20));
        let rate = SUBSTEP / length;
        let decay = 1.0 / (1.0 + speed * rate);
        let next = (self.slip.x + slide.x * rate) * decay;
        // A wheel that stands still gets no push from leaning.
        let thrust = tyre.camber_stiffness * footprint.lean * footprint.load * (velocity.x.abs() / CRAWL).min(1.0);
        Bending {
            force: self.secant * slope.x * (next + lead * (next - self.slip.x)),
            stiffness: self.secant * slope.x * (1.0 + lead) * rate * decay,
            peak_force,
            rate,
            decay,
            lead,
            stopping: 1.0 / (footprint.mobility * SUBSTEP).max(1e-20),
            camber_force: thrust.within(-peak_force.y, peak_force.y),
            velocity,
        }
    }

    /// Ends the substep with the rim's new speed, and returns the force.
    #[inline]
    pub fn finish(&mut self, tyre: &TyreSettings, bending: &Bending, rim_speed: f32) -> Vec2 {
        let (slide, scale) = (Vec2::new(rim_speed, 0.0) - bending.velocity, tyre.peak_slip.recip());
        let mut next = (self.slip + slide * bending.rate) * bending.decay;
        // The tread lets go at its peak. Without this, a slow push would wind it up.
        let steady = (slide * scale / bending.velocity.x.abs().max(CRAWL)).length_squared().max(1.0);
        let squared = (next * scale).length_squared();
        if squared > steady {
            next *= (steady / squared).sqrt();
        }
        let scaled = (next + bending.lead * (next - self.slip)) * scale;
        self.slip = next;
        self.secant = share_per_slip(scaled.length_squared(), tyre.slide_grip);
        let shares = scaled * self.secant;
        let mut force = shares * bending.peak_force;
        // A sudden load must not multiply the force of a tread that is bent already, or a wheel that jams against an edge
        // is fired off it. So the force grows by little more than would stop the slide.
        let size = force.length();
        if size > GROWTH * self.force {
            let most = GROWTH * self.force + (slide.dot(force) / size).max(0.0) * bending.stopping;
            force *= (most / size).min(1.0);
        }
        self.force = force.length();
        if bending.camber_force != 0.0 {
            // Leaning gets only what slip has left of the grip.
            let left = if squared < 1.0 { 1.0 - shares.length() } else { 0.0 };
            force.y += bending.camber_force * left;
        }
        force
    }

    pub fn grip_used(&self, tyre: &TyreSettings) -> f32 {
        (self.slip / tyre.peak_slip).length()
    }

    /// The slip ratio that is left before the peak, beside the present slip angle. Some is always left.
    #[inline]
    pub fn spare_slip_ratio(&self, tyre: &TyreSettings) -> f32 {
        let across = self.slip.y / tyre.peak_slip.y;
        tyre.peak_slip.x * (0.8 - across * across).max(0.06).sqrt()
    }

    /// How far behind the middle of the contact the side force acts, in radii. It is gone at the peak.
    pub fn trail(&self, tyre: &TyreSettings) -> f32 {
        TRAIL * (1.0 - self.grip_used(tyre)).max(0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn share(s: f32) -> f32 {
        s * share_per_slip(s * s, 0.6)
    }

    #[test]
    fn the_curve_rises_like_the_magic_formula_and_falls_to_the_slide() {
        for step in 1..=100 {
            let s = step as f32 / 100.0;
            assert!((share(s) / (1.35 * (2.32 * s).atan()).sin() - 1.0).abs() < 0.003, "at {s}");
        }
        assert!((share(1.01) - 1.0).abs() < 1e-4);
        assert!((share(4.0) - 0.8).abs() < 1e-4);
        assert!((share(20.0) - 0.6).abs() < 0.015);
    }
}
