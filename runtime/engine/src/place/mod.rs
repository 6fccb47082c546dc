//! A place: its folder, its settings, and the files that are built into the program.

mod disk;
mod memory;
mod overrides;
mod portable;
mod saving;
mod settings;
mod slips;
mod text;

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use skidpad_core::scene::Scene;
use skidpad_script::{BUNDLED, Files, find_script, is_script};

use crate::store::{Home, Saving};
pub use disk::DiskFiles;
pub use memory::MemoryFiles;
pub(crate) use overrides::Override;
pub use portable::PortablePlace;
pub use settings::Settings;
pub(crate) use text::decode;

const SETTINGS: &str = "place.toml";
const SCENE: &str = "scenes/main.scene";
const STORE: &str = "saves/store.sqlite";
const MAIN: &str = "server/main.luau";

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("cannot open {}: {source}", path.display())]
    Unreadable { path: PathBuf, source: std::io::Error },
    #[error("{} is not a place: give a folder or a .luau file", .0.display())]
    NotAPlace(PathBuf),
    #[error("{place} has nothing to run: {why}")]
    NoEntry { place: String, why: String },
    #[error("{0}")]
    Settings(String),
    #[error("{0}")]
    Scene(String),
    #[error("cannot start {place}: {why}")]
    Start { place: String, why: String },
}

#[derive(Clone)]
pub struct Place {
    /// The name in `place.toml`, or else the folder's.
    pub name: String,
    pub settings: Settings,
    pub files: Rc<dyn Files>,
    /// The server's first script, or why there is none.
    pub(crate) entry: Result<String, String>,
    /// How to name it in a message.
    label: String,
    /// What it was opened from, and its folder.
    on_disk: Option<(PathBuf, DiskFiles)>,
    bundled: MemoryFiles,
    /// Its own files, for another thread.
    own: Arc<dyn Files + Send + Sync>,
    /// `place.toml` and the scene's file as they were last seen.
    texts: [Option<String>; 2],
    /// Stands in for the scene's file.
    pub(crate) unsaved_scene: Option<Rc<str>>,
    pub(crate) overrides: Vec<Override>,
    pub(crate) saving: Saving,
    /// Whether its runs note [where instances are made](crate::Engine::origins_of).
    pub traces_origins: bool,
}

impl Place {
    /// Opens a folder, or one script as the entry of the place around it. `bundled` becomes `@skidpad/`.
    pub fn open(path: &Path, bundled: MemoryFiles) -> Result<Self, OpenError> {
        let full = path.canonicalize().map_err(|source| OpenError::Unreadable { path: path.to_owned(), source })?;
        let name = if full.is_dir() { full.file_name() } else { full.file_stem() };
        let name = name.unwrap_or_default().to_string_lossy().into_owned();
        let (root, entry) = match (full.parent(), full.file_name().and_then(|file| file.to_str())) {
            _ if full.is_dir() => (full.as_path(), None),
            (Some(folder), Some(SETTINGS)) => (folder, None),
            (Some(folder), Some(file)) if is_script(file) => {
                match folder.parent().filter(|_| folder.ends_with("server")) {
                    Some(root) => (root, Some(format!("server/{file}"))),
                    None => (folder, Some(file.to_owned())),
                }
            }
            _ => return Err(OpenError::NotAPlace(path.to_owned())),
        };
        let mut place = Self::from_files(&name, DiskFiles::new(root.to_owned()), bundled)?;
        place.entry = entry.map_or(place.entry, Ok);
        place.label = full.display().to_string();
        place.set_store(&root.join(STORE));
        place.on_disk = Some((full.clone(), DiskFiles::new(root.to_owned())));
        Ok(place)
    }

    /// The place as it is on disk now, with the same numbers [set](Place::set).
    pub fn reopen(&self) -> Result<Self, OpenError> {
        let Some((path, _)) = &self.on_disk else { return Ok(self.clone()) };
        Ok(Self {
            overrides: self.overrides.clone(),
            saving: self.saving.clone(),
            ..Self::open(path, self.bundled.clone())?
        })
    }

    /// Keeps its saved data in that file, in place of `saves/store.sqlite` in its folder.
    pub fn set_store(&mut self, file: &Path) {
        self.saving.home = Home::File(file.to_owned());
    }

    /// Where its saved data is kept, if that is on disk.
    pub fn store_file(&self) -> Option<&Path> {
        if let Home::File(file) = &self.saving.home { Some(file) } else { None }
    }

    /// Nothing for a place that is not on disk.
    pub fn folder(&self) -> Option<&Path> {
        self.on_disk.as_ref().map(|(_, files)| files.root())
    }

    /// Those of `place.toml` and the scene's file that have changed since the last call.
    pub(crate) fn notice_new_settings(&mut self) -> Vec<String> {
        let files = [SETTINGS, self.scene_path()]
            .map(str::to_owned)
            .into_iter()
            .take(if self.unsaved_scene.is_some() { 1 } else { 2 });
        let is_new = |(file, seen): (String, &mut Option<String>)| {
            (std::mem::replace(seen, self.files.read(&file).ok()) != *seen).then_some(file)
        };
        files.zip(&mut self.texts).filter_map(is_new).collect()
    }

    /// Whether it keeps its sliders, its reloading and the lab's keys once it is exported.
    pub fn allows_tuning(&self) -> bool {
        self.texts[0].as_deref().is_some_and(settings::allows_tuning)
    }

    pub fn scene_path(&self) -> &str {
        self.settings.scene.as_deref().unwrap_or(SCENE)
    }

    /// The same place with that text as its scene.
    pub fn with_scene(&self, text: &str) -> Self {
        Self { unsaved_scene: Some(text.into()), ..self.clone() }
    }

    /// The text of its scene, if it has one.
    pub fn scene_text(&self) -> Result<Option<Rc<str>>, OpenError> {
        let path = self.scene_path();
        let read = || self.files.read(path).map(Rc::from).map_err(|why| OpenError::Scene(format!("{path}: {why}")));
        self.unsaved_scene.clone().map(Ok).or_else(|| self.files.exists(path).then(read)).transpose()
    }

    pub fn scene(&self) -> Result<Option<Scene>, OpenError> {
        self.scene_text()?.map(|text| Scene::parse(self.scene_path(), &text).map_err(OpenError::Scene)).transpose()
    }

    /// An error unless it has a sound scene or an entry script.
    pub fn expect_runnable(&self) -> Result<(), OpenError> {
        if self.scene()?.is_some() { Ok(()) } else { self.entry().map(drop) }
    }

    pub fn from_files(
        name: &str,
        own: impl Files + Send + Sync + 'static,
        bundled: MemoryFiles,
    ) -> Result<Self, OpenError> {
        let own = Arc::new(own);
        Self::from_parts(name, Rc::new(WithBundled { own: own.clone(), bundled: bundled.clone() }), own, bundled)
    }

    /// The same place, with every file read through `files`.
    pub(crate) fn through(&self, files: Rc<dyn Files>) -> Result<Self, OpenError> {
        let Self { settings, texts, files, .. } =
            Self::from_parts(&self.name, files, self.own.clone(), self.bundled.clone())?;
        Ok(Self { settings, texts, files, ..self.clone() })
    }

    fn from_parts(
        name: &str,
        files: Rc<dyn Files>,
        own: Arc<dyn Files + Send + Sync>,
        bundled: MemoryFiles,
    ) -> Result<Self, OpenError> {
        let settings = match files.exists(SETTINGS) {
            true => {
                files.read(SETTINGS).map_err(|why| format!("{SETTINGS}: {why}")).and_then(|text| Settings::parse(&text))
            }
            false => Ok(Settings::default()),
        };
        let settings = settings.map_err(OpenError::Settings)?;
        let entry = match &settings.server_entry {
            Some(entry) => Ok(find_script(&*files, entry)
                .map_err(|why| OpenError::Settings(format!("{SETTINGS}: entry.server: {why}")))?),
            None => find_script(&*files, MAIN),
        };
        if let Some(Err(why)) = settings.client_entry.as_ref().map(|entry| find_script(&*files, entry)) {
            return Err(OpenError::Settings(format!("{SETTINGS}: entry.client: {why}")));
        }
        Ok(Self {
            name: settings.name.clone().unwrap_or_else(|| name.to_owned()),
            label: name.to_owned(),
            on_disk: None,
            bundled,
            own,
            texts: [SETTINGS, settings.scene.as_deref().unwrap_or(SCENE)].map(|file| files.read(file).ok()),
            unsaved_scene: None,
            overrides: Vec::new(),
            saving: Saving::default(),
            traces_origins: false,
            settings,
            files,
            entry,
        })
    }

    /// The server's first script.
    pub fn entry(&self) -> Result<&str, OpenError> {
        self.entry.as_deref().map_err(|why| OpenError::NoEntry {
            place: self.label.clone(),
            why: [vec![why.clone()], self.slips()].concat().join(". "),
        })
    }

    /// The client's first script, which need not be there.
    pub(crate) fn client_entry(&self) -> &str {
        self.settings.client_entry.as_deref().unwrap_or("client/main.luau")
    }
}

struct WithBundled {
    own: Arc<dyn Files + Send + Sync>,
    bundled: MemoryFiles,
}

fn bundled_name(path: &str) -> Option<&str> {
    path.strip_prefix(BUNDLED)?.strip_prefix('/')
}

impl Files for WithBundled {
    fn read(&self, path: &str) -> Result<String, String> {
        bundled_name(path).map_or_else(|| self.own.read(path), |name| self.bundled.read(name))
    }

    fn bytes(&self, path: &str) -> Result<Vec<u8>, String> {
        bundled_name(path).map_or_else(|| self.own.bytes(path), |name| self.bundled.bytes(name))
    }

    fn exists(&self, path: &str) -> bool {
        bundled_name(path).map_or_else(|| self.own.exists(path), |name| self.bundled.exists(name))
    }

    fn scripts_in(&self, folder: &str) -> Vec<String> {
        match folder {
            BUNDLED => self.bundled.scripts_in("").into_iter().map(|name| format!("{BUNDLED}/{name}")).collect(),
            _ => self.own.scripts_in(folder),
        }
    }
}
