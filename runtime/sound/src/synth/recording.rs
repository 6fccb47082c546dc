//! A file at any rate and pitch.

use kira::{Frame, interpolate_frame};

use crate::Recording;

/// Seconds over which one that does not loop fades at its end, in case that was cut off in mid wave.
const TAIL: f64 = 0.002;

pub struct Playhead {
    recording: Recording,
    /// In its own frames.
    at: f64,
}

impl Playhead {
    pub fn new(recording: Recording) -> Self {
        Self { at: recording.position * f64::from(recording.rate), recording }
    }

    fn frame(&self, index: i64, is_looped: bool) -> Frame {
        let frames = &self.recording.frames;
        let index = if is_looped { index.checked_rem_euclid(frames.len() as i64).unwrap_or(0) } else { index };
        let [left, right] =
            frames.get(index as usize).map_or([0.0; 2], |frame| frame.map(|sample| f32::from(sample) / 32768.0));
        Frame::new(left, right)
    }

    /// `seconds` of it pass in each frame.
    pub fn fill(&mut self, out: &mut [Frame], seconds: f32, is_looped: bool) {
        let (rate, length) = (f64::from(self.recording.rate), self.recording.frames.len() as f64);
        let step = f64::from(seconds) * rate;
        for frame in out {
            let whole = self.at.floor() as i64;
            *frame = if step > 1.2 {
                // Read faster than it is played, it is averaged, or its highest notes would fold down.
                let reach = (1.5 * step).min(48.0);
                let weighted = (whole - reach as i64..=whole + 1 + reach as i64).map(|index| {
                    let weight = (1.0 - ((index as f64 - self.at) / reach).powi(2)).max(0.0).powi(2) as f32;
                    (self.frame(index, is_looped) * weight, weight)
                });
                let (sum, weight) = weighted.fold((Frame::ZERO, 0.0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
                sum / weight
            } else {
                let [before, here, next, after] = [-1, 0, 1, 2].map(|offset| self.frame(whole + offset, is_looped));
                interpolate_frame(before, here, next, after, (self.at - whole as f64) as f32)
            };
            self.at += step;
            if is_looped {
                self.at %= length.max(1.0);
            } else {
                *frame *= ((length - self.at) / (TAIL * rate)).clamp(0.0, 1.0) as f32;
            }
        }
    }
}
