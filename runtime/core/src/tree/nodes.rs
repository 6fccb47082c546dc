//! The living instances. During a transaction, each is copied before its first write.

use std::ops::{Index, IndexMut};

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use slotmap::SlotMap;

use super::{InstanceId, Node};

/// What each touched instance was when the transaction began; nothing for one made since.
pub(super) type Journal = IndexMap<InstanceId, Option<Node>, FxBuildHasher>;

#[derive(Default)]
pub(super) struct Nodes {
    slots: SlotMap<InstanceId, Node>,
    pub journal: Option<Box<Journal>>,
}

impl Nodes {
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    #[inline]
    pub fn get(&self, id: InstanceId) -> Option<&Node> {
        self.slots.get(id)
    }

    #[inline]
    pub fn get_mut(&mut self, id: InstanceId) -> Option<&mut Node> {
        let node = self.slots.get_mut(id)?;
        if let Some(journal) = &mut self.journal {
            remember(journal, id, node);
        }
        Some(node)
    }

    pub fn values(&self) -> impl Iterator<Item = &Node> {
        self.slots.values()
    }

    pub fn insert(&mut self, node: Node) -> InstanceId {
        let id = self.slots.insert(node);
        self.journal.iter_mut().for_each(|journal| drop(journal.insert(id, None)));
        id
    }

    /// In a transaction its id stays reserved, until [`Nodes::revive`].
    pub fn remove(&mut self, id: InstanceId) -> Option<Node> {
        self.get_mut(id)?;
        match &self.journal {
            Some(journal) if journal[&id].is_some() => self.slots.detach(id),
            _ => self.slots.remove(id),
        }
    }

    pub fn revive(&mut self, id: InstanceId, node: Node) {
        self.slots.reattach(id, node);
    }
}

#[cold]
fn remember(journal: &mut Journal, id: InstanceId, node: &Node) {
    journal.entry(id).or_insert_with(|| Some(node.clone()));
}

impl Index<InstanceId> for Nodes {
    type Output = Node;

    #[inline]
    fn index(&self, id: InstanceId) -> &Node {
        &self.slots[id]
    }
}

impl IndexMut<InstanceId> for Nodes {
    #[inline]
    fn index_mut(&mut self, id: InstanceId) -> &mut Node {
        self.get_mut(id).expect("only a living instance is written")
    }
}
