use std::collections::BTreeMap;

use crate::{Change, Class, InstanceId, Tree};

/// The instances of one class under `game`, oldest first. It follows the change log, so nothing has to search.
pub struct Census {
    class: Class,
    members: BTreeMap<u64, InstanceId>,
}

impl Census {
    pub fn new(tree: &Tree, class: Class) -> Self {
        let members = tree.descendants(tree.game()).filter(|&id| tree.is_a(id, class));
        Self { class, members: members.map(|id| (tree.serial(id), id)).collect() }
    }

    #[inline]
    pub fn note(&mut self, tree: &Tree, change: &Change) {
        if let Change::Ancestry { id, .. } = *change
            && tree.is_a(id, self.class)
        {
            self.recount(tree, id);
        }
    }

    #[cold]
    fn recount(&mut self, tree: &Tree, id: InstanceId) {
        if tree.is_alive(id) && tree.contains(tree.game(), id) {
            self.members.insert(tree.serial(id), id);
        } else {
            self.members.remove(&tree.serial(id));
        }
    }

    pub fn all(&self, tree: &Tree) -> impl Iterator<Item = InstanceId> {
        self.members.values().copied().filter(|&id| tree.is_alive(id))
    }

    pub fn in_world(&self, tree: &Tree) -> impl Iterator<Item = InstanceId> {
        self.all(tree).filter(|&id| tree.in_world(id))
    }
}
