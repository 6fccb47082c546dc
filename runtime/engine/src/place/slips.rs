//! Files that were surely meant to be read, and are not because of their names.

use std::path::Path;

use super::{MAIN, Place, SETTINGS};

/// Whether `name` is `wanted` but for letter case, or an ending that a text editor has added or swapped.
fn is_meant_as(name: &str, wanted: &str) -> bool {
    let (name, wanted) = (name.to_lowercase(), wanted.to_lowercase());
    let stem = wanted.rsplit_once('.').map_or(&*wanted, |(stem, _)| stem);
    name == wanted || [&*wanted, stem].iter().any(|start| name == format!("{start}.txt"))
}

/// A path under `folder` that is meant as `wanted`, step by step.
fn find_meant(folder: &Path, wanted: &str) -> Option<String> {
    let (step, rest) = wanted.split_once('/').unwrap_or((wanted, ""));
    let names = folder.read_dir().ok()?.flatten().filter_map(|entry| entry.file_name().into_string().ok());
    let whole = |name: String| {
        if rest.is_empty() { Some(name) } else { Some(format!("{name}/{}", find_meant(&folder.join(&name), rest)?)) }
    };
    names.filter(|name| is_meant_as(name, step)).filter_map(whole).min()
}

impl Place {
    /// A sentence for each.
    pub(crate) fn slips(&self) -> Vec<String> {
        let wanted = [SETTINGS, self.entry.as_deref().unwrap_or(MAIN), self.client_entry(), self.scene_path()];
        let slip = |wanted: &str| match self.folder().and_then(|folder| find_meant(folder, wanted)) {
            Some(found) => Some(format!("{found} is not read; rename it {wanted}")),
            None if self.settings.scene.as_deref() == Some(wanted) && self.unsaved_scene.is_none() => {
                Some(format!("{SETTINGS}: entry.scene: there is no {wanted}"))
            }
            None => None,
        };
        wanted.into_iter().filter(|wanted| !self.files.exists(wanted)).filter_map(slip).collect()
    }
}
