//! The files that clients get.

use std::collections::BTreeMap;

use skidpad_core::classes::{RunContext, Script, SourceContainer};
use skidpad_core::{Class, Tree};
use skidpad_script::{BUNDLED, Files, WithoutServer, resolve_source};

use crate::Engine;

pub type Changes = Vec<(String, Option<Vec<u8>>)>;

#[derive(Default)]
pub struct SharedFiles(BTreeMap<String, Vec<u8>>);

fn runs_on_clients(tree: &Tree, id: skidpad_core::InstanceId) -> bool {
    match tree.class(id) {
        Class::Script => tree.get(id, Script::runContext) == RunContext::Owner,
        class => class == Class::LocalScript,
    }
}

impl SharedFiles {
    pub fn all(&self) -> Changes {
        self.0.iter().map(|(path, bytes)| (path.clone(), Some(bytes.clone()))).collect()
    }

    /// Scripts come as the server runs them, with any tuned numbers. Assets are read again only if `has_saves`.
    pub fn update(&mut self, engine: &Engine, has_saves: bool) -> Changes {
        let (files, tree) = (WithoutServer(engine.sources.clone()), engine.tree());
        let sources = tree
            .descendants(tree.game())
            .filter(|&id| runs_on_clients(&tree, id))
            .map(|id| tree.text(id, SourceContainer::source));
        let named = indexmap::IndexSet::<_>::from_iter(sources.filter(|source| !source.is_empty()))
            .into_iter()
            .filter_map(|source| resolve_source(&files, source).ok());
        let scripts = Vec::from_iter(
            ["client", "shared", BUNDLED].into_iter().flat_map(|folder| files.scripts_in(folder)).chain(named),
        );
        let settings = indexmap::IndexSet::<_>::from_iter(
            scripts.iter().flat_map(|script| skidpad_script::settings_above(script)),
        );
        let settings = settings.into_iter().filter(|file| files.exists(file));
        let mut now = BTreeMap::from_iter(
            scripts
                .iter()
                .cloned()
                .chain(settings)
                .filter_map(|path| Some((path.clone(), files.read(&path).ok()?.into_bytes()))),
        );
        let assets = engine.assets().paths();
        let is_current = |path: &String| !has_saves && assets.contains(path) && self.0.contains_key(path);
        now.extend(
            assets
                .iter()
                .filter(|path| !is_current(path))
                .filter_map(|path| Some((path.clone(), files.bytes(path).ok()?))),
        );
        let gone =
            self.0.keys().filter(|path| !now.contains_key(*path) && !is_current(path)).map(|path| (path.clone(), None));
        let changes = Vec::from_iter(
            gone.chain(
                now.iter()
                    .filter(|(path, bytes)| self.0.get(*path) != Some(bytes))
                    .map(|(path, bytes)| (path.clone(), Some(bytes.clone()))),
            ),
        );
        for (path, bytes) in changes.clone() {
            match bytes {
                Some(bytes) => self.0.insert(path, bytes),
                None => self.0.remove(&path),
            };
        }
        changes
    }
}
