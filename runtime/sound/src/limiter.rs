//! Keeps the mix under full scale. kira's compressor has no look-ahead, so a sudden peak would get past it.

use kira::Frame;
use kira::effect::Effect;
use kira::info::Info;

const CEILING: f32 = 0.9;
/// The mix is held back by two stretches of this many frames, and the gain moves over one.
const STRETCH: usize = 64;
/// The share of the way back to full gain that it makes in a stretch.
const RELEASE: f32 = 0.008;

pub struct Limiter {
    delay: [Frame; 2 * STRETCH],
    at: usize,
    gain: f32,
    step: f32,
}

impl Default for Limiter {
    fn default() -> Self {
        Self { delay: [Frame::ZERO; 2 * STRETCH], at: 0, gain: 1.0, step: 0.0 }
    }
}

impl Effect for Limiter {
    fn process(&mut self, frames: &mut [Frame], _: f64, _: &Info) {
        for frame in frames {
            if self.at.is_multiple_of(STRETCH) {
                // Both the gain now and that at the stretch's end are low enough for all of it.
                let peak =
                    self.delay.iter().fold(CEILING, |peak, frame| peak.max(frame.left.abs()).max(frame.right.abs()));
                self.step =
                    ((self.gain + (1.0 - self.gain) * RELEASE).min(CEILING / peak) - self.gain) / STRETCH as f32;
            }
            let incoming = if (frame.left + frame.right).is_finite() { *frame } else { Frame::ZERO };
            self.gain += self.step;
            *frame = std::mem::replace(&mut self.delay[self.at], incoming) * self.gain;
            self.at = (self.at + 1) % (2 * STRETCH);
        }
    }
}
