//! Which gear is in, and when an automatic shifts.

use smallvec::SmallVec;

use super::DrivetrainSettings;
use crate::DT;
use crate::vehicles::SUBSTEP;
use crate::vehicles::Within;

/// The share of the limit at which it shifts up, when cruising and when flat out.
const SHIFT_UP: (f32, f32) = (0.45, 0.96);
/// It shifts down once the lower gear would be this much under that, which is why it does not hunt.
const MARGIN: f32 = 0.16;
/// Seconds over which it forgets a heavy foot, so that lifting for a corner keeps the gear.
const MEMORY: f32 = 4.0;
/// Seconds after a shift before it makes another the same way, and before it goes back.
const PATIENCE: (f32, f32) = (0.3, 1.5);
/// Wheels that spin faster than the ground by more than this are spinning, and that is no reason to shift.
const MOST_SLIP: f32 = 1.12;

#[derive(Clone, Default)]
pub struct GearboxSettings {
    /// There is at least one.
    pub ratios: SmallVec<[f32; 8]>,
    pub reverse_ratio: f32,
    pub final_drive: f32,
    pub is_automatic: bool,
    /// Seconds.
    pub shift_time: f32,
}

impl GearboxSettings {
    pub fn top_gear(&self) -> i32 {
        self.ratios.len() as i32
    }

    /// Turns of the engine for each forward turn of the wheels.
    pub fn ratio(&self, gear: i32) -> f32 {
        match gear {
            ..0 => -self.reverse_ratio * self.final_drive,
            0 => 0.0,
            _ => self.ratios[gear.min(self.top_gear()) as usize - 1] * self.final_drive,
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Gearbox {
    pub gear: i32,
    pub has_shifted: bool,
    /// False until it has been given its first gear, which is no shift.
    has_started: bool,
    /// Seconds.
    shift_left: f32,
    since_shift: f32,
    last_step: i32,
    /// The throttle, remembered.
    demand: f32,
}

impl Gearbox {
    pub fn is_shifting(&self) -> bool {
        self.shift_left > 0.0
    }

    /// Passes a substep, and returns the share of what was left of the shift that it took.
    pub fn advance_shift(&mut self) -> f32 {
        let share = SUBSTEP / self.shift_left.max(SUBSTEP);
        self.shift_left = (self.shift_left - SUBSTEP).max(0.0);
        share
    }

    /// The spins are the driven wheels' own, and that at which they would roll. It does not shift without the second.
    pub fn choose(&mut self, settings: &DrivetrainSettings, wheel_spin: f32, ground_spin: Option<f32>) {
        let asked = settings.gear.min(settings.gearbox.top_gear());
        if !self.has_started {
            (self.gear, self.has_started, self.since_shift) = (asked, true, PATIENCE.1);
        }
        self.demand = settings.throttle.max(self.demand - DT / MEMORY);
        self.since_shift += DT;
        let is_free = asked == self.gear && asked > 0 && settings.gearbox.is_automatic && !self.is_shifting();
        let gear = match ground_spin {
            Some(ground) if is_free => {
                self.best_gear(settings, wheel_spin.within(ground.max(0.0), MOST_SLIP * ground.max(0.0)))
            }
            _ => asked,
        };
        if gear != self.gear {
            self.has_shifted = true;
            // There is no drive to break when it comes out of neutral.
            self.shift_left = if self.gear == 0 { 0.0 } else { settings.gearbox.shift_time };
            (self.last_step, self.gear, self.since_shift) = ((gear - self.gear).signum(), gear, -self.shift_left);
        }
    }

    fn best_gear(&self, settings: &DrivetrainSettings, spin: f32) -> i32 {
        let DrivetrainSettings { engine, gearbox, throttle, .. } = settings;
        let revs = |gear| spin * gearbox.ratio(gear) / engine.limit;
        let pull = |gear| engine.full_torque(spin * gearbox.ratio(gear)) * gearbox.ratio(gear);
        let may_step = |step| self.since_shift > if step == -self.last_step { PATIENCE.1 } else { PATIENCE.0 };
        let idle = engine.idle / engine.limit;
        let high = (SHIFT_UP.0 + (SHIFT_UP.1 - SHIFT_UP.0) * self.demand).max(idle + 2.0 * MARGIN).min(SHIFT_UP.1);
        let (gear, next) = (self.gear, self.gear + 1);
        // It has been thrown to this speed, and the gears between would lock the wheels.
        if revs(gear) > MOST_SLIP * MOST_SLIP {
            return (gear..gearbox.top_gear()).find(|&gear| revs(gear) < SHIFT_UP.1).unwrap_or(gearbox.top_gear());
        }
        // An engine whose torque falls away early pulls harder in the next gear before it is at its limit.
        let pulls_better = |gear: i32, by: f32| revs(gear) > SHIFT_UP.0 && pull(gear + 1) > by * pull(gear);
        let is_due = *throttle > 0.0 && revs(next) > 1.2 * idle && (revs(gear) > high || pulls_better(gear, 1.0));
        if next <= gearbox.top_gear() && may_step(1) && (is_due || revs(gear) > SHIFT_UP.1) {
            return next;
        }
        let suits = |&lower: &i32| revs(lower) < high - MARGIN && !pulls_better(lower, 0.9);
        let is_stalling = revs(gear) < idle;
        (1..gear).find(suits).filter(|_| may_step(-1) || is_stalling).unwrap_or(gear)
    }
}
