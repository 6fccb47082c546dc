//! An engine's torque.

use crate::vehicles::SUBSTEP;

/// The limiter closes the throttle over this share of the revs.
const LIMITER_BAND: f32 = 0.02;
/// A lighter engine, which would rev from nothing to its limiter in fewer substeps than this, would chatter there.
const QUICKEST_REV: f32 = 1.0 / LIMITER_BAND;

#[derive(Clone, Default)]
pub struct EngineSettings {
    /// Torques, evenly spaced from no spin to the limit. There is at least one.
    curve: Vec<f32>,
    pub strongest: f32,
    /// Radians a second.
    pub idle: f32,
    pub limit: f32,
    pub inertia: f32,
    /// The torque of its drag at the limit.
    braking: f32,
}

impl EngineSettings {
    pub fn new(
        peak: f32,
        shares: impl Iterator<Item = f32>,
        [idle, limit]: [f32; 2],
        inertia: f32,
        braking: f32,
    ) -> Self {
        let curve = Vec::from_iter(shares.map(|share| share * peak));
        let strongest = curve.iter().copied().fold(peak * braking, f32::max);
        let inertia = inertia.max(QUICKEST_REV * strongest * SUBSTEP / limit / 1.5).max(1e-15);
        Self { curve, strongest, idle: idle.min(0.8 * limit), limit, inertia, braking: peak * braking }
    }

    /// At full throttle, with no limiter.
    pub fn full_torque(&self, spin: f32) -> f32 {
        let last = self.curve.len() - 1;
        let at = (spin.abs() / self.limit).min(1.0) * last as f32;
        let [below, above] = [at as usize, (at as usize + 1).min(last)].map(|index| self.curve[index]);
        below + (above - below) * (at - (at as usize) as f32)
    }

    pub fn torque(&self, spin: f32, throttle: f32) -> f32 {
        let throttle = throttle.min(((1.0 - spin / self.limit) / LIMITER_BAND).max(0.0));
        // At idle it feeds itself enough to make up for its drag.
        let drag = if self.idle > 0.0 && spin <= self.idle {
            0.0
        } else {
            self.braking * (spin / self.limit).clamp(-4.0, 4.0)
        };
        self.full_torque(spin) * throttle - drag * (1.0 - throttle)
    }
}
