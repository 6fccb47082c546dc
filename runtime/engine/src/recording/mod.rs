//! Recording everything that reaches an engine from outside, and playing it back. `docs/lab.md` has the format.

mod edits;
mod files;
mod replay;

use std::io::Write;
use std::path::PathBuf;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use skidpad_core::{Console, Diagnostic, TICK_RATE, store};
use skidpad_script::{Files, SIDES};

pub(crate) use edits::{Edit, Numbering, Rasters};
pub use replay::Replay;

use crate::place::Override;
use crate::store::Tape;
use crate::{DeviceEvent, DriverInput, Engine, Input, OpenError, Options, Place};
use files::{Answer, Query, Taping};

/// What the first line starts with.
pub const SIGNATURE: &str = "{\"skidpadRecording\":";
const VERSION: u64 = 2;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Header {
    skidpad_recording: u64,
    build: String,
    name: String,
    folder: Option<PathBuf>,
    entry: Option<String>,
    /// The editor's, saved or not.
    scene: Option<String>,
    seed: u64,
    set: Vec<Override>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(crate) enum Step {
    /// It holds from the next step on.
    File(Query, String, Answer),
    /// What saved data answered, in the next step. From version 2.
    Stored(store::Request, store::Reply),
    Start,
    Join(String),
    Input(Input),
    /// From version 2.
    Driving(DriverInput),
    Event(DeviceEvent),
    Tick,
    Reload,
    Tune {
        file: String,
        name: String,
        value: f64,
    },
    LetGo {
        file: String,
        name: String,
        is_saved: bool,
    },
    Edit(Vec<Edit>),
    /// The world is shown as it was that many ticks ago. From version 2.
    Rewind(usize),
    /// With the state hash.
    End(String),
}

pub(crate) struct Recorder {
    sink: Box<dyn Write>,
    files: Rc<Taping>,
    stored: Tape,
}

fn write_line(sink: &mut dyn Write, line: &impl Serialize) -> std::io::Result<()> {
    serde_json::to_writer(&mut *sink, line)?;
    sink.write_all(b"\n")
}

impl Engine {
    /// Like [`Engine::start`], and records until [`Engine::close`]. `build` names the program.
    pub fn start_recording(
        place: &Place,
        console: Rc<dyn Console>,
        options: Options,
        build: &str,
        mut sink: Box<dyn Write>,
    ) -> Result<Self, OpenError> {
        let header = Header {
            skidpad_recording: VERSION,
            build: build.to_owned(),
            name: place.name.clone(),
            folder: place.folder().filter(|folder| folder.to_str().is_some()).map(PathBuf::from),
            entry: place.entry.clone().ok(),
            scene: place.unsaved_scene.as_deref().map(str::to_owned),
            seed: options.seed,
            set: place.overrides.clone(),
        };
        write_line(&mut sink, &header).map_err(|why| OpenError::Start {
            place: place.name.clone(),
            why: format!("its recording cannot be written ({why})"),
        })?;
        let files = Rc::new(Taping::new(place.files.clone()));
        // Even those that this run never needs, which one with other numbers may.
        SIDES
            .iter()
            .flat_map(|side| files.scripts_in(side))
            .for_each(|file| drop((files.exists(&file), files.read(&file))));
        let (mut place, stored) = (place.through(files.clone())?, Tape::default());
        place.saving.taping = Some(stored.clone());
        let mut engine = Self::start(&place, console, options)?;
        engine.recorder = Some(Recorder { sink, files, stored });
        engine.note(|| Some(Step::Start));
        Ok(engine)
    }

    /// Records a step that has just been taken, after the files that it read.
    pub(crate) fn note(&mut self, step: impl FnOnce() -> Option<Step>) {
        let is_flush_due = self.ticks().is_multiple_of(TICK_RATE.into());
        let Some((Recorder { sink, files, stored }, step)) =
            self.recorder.as_mut().and_then(|recorder| Some((recorder, step()?)))
        else {
            return;
        };
        let is_flush_due = is_flush_due || matches!(step, Step::End(_));
        let answers = stored.take().into_iter().map(|(request, reply)| Step::Stored(request, reply));
        let written =
            files.take_news().into_iter().chain(answers).chain([step]).try_for_each(|step| write_line(sink, &step));
        if let Err(why) = written.and_then(|()| if is_flush_due { sink.flush() } else { Ok(()) }) {
            self.stop_recording();
            self.console
                .report(Diagnostic::error(format!("the recording stops here, since it cannot be written: {why}")));
        }
    }

    pub(crate) fn end_recording(&mut self) {
        let hash = self.recorder.is_some().then(|| format!("{:016x}", self.state_hash()));
        self.note(|| hash.map(Step::End));
        self.stop_recording();
    }

    fn stop_recording(&mut self) {
        self.recorder = None;
        self.stage.borrow_mut().stores.stop_taping();
    }
}
