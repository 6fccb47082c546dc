//! What makes each kind of voice's samples, a few milliseconds at a time.

mod engine;
mod noises;
mod parts;
mod recording;
mod tyres;

use kira::Frame;

use crate::{Timbre, Voice};
use parts::Noise;

pub enum Synth {
    Recording(Option<recording::Playhead>),
    Engine(Box<engine::Motor>),
    Tyres(tyres::Treads),
    Rush(noises::Rush),
    Burst(noises::Burst),
}

/// About how strong it is at full volume, to choose among voices by.
pub fn loudness(timbre: Timbre) -> f32 {
    match timbre {
        Timbre::Recording { .. } | Timbre::Knock { .. } | Timbre::Splash { .. } => 0.4,
        Timbre::Engine(engine) => engine::level(engine),
        Timbre::Tyres(tyres) => tyres::level(tyres),
        Timbre::Wind(_) | Timbre::Wash(_) | Timbre::Scrape(_) => noises::Flow::of(timbre).level,
    }
}

impl Synth {
    pub fn new(voice: &Voice) -> Self {
        // Each has its own noise and phase, or two alike would sound as one.
        let noise = Noise::new(voice.key);
        match voice.timbre {
            Timbre::Recording { .. } => Self::Recording(voice.recording.clone().map(recording::Playhead::new)),
            Timbre::Engine(engine) => Self::Engine(engine::Motor::new(engine, noise).into()),
            Timbre::Tyres(_) => Self::Tyres(tyres::Treads::new(noise)),
            Timbre::Wind(_) | Timbre::Wash(_) | Timbre::Scrape(_) => Self::Rush(noises::Rush::new(noise)),
            Timbre::Knock { .. } | Timbre::Splash { .. } => Self::Burst(noises::Burst::new(noise)),
        }
    }

    /// `dt` is the seconds of a frame.
    pub fn fill(&mut self, out: &mut [Frame], timbre: Timbre, dt: f32, doppler: f32) {
        match (self, timbre) {
            (Self::Recording(Some(playhead)), Timbre::Recording { pitch, is_looped }) => {
                playhead.fill(out, dt * pitch * doppler, is_looped)
            }
            (Self::Engine(motor), Timbre::Engine(engine)) => motor.fill(out, engine, dt, doppler),
            (Self::Tyres(treads), Timbre::Tyres(tyres)) => treads.fill(out, tyres, dt, doppler),
            (Self::Rush(rush), _) => rush.fill(out, noises::Flow::of(timbre), dt),
            (Self::Burst(burst), Timbre::Knock { heft }) => burst.knock(out, heft, dt),
            (Self::Burst(burst), Timbre::Splash { heft }) => burst.splash(out, heft, dt),
            _ => out.fill(Frame::ZERO),
        }
    }
}
