//! Writing a place's files. Each write leaves the old contents or the new ones, and says why if it fails.

use std::ops::Range;

use skidpad_script::Files;

use super::disk::DiskFiles;
use super::{Place, bundled_name, text};
use crate::handling_numbers;

fn name_by_contents(stem: &str, ending: &str, bytes: &[u8]) -> String {
    format!("{stem}.{:010x}{ending}", xxhash_rust::xxh3::xxh3_64(bytes) >> 24)
}

impl Place {
    fn disk(&self, file: &str) -> Result<&DiskFiles, String> {
        let disk = self.on_disk.as_ref().filter(|_| bundled_name(file).is_none());
        disk.map(|(_, files)| files).ok_or_else(|| "it is built into the program".into())
    }

    /// Replaces the bytes of a file's text that `find` gives, if it gives any.
    fn rewrite(
        &self,
        file: &str,
        find: impl FnOnce(&str) -> Result<Option<(Range<usize>, String)>, String>,
    ) -> Result<(), String> {
        let bytes = self.disk(file)?.bytes(file)?;
        match find(&text::decode(&bytes)?)? {
            Some((span, with)) => self.disk(file)?.replace(file, &text::splice(&bytes, span, &with)),
            None => Ok(()),
        }
    }

    /// Rewrites one handling number's literal, and no other byte of the file as it is now.
    pub fn save_number(&self, file: &str, name: &str, value: f64) -> Result<(), String> {
        let find = |code: &str| {
            let number = handling_numbers(file, code)?.into_iter().find(|number| number.name == name);
            let number = number.ok_or_else(|| format!("it no longer has a handling number {name}"))?;
            Ok((number.value != value).then(|| (number.span(), value.to_string())))
        };
        self.rewrite(file, find).map_err(|why| format!("{name} was not saved to {file}: {why}"))
    }

    /// Gives a file that text. One that is there keeps its encoding and line endings.
    pub fn save_text(&self, file: &str, text: &str) -> Result<(), String> {
        let saved = match self.files.exists(file) {
            true if self.files.read(file).is_ok() => {
                self.rewrite(file, |old| Ok((old != text).then(|| (0..old.len(), text.to_owned()))))
            }
            true => self.disk(file).and_then(|disk| disk.replace(file, text.as_bytes())),
            false => self.disk(file).and_then(|disk| disk.create(file, text.as_bytes())),
        };
        saved.map_err(|why| format!("{file} was not saved: {why}"))
    }

    /// Writes a file that is not there yet.
    pub fn create_file(&self, file: &str, bytes: &[u8]) -> Result<(), String> {
        self.disk(file).and_then(|disk| disk.create(file, bytes)).map_err(|why| format!("{file} was not saved: {why}"))
    }

    /// Writes a file that is named `stem`, a hash of `bytes`, and `ending`, unless it is there. Returns its path.
    pub fn save_by_contents(&self, stem: &str, ending: &str, bytes: &[u8]) -> Result<String, String> {
        let file = name_by_contents(stem, ending, bytes);
        let saved = match self.files.bytes(&file) {
            Ok(there) if there == bytes => Ok(()),
            Ok(_) => Err("another program has changed it; rename it or move it away".into()),
            Err(_) => self.disk(&file).and_then(|disk| disk.create(&file, bytes)),
        };
        saved.map_err(|why| format!("{file} was not saved: {why}"))?;
        Ok(file)
    }

    /// Whether a file is still as [`Place::save_by_contents`] wrote it.
    pub fn is_named_after_contents(&self, file: &str, stem: &str, ending: &str) -> bool {
        file.starts_with(stem)
            && file.ends_with(ending)
            && self.files.bytes(file).is_ok_and(|bytes| name_by_contents(stem, ending, &bytes) == file)
    }

    /// Writes a new file, named `stem`, a number if that is taken, and `ending`. Returns its path.
    pub fn save_new(&self, stem: &str, ending: &str, text: &str) -> Result<String, String> {
        let stems = (1..).map(|count| if count == 1 { stem.to_owned() } else { format!("{stem}{count}") });
        let is_free = |stem: &String| {
            !self.files.exists(&format!("{stem}{ending}")) && skidpad_script::find_script(&*self.files, stem).is_err()
        };
        let file = stems.into_iter().find(is_free).unwrap_or_default() + ending;
        self.disk(&file)
            .and_then(|disk| disk.create(&file, text.as_bytes()))
            .map_err(|why| format!("{file} was not saved: {why}"))?;
        Ok(file)
    }
}
