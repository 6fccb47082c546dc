//! Tyres: a roar that follows the ground, the crunch of stones, and rubber that sings and then squeals.

use std::f32::consts::TAU;

use kira::Frame;

use super::parts::{Filter, Glide, Noise, ease};
use crate::Tyres;

/// Metres from one rib of a kerb to the next.
const RIB: f32 = 0.5;

pub struct Treads {
    noise: Noise,
    roar: Filter,
    stones: Filter,
    /// The tread blocks' ringing, and two overtones that come with a squeal.
    rings: [Filter; 3],
    /// Of the roar, the stones, the ringing and its overtones, and the depth of a kerb's beat.
    levels: [Glide; 5],
    /// The ringing's hertz, and how it wavers.
    note: f32,
    waver: f32,
    rib_phase: f32,
    /// What is left of the last stone's crack.
    crack: f32,
}

fn roar_level(tyres: Tyres) -> f32 {
    (tyres.speed / 30.0).min(1.6).powf(0.8) * (0.05 + 0.07 * tyres.grit + 0.2 * tyres.rumble) + 0.1 * tyres.spray
}

pub fn level(tyres: Tyres) -> f32 {
    roar_level(tyres) + 0.04 * tyres.song + 0.15 * tyres.squeal
}

impl Treads {
    pub fn new(noise: Noise) -> Self {
        let (roar, stones, rings, levels) = Default::default();
        Self { noise, roar, stones, rings, levels, note: 700.0, waver: 0.0, rib_phase: 0.0, crack: 0.0 }
    }

    pub fn fill(&mut self, out: &mut [Frame], tyres: Tyres, dt: f32, doppler: f32) {
        let (frames, pace) = (out.len(), (tyres.speed / 30.0).min(2.0));
        let cutoff = (180.0 + 420.0 * pace) * (0.6 + 2.0 * tyres.brightness + 1.5 * tyres.spray) * doppler;
        self.roar.tune(cutoff, 0.8, dt);
        self.stones.tune(1500.0 + 1800.0 * tyres.brightness, 0.8, dt);
        self.waver += (self.noise.next() - self.waver) * ease(0.04, frames, dt);
        self.note += (680.0 + 90.0 * tyres.song + 260.0 * tyres.squeal - self.note) * ease(0.08, frames, dt);
        for (ring, multiple) in self.rings.iter_mut().zip([1.0, 2.02, 3.07]) {
            ring.tune(self.note * multiple * doppler * (1.0 + 0.16 * self.waver), 60.0, dt);
        }
        // A narrower band lets less of the noise through.
        let goals = [
            roar_level(tyres) * (0.25 / (cutoff * dt)).sqrt(),
            tyres.grit * (0.4 * pace.sqrt() + 0.6 * tyres.spray),
            1.3 * tyres.song + 4.5 * tyres.squeal,
            1.6 * tyres.squeal,
            tyres.rumble,
        ];
        self.levels.iter_mut().zip(goals).for_each(|(level, goal)| level.aim(goal, frames, dt));
        let (stone_chance, decay) = ((30.0 + 18.0 * tyres.speed + 900.0 * tyres.spray) * dt, 1.0 - 700.0 * dt);
        let [has_stones, is_ringing, is_on_kerb] = [1, 2, 4].map(|index| !self.levels[index].is_silent());
        for frame in out {
            let (hiss, [roar, stones, ring, overtones, beat]) =
                (self.noise.next(), self.levels.each_mut().map(Glide::next));
            let mut sample = self.roar.pass(hiss).0 * roar;
            if is_on_kerb {
                self.rib_phase = (self.rib_phase + tyres.speed / RIB * dt).fract();
                let rib = (TAU * self.rib_phase).sin();
                sample += beat * rib * (sample + 0.3 * roar * cutoff * dt);
            }
            if has_stones {
                let size = if self.noise.next().abs() < stone_chance { self.noise.next().powi(2) } else { 0.0 };
                self.crack = (self.crack * decay).max(size).max(1e-9);
                sample += self.stones.pass(hiss * self.crack).1 * stones;
            }
            if is_ringing {
                let [first, second, third] = self.rings.each_mut().map(|filter| filter.pass(hiss).1);
                sample += first * ring + (second + 0.4 * third) * overtones;
            }
            *frame = Frame::from_mono(sample);
        }
    }
}
