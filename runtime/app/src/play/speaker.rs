//! Where a play's sound goes: to a device, and to a file.

use std::path::{Path, PathBuf};

use skidpad_core::{Console, Diagnostic, TICK_RATE};
use skidpad_sound::{Device, RATE, Soundscape, WavFile};

use super::Play;
use crate::session::write_error;

/// The system's sound, which is not opened until there is a play, and then outlasts it.
pub struct Speaker {
    is_muted: bool,
    device: Option<Device>,
}

impl Speaker {
    pub fn new(is_muted: bool) -> Self {
        Self { is_muted, device: None }
    }

    /// Follows a play, or with none falls silent.
    pub fn follow(&mut self, play: Option<&mut Play>) {
        if play.is_some() && !self.is_muted {
            self.device.get_or_insert_with(Device::open);
        }
        let (silence, is_moving) =
            (Soundscape::default(), |play: &&mut Play| !play.is_still() && !play.tools.lab.timeline.is_held());
        let volume = play.as_ref().and_then(|play| play.menu.as_ref()).map_or(1.0, |menu| menu.preferences.volume);
        let mut scape = play.filter(is_moving).map_or(silence, |play| play.shown().soundscape().clone());
        // Squared, so that the slider's middle sounds about half as loud.
        scape.voices.iter_mut().for_each(|voice| voice.volume *= volume * volume);
        if let Some(why) = self.device.as_mut().and_then(|device| device.play(&scape)) {
            write_error(format_args!("Playing without sound: {why}."));
        }
    }
}

/// `--audio`.
pub struct AudioFile {
    path: PathBuf,
    file: WavFile,
}

impl AudioFile {
    pub fn create(path: &Path) -> Result<Self, String> {
        let is_wav = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("wav"));
        let file = if is_wav { WavFile::create(path) } else { Err("its name must end in .wav".into()) };
        Ok(Self {
            path: path.to_owned(),
            file: file.map_err(|why| format!("cannot write the sound to {}: {why}", path.display()))?,
        })
    }

    pub fn finish(self) -> Result<(), String> {
        self.file.finish().map_err(|why| format!("cannot write the sound to {}: {why}", self.path.display()))
    }
}

impl Play {
    pub(super) fn write_audio(&mut self) {
        let Some(audio) = &mut self.audio else { return };
        if let Err(why) = audio.file.add(self.view.soundscape(), (RATE / TICK_RATE) as usize) {
            self.session.console.report(Diagnostic::error(format!("{} stops here: {why}", audio.path.display())));
            self.audio = None;
        }
    }
}
