//! Playing a recording.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::rc::Rc;

use skidpad_core::{Console, Diagnostic};
use skidpad_script::BUNDLED;

use super::files::{Playback, Query, ask};
use super::{Header, SIGNATURE, Step, VERSION};
use crate::place::Override;
use crate::{Engine, MemoryFiles, Options, Place};

pub struct Replay {
    name: String,
    steps: VecDeque<Step>,
    files: Rc<Playback>,
    place: Place,
    seed: u64,
    /// What was [set](Replay::set) for this replay, which outranks the recorded tuning.
    pinned: Vec<Override>,
    /// What is cut off, or has changed since the recording was made.
    pub warnings: Vec<String>,
}

impl Replay {
    /// `name` is the file's, for messages.
    pub fn open(name: &str, bytes: &[u8], build: &str, bundled: MemoryFiles) -> Result<Self, String> {
        let mut lines = bytes.split(|&byte| byte == b'\n').filter(|line| !line.trim_ascii().is_empty());
        let first = lines.next().filter(|line| line.starts_with(SIGNATURE.as_bytes()));
        let first =
            first.ok_or_else(|| format!("{name} is not a recording; make one with skidpad run --record FILE"))?;
        let version = String::from_iter(
            first[SIGNATURE.len()..]
                .iter()
                .take_while(|byte| byte.is_ascii_digit())
                .take(20)
                .map(|&byte| char::from(byte)),
        );
        if !version.is_empty() && !version.parse().is_ok_and(|version| (1..=VERSION).contains(&version)) {
            return Err(format!(
                "{name}:1: this recording is version {version}, and this Skidpad reads up to version {VERSION}; update Skidpad"
            ));
        }
        let header: Header =
            serde_json::from_slice(first).map_err(|why| format!("{name}:1: its first line is damaged ({why})"))?;
        let steps = VecDeque::from_iter(lines.map_while(|line| serde_json::from_slice(line).ok()));
        if !steps.iter().any(|step| matches!(step, Step::Start)) {
            return Err(format!("{name}:{}: it is cut off or damaged before the run begins", steps.len() + 2));
        }

        let mut warnings = Vec::from_iter(changes_on_disk(&header, &steps));
        if header.build != build {
            warnings.push(format!(
                "it was made by another build ({}, and this is {build}), so it may play differently",
                header.build
            ));
        }
        if !matches!(steps.back(), Some(Step::End(_))) {
            let seconds =
                steps.iter().filter(|step| matches!(step, Step::Tick)).count() as f64 * skidpad_core::TICK_SECONDS;
            warnings.push(format!(
                "it is cut off or damaged at line {}; the {seconds:.2} s before that will play",
                steps.len() + 2
            ));
        }
        let mut place =
            Place::from_files(&header.name, MemoryFiles::default(), bundled).map_err(|why| why.to_string())?;
        place.entry = header.entry.ok_or_else(|| "the recording has no first script".into());
        (place.unsaved_scene, place.overrides) = (header.scene.map(Rc::from), header.set);
        place.saving.playback = Some(Default::default());
        let files = Rc::new(Playback { answers: Default::default(), fallback: place.files.clone() });
        let mut replay =
            Self { name: name.to_owned(), steps, files, place, seed: header.seed, pinned: Vec::new(), warnings };
        while !matches!(replay.next_step(), Some(Step::Start) | None) {}
        replay.place = replay.place.through(replay.files.clone()).map_err(|why| format!("{name}: {why}"))?;
        Ok(replay)
    }

    /// Like [`Place::set`].
    pub fn set(&mut self, name: &str, value: f64) -> Result<(), String> {
        let before = self.place.overrides.len();
        self.place.set(name, value).map(|()| self.pinned.extend_from_slice(&self.place.overrides[before..]))
    }

    pub fn start(&self, console: Rc<dyn Console>) -> Result<Engine, String> {
        self.warnings
            .iter()
            .for_each(|warning| console.report(Diagnostic::warning(format!("{}: {warning}", self.name))));
        Engine::start(&self.place, console, Options { seed: self.seed, ..Options::default() })
            .map_err(|why| format!("{}: {why}", self.name))
    }

    fn next_step(&mut self) -> Option<Step> {
        loop {
            match self.steps.pop_front()? {
                Step::File(query, path, answer) => drop(self.files.answers.borrow_mut().insert((query, path), answer)),
                Step::Stored(request, reply) => {
                    self.place.saving.playback.as_ref()?.borrow_mut().push_back((request, reply))
                }
                step => return Some(step),
            }
        }
    }

    pub fn is_over(&self) -> bool {
        self.steps.is_empty()
    }

    /// Plays up to the end of the next tick, or of the recording.
    pub fn tick(&mut self, engine: &mut Engine) {
        while let Some(step) = self.next_step() {
            let is_pinned = |file: &str, name: &str| self.pinned.iter().any(|own| own.file == file && own.name == name);
            match step {
                Step::Tick => return engine.tick(),
                Step::Join(name) => engine.add_local_player(&name),
                Step::Input(input) => {
                    engine.local_player().into_iter().for_each(|player| engine.set_input(player, input))
                }
                Step::Driving(driving) => {
                    if let Some(player) = engine.local_player() {
                        engine.set_driver_input(player, driving);
                    }
                }
                Step::Event(event) => engine.send_event(event),
                Step::Reload => engine.reload(),
                Step::Rewind(ticks) => engine.look_back(ticks),
                Step::Tune { file, name, .. } | Step::LetGo { file, name, .. } if is_pinned(&file, &name) => {}
                Step::Tune { file, name, value } => engine.tune(&file, &name, value),
                Step::LetGo { file, name, is_saved: true } => engine.sources.forget_override(&file, &name),
                Step::LetGo { file, name, .. } => _ = engine.sources.let_go(&file, &name),
                Step::Edit(edits) => {
                    let numbering = engine.numbering;
                    engine.edit(|tree| numbering.apply(tree, &edits))
                }
                Step::End(hash) if self.pinned.is_empty() && hash != format!("{:016x}", engine.state_hash()) => {
                    let message =
                        format!("{}: the replay did not end as the run did, whose state hash was {hash}", self.name);
                    engine.console.report(Diagnostic::warning(message))
                }
                Step::End(_) | Step::Start | Step::File(..) | Step::Stored(..) => {}
            }
        }
    }
}

fn changes_on_disk(header: &Header, steps: &VecDeque<Step>) -> Option<String> {
    let folder = header.folder.as_ref()?;
    let Ok(real) = folder.canonicalize() else {
        return Some(format!("its place, {}, is not here; the recorded copy plays", folder.display()));
    };
    let disk = crate::place::DiskFiles::new(real);
    let mut last = BTreeMap::new();
    for step in steps {
        if let Step::File(query @ (Query::Text | Query::Bytes), path, answer) = step {
            last.insert((*query, path.as_str()), answer);
        }
    }
    last.retain(|&(query, path), answer| !path.starts_with(BUNDLED) && ask(&disk, query, path) != **answer);
    let changed = Vec::from_iter(BTreeSet::from_iter(last.keys().map(|&(_, path)| path)));
    (!changed.is_empty())
        .then(|| format!("the place has changed since ({}); the recorded copy plays", changed.join(", ")))
}
