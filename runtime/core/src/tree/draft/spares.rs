//! What was made after a set-up, for a later version to claim.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Authored, Key, Made, Renames};
use crate::{Class, InstanceId, Tree};

/// Instances that may be claimed, but that stay whether they are or not.
#[derive(Clone, Default)]
pub struct Spares {
    by_key: FxHashMap<Key, VecDeque<(InstanceId, Made)>>,
    /// How many were added since the destroyed ones were cleared out, and how many that left.
    added: usize,
    kept: usize,
}

impl Spares {
    pub fn add(&mut self, tree: &Tree, authored: Authored) {
        self.added += authored.made.len();
        for (id, made) in authored.made {
            self.by_key.entry(made.key.clone()).or_default().push_back((id, made));
        }
        if self.added > self.kept + 64 {
            self.by_key.values_mut().for_each(|queue| queue.retain(|(id, _)| tree.is_alive(*id)));
            self.by_key.retain(|_, queue| !queue.is_empty());
            (self.added, self.kept) = (0, self.by_key.values().map(VecDeque::len).sum());
        }
    }

    /// These, and after them `others`.
    pub fn before(mut self, others: &Self) -> Self {
        for (key, queue) in &others.by_key {
            self.by_key.entry(key.clone()).or_default().extend(queue.iter().cloned());
        }
        self
    }

    /// Those that have not been claimed.
    pub fn ids(&self) -> impl Iterator<Item = InstanceId> {
        self.by_key.values().flatten().map(|(id, _)| *id)
    }

    /// Takes some of them out, as if a set-up had made them.
    pub fn withdraw(&mut self, is_wanted: impl Fn(InstanceId) -> bool) -> Authored {
        let mut made = Vec::new();
        for queue in self.by_key.values_mut() {
            let (wanted, rest): (VecDeque<_>, _) = queue.drain(..).partition(|(id, _)| is_wanted(*id));
            made.extend(wanted);
            *queue = rest;
        }
        made.sort_by_key(|(id, _)| *id);
        Authored { made: made.into_iter().collect(), ..Authored::default() }
    }

    /// `key`, or else the one that it has been renamed from.
    fn key_for(&self, key: &Key, renames: &Renames) -> Option<&Key> {
        let is_filled = |(_, queue): &(&Key, &VecDeque<_>)| !queue.is_empty();
        let renamed = || {
            let all = renames.has_come(key.class, &key.name).then_some(&self.by_key).into_iter().flatten();
            let siblings = all.filter(is_filled).filter(|(old, _)| (old.parent, old.class) == (key.parent, key.class));
            siblings.filter(|(old, _)| renames.has_gone(old.class, &old.name)).min_by_key(|(_, queue)| queue[0].0)
        };
        self.by_key.get_key_value(key).filter(is_filled).or_else(renamed).map(|(key, _)| key)
    }

    pub(super) fn claim(&mut self, tree: &Tree, key: &Key, renames: &Renames) -> Option<(InstanceId, Made)> {
        let key = self.key_for(key, renames)?.clone();
        let queue = self.by_key.get_mut(&key)?;
        std::iter::from_fn(|| queue.pop_front()).find(|(id, _)| tree.is_alive(*id))
    }

    /// As [`Spares::has`], also under a name that it had before.
    pub fn has_renamed(&self, parent: Option<InstanceId>, class: Class, name: Arc<str>, renames: &Renames) -> bool {
        self.key_for(&Key { parent, class, name }, renames).is_some()
    }

    /// Whether making such an instance could claim one of these.
    pub fn has(&self, parent: Option<InstanceId>, class: Class, name: Arc<str>) -> bool {
        self.has_renamed(parent, class, name, &Renames::default())
    }
}
