//! The wheel that keys, pads and bots turn against a seat's SpringEffects.

use glam::DVec2;
use skidpad_core::classes::{SpringCurve, SpringEffect};
use skidpad_core::{Class, InstanceId, TICK_SECONDS, Tree, ticks_in};

use super::Input;

/// The seconds in which full force would turn it from the middle to the stop.
const WIND_ON_SECONDS: f64 = 0.15;
/// It reads in these steps, so that it comes to rest.
const RESOLUTION: f64 = 1000.0;
/// More in one seat are left out.
const MOST_EFFECTS: usize = 64;

#[derive(Clone)]
struct Felt {
    effect: InstanceId,
    duration: f64,
    /// The first tick on which it no longer acts.
    ends_at: u64,
}

#[derive(Clone, Default)]
pub struct Steering {
    /// From -1 to 1.
    position: f64,
    felt: Vec<Felt>,
    /// The effects that acted in the last tick.
    pub acting: Vec<(InstanceId, SpringCurve)>,
}

impl Steering {
    /// Advances a tick, and returns the seat's `steer`.
    pub fn turn(&mut self, tree: &Tree, seat: InstanceId, input: Input, tick: u64) -> f64 {
        self.find_effects(tree, seat, tick);
        let curves = || self.acting.iter().map(|(_, curve)| curve).filter(|curve| curve.steers());
        // A real wheel is moved by the real forces.
        if input.has_force_feedback || curves().next().is_none() {
            self.position = input.right;
            return input.right;
        }
        // Many effects together are stiff enough to overshoot in one step.
        let substeps = curves().count();
        for _ in 0..substeps {
            let at = DVec2::X * self.position * SpringEffect::FULL;
            let force = input.right + curves().map(|curve| curve.force_at(at).x).sum::<f64>() / SpringEffect::FULL;
            self.position = (self.position + force * TICK_SECONDS / WIND_ON_SECONDS / substeps as f64).clamp(-1.0, 1.0);
        }
        (self.position * RESOLUTION).round() / RESOLUTION + 0.0
    }

    fn find_effects(&mut self, tree: &Tree, seat: InstanceId, tick: u64) {
        let is_on = |&id: &InstanceId| tree.class(id) == Class::SpringEffect && tree.get(id, SpringEffect::enabled);
        let feel = |effect| {
            let duration = tree.get(effect, SpringEffect::duration);
            let known = self.felt.iter().find(|felt| felt.effect == effect && felt.duration == duration).cloned();
            known.unwrap_or(Felt { effect, duration, ends_at: tick.saturating_add(ticks_in(duration)) })
        };
        self.felt = tree.descendants(seat).filter(is_on).take(MOST_EFFECTS).map(feel).collect();
        let acting = self.felt.iter().filter(|felt| tick < felt.ends_at);
        self.acting = acting.map(|felt| (felt.effect, SpringCurve::of(tree, felt.effect))).collect();
    }
}
