//! Wind, water and scraping, which go on; and knocks and splashes, which die away.

use std::f32::consts::TAU;

use kira::Frame;

use super::parts::{Filter, Glide, Noise, ease};
use crate::Timbre;

/// A band of noise.
pub struct Flow {
    pub level: f32,
    hertz: f32,
    sharpness: f32,
    /// The seconds over which it swells and ebbs.
    gust: f32,
}

impl Flow {
    pub fn of(timbre: Timbre) -> Self {
        match timbre {
            Timbre::Wind(speed) => Self {
                level: 0.06 * (speed / 50.0).min(1.5).powi(2),
                hertz: 200.0 + 9.0 * speed,
                sharpness: 0.8,
                gust: 0.5,
            },
            Timbre::Wash(speed) => {
                Self { level: 0.07 * (speed / 15.0).min(1.5), hertz: 500.0 + 60.0 * speed, sharpness: 0.5, gust: 0.12 }
            }
            Timbre::Scrape(speed) => {
                Self { level: 0.1 * (speed / 15.0).min(1.0), hertz: 1400.0 + 30.0 * speed, sharpness: 2.5, gust: 0.01 }
            }
            _ => Self { level: 0.0, hertz: 100.0, sharpness: 1.0, gust: 1.0 },
        }
    }
}

pub struct Rush {
    noise: Noise,
    /// One for each ear, so that it is wide.
    filters: [Filter; 2],
    level: Glide,
    swell: f32,
}

impl Rush {
    pub fn new(noise: Noise) -> Self {
        Self { noise, filters: Default::default(), level: Glide::default(), swell: 0.0 }
    }

    pub fn fill(&mut self, out: &mut [Frame], flow: Flow, dt: f32) {
        let share = ease(flow.gust, out.len(), dt);
        self.swell += (self.noise.next() / share.sqrt() - self.swell) * share;
        let hertz = flow.hertz.min(6000.0) * (0.3 * self.swell).exp();
        self.filters.iter_mut().for_each(|filter| filter.tune(hertz, flow.sharpness, dt));
        self.level.aim(
            flow.level * (0.4 * self.swell).exp() * (0.5 * flow.sharpness / (hertz * dt)).sqrt(),
            out.len(),
            dt,
        );
        for frame in out {
            let [left, right] = self.filters.each_mut().map(|filter| filter.pass(self.noise.next()).1);
            *frame = Frame::new(left, right) * self.level.next();
        }
    }
}

pub struct Burst {
    noise: Noise,
    filter: Filter,
    age: f32,
    /// Each one is a little higher or lower.
    detune: f32,
}

impl Burst {
    pub fn new(mut noise: Noise) -> Self {
        Self { detune: 1.0 + 0.15 * noise.next(), noise, filter: Filter::default(), age: 0.0 }
    }

    /// A thud, a few panels that ring, and a crunch.
    pub fn knock(&mut self, out: &mut [Frame], heft: f32, dt: f32) {
        let (thud, seconds) = (self.detune * (190.0 - 130.0 * heft), 0.03 + 0.07 * heft);
        self.filter.tune(self.detune * (2400.0 - 1400.0 * heft) / (1.0 + 12.0 * self.age), 0.7, dt);
        for frame in out {
            self.age += dt;
            let (turn, fade) = (TAU * thud * self.age, (-self.age / seconds).exp());
            let panels = 0.2 * (2.76 * turn).sin() + 0.12 * (5.4 * turn).sin();
            let sample = fade * (0.35 * turn.sin() + fade * (panels + 1.2 * self.filter.pass(self.noise.next()).0));
            *frame = Frame::from_mono(sample);
        }
    }

    /// A slap, and then falling water.
    pub fn splash(&mut self, out: &mut [Frame], heft: f32, dt: f32) {
        let seconds = 0.08 + 0.12 * heft;
        self.filter.tune(self.detune * (900.0 - 500.0 * heft) * (1.0 + 14.0 * self.age).min(5.0), 0.6, dt);
        for frame in out {
            self.age += dt;
            let fade = (self.age / 0.015).min(1.0) * (-self.age / seconds).exp();
            *frame = Frame::from_mono(1.2 * fade * self.filter.pass(self.noise.next()).1);
        }
    }
}
