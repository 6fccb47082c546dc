//! The places that the user has edited lately.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::session::Kept;

const VERSION: u32 = 1;
const MOST: usize = 10;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Recent {
    /// The newest first.
    pub places: Vec<PathBuf>,
}

impl Recent {
    /// Puts a place at the head of the list in `file`, and returns the list.
    pub fn with(file: &Path, place: &Path) -> Self {
        let (kept, mut recent) = Kept::open::<Self>(file, VERSION);
        recent.places.retain(|other| other != place && other.is_dir());
        recent.places.insert(0, place.to_owned());
        recent.places.truncate(MOST);
        kept.save(&recent);
        recent
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_format_opens_and_the_newest_place_comes_first() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("recent.json");
        std::fs::write(&file, include_str!("../../../../tests/formats/recent-1.json")).unwrap();
        assert_eq!(Recent::with(&file, folder.path()).places, [folder.path(), Path::new(".")]);
        assert_eq!(Recent::with(&file, Path::new(".")).places, [Path::new("."), folder.path()]);
    }
}
