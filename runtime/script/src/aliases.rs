//! The aliases of `.luaurc` files.

use crate::files::{Files, place_path};

pub const SETTINGS_FILE: &str = ".luaurc";

/// The settings files that count for a script, the nearest first.
pub fn settings_above(script: &str) -> impl Iterator<Item = String> {
    let folders = script.rmatch_indices('/').map(|(end, _)| &script[..=end]).chain([""]);
    folders.map(|folder| format!("{folder}{SETTINGS_FILE}"))
}

/// The path that `@name` stands for in `caller`.
pub fn find_alias(files: &dyn Files, caller: &str, name: &str) -> Result<Option<String>, String> {
    for file in settings_above(caller).filter(|file| files.exists(file)) {
        let read =
            files.read(&file).and_then(|text| serde_json_lenient::from_str(&text).map_err(|why| why.to_string()));
        let settings: serde_json_lenient::Value = read.map_err(|why| format!("{file} cannot be read: {why}"))?;
        let mut aliases = settings["aliases"].as_object().into_iter().flatten();
        if let Some((_, path)) = aliases.find(|(own, _)| own.trim_start_matches('@').eq_ignore_ascii_case(name)) {
            let path = path.as_str().ok_or_else(|| format!("the alias {name} in {file} is not a string"))?;
            return place_path(&format!("{file}/../{path}"))
                .map(Some)
                .map_err(|why| format!("{why}, by an alias in {file}"));
        }
    }
    Ok(None)
}
