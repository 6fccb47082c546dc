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

use glam::Vec2;
use skidpad_core::ground::Material;

use super::SUBSTEP;
use super::lanes::{Compare, LANES, Lanes, Mask, Pairs, Spread, Vectors, gather, pick};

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

/// Four [`TyreSettings`].
#[derive(Default)]
pub struct Tyres {
    grip: Pairs,
    peak_slip: Pairs,
    /// One over that.
    slip_scale: Pairs,
    slide_grip: Lanes,
    load_sensitivity: Lanes,
    relaxation: Lanes,
    camber_stiffness: Lanes,
    pub rolling_resistance: Lanes,
}

/// How four tyres meet the ground in one substep.
pub struct Footprints {
    pub load: Lanes,
    /// The load over the mean of the vehicle's wheels at rest.
    pub relative_load: Lanes,
    /// What the ground multiplies the grip by.
    pub ground_grip: Lanes,
    /// Of the hub over the ground, in metres a second.
    pub velocity: Pairs,
    /// Radians towards +y.
    pub lean: Lanes,
    pub radius: Lanes,
    /// One over the least mass that a force here moves, in tonnes.
    pub mobility: Lanes,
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

/// Four [`Tread`]s.
pub struct Treads {
    slip: Pairs,
    secant: Lanes,
    force: Lanes,
}

/// A substep that is under way: the tread's force as a straight line in the speed of the rim, which is not yet known.
#[derive(Default)]
pub struct Bending {
    /// The force along x at the present speed of the rim, and its rise for each metre a second more.
    pub force: Lanes,
    pub stiffness: Lanes,
    peak_force: Pairs,
    /// h / L.
    rate: Lanes,
    /// 1 / (1 + speed · h / L).
    decay: Lanes,
    /// The damping time over h.
    lead: Lanes,
    camber_force: Lanes,
    /// The force that would stop a slide of a metre a second in the substep.
    stopping: Lanes,
    pub velocity: Pairs,
}

/// The share of the peak force at `s`, over `s`. It takes the square of `s`.
///
/// Up to the peak it is within 0.2% of sin(1.35 · atan(2.32 s)), and it has a level top.
#[inline(always)]
fn share_per_slip(squared: Lanes, slide_grip: Lanes) -> Lanes {
    let (gripping, is_past_peak) =
        ((STEEPNESS + 3.58 * squared) / (1.0 + squared * (4.488 + 1.224 * squared)), squared.above(1.0));
    if !is_past_peak.any() {
        return gripping;
    }
    let s = squared.sqrt();
    let past = (s - 1.0) / 3.0;
    pick(is_past_peak, (slide_grip + (1.0 - slide_grip) / (1.0 + past * past)) / s, gripping)
}

/// The share of its peak force that a tyre gives at that `gripUsed`.
pub fn grip_share(grip_used: f32, slide_grip: f32) -> f32 {
    grip_used * share_per_slip((grip_used * grip_used).spread(), slide_grip.spread()).x
}

/// Of the tread over the ground, backwards. `rim_speed` is the wheel's spin times its radius.
#[inline(always)]
pub fn slide_of(rim_speed: Lanes, velocity: Pairs) -> Pairs {
    Vectors([rim_speed, Lanes::ZERO]) - velocity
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
}

impl Tyres {
    #[inline]
    pub fn of(tyres: [&TyreSettings; LANES]) -> Self {
        let peak_slip = Pairs::gather(tyres, |own| own.peak_slip);
        Self {
            grip: Pairs::gather(tyres, |own| own.grip),
            peak_slip,
            slip_scale: peak_slip.map(Lanes::recip),
            slide_grip: gather(tyres, |own| own.slide_grip),
            load_sensitivity: gather(tyres, |own| own.load_sensitivity),
            relaxation: gather(tyres, |own| own.relaxation),
            camber_stiffness: gather(tyres, |own| own.camber_stiffness),
            rolling_resistance: gather(tyres, |own| own.rolling_resistance),
        }
    }

    #[inline(always)]
    fn peak_force(&self, footprint: &Footprints) -> Pairs {
        let kept = (1.0 - self.load_sensitivity * (footprint.relative_load - 1.0)).at_least(0.5);
        (self.grip * (footprint.ground_grip * kept)).map(|grip| grip.at_most(MOST_GRIP)) * footprint.load
    }
}

impl Tread {
    pub fn grip_used(&self, tyre: &TyreSettings) -> f32 {
        (self.slip / tyre.peak_slip).length()
    }
}

impl Treads {
    #[inline]
    pub fn of(treads: [&Tread; LANES]) -> Self {
        Self {
            slip: Pairs::gather(treads, |own| own.slip),
            secant: gather(treads, |own| own.secant),
            force: gather(treads, |own| own.force),
        }
    }

    #[inline]
    pub fn lane(&self, lane: usize) -> Tread {
        Tread { slip: self.slip.lane(lane), secant: self.secant[lane], force: self.force[lane] }
    }

    #[inline(always)]
    pub fn begin(&self, tyre: &Tyres, footprint: &Footprints, rim_speed: Lanes) -> Bending {
        let (velocity, peak_force) = (footprint.velocity, tyre.peak_force(footprint));
        let (slide, slope) = (slide_of(rim_speed, velocity), peak_force * tyre.slip_scale);
        // A longer relaxation softens the spring and leaves the steady force alone, so it is how stability is kept.
        let stiffness = STEEPNESS * SUBSTEP * SUBSTEP * footprint.mobility * slope.x().at_least(slope.y());
        let length = (tyre.relaxation * footprint.radius).at_least(1e-4).at_least(stiffness * (1.0 / STABLE.0));
        let speed = velocity.x().abs().at_least(slide.length() / MOST_SLIP);
        let damping = DAMPING.0 + (DAMPING.1 - DAMPING.0) * (speed / DAMPED_SPEED).at_most(1.0);
        let lead = (damping / SUBSTEP).at_most(STABLE.1 * length / stiffness.at_least(1e-20));
        let rate = SUBSTEP / length;
        let decay = (1.0 + speed * rate).recip();
        let next = (self.slip.x() + slide.x() * rate) * decay;
        // A wheel that stands still gets no push from leaning.
        let thrust =
            tyre.camber_stiffness * footprint.lean * footprint.load * (velocity.x().abs() / CRAWL).at_most(1.0);
        Bending {
            force: self.secant * slope.x() * (next + lead * (next - self.slip.x())),
            stiffness: self.secant * slope.x() * (1.0 + lead) * rate * decay,
            peak_force,
            rate,
            decay,
            lead,
            stopping: (footprint.mobility * SUBSTEP).at_least(1e-20).recip(),
            camber_force: thrust.within(-peak_force.y(), peak_force.y()),
            velocity,
        }
    }

    /// Ends the substep with the rim's new speed, and returns the force. A tread that is not loaded springs back.
    #[inline(always)]
    pub fn finish(&mut self, tyre: &Tyres, bending: &Bending, rim_speed: Lanes, is_loaded: Mask) -> Pairs {
        let (slide, scale) = (slide_of(rim_speed, bending.velocity), tyre.slip_scale);
        let mut next = (self.slip + slide * bending.rate) * bending.decay;
        // The tread lets go at its peak. Without this, a slow push would wind it up.
        let steady =
            (slide * scale * bending.velocity.x().abs().at_least(CRAWL).recip()).length_squared().at_least(1.0);
        let squared = (next * scale).length_squared();
        if squared.above(steady).any() {
            next = next * pick(squared.above(steady), (steady / squared).sqrt(), 1.0);
        }
        let scaled = (next + (next - self.slip) * bending.lead) * scale;
        let secant = share_per_slip(scaled.length_squared(), tyre.slide_grip);
        let shares = scaled * secant;
        let mut force = shares * bending.peak_force;
        // A sudden load must not multiply the force of a tread that is bent already, or a wheel that jams against an edge
        // is fired off it. So the force grows by little more than would stop the slide.
        let size = force.length();
        let most = GROWTH * self.force + (slide.dot(force) / size).at_least(0.0) * bending.stopping;
        let kept = pick(size.above(most), most / size, 1.0);
        force = force * kept;
        // Leaning gets only what slip has left of the grip.
        force.0[1] += pick(squared.below(1.0), bending.camber_force * (1.0 - shares.length()), 0.0);
        *self = Self {
            slip: next.only(is_loaded),
            secant: pick(is_loaded, secant, STEEPNESS),
            force: pick(is_loaded, size * kept, 0.0),
        };
        force
    }

    /// The slip ratio that is left before the peak, beside the present slip angle. Some is always left.
    #[inline(always)]
    pub fn spare_slip_ratio(&self, tyre: &Tyres) -> Lanes {
        let across = self.slip.y() * tyre.slip_scale.y();
        tyre.peak_slip.x() * (0.8 - across * across).at_least(0.06).sqrt()
    }

    /// How far behind the middle of the contact the side force acts, in radii. It is gone at the peak.
    #[inline]
    pub fn trail(&self, tyre: &Tyres) -> Lanes {
        TRAIL * (1.0 - (self.slip * tyre.slip_scale).length()).at_least(0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn share(s: f32) -> f32 {
        grip_share(s, 0.6)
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
