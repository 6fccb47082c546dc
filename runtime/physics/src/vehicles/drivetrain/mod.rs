//! An engine, its clutch, a gearbox and differentials. This is pure maths, in radians a second and tonne-metres.
//!
//! The engine and each wheel are rotors. The clutch, each differential and the traction control are couplings, which
//! bring a weighted sum of spins to a goal with no more than a given impulse.

mod coupling;
mod engine;
mod gearbox;

use crate::vehicles::Within;
use smallvec::SmallVec;

pub use coupling::Rotor;
pub use engine::EngineSettings;
pub use gearbox::GearboxSettings;

use super::SUBSTEP;
use coupling::Coupling;
use gearbox::Gearbox;

/// The torque that a closed clutch holds, in peak torques of the engine.
const CLUTCH_STRENGTH: f32 = 1.6;
/// Pulling away, the clutch is fully closed this share of the way from idling to the limiter.
const LAUNCH_REVS: f32 = 0.45;
/// What a limited-slip differential holds with no torque through it, in peak torques at the final drive.
const PRELOAD: f32 = 0.1;

#[derive(Clone, Default)]
pub struct DrivetrainSettings {
    pub engine: EngineSettings,
    pub gearbox: GearboxSettings,
    pub efficiency: f32,
    pub front_share: f32,
    /// At the front, at the rear and between them, from 0 for open to 1 for locked.
    pub locks: [f32; 3],
    pub has_traction_control: bool,
    pub throttle: f32,
    /// 1 is pressed.
    pub clutch: f32,
    pub gear: i32,
}

/// A wheel that it may drive.
#[derive(Clone, Copy)]
pub struct DrivenWheel {
    /// Its place among the rotors.
    pub index: usize,
    /// 1 if a positive spin rolls it forward, and otherwise -1.
    pub forward: f32,
    pub is_front: bool,
    pub opposite: Option<usize>,
    pub radius: f32,
}

/// What the ground is doing to a wheel, as spins about its own axle.
#[derive(Clone, Copy, Default)]
pub struct Rolling {
    /// The spin at which it would not slip. Nothing in the air.
    pub free_spin: Option<f32>,
    /// How much faster or slower than that it can spin and still be near its peak.
    pub spare_spin: f32,
}

struct Differential {
    coupling: Coupling,
    lock: f32,
    /// The share of the drive that passes through it.
    share: f32,
}

#[derive(Default)]
pub struct Drivetrain {
    pub settings: DrivetrainSettings,
    /// Of the engine.
    pub spin: f32,
    /// What the engine gave in the last substep.
    pub torque: f32,
    gearbox: Gearbox,
    wheels: SmallVec<[DrivenWheel; 4]>,
    /// The mean forward spin of the driven wheels, each weighted by its share of the torque.
    carrier: Coupling,
    differentials: Vec<Differential>,
    /// The front share and locks that those were made for.
    layout: Option<(f32, [f32; 3])>,
    /// The clutch has caught up, and stays closed until the engine would stall.
    is_clutch_locked: bool,
    /// On the engine, in this substep.
    clutch_impulse: f32,
    most_clutch_impulse: f32,
    ratio: f32,
    /// The most forward spin that the traction control allows the carrier, times the sign of the gear.
    fastest_carrier: Option<f32>,
}

/// What it carries over from one tick to the next.
#[derive(Clone)]
pub struct Running {
    spin: f32,
    torque: f32,
    gearbox: Gearbox,
    is_clutch_locked: bool,
    clutch_impulse: f32,
    ratio: f32,
    /// The carrier's, and then each differential's.
    impulses: SmallVec<[f32; 4]>,
}

impl Drivetrain {
    pub fn running(&self) -> Running {
        let Self { spin, torque, gearbox, is_clutch_locked, clutch_impulse, ratio, .. } = *self;
        let held = self.differentials.iter().map(|differential| differential.coupling.impulse);
        let impulses = [self.carrier.impulse].into_iter().chain(held).collect();
        Running { spin, torque, gearbox, is_clutch_locked, clutch_impulse, ratio, impulses }
    }

    /// Goes on from there, and returns the gear.
    pub fn resume(&mut self, running: Running) -> i32 {
        Running {
            spin: self.spin,
            torque: self.torque,
            gearbox: self.gearbox,
            is_clutch_locked: self.is_clutch_locked,
            clutch_impulse: self.clutch_impulse,
            ratio: self.ratio,
            ..
        } = running;
        let held = self.differentials.iter_mut().map(|differential| &mut differential.coupling);
        for (coupling, impulse) in [&mut self.carrier].into_iter().chain(held).zip(running.impulses) {
            coupling.impulse = impulse;
        }
        // It may have lost gears since.
        self.gearbox.gear = self.gearbox.gear.min(self.settings.gearbox.top_gear());
        self.gearbox.gear
    }

    pub fn connect(&mut self, wheels: SmallVec<[DrivenWheel; 4]>) {
        (self.wheels, self.layout) = (wheels, None);
    }

    /// The gear that it has gone into since the last call.
    pub fn take_shift(&mut self) -> Option<i32> {
        std::mem::take(&mut self.gearbox.has_shifted).then_some(self.gearbox.gear)
    }

    /// Whether nothing would change if it were left alone.
    pub fn is_at_rest(&self) -> bool {
        self.settings.throttle == 0.0
            && self.spin.abs() < self.settings.engine.idle + 1.0
            && !self.gearbox.is_shifting()
    }

    /// It is finite only if all of its motion is.
    pub fn sum(&self) -> f32 {
        let held: f32 = self.differentials.iter().map(|differential| differential.coupling.impulse).sum();
        self.spin + self.torque + self.clutch_impulse + self.carrier.impulse + held
    }

    pub fn stop(&mut self) {
        (self.spin, self.torque, self.clutch_impulse) = (0.0, 0.0, 0.0);
        self.lay_out();
    }

    fn lay_out(&mut self) {
        let DrivetrainSettings { front_share, locks, .. } = self.settings;
        let count = |is_front| self.wheels.iter().filter(|wheel| wheel.is_front == is_front).count() as f32;
        let counts = [count(true), count(false)];
        let front = if counts[0] == 0.0 {
            0.0
        } else if counts[1] == 0.0 {
            1.0
        } else {
            front_share
        };
        let end = |wheel: &DrivenWheel| usize::from(!wheel.is_front);
        let share = |wheel: &DrivenWheel| [front, 1.0 - front][end(wheel)] / counts[end(wheel)];
        let driven = || self.wheels.iter().filter(|wheel| share(wheel) > 0.0);
        // In speeds over the ground, so that wheels of two sizes do not wind a locked centre up.
        let radius: f32 = driven().map(|wheel| share(wheel) * wheel.radius).sum();
        let term = |wheel: &DrivenWheel, weight: f32| (wheel.index, weight * wheel.forward * wheel.radius / radius);
        self.carrier = Coupling::new(driven().map(|wheel| term(wheel, share(wheel))));
        self.differentials.clear();
        for wheel in driven().filter(|wheel| locks[end(wheel)] > 0.0) {
            if let Some(other) = driven().find(|other| Some(other.index) == wheel.opposite && other.index > wheel.index)
            {
                let coupling = Coupling::new([term(wheel, 1.0), term(other, -1.0)].into_iter());
                self.differentials.push(Differential { coupling, lock: locks[end(wheel)], share: 2.0 * share(wheel) });
            }
        }
        if front > 0.0 && front < 1.0 && locks[2] > 0.0 {
            let coupling =
                Coupling::new(driven().map(|wheel| term(wheel, [1.0, -1.0][end(wheel)] / counts[end(wheel)])));
            self.differentials.push(Differential { coupling, lock: locks[2], share: 1.0 });
        }
        self.layout = Some((front_share, locks));
    }

    /// Once a tick, before its substeps. It shifts by itself only if it `may_shift`.
    pub fn choose_gear(&mut self, rotors: &[Rotor], rolling: &[Rolling], may_shift: bool) {
        if self.layout != Some((self.settings.front_share, self.settings.locks)) {
            self.lay_out();
        }
        let ground_spin = self.carrier.mean_of(|index| rolling[index].free_spin).filter(|_| may_shift);
        self.gearbox.choose(&self.settings, self.carrier.speed(rotors), ground_spin);
        self.settings.gear = self.gearbox.gear;
    }

    /// Runs the engine for a substep, and gives the rotors the impulses that the couplings needed in the last.
    pub fn begin(&mut self, rotors: &mut [Rotor], rolling: &[Rolling]) {
        let DrivetrainSettings { ref engine, ref gearbox, throttle, clutch, efficiency, .. } = self.settings;
        self.ratio = if self.carrier.is_empty() { 0.0 } else { gearbox.ratio(self.gearbox.gear) };
        let geared = self.ratio * self.carrier.speed(rotors);
        let is_shifting = self.gearbox.is_shifting() && self.ratio != 0.0;
        if is_shifting {
            // The revs are matched, so that the clutch closes without a jolt.
            self.torque = 0.0;
            self.spin += (geared.min(engine.limit) - self.spin) * self.gearbox.advance_shift();
        } else {
            self.gearbox.advance_shift();
            self.torque = engine.torque(self.spin, throttle);
            self.spin += self.torque * if self.torque > 0.0 { efficiency } else { 1.0 } * SUBSTEP / engine.inertia;
        }
        if engine.idle > 0.0 {
            self.spin = self.spin.max(engine.idle);
        }

        let is_open = is_shifting || self.ratio == 0.0;
        let is_slipping = (self.spin - geared).abs() > 0.05 * engine.limit;
        self.is_clutch_locked = geared > engine.idle && clutch < 0.5 && (self.is_clutch_locked || !is_slipping);
        let closed = if is_open {
            0.0
        } else if self.is_clutch_locked || engine.idle == 0.0 {
            1.0
        } else {
            // Like a centrifugal clutch, which can never stall the engine.
            ((self.spin.max(geared) - engine.idle) / (LAUNCH_REVS * (engine.limit - engine.idle)))
                .clamp(0.0, 1.0)
                .powi(2)
        };
        self.most_clutch_impulse = CLUTCH_STRENGTH * engine.strongest * closed * (1.0 - clutch) * SUBSTEP;
        self.clutch_impulse = self.clutch_impulse.within(-self.most_clutch_impulse, self.most_clutch_impulse);
        self.spin -= self.clutch_impulse / engine.inertia;
        self.carrier.push(rotors, self.clutch_impulse * self.ratio);

        let way = self.ratio.signum();
        let is_watched = self.settings.has_traction_control && throttle > 0.0 && !is_open;
        self.fastest_carrier = if is_watched {
            let at_the_peak = self.carrier.mean_of_terms(|index, weight| {
                Some(way * weight * rolling[index].free_spin? + weight.abs() * rolling[index].spare_spin)
            });
            // In a tight turn a stiff differential would drag the outer wheel, and cancel what the inner one gives.
            let lag = |(index, weight): (usize, f32)| {
                Some((rolling[index].free_spin? - rotors[index].spin) * way * weight.signum())
            };
            let most_lag = self.carrier.terms().filter_map(lag).fold(f32::MIN, f32::max);
            at_the_peak.map(|spin| spin.max(way * self.carrier.speed(rotors) + most_lag))
        } else {
            None
        };
        self.carrier.resume(rotors, self.traction_bounds());
        let preload = PRELOAD * engine.strongest * gearbox.final_drive * SUBSTEP;
        let drive = (self.clutch_impulse * self.ratio + self.carrier.impulse).abs();
        for Differential { coupling, lock, share } in &mut self.differentials {
            // At a lock of 0.3 one side can get 30% of the torque more than the other. Towards 1 there is no limit.
            let most =
                if *lock < 1.0 { (drive / 2.0 + preload) * *share * *lock / (1.0 - lock.powi(4)) } else { f32::MAX };
            coupling.resume(rotors, [-most, most]);
        }
    }

    /// The traction control can take away no more than the engine gives.
    fn traction_bounds(&self) -> [f32; 2] {
        let given = if self.fastest_carrier.is_some() { self.clutch_impulse.max(0.0) * self.ratio } else { 0.0 };
        [(-given).min(0.0), (-given).max(0.0)]
    }

    /// One pass over its couplings.
    pub fn relax(&mut self, rotors: &mut [Rotor]) {
        if self.most_clutch_impulse > 0.0 {
            let inertia = self.settings.engine.inertia;
            let softness = 1.0 / inertia + self.ratio * self.ratio * self.carrier.softness;
            let wanted = self.clutch_impulse + (self.spin - self.ratio * self.carrier.speed(rotors)) / softness;
            let change = wanted.within(-self.most_clutch_impulse, self.most_clutch_impulse) - self.clutch_impulse;
            self.clutch_impulse += change;
            self.spin -= change / inertia;
            self.carrier.push(rotors, change * self.ratio);
        }
        if let Some(fastest) = self.fastest_carrier {
            self.carrier.bounds = self.traction_bounds();
            self.carrier.solve(rotors, fastest * self.ratio.signum());
        }
        for differential in &mut self.differentials {
            differential.coupling.solve(rotors, 0.0);
        }
    }

    /// The engine's torque, less what the traction control took.
    pub fn useful_torque(&self) -> f32 {
        let given = self.clutch_impulse * self.ratio;
        if given == 0.0 { self.torque } else { self.torque * (1.0 + self.carrier.impulse / given).clamp(0.0, 1.0) }
    }
}
