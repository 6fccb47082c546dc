//! Starts, steers and ends kira's sounds, so that they follow a [`Soundscape`].

use std::convert::Infallible;
use std::mem::discriminant;
use std::sync::Arc;
use std::time::Duration;

use kira::backend::{Backend, Renderer};
use kira::command::CommandWriter;
use kira::effect::filter::{FilterBuilder, FilterHandle};
use kira::track::{MainTrackBuilder, TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Mix, Tween};
use rustc_hash::FxHashMap;

use crate::limiter::Limiter;
use crate::player::{Cue, Player};
use crate::{RATE, Soundscape, Voice, synth};

/// With more, the loudest are kept.
pub const MOST_VOICES: usize = 64;
/// Further buses share the last one's track, and so lose their low-pass.
const MOST_TRACKS: usize = 32;
/// From this many hertz a low-pass is left out.
const OPEN: f32 = 20_000.0;
/// A voice that is playing counts as this much louder, so that two that are alike do not take turns.
const SENIORITY: f32 = 1.3;
const INAUDIBLE: f32 = 3e-4;

/// A backend that only hands over the renderer.
struct Handover(Option<Renderer>);

impl Backend for Handover {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

/// Where the mix comes out. It can be sent to another thread.
pub struct Output(Option<Renderer>);

impl Output {
    /// With left and right in turn, for two `channels`.
    pub fn fill(&mut self, samples: &mut [f32], channels: u16) {
        if let Some(renderer) = &mut self.0 {
            renderer.on_start_processing();
            renderer.process(samples, channels);
        }
    }

    /// In place of [`RATE`].
    pub fn set_rate(&mut self, rate: u32) {
        self.0.iter_mut().for_each(|renderer| renderer.on_change_sample_rate(rate));
    }
}

struct Track {
    bus: Arc<str>,
    handle: TrackHandle,
    filter: FilterHandle,
    low_pass: f32,
}

struct Playing {
    cues: CommandWriter<Cue>,
    cue: Cue,
    bus: Arc<str>,
}

impl Drop for Playing {
    fn drop(&mut self) {
        self.cues.write(Cue { gains: [0.0; 2], is_ending: true, ..self.cue });
    }
}

pub struct Mixer {
    manager: AudioManager<Handover>,
    tracks: Vec<Track>,
    playing: FxHashMap<u64, Playing>,
}

impl Mixer {
    pub fn new() -> (Self, Output) {
        let main_track_builder = MainTrackBuilder::new().with_built_effect(Box::new(Limiter::default()));
        let Ok(mut manager) =
            AudioManager::<Handover>::new(AudioManagerSettings { main_track_builder, ..Default::default() });
        let output = Output(manager.backend_mut().0.take());
        (Self { manager, tracks: Vec::new(), playing: FxHashMap::default() }, output)
    }

    /// How many voices are playing.
    pub fn voices(&self) -> usize {
        self.playing.len()
    }

    pub fn play(&mut self, scape: &Soundscape) {
        let buses = |name: &Arc<str>| Vec::from_iter(scape.buses.iter().filter(|bus| bus.name == *name));
        let cue_of = |voice: &Voice| {
            let (gains, doppler) = voice.spot.map_or(([1.0; 2], 1.0), |spot| scape.listener.hear(spot));
            let volume = voice.volume * buses(&voice.bus).iter().map(|bus| bus.volume).product::<f32>().min(100.0);
            Cue { timbre: voice.timbre, gains: gains.map(|gain| gain * volume), doppler, is_ending: false }
        };
        let loudness = |voice: &Voice, cue: &Cue| {
            let seniority = if self.playing.contains_key(&voice.key) { SENIORITY } else { 1.0 };
            (cue.gains[0] + cue.gains[1]) * synth::loudness(cue.timbre) * seniority
        };
        let cued = scape.voices.iter().map(|voice| (voice, cue_of(voice)));
        let heard = cued.map(|(voice, cue)| (loudness(voice, &cue), voice, cue));
        let mut heard = Vec::from_iter(
            heard.filter(|(loudness, _, cue)| *loudness > INAUDIBLE && (loudness + cue.doppler).is_finite()),
        );
        heard.sort_by(|a, b| b.0.total_cmp(&a.0));
        heard.truncate(MOST_VOICES);

        let mut before = std::mem::take(&mut self.playing);
        for (_, voice, cue) in heard {
            let is_same = |playing: &Playing| {
                playing.bus == voice.bus && discriminant(&playing.cue.timbre) == discriminant(&cue.timbre)
            };
            if let Some(mut playing) = before.remove(&voice.key).filter(is_same).or_else(|| self.start(voice, cue)) {
                playing.cue = cue;
                playing.cues.write(cue);
                self.playing.insert(voice.key, playing);
            }
        }
        for track in &mut self.tracks {
            let low_pass = buses(&track.bus).iter().fold(OPEN, |lowest, bus| lowest.min(bus.low_pass));
            if std::mem::replace(&mut track.low_pass, low_pass) != low_pass {
                let tween = Tween { duration: Duration::from_millis(30), ..Tween::default() };
                track.filter.set_cutoff(f64::from(low_pass), tween);
                track.filter.set_mix(if low_pass < OPEN { Mix::WET } else { Mix::DRY }, tween);
            }
        }
    }

    fn start(&mut self, voice: &Voice, cue: Cue) -> Option<Playing> {
        if self.tracks.len() < MOST_TRACKS && self.tracks.iter().all(|track| track.bus != voice.bus) {
            // There is room for those that are fading out too.
            let mut builder = TrackBuilder::new().sound_capacity(8 * MOST_VOICES);
            let filter = builder.add_effect(FilterBuilder::new().cutoff(f64::from(OPEN)).mix(Mix::DRY));
            let handle = self.manager.add_sub_track(builder).ok()?;
            self.tracks.push(Track { bus: voice.bus.clone(), handle, filter, low_pass: OPEN });
        }
        let index = self.tracks.iter().position(|track| track.bus == voice.bus).unwrap_or(self.tracks.len() - 1);
        let (player, cues) = Player::new(voice, cue);
        self.tracks[index].handle.play(player).ok()?;
        Some(Playing { cues, cue, bus: voice.bus.clone() })
    }
}
