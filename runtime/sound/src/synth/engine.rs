//! An engine as a sum of sines, so nothing can alias.
//!
//! A four-stroke repeats every two turns, and all of its notes are multiples of that rate. Those that are also multiples of
//! the number of cylinders are the firing note and its harmonics. The others come from cylinders that differ, and are the burble.

use std::f32::consts::TAU;

use glam::Vec4;
use kira::Frame;

use super::parts::{Filter, Glide, Noise, ease};
use crate::Engine;

const HARMONICS: usize = 28;
const PARTIALS: usize = 44;
const LANES: usize = PARTIALS / 4;
/// Hertz from which a note fades, and at which it is gone.
const TOP: (f32, f32) = (5000.0, 9000.0);
/// The exhaust's and the intake's resonances: hertz, width in octaves, and gain. Notes swell as they sweep through them.
const RESONANCES: [(f32, f32, f32); 3] = [(240.0, 0.45, 0.9), (720.0, 0.35, 1.3), (1900.0, 0.4, 1.1)];
/// No other note is stronger than this share of the firing note.
const RUNNER_UP: f32 = 0.72;
/// An electric motor whines as if it had this many cylinders.
const POLES: u8 = 16;

pub struct Motor {
    now: Engine,
    noise: Noise,
    /// Of the two turns, from 0 to 1.
    phase: f64,
    amplitudes: [Vec4; LANES],
    /// Each partial's own phase, and its share of the burble.
    offsets: [(f32, f32); PARTIALS],
    /// How much faster it is turning than it should, as a share.
    wander: f32,
    rasp: Filter,
    rasp_level: Glide,
}

pub fn level(engine: Engine) -> f32 {
    let running = (engine.rpm / 400.0).min(1.0) * (0.55 + 0.45 * (engine.rpm / 6000.0).min(1.3));
    running * (0.07 + 0.1 * engine.load) * if engine.cylinders == 0 { 0.3 } else { 1.0 }
}

/// How many times a partial repeats in two turns.
fn order(index: usize, cylinders: usize) -> usize {
    match index.checked_sub(HARMONICS) {
        None => (index + 1) * cylinders,
        // With one cylinder there are no others.
        Some(_) if cylinders == 1 => index + 1,
        Some(other) => other + 1 + other / (cylinders - 1),
    }
}

impl Motor {
    pub fn new(engine: Engine, mut noise: Noise) -> Self {
        // Every engine of a kind has the same character.
        let mut character = Noise::new(u64::from(engine.cylinders));
        let offsets = std::array::from_fn(|index| {
            (0.35 * (index as f32).sqrt() + 0.12 * character.next(), 0.6 + 0.4 * character.next())
        });
        let (phase, amplitudes, (rasp, rasp_level)) =
            (noise.next().abs().into(), [Vec4::ZERO; LANES], Default::default());
        Self { now: engine, noise, phase, amplitudes, offsets, wander: 0.0, rasp, rasp_level }
    }

    /// As a share of the firing note. `hertz` is the partial's own.
    fn strength(&self, index: usize, hertz: f32, cylinders: usize) -> f32 {
        let Engine { load, roughness, .. } = self.now;
        let harmonic = order(index, cylinders) as f32 / cylinders as f32;
        let shape = match index {
            0 => 1.0,
            _ if self.now.cylinders == 0 => match order(index, cylinders) {
                2 | 4 => 0.4,
                14 | 18 | 32 | 48 => 0.22,
                _ => 0.0,
            },
            _ => {
                let ringing =
                    |&(middle, width, gain): &(f32, f32, f32)| gain / (1.0 + ((hertz / middle).log2() / width).powi(2));
                let own =
                    if index < HARMONICS { 0.5 } else { 0.5 * roughness * self.offsets[index].1 * harmonic.min(1.0) };
                (own * harmonic.max(1.0).powf(0.5 * load - 1.4) * (0.7 + RESONANCES.iter().map(ringing).sum::<f32>()))
                    .min(RUNNER_UP)
            }
        };
        shape * ((TOP.1 - hertz) / (TOP.1 - TOP.0)).clamp(0.0, 1.0) * (hertz / 20.0).min(1.0)
    }

    pub fn fill(&mut self, out: &mut [Frame], goal: Engine, dt: f32, doppler: f32) {
        let (frames, glide) = (out.len(), ease(0.02, out.len(), dt));
        let [rpm, load] =
            [(self.now.rpm, goal.rpm), (self.now.load, goal.load)].map(|(now, goal)| now + (goal - now) * glide);
        self.now = Engine { rpm, load, ..goal };
        let is_electric = goal.cylinders == 0;
        // It hunts a little, most of all at idle.
        self.wander += (self.noise.next() - self.wander) * ease(0.05, frames, dt);
        let unrest = if is_electric { 0.0 } else { goal.roughness * self.wander };
        let cycles = rpm / 120.0 * doppler * (1.0 + unrest * (40.0 / rpm.max(400.0)));
        let (cylinders, level) = (usize::from(if is_electric { POLES } else { goal.cylinders }), level(self.now));

        let (mut sines, mut cosines, mut turns, mut steps) =
            ([Vec4::ZERO; LANES], [Vec4::ZERO; LANES], [[Vec4::ZERO; 2]; LANES], [Vec4::ZERO; LANES]);
        for index in 0..PARTIALS {
            let (order, (lane, place)) = (order(index, cylinders), (index / 4, index % 4));
            let hertz = cycles * order as f32;
            let wanted = level * (1.0 + unrest) * self.strength(index, hertz, cylinders);
            if wanted == 0.0 && self.amplitudes[lane][place].abs() < 1e-7 {
                self.amplitudes[lane][place] = 0.0;
                continue;
            }
            (sines[lane][place], cosines[lane][place]) =
                (TAU * ((self.phase * order as f64).fract() as f32 + self.offsets[index].0)).sin_cos();
            (turns[lane][0][place], turns[lane][1][place]) = (TAU * (hertz * dt).min(0.49)).sin_cos();
            steps[lane][place] = (wanted - self.amplitudes[lane][place]) / frames as f32;
        }
        self.rasp.tune(900.0 + 0.25 * rpm.min(12_000.0) * doppler, 0.9, dt);
        self.rasp_level.aim(
            level * if is_electric { 0.1 } else { (0.12 + 0.4 * load) * (0.5 + goal.roughness) },
            frames,
            dt,
        );
        for frame in out {
            let mut sum = Vec4::ZERO;
            for lane in 0..LANES {
                let ([sine, cosine], [by_sine, by_cosine]) = ([sines[lane], cosines[lane]], turns[lane]);
                self.amplitudes[lane] += steps[lane];
                sum += sine * self.amplitudes[lane];
                (sines[lane], cosines[lane]) =
                    (sine * by_cosine + cosine * by_sine, cosine * by_cosine - sine * by_sine);
            }
            // The air comes in puffs, one for each firing.
            let puff = 0.5 + 0.5 * sines[0].x;
            let rasp = self.rasp.pass(self.noise.next()).1 * puff * puff * self.rasp_level.next();
            *frame = Frame::from_mono(sum.element_sum() + rasp);
        }
        self.phase = (self.phase + f64::from(cycles * dt) * frames as f64).fract();
    }
}
