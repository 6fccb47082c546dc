//! A place: its folder, its settings, and the files that are built into the program.

mod disk;
mod memory;
mod settings;
mod text;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use skidpad_script::{BUNDLED, Files, find_script, is_script};

use crate::tuning::Override;
use disk::DiskFiles;
pub use memory::MemoryFiles;
pub use settings::Settings;

const SETTINGS: &str = "place.toml";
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
    entry: Result<String, String>,
    /// How to name it in a message.
    label: String,
    /// What it was opened from, and its folder.
    on_disk: Option<(PathBuf, DiskFiles)>,
    bundled: MemoryFiles,
    /// `place.toml` as it was last seen.
    settings_text: Option<String>,
    pub(crate) overrides: Vec<Override>,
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
        place.on_disk = Some((full.clone(), DiskFiles::new(root.to_owned())));
        Ok(place)
    }

    /// The place as it is on disk now, with the same numbers [set](Place::set).
    pub fn reopen(&self) -> Result<Self, OpenError> {
        let Some((path, _)) = &self.on_disk else { return Ok(self.clone()) };
        Ok(Self { overrides: self.overrides.clone(), ..Self::open(path, self.bundled.clone())? })
    }

    /// Nothing for a place that is not on disk.
    pub fn folder(&self) -> Option<&Path> {
        self.on_disk.as_ref().map(|(_, files)| files.root())
    }

    /// Whether `place.toml` has changed since the last call.
    pub(crate) fn notice_new_settings(&mut self) -> bool {
        std::mem::replace(&mut self.settings_text, self.files.read(SETTINGS).ok()) != self.settings_text
    }

    /// Replaces the bytes of a file's text that `find` gives, if it gives any.
    pub(crate) fn rewrite(
        &self,
        file: &str,
        find: impl FnOnce(&str) -> Result<Option<(Range<usize>, String)>, String>,
    ) -> Result<(), String> {
        let (_, files) =
            self.on_disk.as_ref().filter(|_| bundled_name(file).is_none()).ok_or("it is built into the program")?;
        let bytes = files.bytes(file)?;
        match find(&text::decode(&bytes)?)? {
            Some((span, with)) => files.replace(file, &text::splice(&bytes, span, &with)),
            None => Ok(()),
        }
    }

    pub fn from_files(name: &str, own: impl Files + 'static, bundled: MemoryFiles) -> Result<Self, OpenError> {
        let files = Rc::new(WithBundled { own, bundled: bundled.clone() });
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
        Ok(Self {
            name: settings.name.clone().unwrap_or_else(|| name.to_owned()),
            label: name.to_owned(),
            on_disk: None,
            bundled,
            settings_text: files.read(SETTINGS).ok(),
            overrides: Vec::new(),
            settings,
            files,
            entry,
        })
    }

    /// The server's first script.
    pub fn entry(&self) -> Result<&str, OpenError> {
        self.entry.as_deref().map_err(|why| OpenError::NoEntry { place: self.label.clone(), why: why.clone() })
    }

    /// Files that the place has, but that this version does nothing with.
    pub fn unsupported_files(&self) -> Vec<String> {
        let client =
            find_script(&*self.files, self.settings.client_entry.as_deref().unwrap_or("client/main.luau")).ok();
        let scene = self.settings.scene.as_deref().unwrap_or("scenes/main.scene");
        client.into_iter().chain(self.files.exists(scene).then(|| scene.to_owned())).collect()
    }
}

struct WithBundled<F> {
    own: F,
    bundled: MemoryFiles,
}

fn bundled_name(path: &str) -> Option<&str> {
    path.strip_prefix(BUNDLED)?.strip_prefix('/')
}

impl<F: Files> Files for WithBundled<F> {
    fn read(&self, path: &str) -> Result<String, String> {
        bundled_name(path).map_or_else(|| self.own.read(path), |name| self.bundled.read(name))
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
