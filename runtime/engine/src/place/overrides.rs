//! `--set`.

use skidpad_core::did_you_mean;
use skidpad_script::{BUNDLED, SIDES, module_path};

use super::Place;
use crate::{HandlingNumber, handling_numbers};

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Override {
    pub file: String,
    pub name: String,
    pub value: f64,
}

impl Place {
    /// Gives a handling number another value in every run of this place, and writes nothing. `name` is `NAME`,
    /// for every script that has one, or `Script.NAME`. The error lists the names that there are.
    pub fn set(&mut self, name: &str, value: f64) -> Result<(), String> {
        let (mut known, mut broken, before) = (Vec::new(), String::new(), self.overrides.len());
        for (file, code) in self.code_in_use() {
            let script = module_path(&file).rsplit('/').next().unwrap_or_default().to_owned();
            let numbers = code
                .and_then(|code| handling_numbers(&file, &code))
                .inspect_err(|error| broken = format!(" ({error})"));
            for number in numbers.unwrap_or_default() {
                let full_name = format!("{script}.{}", number.name);
                if name == full_name || name == number.name {
                    self.overrides.push(Override { file: file.clone(), name: number.name, value });
                }
                known.push(full_name);
            }
        }
        let bare_names = known.iter().filter_map(|full| full.rsplit('.').next());
        match known.as_slice() {
            _ if self.overrides.len() > before => Ok(()),
            [] => Err(format!(
                "there is no handling number {name}: no script has a top-level `local UPPER_CASE = number`{broken}"
            )),
            _ => Err(format!(
                "there is no handling number {name}; the place has {}{broken}{}",
                known.join(", "),
                did_you_mean(name, known.iter().map(String::as_str).chain(bare_names))
            )),
        }
    }

    /// The first handling number that [`Place::set`] would change.
    pub fn handling_number(&self, name: &str) -> Result<HandlingNumber, String> {
        self.files_with_number(name).map(|mut files| files.swap_remove(0).1)
    }

    /// Each that it would change, with its file. There is at least one.
    pub(crate) fn files_with_number(&self, name: &str) -> Result<Vec<(String, HandlingNumber)>, String> {
        let mut probe = self.clone();
        probe.overrides.clear();
        probe.set(name, 0.0)?;
        let read = |Override { file, name, .. }| {
            let number =
                handling_numbers(&file, &self.files.read(&file)?)?.into_iter().find(|number| number.name == name);
            number.map(|number| (file.clone(), number)).ok_or_else(|| format!("{file} no longer has {name}"))
        };
        probe.overrides.into_iter().map(read).collect()
    }

    /// The place's own scripts, and the built-in ones that those or its scene mention.
    fn code_in_use(&self) -> Vec<(String, Result<String, String>)> {
        let read = |file: String| (file.clone(), self.files.read(&file).map_err(|why| format!("{file}: {why}")));
        let mut files: Vec<_> = SIDES.iter().flat_map(|side| self.files.scripts_in(side)).collect();
        files.extend(self.entry().ok().map(str::to_owned).filter(|entry| !files.contains(entry)));
        let mut code: Vec<_> = files.into_iter().map(read).collect();
        let mut bundled = self.files.scripts_in(BUNDLED);
        let scene = self.scene_text().ok().flatten().unwrap_or_default();
        bundled.retain(|file| {
            code.iter()
                .flat_map(|(_, code)| code.as_deref())
                .chain([&*scene])
                .any(|code| code.contains(module_path(file)))
        });
        code.extend(bundled.into_iter().map(read));
        code
    }
}
