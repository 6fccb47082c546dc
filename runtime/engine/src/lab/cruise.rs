//! Holding a car at a speed, whether its controller takes the throttle for a push or for a speed to reach.

use skidpad_core::{DT, ticks_in};

use super::rig::{Rig, Sample, TIME_LIMIT, Tried};

/// Some controllers brake, or let the wheels go, with none.
const LEAST_THROTTLE: f32 = 0.002;
/// Radians of slide at which it lets go of the throttle, on its way up to speed.
const MOST_SLIDE: f32 = 0.05;

pub struct Cruise {
    goal: f32,
    /// The throttle for each m/s that it is short, and the least that this is lowered to.
    gain: f32,
    least_gain: f32,
    /// The throttle that holds the speed.
    trim: f32,
    last: Sample,
    /// The last change in speed.
    gained: f32,
}

impl Cruise {
    /// Takes a car from rest to about that speed, in a straight line, and stops as soon as it is there.
    pub fn reach(rig: &mut Rig, goal: f32) -> Tried<Sample> {
        rig.reset()?;
        let mut last = rig.step(0.0, 0.0)?;
        for _ in 0..ticks_in(TIME_LIMIT.into()) {
            let slide = if last.speed() > 0.1 * goal { last.slide().abs() } else { 0.0 };
            last = rig.step((1.0 - slide / MOST_SLIDE).max(LEAST_THROTTLE), 0.0)?;
            if last.speed() >= goal || last.is_sideways() {
                break;
            }
        }
        rig.has_spun |= last.is_sideways();
        Ok(last)
    }

    /// The same, and then lets it settle there. `top` is about its top speed.
    pub fn settle(rig: &mut Rig, goal: f32, top: f32) -> Tried<Self> {
        let last = Self::reach(rig, goal)?;
        let mut cruise =
            Self { goal, gain: 5.0 / goal.max(5.0), least_gain: 0.5 / top, trim: goal / top, last, gained: 0.0 };
        cruise.hold(rig, 0.0, 4.0)?;
        Ok(cruise)
    }

    pub fn step(&mut self, rig: &mut Rig, steer: f32) -> Tried<Sample> {
        let short = self.goal - self.last.speed();
        self.trim = (self.trim + self.gain * short * DT).clamp(0.0, 1.0);
        let now = rig.step((self.trim + self.gain * short).clamp(LEAST_THROTTLE, 1.0), steer)?;
        // A controller that chases a speed answers at once, and too much gain would have it surge in every other tick.
        let gained = now.speed() - self.last.speed();
        if gained * self.gained < 0.0 && gained.abs() > 0.01 * self.goal * DT {
            self.gain = (0.85 * self.gain).max(self.least_gain);
        }
        (self.last, self.gained) = (now, gained);
        rig.has_spun |= now.is_sideways();
        Ok(now)
    }

    pub fn hold(&mut self, rig: &mut Rig, steer: f32, seconds: f32) -> Tried<Vec<Sample>> {
        (0..ticks_in(seconds.into())).map(|_| self.step(rig, steer)).collect()
    }

    pub fn speed(&self) -> f32 {
        self.last.speed()
    }
}
