//! The files that clients get.

use std::collections::BTreeMap;

use skidpad_core::classes::{RunContext, Script, SourceContainer};
use skidpad_core::{Class, Tree};
use skidpad_script::{BUNDLED, Files, WithoutServer, check_syntax, is_script, resolve_source};

use crate::Engine;

pub type Changes = Vec<(String, Option<Vec<u8>>)>;

#[derive(Default)]
pub struct SharedFiles {
    sent: BTreeMap<String, Vec<u8>>,
    /// The version that is still running of each script whose last save is broken.
    last_good: BTreeMap<String, Vec<u8>>,
}

fn runs_on_clients(tree: &Tree, id: skidpad_core::InstanceId) -> bool {
    match tree.class(id) {
        Class::Script => tree.get(id, Script::runContext) == RunContext::Owner,
        class => class == Class::LocalScript,
    }
}

impl SharedFiles {
    /// For a player who joins now.
    pub fn all(&self) -> Changes {
        self.sent
            .iter()
            .map(|(path, bytes)| (path.clone(), Some(self.last_good.get(path).unwrap_or(bytes).clone())))
            .collect()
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
        let is_current = |path: &String| !has_saves && assets.contains(path) && self.sent.contains_key(path);
        now.extend(
            assets
                .iter()
                .filter(|path| !is_current(path))
                .filter_map(|path| Some((path.clone(), files.bytes(path).ok()?))),
        );
        let gone = self
            .sent
            .keys()
            .filter(|path| !now.contains_key(*path) && !is_current(path))
            .map(|path| (path.clone(), None));
        let changes = Vec::from_iter(
            gone.chain(
                now.iter()
                    .filter(|(path, bytes)| self.sent.get(*path) != Some(bytes))
                    .map(|(path, bytes)| (path.clone(), Some(bytes.clone()))),
            ),
        );
        for (path, bytes) in changes.clone() {
            let old = match bytes {
                Some(bytes) => self.sent.insert(path.clone(), bytes),
                None => self.sent.remove(&path),
            };
            if let Some(old) = old.filter(|_| is_script(&path)) {
                self.last_good.entry(path).or_insert(old);
            }
        }
        self.last_good.retain(|path, _| {
            let is_broken = |code: String| check_syntax(path, &code).is_err();
            engine.sides().any(|side| side.has_refused(path)) || files.read(path).is_ok_and(is_broken)
        });
        changes
    }
}
