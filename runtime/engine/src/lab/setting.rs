//! A number as one vehicle has it, and where a new value for it would be kept.

use std::ops::RangeInclusive;

use serde_json::Value as Json;
use skidpad_core::classes::Script;
use skidpad_core::{Class, InstanceId};
use skidpad_script::BUNDLED;

use super::seat_number;
use crate::{Engine, Place};

#[derive(Clone, Debug)]
pub struct Setting {
    pub value: f64,
    /// The one in its comment.
    pub range: Option<RangeInclusive<f64>>,
    /// The error says why it has none.
    home: Result<Home, String>,
}

#[derive(Clone, Debug)]
enum Home {
    Literal {
        file: String,
        name: String,
    },
    /// The `tuning` of the scene's instances that are built at those places in its order, of so many.
    Scene {
        scripts: Vec<usize>,
        built: usize,
        name: String,
    },
}

impl Engine {
    /// `name` is as for `--set`.
    pub(super) fn setting(&self, seat: InstanceId, name: &str) -> Result<Setting, String> {
        if let Some(property) = seat_number(name).and_then(|member| member.property()) {
            let value = self.tree().read(seat, property).get().unwrap_or(0.0_f64).min(1e6);
            let home = Err(format!("{name} is a property of the seat; give it a handling number of your own"));
            return Ok(Setting { value, range: None, home });
        }
        let model = self.tree().ancestor_of_class(seat, Class::Model);
        let running = self.tunable_files(model);
        let mut files = self.place.files_with_number(name)?;
        files.sort_by_key(|(file, _)| running.iter().position(|own| own.path == *file).unwrap_or(usize::MAX));
        let (file, declared) = files.swap_remove(0);
        let number =
            self.sources.numbers(&file).iter().find(|number| number.name == declared.name).cloned().unwrap_or(declared);
        let scripts = self.scripts_running(&file, model);
        let tunings = Vec::from_iter(
            scripts.iter().map(|&script| self.tree().get(script, Script::tuning).get(&*number.name).copied()),
        );
        let is_tuned = file.starts_with(BUNDLED) || (!tunings.is_empty() && tunings.iter().all(Option::is_some));
        let in_scene = scripts.iter().map(|script| self.scene_instances().iter().position(|own| own == script));
        let home = match Option::<Vec<_>>::from_iter(in_scene).filter(|scripts| !scripts.is_empty()) {
            _ if !is_tuned => Ok(Home::Literal { file, name: number.name.clone() }),
            Some(scripts) => {
                Ok(Home::Scene { scripts, built: self.scene_instances().len(), name: number.name.clone() })
            }
            None => Err(format!(
                "{name} goes in the `tuning` of a Script that your code adds; give that code a `local {0} = …`, and put \
                 `{0} = {0}` in the tuning",
                number.name
            )),
        };
        let tuned = tunings.first().copied().flatten().filter(|_| !number.is_pinned);
        Ok(Setting { value: tuned.unwrap_or(number.value), range: number.range, home })
    }
}

impl Setting {
    /// Says why it could not be saved, if so.
    pub fn expect_home(&self) -> Result<(), String> {
        self.home.as_ref().map(drop).map_err(Clone::clone)
    }

    /// Writes `value` where a slider would, and returns that file.
    pub fn save(&self, place: &Place, value: f64) -> Result<String, String> {
        match self.home.clone()? {
            Home::Literal { file, name } => place.save_number(&file, &name, value).map(|()| file),
            Home::Scene { scripts, built, name } => {
                let path = place.scene_path();
                let text =
                    place.scene_text().map_err(|why| why.to_string())?.ok_or_else(|| format!("{path} has gone"))?;
                let tuned = skidpad_core::scene::edit_nodes(&text, |index, node| {
                    if scripts.contains(&index) && node["class"] == "Script" {
                        let tuning = &mut node["properties"]["tuning"];
                        if !tuning.is_object() {
                            *tuning = Json::Null;
                        }
                        tuning[&name] = Json::from(value);
                    }
                });
                match tuned.map_err(|why| format!("{path}: {why}"))? {
                    (tuned, count) if count == built => place.save_text(path, &tuned).map(|()| path.to_owned()),
                    _ => Err(format!(
                        "{name} was not saved: {path} has changed, or has an entry that is attached to nothing"
                    )),
                }
            }
        }
    }
}
