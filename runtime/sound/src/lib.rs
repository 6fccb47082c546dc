//! Mixes sound with kira. It knows nothing of places or ticks: it is told what can be heard just now, and follows.

mod device;
mod file;
mod limiter;
mod mixer;
mod player;
mod space;
mod synth;

use std::sync::Arc;

pub use device::Device;
pub use file::WavFile;
pub use mixer::{MOST_VOICES, Mixer, Output};
pub use space::{Listener, Spot};

/// Frames a second.
pub const RATE: u32 = 48_000;

/// What a voice sounds like. It may change from moment to moment, within one kind.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Timbre {
    /// Its [`Voice::recording`].
    Recording {
        pitch: f32,
        is_looped: bool,
    },
    Engine(Engine),
    Tyres(Tyres),
    /// In m/s, of the air past the ears, and of a hull through water.
    Wind(f32),
    Wash(f32),
    /// These two are over within a second. `heft` is from 0 for a small thing to 1 for a large one.
    Knock {
        heft: f32,
    },
    Splash {
        heft: f32,
    },
    /// Metal over hard ground, at that many m/s.
    Scrape(f32),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Engine {
    pub rpm: f32,
    /// From 0 to 1, like `roughness`.
    pub load: f32,
    pub roughness: f32,
    /// At 0 it is electric.
    pub cylinders: u8,
}

/// All of one vehicle's. Apart from the speed, each is from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tyres {
    pub speed: f32,
    /// The ground's: how high its roar is, how much it crunches, and how it rumbles like a kerb.
    pub brightness: f32,
    pub grit: f32,
    pub rumble: f32,
    /// Near the peak of the grip and past it, on firm ground; and sliding on loose ground.
    pub song: f32,
    pub squeal: f32,
    pub spray: f32,
}

#[derive(Clone)]
pub struct Recording {
    pub rate: u32,
    pub frames: Arc<[[i16; 2]]>,
    /// Seconds into it, for a voice that is new.
    pub position: f64,
}

#[derive(Clone)]
pub struct Voice {
    /// A voice goes on for as long as its key is given. One that is no longer given fades out.
    pub key: u64,
    pub timbre: Timbre,
    pub recording: Option<Recording>,
    pub volume: f32,
    pub bus: Arc<str>,
    /// Without one it comes from all around.
    pub spot: Option<Spot>,
}

#[derive(Clone)]
pub struct Bus {
    pub name: Arc<str>,
    pub volume: f32,
    /// Hertz.
    pub low_pass: f32,
}

/// All that can be heard at one moment.
#[derive(Clone, Default)]
pub struct Soundscape {
    pub listener: Listener,
    pub voices: Vec<Voice>,
    pub buses: Vec<Bus>,
}
