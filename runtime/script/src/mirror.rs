//! The tree of ModuleScripts that mirrors the place's folders.

use rustc_hash::FxHashMap;
use skidpad_core::classes::SourceContainer;
use skidpad_core::{Class, InstanceId, TreeError};

use crate::Runtime;
use crate::files::{SIDES, module_path};

#[derive(Default)]
pub struct Mirror {
    /// The file that is a Script.
    pub entry: Option<String>,
    /// The one that is a LocalScript, with or without its ending. It may not be there yet.
    pub client_entry: String,
    /// On a player's copy of a server's tree.
    pub replica: Option<crate::replica::OwnerScripts>,
    pub by_file: FxHashMap<String, InstanceId>,
    /// What stands for each folder, and for each file without its ending.
    by_path: FxHashMap<String, InstanceId>,
}

fn last_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

impl Runtime {
    /// Brings `server`, `client` and `shared` under `game` up to date with the files.
    pub(crate) fn mirror_files(&self) -> Result<(), TreeError> {
        if self.mirror.borrow().replica.is_some() {
            self.adopt_mirror();
            return Ok(());
        }
        let mut files: Vec<_> = SIDES.iter().flat_map(|side| self.files.scripts_in(side)).collect();
        let entry = self.mirror.borrow().entry.clone();
        let client_entry = crate::find_script(&*self.files, &self.mirror.borrow().client_entry).ok();
        for entry in [&entry, &client_entry].into_iter().flatten() {
            files.extend(Some(entry.clone()).filter(|entry| self.files.exists(entry) && !files.contains(entry)));
        }
        // A folder's `init` file stands for the folder, so it has to come before the folder's other files.
        files.sort_by(|a, b| module_path(a).split('/').cmp(module_path(b).split('/')));
        for side in SIDES.into_iter().filter(|side| !files.iter().any(|file| module_path(file) == *side)) {
            self.mirror_folder(side)?;
        }
        for file in files.iter().filter(|file| !self.mirror.borrow().by_file.contains_key(*file)) {
            let mut entries = [(&entry, Class::Script), (&client_entry, Class::LocalScript)].into_iter();
            self.mirror_file(
                file,
                entries.find(|(entry, _)| entry.as_ref() == Some(file)).map_or(Class::ModuleScript, |(_, class)| class),
            )?;
        }
        let (mut tree, mut mirror) = (self.tree.borrow_mut(), self.mirror.borrow_mut());
        let gone = mirror.by_file.extract_if(|file, _| !self.files.exists(file)).map(|(_, id)| id);
        let mut gone = Vec::from_iter(gone);
        gone.sort();
        gone.retain(|&id| {
            tree.is_alive(id) && tree.children(id).next().is_none() && !mirror.by_file.values().any(|&own| own == id)
        });
        gone.into_iter().for_each(|id| tree.doom(id));
        Ok(())
    }

    fn mirrored(&self, path: &str) -> Option<InstanceId> {
        self.mirror.borrow().by_path.get(path).copied().filter(|&id| self.tree.borrow().is_alive(id))
    }

    fn mirror_parent(&self, path: &str) -> Result<InstanceId, TreeError> {
        path.rsplit_once('/').map_or_else(|| Ok(self.tree.borrow().game()), |(folder, _)| self.mirror_folder(folder))
    }

    fn mirror_folder(&self, path: &str) -> Result<InstanceId, TreeError> {
        if let Some(folder) = self.mirrored(path) {
            return Ok(folder);
        }
        let parent = self.mirror_parent(path)?;
        let folder = self.tree.borrow_mut().add_named(Class::Folder, Some(parent), last_name(path))?;
        self.mirror.borrow_mut().by_path.insert(path.to_owned(), folder);
        Ok(folder)
    }

    fn mirror_file(&self, file: &str, class: Class) -> Result<(), TreeError> {
        let path = module_path(file);
        let old = self.mirrored(path);
        let was_renamed = |old: &InstanceId| {
            self.mirror.borrow().by_file.iter().any(|(file, id)| id == old && !self.files.exists(file))
        };
        if let Some(same) = old.filter(was_renamed) {
            self.point_at(same, file);
            return Ok(());
        }
        let id = self.add_file(class, Some(self.mirror_parent(path)?), file)?;
        self.mirror.borrow_mut().by_path.insert(path.to_owned(), id);
        let mut tree = self.tree.borrow_mut();
        if let Some(folder) = old.filter(|&old| tree.class(old) == Class::Folder) {
            tree.children(folder)
                .collect::<Vec<_>>()
                .into_iter()
                .try_for_each(|child| tree.set_parent(child, Some(id)))?;
            tree.destroy(folder);
        }
        Ok(())
    }

    pub(crate) fn add_file(
        &self,
        class: Class,
        parent: Option<InstanceId>,
        file: &str,
    ) -> Result<InstanceId, TreeError> {
        let id = self.tree.borrow_mut().add_named(class, parent, last_name(module_path(file)))?;
        self.point_at(id, file);
        Ok(id)
    }

    fn point_at(&self, id: InstanceId, file: &str) {
        self.tree.borrow_mut().put(id, SourceContainer::source, format!("res://{file}").into());
        self.mirror.borrow_mut().by_file.insert(file.to_owned(), id);
    }
}
