use std::io::Write;
use std::path::{Path, PathBuf};

use skidpad_script::{Files, is_script};

use tempfile::NamedTempFile;

use super::text::decode;

const OTHER_CASE: &str = "and letter case counts";
const LARGEST_FILE: u64 = 64 << 20;
/// Links can give a few folders millions of paths, so no more of them are followed in one search.
const MOST_LINKS: usize = 256;

/// The files in a folder. Nothing outside it can be read, by any path or link.
#[derive(Clone)]
pub struct DiskFiles {
    /// With its links resolved.
    root: PathBuf,
}

/// A hidden file that holds `bytes` safely on disk, to be renamed to `path`.
fn draft_beside(path: &Path, bytes: &[u8]) -> std::io::Result<NamedTempFile> {
    // Opened the ordinary way, so that it gets the ordinary permissions.
    let mut file =
        tempfile::Builder::new().make_in(path.parent().unwrap_or(path), |path| std::fs::File::create_new(path))?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}

/// Windows refuses to replace a file while another program has it open, as a virus scanner does for a moment after each
/// save. An editor may have it for good, and then only writing into it works.
fn put_in_place(mut draft: NamedTempFile, path: &Path) -> std::io::Result<()> {
    if !cfg!(windows) {
        return Ok(draft.persist(path).map(drop)?);
    }
    for _ in 0..10 {
        match draft.persist(path) {
            Ok(_) => return Ok(()),
            Err(refusal) => draft = refusal.file,
        }
        std::thread::sleep(std::time::Duration::from_millis(30));
    }
    // The draft stays if this stops half way.
    let (_, kept) = draft.keep()?;
    let written = std::fs::OpenOptions::new().write(true).open(path).inspect_err(|_| drop(std::fs::remove_file(&kept)));
    let mut file = written?;
    let length = std::io::copy(&mut std::fs::File::open(&kept)?, &mut file)?;
    file.set_len(length).and_then(|()| file.sync_all()).and_then(|()| std::fs::remove_file(kept))
}

impl DiskFiles {
    pub fn new(root: PathBuf) -> Self {
        Self { root }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Leaves the old contents or the new ones, whatever goes wrong.
    pub fn replace(&self, path: &str, bytes: &[u8]) -> Result<(), String> {
        let real = self.locate(path)?;
        let write = || -> std::io::Result<()> {
            let permissions = real.metadata()?.permissions();
            if permissions.readonly() {
                return Err(std::io::Error::other("it is read-only"));
            }
            let file = draft_beside(&real, bytes)?;
            file.as_file().set_permissions(permissions)?;
            put_in_place(file, &real)
        };
        write().map_err(|error| error.to_string())
    }

    /// Writes a whole new file and any folders that it needs, and never over one that is there.
    pub fn create(&self, path: &str, bytes: &[u8]) -> Result<(), String> {
        let (folders, name) = path.rsplit_once('/').unwrap_or(("", path));
        // One at a time, so that a link cannot have a folder made outside the place.
        for end in folders.match_indices('/').map(|(end, _)| end).chain([folders.len()]) {
            std::fs::create_dir(self.root.join(&folders[..end])).ok();
            self.locate(&folders[..end])?;
        }
        let real = self.locate(folders)?.join(name);
        draft_beside(&real, bytes)
            .and_then(|file| Ok(file.persist_noclobber(&real).map(drop)?))
            .map_err(|error| error.to_string())
    }

    fn locate(&self, path: &str) -> Result<PathBuf, String> {
        let real = self.root.join(path).canonicalize().map_err(|error| error.to_string())?;
        let own = real.strip_prefix(&self.root).map_err(|_| "it leads outside the place")?;
        let own = own.to_string_lossy().replace('\\', "/");
        // A disk that ignores letter case finds it, and another player's would not.
        if own != path && own.to_lowercase() == path.to_lowercase() {
            return Err(format!("its name is {own}, {OTHER_CASE}"));
        }
        Ok(real)
    }

    /// `above` holds the folders that led here, since a link can point back at one.
    fn collect(&self, folder: &str, above: &mut Vec<PathBuf>, links: &mut usize, scripts: &mut Vec<String>) {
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
                let is_link = entry.path().is_symlink();
                *links += usize::from(is_link);
                if !is_link || *links <= MOST_LINKS {
                    self.collect(&path, above, links, scripts);
                }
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

    fn bytes(&self, path: &str) -> Result<Vec<u8>, String> {
        let real = self.locate(path)?;
        match real.metadata().map_err(|error| error.to_string())? {
            about if !about.is_file() => Err("it is not a file".into()),
            about if about.len() > LARGEST_FILE => Err(format!("it is larger than {} MB", LARGEST_FILE >> 20)),
            _ => std::fs::read(real).map_err(|error| error.to_string()),
        }
    }

    fn exists(&self, path: &str) -> bool {
        let is_in_other_case = || self.locate(path).is_err_and(|why| why.ends_with(OTHER_CASE));
        self.root.join(path).is_file() && !is_in_other_case()
    }

    fn scripts_in(&self, folder: &str) -> Vec<String> {
        let mut scripts = Vec::new();
        self.collect(folder, &mut vec![self.root.clone()], &mut 0, &mut scripts);
        scripts.sort();
        scripts
    }
}
