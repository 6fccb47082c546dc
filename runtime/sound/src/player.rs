//! One voice, as kira plays it.

use kira::Frame;
use kira::command::{CommandReader, CommandWriter, command_writer_and_reader};
use kira::info::Info;
use kira::sound::{Sound, SoundData};

use crate::synth::Synth;
use crate::{Timbre, Voice};

/// Seconds over which a change of volume or of Doppler is smoothed. They come once a tick, and would otherwise buzz.
const SMOOTHING: f32 = 0.012;
const SILENT: f32 = 1e-4;

#[derive(Clone, Copy)]
pub struct Cue {
    pub timbre: Timbre,
    pub gains: [f32; 2],
    pub doppler: f32,
    pub is_ending: bool,
}

pub struct Player {
    cues: CommandReader<Cue>,
    cue: Cue,
    synth: Synth,
    gains: [f32; 2],
    doppler: f32,
    /// It has yet to sound, and is to start at full strength.
    has_attack: bool,
}

impl Player {
    pub fn new(voice: &Voice, cue: Cue) -> (Self, CommandWriter<Cue>) {
        let (writer, cues) = command_writer_and_reader();
        let has_attack = matches!(cue.timbre, Timbre::Recording { .. } | Timbre::Knock { .. } | Timbre::Splash { .. });
        (Self { cues, cue, synth: Synth::new(voice), gains: [0.0; 2], doppler: cue.doppler, has_attack }, writer)
    }
}

impl SoundData for Player {
    type Error = ();
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), ()> {
        Ok((Box::new(self), ()))
    }
}

impl Sound for Player {
    fn on_start_processing(&mut self) {
        self.cue = self.cues.read().unwrap_or(self.cue);
    }

    fn process(&mut self, out: &mut [Frame], dt: f64, _: &Info) {
        let share = 1.0 - (-(dt as f32) * out.len() as f32 / SMOOTHING).exp();
        self.doppler += (self.cue.doppler - self.doppler) * share;
        self.synth.fill(out, self.cue.timbre, dt as f32, self.doppler);
        let share = if std::mem::take(&mut self.has_attack) { 1.0 } else { share };
        let steps = [0, 1].map(|ear| (self.cue.gains[ear] - self.gains[ear]) * share / out.len() as f32);
        for frame in out {
            self.gains = [self.gains[0] + steps[0], self.gains[1] + steps[1]];
            *frame = Frame::new(frame.left * self.gains[0], frame.right * self.gains[1]);
        }
    }

    fn finished(&self) -> bool {
        self.cue.is_ending && self.gains[0] + self.gains[1] < SILENT
    }
}
