//! The living instances. During a transaction, each is copied before its first write.

use std::ops::{Index, IndexMut};

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use slotmap::SlotMap;

use super::labels::Labels;
use super::motions::{self, Motions};
use super::slots::Slots;
use super::{InstanceId, Node};
use crate::{CFrame, Motion, Value};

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
    /// Only a part that is [carrying](Ride::Carrying) has one.
    motions: Motions,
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

    /// For a write that concerns no pose, velocity or link.
    #[inline]
    pub fn slots_mut(&mut self, id: InstanceId) -> Option<&mut Slots> {
        let node = if self.journal.is_some() { self.get_mut(id) } else { self.slots.get_mut(id) };
        Some(&mut node?.slots)
    }

    /// For a write outside a transaction.
    #[inline]
    pub fn labels_mut(&mut self, id: InstanceId) -> Option<&mut Labels> {
        self.slots.get_mut(id).filter(|_| self.journal.is_none())?.labels.as_deref_mut()
    }

    /// For a write of a velocity.
    #[inline]
    pub fn velocity_mut(&mut self, id: InstanceId, slot: u8) -> Option<&mut Value> {
        let motion = self.slots.get(id)?.motion.filter(|_| self.journal.is_none());
        match motion.zip(motions::SLOTS.iter().position(|&own| own == slot)) {
            Some((motion, index)) => Some(&mut self.motions[motion].velocities[index]),
            None => Some(&mut self.slots_mut(id)?[usize::from(slot)]),
        }
    }

    #[inline]
    pub fn slot_of<'a>(&'a self, node: &'a Node, slot: u8) -> &'a Value {
        match motions::SLOTS.iter().position(|&own| own == slot).zip(node.motion) {
            Some((index, motion)) => &self.motions[motion].velocities[index],
            None => &node.slots[usize::from(slot)],
        }
    }

    #[inline]
    pub fn world_of(&self, node: &Node) -> CFrame {
        let own = |node: &Node| node.motion.map_or(node.world, |motion| self.motions[motion].world);
        match node.parent {
            Some(carrier) if node.ride == Ride::Carried => own(&self.slots[carrier]) * node.local,
            _ => own(node),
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
            *node.motion.map_or(&mut node.world, |motion| &mut self.motions[motion].world) = world;
        }
        is_carrying
    }

    /// The same for a part, with its velocities.
    #[inline]
    pub fn drive_to(&mut self, part: InstanceId, motion: Motion) -> bool {
        if self.journal.is_some() {
            return false;
        }
        if let Some(entry) = self.motions.find(part, || self.slots[part].motion) {
            entry.set(motion);
            return true;
        }
        let node = &mut self.slots[part];
        node.motion = (node.ride == Ride::Carrying).then(|| self.motions.insert(part, motion));
        node.motion.is_some()
    }

    fn set_down(&mut self, id: InstanceId) {
        let carrier = self.slots[id].parent.filter(|_| self.slots[id].ride == Ride::Carried).unwrap_or(id);
        let node = &mut self.slots[carrier];
        if let Some(entry) = node.motion.take().map(|motion| self.motions.remove(motion)) {
            node.world = entry.world;
            for (slot, velocity) in motions::SLOTS.into_iter().zip(entry.velocities) {
                node.slots[usize::from(slot)] = velocity;
            }
        }
        node.ride = Ride::Apart;
        let world = node.world;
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
