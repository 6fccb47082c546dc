//! A run of writes that is either undone, or logged as its net difference.

use std::iter::successors;

use super::nodes::Journal;
use super::{Change, InstanceId, Node, Tree};
use crate::classes::{Instance, Spatial};
use crate::{Access, Class, Value};

pub(super) struct Transaction {
    /// How long the log was when it began.
    log_start: usize,
    /// What drafts have taken out for good, each with the parent that it had.
    pub leftovers: Vec<(InstanceId, Option<InstanceId>)>,
}

impl Tree {
    /// Until it ends, the log is only for readers that may see unfinished work. Transactions do not nest.
    pub fn begin(&mut self) {
        assert!(self.transaction.is_none());
        self.transaction = Some(Transaction { log_start: self.log.len(), leftovers: Vec::new() });
        self.nodes.journal = Some(Box::default());
    }

    /// What this transaction's drafts did not make again. Each is outside the tree, with its contents.
    pub fn leftovers(&self) -> impl Iterator<Item = InstanceId> {
        self.transaction.iter().flat_map(|transaction| &transaction.leftovers).map(|(id, _)| *id)
    }

    /// Replaces the transaction's log entries with its net difference. Returns its
    /// [leftovers](Tree::leftovers), which are back in place for the caller to destroy.
    pub fn commit(&mut self) -> Vec<InstanceId> {
        let Some(Transaction { log_start, leftovers }) = self.transaction.take() else { return Vec::new() };
        for &(id, parent) in leftovers.iter().rev() {
            self.hang(id, parent);
        }
        let journal = self.nodes.journal.take().unwrap_or_default();
        let mut fired = self.log.rewind(log_start);
        fired.retain(|change| matches!(change, Change::Fired { .. }));
        for (&id, before) in journal.iter() {
            if let Some(before) = before.as_ref().filter(|_| !self.is_alive(id)) {
                self.log_farewell(id, &journal);
                // Frees the id that was kept for a rollback.
                self.nodes.revive(id, before.clone());
                self.nodes.remove(id);
            }
        }
        journal.iter().for_each(|(&id, before)| self.log_difference(id, before.as_ref(), &journal));
        fired.into_iter().for_each(|change| self.log.push(change));
        leftovers.into_iter().map(|(id, _)| id).collect()
    }

    /// Puts everything back as it was. What the transaction made is left destroyed.
    pub fn roll_back(&mut self) {
        let Some(Transaction { log_start, .. }) = self.transaction.take() else { return };
        self.log.rewind(log_start);
        self.names = Default::default();
        for (id, before) in *self.nodes.journal.take().unwrap_or_default() {
            match (before, self.nodes.get_mut(id)) {
                (Some(before), Some(node)) => *node = Node { holds: node.holds, ..before },
                (Some(before), None) => {
                    let holds = self.remains.remove(&id).map_or(0, |node| node.holds - 1);
                    self.nodes.revive(id, Node { holds, ..before });
                }
                (None, node) => {
                    if let Some(node) = node {
                        node.referrers.clear();
                        let links = node.slots.written_mut().filter(|value| matches!(value, Value::Instance(_)));
                        links.for_each(|link| *link = Value::Nil);
                        self.bury(id);
                    }
                    self.log.push(Change::Ancestry { id, moved: id });
                }
            }
        }
        self.recently_destroyed[0].retain(|&id| self.nodes.get(id).is_none());
    }

    fn log_farewell(&mut self, id: InstanceId, journal: &Journal) {
        let old_parent = |&id: &InstanceId| match journal.get(&id) {
            Some(before) => before.as_ref()?.parent,
            None => self.parent(id),
        };
        let ancestors: Vec<_> = successors(old_parent(&id), old_parent).collect();
        self.fire(id, Instance::destroying, Some(id.into()));
        ancestors.into_iter().for_each(|above| self.fire(above, Instance::descendantRemoving, Some(id.into())));
    }

    fn log_difference(&mut self, id: InstanceId, before: Option<&Node>, journal: &Journal) {
        let Some(parent) = self.nodes.get(id).map(|node| node.parent) else {
            if let Some(old) = before.and_then(|before| before.parent).filter(|&old| self.is_alive(old)) {
                self.log.push(Change::Parent { id, old: Some(old), new: None });
            }
            return self.log.push(Change::Ancestry { id, moved: id });
        };
        let Some(before) = before else {
            if !parent.is_some_and(|parent| matches!(journal.get(&parent), Some(None))) {
                self.announce(id, None, parent);
            }
            return;
        };
        if before.parent != parent {
            self.log.push(Change::Property { id, property: Instance::parent });
            self.announce(id, before.parent, parent);
        }
        if before.slots != self.nodes[id].slots {
            for property in before.class.properties() {
                if matches!(property.access, Access::Stored(slot) if before.slots[usize::from(slot)] != *self.slot(id, slot))
                {
                    self.log.push(Change::Property { id, property: property.id });
                }
            }
        }
        self.log_move(id, before);
        self.log_label_changes(id, before.labels.as_deref());
    }

    fn log_move(&mut self, id: InstanceId, before: &Node) {
        let node = &mut self.nodes[id];
        let is_same_place = node.parent == before.parent && node.world.is_close(before.world);
        if is_same_place && (node.class != Class::Attachment || node.local.is_close(before.local)) {
            // Going away and back leaves rounding errors.
            if node.world != before.world {
                (node.world, node.local, node.local_is_known) = (before.world, before.local, before.local_is_known);
            }
        } else if node.world != before.world || node.local != before.local {
            self.log.push(Change::Property { id, property: Spatial::cframe });
            self.log.push(Change::Moved(id));
            self.log.push(Change::Placed(id));
        }
    }
}
