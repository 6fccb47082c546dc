//! What the synthesisers are made of.

use std::f32::consts::PI;

pub struct Noise(fastrand::Rng);

impl Noise {
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    /// From -1 to 1.
    #[inline]
    pub fn next(&mut self) -> f32 {
        self.0.i32(..) as f32 / i32::MAX as f32
    }
}

/// A state-variable filter, which stays stable while its frequency moves.
#[derive(Default)]
pub struct Filter {
    gain: f32,
    scale: f32,
    damping: f32,
    states: [f32; 2],
}

impl Filter {
    /// `sharpness` is its Q.
    pub fn tune(&mut self, hertz: f32, sharpness: f32, dt: f32) {
        (self.gain, self.damping) = ((PI * (hertz * dt).clamp(1e-4, 0.45)).tan(), 1.0 / sharpness);
        self.scale = 1.0 / (1.0 + self.gain * (self.gain + self.damping));
    }

    /// What is below its frequency, and what is around it.
    #[inline]
    pub fn pass(&mut self, input: f32) -> (f32, f32) {
        // The tiny offset keeps silence from decaying into denormal numbers, which are slow.
        let band = self.scale * (self.states[0] + self.gain * (input + 1e-18 - self.states[1]));
        let low = self.states[1] + self.gain * band;
        self.states = [2.0 * band - self.states[0], 2.0 * low - self.states[1]];
        (low, band * self.damping)
    }
}

/// A level that glides to where it is told.
#[derive(Default)]
pub struct Glide {
    pub value: f32,
    step: f32,
}

impl Glide {
    /// For the coming block of that many frames.
    pub fn aim(&mut self, goal: f32, frames: usize, dt: f32) {
        self.step = (goal - self.value) * ease(0.025, frames, dt) / frames as f32;
        if goal == 0.0 && self.value.abs() < 1e-6 {
            (self.value, self.step) = (0.0, 0.0);
        }
    }

    #[inline]
    pub fn next(&mut self) -> f32 {
        self.value += self.step;
        self.value
    }

    pub fn is_silent(&self) -> bool {
        self.value == 0.0 && self.step == 0.0
    }
}

/// The share of a gap that closes in that many frames, with a time constant of `seconds`.
pub fn ease(seconds: f32, frames: usize, dt: f32) -> f32 {
    1.0 - (-(frames as f32) * dt / seconds).exp()
}
