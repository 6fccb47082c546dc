//! Saving, autosaving, and noticing changes on disk.

use std::collections::BTreeSet;
use std::rc::Rc;

use skidpad_core::scene::Scene;
use skidpad_core::{Console, Diagnostic};
use skidpad_engine::Place;

use super::document::{Document, Edited};
use super::terrain_files;
use super::workspace::{Question, Workspace};

/// Unsaved texts by their files, as JSON. It is there only while there is unsaved work.
const AUTOSAVE: &str = ".skidpad/autosave.json";
pub const SAVED: &str = "Saved";
const AUTOSAVE_VERSION: u64 = 1;
const AUTOSAVE_SECONDS: f64 = 3.0;
/// The ground and the spawn of a new place.
pub const STARTER_SCENE: &str = include_str!("starter.scene");

pub struct Storage {
    /// The scene's file as it was last read or written.
    on_disk: Option<Rc<str>>,
    /// The images of heights and paint that it names, of those that the editor wrote.
    pub images: BTreeSet<String>,
    /// The state of the document that it holds.
    saved_state: Option<u64>,
    /// What the autosave was made from, and when that was last looked at.
    autosaved: (Option<u64>, Vec<String>),
    looked_at: f64,
}

impl Storage {
    pub fn open(place: &Place) -> Edited<(Self, Scene)> {
        let on_disk = place.scene_text()?;
        let scene = match (&on_disk, place.entry()) {
            (Some(text), _) => Scene::parse(place.scene_path(), text)?,
            (None, Ok(_)) => Scene::default(),
            (None, Err(_)) => Scene::parse("the starter scene", STARTER_SCENE)?,
        };
        Ok((
            Self {
                on_disk,
                images: BTreeSet::new(),
                saved_state: Some(0),
                autosaved: Default::default(),
                looked_at: 0.0,
            },
            scene,
        ))
    }
}

/// The texts in an autosave, by their files.
fn read_autosave(text: &str) -> Option<Vec<(String, String)>> {
    let json: serde_json::Value = serde_json::from_str(text).ok()?;
    let files = json.get("files").filter(|_| json["version"] == AUTOSAVE_VERSION)?.as_object()?;
    files.iter().map(|(file, text)| Some((file.clone(), text.as_str()?.to_owned()))).collect()
}

impl Workspace {
    /// Offers what an editor that did not close left unsaved.
    pub fn offer_autosave(&mut self) {
        let Ok(text) = self.place.files.read(AUTOSAVE) else { return };
        let Some(mut texts) = read_autosave(&text) else {
            let kept =
                self.place.save_new(".skidpad/autosave-unread", ".json", &text).inspect(|_| self.forget_autosave());
            let fate = kept.map_or_else(|why| why, |copy| format!("it is now {copy}"));
            return self
                .console
                .report(Diagnostic::warning(format!("{AUTOSAVE} is damaged or from a newer Skidpad; {fate}")));
        };
        texts.retain(|(file, text)| self.place.files.read(file).as_ref() != Ok(text));
        self.questions.extend((!texts.is_empty()).then_some(Question::Restore(texts)));
    }

    fn is_scene_unsaved(&self) -> bool {
        self.storage.saved_state != Some(self.document.state())
    }

    pub fn unsaved_files(&self) -> Vec<String> {
        let scripts = self.buffers.iter().filter(|buffer| buffer.is_unsaved()).map(|buffer| buffer.path.clone());
        self.is_scene_unsaved().then(|| self.place.scene_path().to_owned()).into_iter().chain(scripts).collect()
    }

    pub fn unsaved_text(&self, file: &str) -> String {
        self.buffers
            .iter()
            .find(|buffer| buffer.path == file)
            .map_or_else(|| self.document.write().text, |buffer| buffer.text.clone())
    }

    fn has_changed_on_disk(&self, file: &str) -> bool {
        let known = self
            .buffers
            .iter()
            .find(|buffer| buffer.path == file)
            .map_or(self.storage.on_disk.as_deref(), |buffer| Some(&buffer.on_disk));
        self.place.files.exists(file) && self.place.files.read(file).ok().as_deref() != Some(known.unwrap_or("\0"))
    }

    /// Gives a built-in place a folder. Returns whether it needed one.
    pub fn put_on_disk(&mut self) -> bool {
        let Some(copied) = self.copy_to_disk.as_ref().map(|copy| copy()) else { return false };
        if let Some(place) = self.ok_or_report(copied) {
            let note = format!(
                "Your copy of this place is in {}",
                place.folder().map(|folder| folder.display().to_string()).unwrap_or_default()
            );
            self.assets = Rc::new(skidpad_engine::Assets::new(place.files.clone(), self.console.clone()));
            (self.place, self.copy_to_disk) = (place, None);
            self.stop();
            self.show_another_tree(self.selection.clone());
            self.console.print(&note);
            self.status = note;
        }
        true
    }

    /// Saves each unsaved file, or asks about one that has changed on disk. Returns whether all are saved.
    pub fn save(&mut self) -> bool {
        let was_copied = self.put_on_disk();
        let mut files = self.unsaved_files();
        // A place that has nothing else needs its starter scene.
        files.extend(
            (files.is_empty() && self.place.expect_runnable().is_err()).then(|| self.place.scene_path().to_owned()),
        );
        if !was_copied {
            self.status = SAVED.into();
        }
        for file in files {
            if self.has_changed_on_disk(&file) {
                self.status = format!("{file} was not saved");
                self.questions.push(Question::Conflict(file));
            } else {
                self.overwrite(&file);
            }
        }
        self.autosave();
        self.unsaved_files().is_empty()
    }

    pub fn overwrite(&mut self, file: &str) {
        let written = if file == self.place.scene_path() {
            terrain_files::write(&self.place, &mut self.document)
        } else {
            Ok((self.unsaved_text(file), BTreeSet::new()))
        };
        let saved =
            written.and_then(|(text, images)| Ok(self.place.save_text(file, &text).map(|()| (text, images))?));
        let saved = saved.inspect_err(|why| self.console.report(Diagnostic::error(why.to_string())));
        match (self.ok_or_report(saved), self.buffers.iter_mut().find(|buffer| buffer.path == file)) {
            (Some((text, _)), Some(buffer)) => {
                // While playing, the reload says so.
                if self.playtest.is_none() {
                    self.console.forget_errors();
                    self.has_saved_code = true;
                }
                let fault = skidpad_engine::handling_numbers(file, &text).err().filter(|_| self.playtest.is_none());
                if let Some(fault) = fault {
                    self.console.report(Diagnostic::error(fault));
                }
                buffer.on_disk = text;
            }
            (Some((text, images)), None) => {
                terrain_files::tidy(&self.place, std::mem::replace(&mut self.storage.images, images), &text);
                (self.storage.on_disk, self.storage.saved_state) = (Some(text.into()), Some(self.document.state()))
            }
            (None, _) => {}
        }
    }

    /// Whether the file on disk is one that could be loaded. One that is not is never overwritten.
    pub fn check_disk(&self, file: &str) -> Result<(), String> {
        let text = self.place.files.read(file).map_err(|why| format!("{file}: {why}"))?;
        if file == self.place.scene_path() { Scene::parse(file, &text).map(drop) } else { Ok(()) }
    }

    /// Takes `text` as a file's unsaved version, or without one, drops that for what is on disk.
    pub fn load(&mut self, file: &str, text: Option<String>) {
        if file != self.place.scene_path() {
            self.buffers.retain(|buffer| buffer.path != file);
            self.open_code(file, None);
            if let Some((buffer, text)) = self.buffers.iter_mut().find(|buffer| buffer.path == file).zip(text) {
                buffer.text = text;
            }
            return;
        }
        let loaded = Storage::open(&text.as_ref().map_or(self.place.clone(), |text| self.place.with_scene(text)))
            .and_then(|(storage, scene)| Ok((storage.on_disk, Document::new(scene, self.place.settings.limits)?)))
            .inspect_err(|why| self.console.report(Diagnostic::error(why.to_string())));
        if let Some((read, mut document)) = self.ok_or_report(loaded) {
            self.storage.images.extend(terrain_files::take_in(&self.place, &*self.assets, &mut document.tree));
            self.storage.saved_state = text.is_none().then_some(0);
            self.storage.on_disk = if text.is_none() { read } else { self.storage.on_disk.take() };
            self.replace_document(document);
        }
    }

    /// Follows saves made by other programs. Unsaved work is left alone until it is saved.
    pub fn look_at_disk(&mut self) {
        let unsaved = self.unsaved_files();
        let scene = (!self.is_playing()).then(|| self.place.scene_path().to_owned());
        for file in self.buffers.iter().map(|buffer| buffer.path.clone()).chain(scene).collect::<Vec<_>>() {
            let (has_changed, text) = (self.has_changed_on_disk(&file), self.place.files.read(&file));
            match (self.buffers.iter_mut().find(|buffer| buffer.path == file), text) {
                _ if !has_changed => {}
                _ if unsaved.contains(&file) => {
                    self.status = format!("{file} has changed on disk. Saving will ask which to keep")
                }
                (Some(buffer), Ok(text)) => (buffer.on_disk, buffer.text) = (text.clone(), text),
                (Some(_), Err(_)) => {}
                (None, _) => {
                    self.status = format!("{file} changed on disk, and was loaded again");
                    self.load(&file, None);
                }
            }
        }
    }

    /// Autosaves now and then. `time` is in seconds.
    pub fn keep_safe(&mut self, time: f64) {
        if time - self.storage.looked_at >= AUTOSAVE_SECONDS {
            self.storage.looked_at = time;
            self.autosave();
        }
    }

    pub fn autosave(&mut self) {
        let scripts = self.buffers.iter().filter(|buffer| buffer.is_unsaved()).map(|buffer| buffer.text.clone());
        let now = (self.is_scene_unsaved().then(|| self.document.state()), scripts.collect());
        let is_on_offer = self.questions.iter().any(|question| matches!(question, Question::Restore(_)));
        if is_on_offer
            || self.place.folder().is_none()
            || std::mem::replace(&mut self.storage.autosaved, now) == self.storage.autosaved
        {
            return;
        }
        let files: serde_json::Map<_, _> =
            self.unsaved_files().into_iter().map(|file| (file.clone(), self.unsaved_text(&file).into())).collect();
        if files.is_empty() {
            return self.forget_autosave();
        }
        let saved = self
            .place
            .save_text(AUTOSAVE, &serde_json::json!({ "version": AUTOSAVE_VERSION, "files": files }).to_string());
        self.ok_or_report(saved.map_err(Into::into));
    }

    pub fn forget_autosave(&self) {
        if let Some(folder) = self.place.folder() {
            std::fs::remove_file(folder.join(AUTOSAVE)).ok();
        }
    }
}
