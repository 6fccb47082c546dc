//! The spring, damper and stops of a wheel with a Tyre.
//!
//! The wheel has no bounce of its own: it follows the ground, and its mass rides with the chassis. So an edge gives
//! the damper the same impulse wherever in a tick it is met. With travel x, the force is
//!
//! ```text
//! F = weight of the wheel + k x + c x' + the bar's force + the stop's
//! ```
//!
//! It is taken at the end of the substep, by one step from the last force F₀, which is stable at any stiffness:
//!
//! ```text
//! F = F₀ + (F(foreseen x, foreseen x') - F₀) / (1 + (c h + k h²) · mobility)
//! ```

use std::f32::consts::TAU;

use super::SUBSTEP;
use super::lanes::{Compare, LANES, Lanes, Mask, Spread, gather, pick};
use crate::DT;
use crate::vehicles::Within;

/// The natural frequency of a stop under its load, in radians a second. It is critically damped.
const STOP_RATE: f32 = 90.0;
/// Hertz. A stiffer spring would be no different at this step.
const HIGHEST_FREQUENCY: f32 = 30.0;
/// How high a spring can throw its load, in radii of the wheel.
const HIGHEST_HOP: f32 = 3.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct SuspensionSettings {
    /// Hertz.
    pub frequency: f32,
    pub damping_ratio: f32,
    pub rebound_ratio: f32,
    pub anti_roll: f32,
    /// Metres along the mount's Y, the lesser first.
    pub limits: [f32; 2],
}

/// A stiff spring that only pushes.
#[derive(Clone, Copy, Default)]
pub struct Stop {
    stiffness: f32,
    damping: f32,
    /// Metres. Deeper than this it pushes no harder, so that it never throws out what starts deep inside it.
    deepest: f32,
}

/// Here travel is positive towards the chassis, whichever way up the mount is.
#[derive(Clone, Copy, Default)]
pub struct Suspension {
    pub stiffness: f32,
    /// While it compresses, and while it extends.
    damping: [f32; 2],
    /// The wheel's own weight, which the ground carries and the spring does not.
    weight: f32,
    pub droop: f32,
    pub bump: f32,
    stop: Stop,
    /// Metres a second. It stops pushing there, so that a spring which is made stiff while pressed does not fire the car.
    fastest_rebound: f32,
}

/// Four [`Stop`]s.
struct Stops {
    stiffness: Lanes,
    damping: Lanes,
    deepest: Lanes,
}

/// Four [`Suspension`]s.
pub struct Springs {
    stiffness: Lanes,
    damping: [Lanes; 2],
    weight: Lanes,
    pub droop: Lanes,
    pub bump: Lanes,
    stop: Stops,
    fastest_rebound: Lanes,
}

/// A motion along a spring, as it would be at the end of the substep if its force stayed the same.
#[derive(Clone, Copy)]
pub struct Stroke {
    pub position: Lanes,
    pub speed: Lanes,
}

/// A force with its rise for each metre and for each metre a second.
#[derive(Clone, Copy)]
struct Law {
    force: Lanes,
    stiffness: Lanes,
    damping: Lanes,
}

impl Law {
    #[inline(always)]
    fn step_from(self, last: Lanes, mobility: Lanes) -> Lanes {
        let give = (self.damping + self.stiffness * SUBSTEP) * SUBSTEP * mobility;
        (last + (self.force - last) / (1.0 + give)).at_least(0.0)
    }

    /// `other` in the lanes of `mask`.
    #[inline(always)]
    fn or(self, mask: Mask, other: Self) -> Self {
        Self {
            force: pick(mask, other.force, self.force),
            stiffness: pick(mask, other.stiffness, self.stiffness),
            damping: pick(mask, other.damping, self.damping),
        }
    }
}

impl SuspensionSettings {
    /// Radians a second.
    fn rate(&self) -> f32 {
        TAU * self.frequency.clamp(1e-3, HIGHEST_FREQUENCY)
    }

    /// The limits, where `side` is 1 if the mount's Y points at the chassis and -1 if at the ground.
    pub fn travel(&self, side: f32) -> [f32; 2] {
        if side > 0.0 { self.limits } else { [-self.limits[1], -self.limits[0]] }
    }

    /// The travel under the vehicle's own weight.
    pub fn sag(&self, gravity: f32, side: f32) -> f32 {
        let [droop, bump] = self.travel(side);
        (gravity / (self.rate() * self.rate())).within(droop, bump)
    }

    /// `wheel` is the wheel's mass and radius.
    pub fn under(
        &self,
        sprung_mass: f32,
        [wheel_mass, radius]: [f32; 2],
        gravity: f32,
        stop: Stop,
        side: f32,
    ) -> Suspension {
        let ([droop, bump], rate) = (self.travel(side), self.rate());
        let damping = 2.0 * self.damping_ratio * sprung_mass * rate;
        let (stiffness, damping) = (sprung_mass * rate * rate, [damping, damping * self.rebound_ratio]);
        let fastest_rebound = (2.0 * gravity.max(9.81) * HIGHEST_HOP * radius).sqrt();
        Suspension { stiffness, damping, weight: wheel_mass * gravity, droop, bump, stop, fastest_rebound }
    }
}

impl Stop {
    /// How far a tyre may be pressed in, in metres: a share of its radius, and more than its load presses it.
    pub fn clearance(radius: f32, gravity: f32) -> f32 {
        (0.15 * radius).max(2.5 * gravity / (STOP_RATE * STOP_RATE)).min(0.6 * radius)
    }

    pub fn new(mass: f32, clearance: f32) -> Self {
        Self { stiffness: mass * STOP_RATE * STOP_RATE, damping: 2.0 * mass * STOP_RATE, deepest: 2.0 * clearance }
    }

    /// When it will be pressed `depth` deep.
    pub fn force(&self, depth: f32, speed: f32, last: f32, mobility: f32) -> f32 {
        let law = Stops::of([self; LANES]).law(depth.spread(), speed.spread());
        if depth > 0.0 { law.step_from(last.spread(), mobility.spread()).x } else { 0.0 }
    }
}

impl Stops {
    #[inline]
    fn of(stops: [&Stop; LANES]) -> Self {
        Self {
            stiffness: gather(stops, |own| own.stiffness),
            damping: gather(stops, |own| own.damping),
            deepest: gather(stops, |own| own.deepest),
        }
    }

    #[inline(always)]
    fn law(&self, depth: Lanes, speed: Lanes) -> Law {
        let force = self.stiffness * depth.at_most(self.deepest) + self.damping * speed;
        Law { force, stiffness: self.stiffness, damping: self.damping }
    }
}

impl Suspension {
    pub fn turn_over(&mut self) {
        (self.droop, self.bump) = (-self.bump, -self.droop);
    }

    /// The impulse that a tick gives for each metre a second of compression.
    pub fn gain_per_tick(&self) -> f32 {
        (self.damping[0].max(self.damping[1]) + self.stiffness * DT) * DT
    }
}

impl Springs {
    #[inline]
    pub fn of(all: [&Suspension; LANES]) -> Self {
        Self {
            stiffness: gather(all, |own| own.stiffness),
            damping: [gather(all, |own| own.damping[0]), gather(all, |own| own.damping[1])],
            weight: gather(all, |own| own.weight),
            droop: gather(all, |own| own.droop),
            bump: gather(all, |own| own.bump),
            stop: Stops::of(all.map(|own| &own.stop)),
            fastest_rebound: gather(all, |own| own.fastest_rebound),
        }
    }

    /// Where a wheel at `travel` would be after a substep with nothing under it.
    #[inline(always)]
    pub fn free_travel(&self, travel: Lanes, bar: Lanes) -> Lanes {
        let drag = self.damping[1] / SUBSTEP;
        ((drag * travel - self.weight - bar) / (self.stiffness + drag)).within(self.droop, self.bump)
    }

    /// `bar` is the anti-roll bar's force, and `bar_stiffness` its rise for each metre of this wheel's travel.
    #[inline(always)]
    pub fn force(&self, stroke: Stroke, [bar, bar_stiffness]: [Lanes; 2], last: Lanes, mobility: Lanes) -> Lanes {
        let damping = pick(stroke.speed.below(0.0), self.damping[1], self.damping[0]);
        let spring = self.weight + self.stiffness * stroke.position.at_most(self.bump) + bar;
        let mut law =
            Law { force: spring + damping * stroke.speed, stiffness: self.stiffness + bar_stiffness, damping };
        let is_on_stop = stroke.position.above(self.bump);
        if is_on_stop.any() {
            let stop = self.stop.law(stroke.position - self.bump, stroke.speed);
            let both = Law {
                force: law.force + stop.force,
                stiffness: law.stiffness + stop.stiffness,
                damping: damping + stop.damping,
            };
            law = law.or(is_on_stop, both);
        }
        // A spring that is still pressed at full droop does not hit the ground with all its force: the tyre gives first.
        let (is_preloaded, depth) = ((self.stiffness * self.droop).above(0.0), stroke.position - self.droop);
        if is_preloaded.any() {
            let is_giving = is_preloaded & (self.stop.stiffness * depth).below(spring) & depth.below(self.stop.deepest);
            law = law.or(is_giving, self.stop.law(depth, stroke.speed));
        }
        let most = last + (self.fastest_rebound + stroke.speed) / (mobility * SUBSTEP).at_least(1e-30);
        law.step_from(last, mobility).at_most(most.at_least(0.0))
    }
}
