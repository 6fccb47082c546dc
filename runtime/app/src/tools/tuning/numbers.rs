//! The sliders of handling numbers.

use std::time::Instant;

use egui::{RichText, Ui};
use rustc_hash::FxHashMap;
use skidpad_core::classes::Script;
use skidpad_core::{InstanceId, NumberMap, Tree};
use skidpad_engine::{Engine, TunableFile};

use super::heading;
use super::row::{Row, range_around};

/// Where a dragged number goes.
pub trait Tuner {
    fn tune(&mut self, file: &str, name: &str, value: f64);
    fn save(&mut self, file: &str, name: &str, value: f64) -> Result<(), String>;
    /// Gives a Script that `tuning`.
    fn write(&mut self, script: InstanceId, tuning: NumberMap);
}

impl Tuner for Engine {
    fn tune(&mut self, file: &str, name: &str, value: f64) {
        self.tune(file, name, value);
    }

    fn save(&mut self, file: &str, name: &str, _: f64) -> Result<(), String> {
        self.save_tuning(file, name).map_err(|why| format!("{why}. It lasts for this run."))
    }

    fn write(&mut self, script: InstanceId, tuning: NumberMap) {
        if let Some(property) = Script::tuning.id.property() {
            self.write(script, property, tuning.into()).ok();
        }
    }
}

/// A file and a number in it.
type Name = (String, String);
/// The Scripts that some sliders are for, each with its `tuning`.
pub type Tunings = Vec<(InstanceId, NumberMap)>;

pub fn tunings_of(tree: &Tree, scripts: Vec<InstanceId>) -> Tunings {
    scripts.into_iter().map(|script| (script, tree.get(script, Script::tuning))).collect()
}

struct Drag {
    name: Name,
    value: f64,
    is_on_disk: bool,
    /// What it writes in place of the file, with the value in.
    tunings: Tunings,
    is_pinned: bool,
    /// It was held in the last frame.
    is_held: bool,
}

#[derive(Default)]
pub struct Numbers {
    /// Why the last change was not saved.
    pub failure: Option<String>,
    /// Each `tuning` that has been written, until it is taken.
    pub written: Tunings,
    /// Values that their sliders are to take, as if dragged there.
    pub proposed: Vec<(Name, f64)>,
    drags: Vec<Drag>,
    /// For each number that the panel has changed, what it was before and what the panel made it.
    changed: FxHashMap<(Name, Option<InstanceId>), (f64, f64)>,
    /// A slow reload is not repeated before this, so that the place keeps moving.
    rest_until: Option<Instant>,
}

impl Numbers {
    pub fn is_settled(&self) -> bool {
        self.drags.is_empty()
    }

    /// A number goes to the `tuning` of `scripts` if they all have it there, or if the file cannot be written.
    pub fn show(&mut self, ui: &mut Ui, file: &TunableFile, scripts: &Tunings) {
        let title = skidpad_engine::module_path(&file.path).rsplit('/').next().unwrap_or_default();
        let is_built_in = file.path.starts_with('@');
        let note = match (is_built_in, scripts.is_empty()) {
            (true, false) => "built in, so changes go to the script's tuning",
            _ if file.is_on_disk => &file.path,
            _ => "changes last for this run",
        };
        heading(ui, title, note);
        for number in file.numbers.iter() {
            if let Some(group) = &number.heading {
                ui.add_space(12.0);
                ui.label(RichText::new(group).size(13.0).strong());
            }
            let name = (file.path.clone(), number.name.clone());
            let is_tuned = is_built_in || scripts.iter().all(|(_, tuning)| tuning.contains_key(&*number.name));
            let scripts = if is_tuned { &scripts[..] } else { &[] };
            let own = scripts.first().and_then(|(_, tuning)| tuning.get(&*number.name)).filter(|_| !number.is_pinned);
            let drag = self.drags.iter().position(|drag| drag.name == name);
            let value = drag.map_or(*own.unwrap_or(&number.value), |drag| self.drags[drag].value);
            // A value that was typed into the file is the new starting point.
            let key = (name.clone(), scripts.first().map(|(script, _)| *script));
            let original =
                self.changed.get(&key).filter(|(_, made)| *made == value).map_or(value, |(before, _)| *before);
            let range = number.range.clone().unwrap_or_else(|| range_around(original));
            let row = Row { name: &number.name, help: &number.help, range, original };
            let mut edit = ui.push_id(&name, |ui| row.show(ui, value)).inner;
            // One a frame, since each starts from the `tuning` that the one before has written.
            if let Some((_, value)) = self.proposed.pop_if(|(own, _)| *own == name && self.drags.is_empty()) {
                edit.value = Some(value);
            }
            if edit.value.is_some() || drag.is_some() {
                let value = edit.value.unwrap_or(value);
                let with_value = |(script, tuning): &(InstanceId, NumberMap)| {
                    let mut tuning = (**tuning).clone();
                    tuning.insert(number.name.as_str().into(), value);
                    if is_built_in && value == number.value {
                        tuning.remove(&*number.name);
                    }
                    (*script, tuning.into())
                };
                let tunings = scripts.iter().map(with_value).collect();
                let (is_on_disk, is_pinned) = (file.is_on_disk && scripts.is_empty(), number.is_pinned);
                self.changed.insert(key, (original, value));
                self.drags.retain(|drag| drag.name != name);
                self.drags.push(Drag { name, value, is_on_disk, tunings, is_pinned, is_held: edit.is_held });
            }
        }
    }

    /// Must follow every frame, shown or not, since a slider that is gone has been let go. Returns whether
    /// one was.
    pub fn apply(&mut self, tuner: &mut impl Tuner) -> bool {
        let before = self.drags.len();
        self.drags.retain_mut(|drag| {
            let ((file, name), started) = (&drag.name, Instant::now());
            let is_held = std::mem::take(&mut drag.is_held);
            if !is_held || self.rest_until.is_none_or(|until| started >= until) {
                // A slider takes over from `--set`, which would otherwise hide what it writes.
                if drag.tunings.is_empty() || drag.is_pinned {
                    tuner.tune(file, name, drag.value);
                }
                for (script, tuning) in &drag.tunings {
                    tuner.write(*script, tuning.clone());
                    self.written.retain(|(earlier, _)| earlier != script);
                    self.written.push((*script, tuning.clone()));
                }
                self.rest_until = Some(started + started.elapsed() * 3);
            }
            if !is_held && drag.is_on_disk {
                self.failure = tuner.save(file, name, drag.value).err();
            }
            is_held
        });
        self.drags.len() < before
    }
}
