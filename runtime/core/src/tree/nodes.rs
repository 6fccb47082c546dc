//! The living instances. During a transaction, each is copied before its first write.

use std::ops::{Index, IndexMut};

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use slotmap::SlotMap;

use super::slots::Slots;
use super::{InstanceId, Node};
use crate::CFrame;

/// What each touched instance was when the transaction began; nothing for one made since.
pub(super) type Journal = IndexMap<InstanceId, Option<Node>, FxBuildHasher>;

/// The attachments of a moving part, and the limbs of a character, are seldom read. So their poses in the world are
/// worked out on demand, until something writes to one of them or to their carrier.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ride {
    Apart,
    /// All its children are carried.
    Carrying,
    Carried,
}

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
        if self.slots.get(id)?.ride != Ride::Apart {
            self.set_down(id);
        }
        let node = self.slots.get_mut(id)?;
        if let Some(journal) = &mut self.journal {
            remember(journal, id, node);
        }
        Some(node)
    }

    /// For a write that concerns no pose and no link.
    #[inline]
    pub fn slots_mut(&mut self, id: InstanceId) -> Option<&mut Slots> {
        let node = if self.journal.is_some() { self.get_mut(id) } else { self.slots.get_mut(id) };
        Some(&mut node?.slots)
    }

    #[inline]
    pub fn world_of(&self, node: &Node) -> CFrame {
        match node.parent {
            Some(carrier) if node.ride == Ride::Carried => self.slots[carrier].world * node.local,
            _ => node.world,
        }
    }

    /// Has it carry its children, which must have none of their own.
    pub fn pick_up(&mut self, carrier: InstanceId) {
        if self.journal.is_none() {
            self.slots[carrier].ride = Ride::Carrying;
            self.each_child(carrier, |child| child.ride = Ride::Carried);
        }
    }

    /// Moves it if it is carrying, and returns whether it is.
    #[inline]
    pub fn carry_to(&mut self, id: InstanceId, world: CFrame) -> bool {
        let node = &mut self.slots[id];
        let is_carrying = node.ride == Ride::Carrying && self.journal.is_none();
        if is_carrying {
            node.world = world;
        }
        is_carrying
    }

    fn set_down(&mut self, id: InstanceId) {
        let carrier = self.slots[id].parent.filter(|_| self.slots[id].ride == Ride::Carried).unwrap_or(id);
        let world = self.slots[carrier].world;
        self.slots[carrier].ride = Ride::Apart;
        self.each_child(carrier, |child| (child.ride, child.world) = (Ride::Apart, world * child.local));
    }

    fn each_child(&mut self, parent: InstanceId, change: impl Fn(&mut Node)) {
        let mut next = self.slots[parent].first_child;
        while let Some(child) = next.map(|id| &mut self.slots[id]) {
            change(child);
            next = child.next;
        }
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
