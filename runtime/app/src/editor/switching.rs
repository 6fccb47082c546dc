//! Opening another place in the same window.

use std::path::{Path, PathBuf};

use skidpad_engine::Place;

use super::Editor;
use super::document::Edited;
use super::recent::Recent;
use super::workspace::Question;

impl Editor {
    /// Opens the place in that folder, once any unsaved work here has been asked about.
    pub fn switch_to(&mut self, folder: &Path) {
        self.workspace.wanted_place = Some(folder.to_owned());
    }

    /// Keeps File > Recent in that file, and puts this place at its head.
    pub(crate) fn keep_recent(&mut self, file: Option<PathBuf>) {
        if let Some((file, folder)) = file.as_ref().zip(self.workspace.place.folder()) {
            self.workspace.extras.recent = Recent::with(file, folder);
        }
        self.workspace.extras.recent_file = file;
    }

    fn open_next(&self, folder: &Path) -> Edited<Self> {
        let place = Place::open(folder, self.workspace.extras.modules.clone())?;
        if place.folder() == self.workspace.place.folder() {
            return Err(format!("{} is open already", place.name).into());
        }
        Self::open(place, self.workspace.templates.clone())
    }

    /// The next place is opened first, so that this one stays if that fails.
    pub(super) fn switch_places(&mut self) {
        if let Some(folder) = self.workspace.wanted_place.take() {
            let next = self.open_next(&folder);
            self.next = self.workspace.ok_or_report(next).map(Box::new);
            if self.next.is_some() {
                self.ask_to_close();
            }
        }
        let is_asking = self.workspace.questions.iter().any(|question| matches!(question, Question::Close));
        if let Some(mut next) = self.next.take_if(|_| !is_asking).filter(|_| self.is_closed) {
            (next.viewport.texture, next.workspace.clipboard) =
                (self.viewport.texture, self.workspace.clipboard.clone());
            next.workspace.extras = self.workspace.extras.clone();
            next.keep_recent(self.workspace.extras.recent_file.clone());
            *self = *next;
        }
    }
}
