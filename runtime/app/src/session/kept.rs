//! Small settings files that outlast a run, as JSON with a version.

use std::io::Write;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use skidpad_core::Diagnostic;

use super::write_error;
use crate::Failure;

/// A file of the user's that the editor and every game share. No game's own folder has a dot in its name.
pub fn user_file(name: &str) -> Option<PathBuf> {
    Some(dirs::data_dir()?.join("Skidpad").join("skidpad.user").join(name))
}

#[derive(Default)]
pub struct Kept {
    /// Nothing if the file could not be read, since it may be a newer Skidpad's or a typo away from sound.
    file: Option<PathBuf>,
    version: u32,
}

fn read<T: DeserializeOwned>(file: &Path, version: u32) -> Result<T, Failure> {
    let json: Value = serde_json::from_slice(&std::fs::read(file)?)?;
    if json["version"].as_u64().is_some_and(|found| found > version.into()) {
        return Err("it is from a newer Skidpad".into());
    }
    Ok(serde_json::from_value(json)?)
}

impl Kept {
    /// With what the file holds, or else the default.
    pub fn open<T: DeserializeOwned + Default>(file: &Path, version: u32) -> (Self, T) {
        match file.exists().then(|| read(file, version)).transpose() {
            Ok(value) => (Self { file: Some(file.to_owned()), version }, value.unwrap_or_default()),
            Err(why) => {
                write_error(Diagnostic::warning(format!(
                    "{} is passed over, and left as it is: {why}",
                    file.display()
                )));
                Default::default()
            }
        }
    }

    /// Whole or not at all, and for its owner's eyes only.
    pub fn save(&self, value: &impl Serialize) {
        let Some(file) = &self.file else { return };
        let write = || -> Result<(), Failure> {
            let mut json = json!({ "version": self.version });
            if let (Some(all), Value::Object(own)) = (json.as_object_mut(), serde_json::to_value(value)?) {
                all.extend(own);
            }
            let folder = std::path::absolute(file)?.with_file_name("");
            std::fs::create_dir_all(&folder)?;
            let mut draft = tempfile::NamedTempFile::new_in(folder)?;
            writeln!(draft, "{json:#}")?;
            Ok(draft.persist(file).map(drop)?)
        };
        if let Err(why) = write() {
            write_error(Diagnostic::warning(format!("cannot write {}: {why}", file.display())));
        }
    }
}
