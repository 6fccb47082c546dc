//! Smooth motion from samples that come late, unevenly or not at all.

use std::collections::VecDeque;

use glam::{Quat, Vec3};
use skidpad_core::{CFrame, DT, InstanceId, LONGEST_SLIDE, Motion};

/// It coasts for at most this many ticks past its newest sample.
const LONGEST_GUESS: f64 = 45.0;
const MOST_SAMPLES: usize = 64;
/// The share of an error in rotation that is left after a tick.
const ERROR_KEPT: f32 = 0.94;
/// An error in position closes on a critically damped spring of this rate, per tick. A large one gets a softer
/// spring, so that a step never differs from the last by more than `LARGEST_JOLT` metres.
const ERROR_RATE: f32 = 0.15;
const LARGEST_JOLT: f32 = 0.03;
/// In metres. A larger one is not smoothed at all.
const LARGEST_ERROR: f32 = 30.0;
/// Something that is further behind than this many ticks is meant to be between two samples.
const LEAST_DELAY: f64 = 2.0;
/// How much faster or slower than real time it may run, while its lead changes.
const FASTEST_SHIFT: f64 = 0.35;

/// The first in the world, and the rest relative to it.
pub type Sample = Vec<(InstanceId, Motion)>;

pub struct Track {
    /// With their ticks, oldest first. There is always one.
    samples: VecDeque<(f64, Sample)>,
    /// The usual ticks between them.
    pub interval: f64,
    /// The tick on show, how far that is ahead of the clock, and how fast that lead is changing.
    shown: f64,
    lead: f64,
    shift: f64,
    /// What is added to hide a correction.
    error: (Vec3, Quat),
    /// How far the error in position moves in a tick.
    closing: Vec3,
}

/// A cubic through both, or a cut if no motion could join them.
fn between(from: Motion, to: Motion, seconds: f32, share: f32) -> Motion {
    let (ahead, back) = (from.after(seconds * share), to.after(seconds * (share - 1.0)));
    let step = to.frame.position - from.frame.position;
    if step.length() > LONGEST_SLIDE + 2.0 * seconds * from.velocity.length().max(to.velocity.length()) {
        return ahead;
    }
    let (start, end) = (from.velocity * seconds, to.velocity * seconds);
    let (square, cube) = (3.0 * step - 2.0 * start - end, start + end - 2.0 * step);
    let position = from.frame.position + ((cube * share + square) * share + start) * share;
    let velocity = ((3.0 * cube * share + 2.0 * square) * share + start) / seconds;
    Motion {
        frame: CFrame::new(position, { ahead.frame.rotation }.slerp(back.frame.rotation, share)),
        velocity,
        spin: from.spin.lerp(to.spin, share),
    }
}

impl Track {
    /// It carries on from `current`, at `lead` ticks ahead of `now`.
    pub fn new(tick: f64, sample: Sample, now: f64, lead: f64, current: CFrame) -> Self {
        let mut track = Self {
            samples: [(tick, sample)].into(),
            interval: 3.0,
            shown: now + lead,
            lead,
            shift: 0.0,
            error: (Vec3::ZERO, Quat::IDENTITY),
            closing: Vec3::ZERO,
        };
        track.carry_on_from(current);
        track
    }

    pub fn newest(&self) -> &(f64, Sample) {
        &self.samples[self.samples.len() - 1]
    }

    fn is_still(&self) -> bool {
        self.newest().1.iter().all(|(_, motion)| motion.velocity == Vec3::ZERO && motion.spin == Vec3::ZERO)
    }

    /// Whether it has come to rest, and shows so.
    pub fn is_settled(&self) -> bool {
        self.is_still() && self.shown > self.newest().0 && self.error == (Vec3::ZERO, Quat::IDENTITY)
    }

    /// Makes its next pose `current`, and then eases back to the samples.
    pub fn carry_on_from(&mut self, current: CFrame) {
        let own = self.first_shown().frame;
        let error = (current.position - own.position, { current.rotation } * { own.rotation }.inverse());
        self.error = if error.0.length() < LARGEST_ERROR { error } else { (Vec3::ZERO, Quat::IDENTITY) };
    }

    pub fn add(&mut self, tick: f64, sample: Sample) {
        let gap = tick - self.newest().0;
        if gap <= 0.0 {
            return;
        }
        let before = self.first_shown();
        if self.is_still() {
            // It was still there just now.
            self.samples.back_mut().into_iter().for_each(|(last, _)| *last = last.max(tick - self.interval));
        } else {
            self.interval += (gap.min(LONGEST_GUESS) - self.interval) * if gap > self.interval { 0.3 } else { 0.1 };
        }
        self.samples.push_back((tick, sample));
        while self.samples.len() > MOST_SAMPLES || self.samples.get(2).is_some_and(|(tick, _)| *tick < self.shown) {
            self.samples.pop_front();
        }
        self.carry_on_from(self.corrected(before).frame);
        // What is shown in the past only has to guess after lost samples, and then swerves back gently.
        if self.lead < -LEAST_DELAY {
            self.closing += ((before.velocity - self.first_shown().velocity) * DT).clamp_length_max(2.0 * LARGEST_JOLT);
        }
    }

    /// Each body's motion at the tick on show.
    fn all_shown(&self) -> impl Iterator<Item = (InstanceId, Motion)> {
        let tick = self.shown;
        let next = self.samples.partition_point(|(own, _)| *own <= tick);
        let ((start, from), after) =
            (&self.samples[next.saturating_sub(1)], self.samples.get(next).filter(|_| next > 0));
        after.map_or(from, |(_, to)| to).iter().enumerate().map(move |(index, &(id, motion))| match after {
            Some((end, _)) => {
                let (seconds, share) = ((end - start) as f32 * DT, ((tick - start) / (end - start)) as f32);
                let old = from.get(index).filter(|(old, _)| *old == id);
                (id, old.map_or(motion, |&(_, old)| between(old, motion, seconds, share)))
            }
            None => {
                let seconds = (tick - start).clamp(-LONGEST_GUESS, LONGEST_GUESS) as f32 * DT;
                // A wheel spins on, but does not sail away from its car.
                (id, if index == 0 { motion } else { Motion { velocity: Vec3::ZERO, ..motion } }.after(seconds))
            }
        })
    }

    fn first_shown(&self) -> Motion {
        self.all_shown().next().expect("a sample has a body").1
    }

    fn corrected(&self, motion: Motion) -> Motion {
        Motion {
            frame: CFrame::new(
                motion.frame.position + self.error.0,
                (self.error.1 * motion.frame.rotation).normalize(),
            ),
            velocity: motion.velocity + self.closing / DT,
            ..motion
        }
    }

    /// Each body's motion in the world for the coming tick. The lead moves towards `wanted_lead`.
    pub fn advance(&mut self, now: f64, wanted_lead: f64) -> Sample {
        let mut sample = Sample::from_iter(self.all_shown());
        let rate = (LARGEST_JOLT / self.error.0.length()).sqrt().min(ERROR_RATE);
        self.closing -= rate * (rate * self.error.0 + 2.0 * self.closing);
        let root = self.corrected(sample[0].1);
        self.shift += (((wanted_lead - self.lead) * 0.04).clamp(-FASTEST_SHIFT, FASTEST_SHIFT) - self.shift) * 0.15;
        self.lead += self.shift;
        self.shown = now + 1.0 + self.lead;
        self.error = (self.error.0 + self.closing, Quat::IDENTITY.slerp(self.error.1, ERROR_KEPT));
        if self.error.0.length() < 1e-3 && self.error.1.xyz().length() < 1e-3 && self.closing.length() < 1e-3 {
            (self.error, self.closing) = ((Vec3::ZERO, Quat::IDENTITY), Vec3::ZERO);
        }
        sample
            .iter_mut()
            .enumerate()
            .for_each(|(index, (_, motion))| *motion = if index == 0 { root } else { root.carry(*motion) });
        sample
    }
}
