//! Changing handling numbers: for one run, live, and in their files.

use std::rc::Rc;

use skidpad_core::{Class, InstanceId};
use skidpad_script::BUNDLED;

use crate::recording::Step;
use crate::{Engine, HandlingNumber};

/// A running file that has handling numbers.
pub struct TunableFile {
    pub path: String,
    /// With the values that are running.
    pub numbers: Rc<[HandlingNumber]>,
    /// Whether a Script inside the vehicle runs it.
    pub is_of_vehicle: bool,
    /// False for what is built into the program.
    pub is_on_disk: bool,
}

impl Engine {
    /// Those that run inside `vehicle` come first, and then the oldest.
    pub fn tunable_files(&self, vehicle: Option<InstanceId>) -> Vec<TunableFile> {
        let (tree, mut files) = (self.tree(), Vec::<TunableFile>::new());
        let mut running =
            Vec::from_iter(self.sides().flat_map(|side| side.running_code()).filter(|(id, _)| tree.is_alive(*id)));
        running.sort_by_key(|(id, _)| tree.serial(*id));
        for (instance, path) in running {
            let is_bundled = path.starts_with(BUNDLED);
            let is_of_vehicle = vehicle.is_some_and(|vehicle| tree.contains(vehicle, instance));
            match files.iter_mut().find(|file| file.path == path) {
                Some(file) => file.is_of_vehicle |= is_of_vehicle,
                None if is_bundled && tree.class(instance) == Class::ModuleScript => {}
                None => {
                    let (numbers, is_on_disk) =
                        (self.sources.numbers(&path), !is_bundled && self.place.folder().is_some());
                    files.push(TunableFile { path, numbers, is_of_vehicle, is_on_disk });
                }
            }
        }
        files.retain(|file| !file.numbers.is_empty());
        files.sort_by_key(|file| !file.is_of_vehicle);
        files
    }

    /// The Scripts that run `file`, oldest first: those inside `vehicle`, if there are any.
    pub fn scripts_running(&self, file: &str, vehicle: Option<InstanceId>) -> Vec<InstanceId> {
        let tree = self.tree();
        let running = self.scripts.running_code().into_iter().filter(|(_, path)| path == file);
        let mut scripts = Vec::from_iter(running.map(|(id, _)| id).filter(|&id| tree.is_a(id, Class::Script)));
        let is_inside = |&script: &InstanceId| vehicle.is_some_and(|vehicle| tree.contains(vehicle, script));
        if scripts.iter().any(is_inside) {
            scripts.retain(is_inside);
        }
        scripts.sort_by_key(|&script| tree.serial(script));
        scripts
    }

    /// Reloads `file` as if that were the number's value, and writes nothing.
    pub fn tune(&mut self, file: &str, name: &str, value: f64) {
        if value.is_finite() && self.sources.tune(file, name, value) {
            self.reload_files(&[file.to_owned()], false);
        }
        self.note(|| value.is_finite().then(|| Step::Tune { file: file.to_owned(), name: name.to_owned(), value }));
    }

    /// Writes a [tuned](Engine::tune) number into the file as that is on disk now. The error says why not; the
    /// value then lasts until the place closes, or until a save changes that number.
    pub fn save_tuning(&mut self, file: &str, name: &str) -> Result<(), String> {
        let Some(value) = self.sources.let_go(file, name) else { return Ok(()) };
        let saved = self.place.save_number(file, name, value);
        self.note(|| Some(Step::LetGo { file: file.to_owned(), name: name.to_owned(), is_saved: saved.is_ok() }));
        saved?;
        self.sources.forget_override(file, name);
        self.reload();
        Ok(())
    }
}
