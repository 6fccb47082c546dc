//! The sliders of handling numbers.

use std::time::Instant;

use egui::Ui;
use rustc_hash::FxHashMap;
use skidpad_engine::{Engine, Place, TunableFile};

use super::heading;
use super::row::{Row, range_around};

/// Where a dragged number goes.
pub trait Tuner {
    fn tune(&mut self, file: &str, name: &str, value: f64);
    fn save(&mut self, file: &str, name: &str, value: f64) -> Result<(), String>;
}

impl Tuner for Engine {
    fn tune(&mut self, file: &str, name: &str, value: f64) {
        self.tune(file, name, value);
    }

    fn save(&mut self, file: &str, name: &str, _: f64) -> Result<(), String> {
        self.save_tuning(file, name).map_err(|why| format!("{why}. It lasts for this run."))
    }
}

/// A place that is not playing has only its files.
impl Tuner for Place {
    fn tune(&mut self, _: &str, _: &str, _: f64) {}

    fn save(&mut self, file: &str, name: &str, value: f64) -> Result<(), String> {
        self.save_number(file, name, value)
    }
}

/// A file and a number in it.
type Name = (String, String);

struct Drag {
    name: Name,
    value: f64,
    is_on_disk: bool,
    /// It was held in the last frame.
    is_held: bool,
}

#[derive(Default)]
pub struct Numbers {
    /// Why the last change was not saved.
    pub failure: Option<String>,
    drags: Vec<Drag>,
    /// For each number that the panel has changed, what it was before and what the panel made it.
    changed: FxHashMap<Name, (f64, f64)>,
    /// A slow reload is not repeated before this, so that the place keeps moving.
    rest_until: Option<Instant>,
}

impl Numbers {
    pub fn is_settled(&self) -> bool {
        self.drags.is_empty()
    }

    pub fn show(&mut self, ui: &mut Ui, file: &TunableFile) {
        let title = skidpad_engine::module_path(&file.path).rsplit('/').next().unwrap_or_default();
        heading(ui, title, if file.is_on_disk { &file.path } else { "built in, so changes last for this run" });
        for number in file.numbers.iter() {
            let name = (file.path.clone(), number.name.clone());
            let drag = self.drags.iter().position(|drag| drag.name == name);
            let value = drag.map_or(number.value, |drag| self.drags[drag].value);
            // A value that was typed into the file is the new starting point.
            let original =
                self.changed.get(&name).filter(|(_, made)| *made == value).map_or(value, |(before, _)| *before);
            let range = number.range.clone().unwrap_or_else(|| range_around(original));
            let row = Row { name: &number.name, help: &number.help, range, original };
            let edit = ui.push_id(&name, |ui| row.show(ui, value)).inner;
            if edit.value.is_some() || drag.is_some() {
                let value = edit.value.unwrap_or(value);
                self.changed.insert(name.clone(), (original, value));
                self.drags.retain(|drag| drag.name != name);
                self.drags.push(Drag { name, value, is_on_disk: file.is_on_disk, is_held: edit.is_held });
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
                tuner.tune(file, name, drag.value);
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
