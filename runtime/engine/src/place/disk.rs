use std::io::Write;
use std::path::{Path, PathBuf};

use skidpad_script::{Files, is_script};

use super::text::decode;

const LARGEST_FILE: u64 = 64 << 20;

/// The files in a folder. Nothing outside it can be read, by any path or link.
#[derive(Clone)]
pub struct DiskFiles {
    /// With its links resolved.
    root: PathBuf,
}

impl DiskFiles {
    pub fn new(root: PathBuf) -> Self {
        Self { root }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn bytes(&self, path: &str) -> Result<Vec<u8>, String> {
        let real = self.locate(path)?;
        match real.metadata().map_err(|error| error.to_string())? {
            about if !about.is_file() => Err("it is not a file".into()),
            about if about.len() > LARGEST_FILE => Err(format!("it is larger than {} MB", LARGEST_FILE >> 20)),
            _ => std::fs::read(real).map_err(|error| error.to_string()),
        }
    }

    /// Leaves the old contents or the new ones, whatever goes wrong.
    pub fn replace(&self, path: &str, bytes: &[u8]) -> Result<(), String> {
        let real = self.locate(path)?;
        let write = || -> std::io::Result<()> {
            let permissions = real.metadata()?.permissions();
            if permissions.readonly() {
                return Err(std::io::Error::other("it is read-only"));
            }
            let mut file = tempfile::NamedTempFile::new_in(real.parent().unwrap_or(&self.root))?;
            file.write_all(bytes)?;
            file.as_file().set_permissions(permissions)?;
            file.as_file().sync_all()?;
            Ok(file.persist(&real).map(drop)?)
        };
        write().map_err(|error| error.to_string())
    }

    fn locate(&self, path: &str) -> Result<PathBuf, String> {
        let real = self.root.join(path).canonicalize().map_err(|error| error.to_string())?;
        if real.starts_with(&self.root) { Ok(real) } else { Err("it leads outside the place".into()) }
    }

    /// `above` holds the folders that led here, since a link can point back at one.
    fn collect(&self, folder: &str, above: &mut Vec<PathBuf>, scripts: &mut Vec<String>) {
        let Some(real) = self.locate(folder).ok().filter(|real| !above.contains(real)) else { return };
        let entries = real.read_dir().into_iter().flatten().flatten();
        above.push(real);
        for entry in entries {
            // Editors keep their swap and lock files under hidden names.
            let Some(name) = entry.file_name().into_string().ok().filter(|name| !name.starts_with('.')) else {
                continue;
            };
            let path = format!("{folder}/{name}");
            if entry.path().is_dir() {
                self.collect(&path, above, scripts);
            } else if is_script(&name) && entry.path().is_file() {
                scripts.push(path);
            }
        }
        above.pop();
    }
}

impl Files for DiskFiles {
    fn read(&self, path: &str) -> Result<String, String> {
        decode(&self.bytes(path)?)
    }

    fn exists(&self, path: &str) -> bool {
        self.root.join(path).is_file()
    }

    fn scripts_in(&self, folder: &str) -> Vec<String> {
        let mut scripts = Vec::new();
        self.collect(folder, &mut vec![self.root.clone()], &mut scripts);
        scripts.sort();
        scripts
    }
}
