//! Ending a draft: what the new version does as before returns to how it was living.

use rustc_hash::FxHashSet;

use super::field::value_in;
use super::{Authored, Draft, Spares};
use crate::classes::Seat;
use crate::{CFrame, Class, InstanceId, Tree, Value};

/// These mean nothing away from their parent, and so go with it.
const FITTINGS: [Class; 5] =
    [Class::Attachment, Class::WeldConstraint, Class::Constraint, Class::Force, Class::BaseScript];

fn is_same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Frame(a), Value::Frame(b)) => a.is_close(*b),
        _ => a == b,
    }
}

impl Draft {
    /// What was not made again joins the transaction's [leftovers](Tree::leftovers). `authored_pose` says
    /// where another set-up put a part.
    pub fn finish(
        mut self,
        tree: &mut Tree,
        authored_pose: &dyn Fn(InstanceId) -> Option<CFrame>,
    ) -> (Authored, Spares) {
        for (&id, made) in self.new.made.iter_mut().filter(|(id, _)| tree.is_alive(**id)) {
            let is_attachment = made.key.class == Class::Attachment;
            made.parent = tree.parent(id);
            made.pose = if is_attachment { tree.local_frame(id) } else { tree.world_frame(id) };
        }
        if tree.transaction.is_some() {
            self.aside.keys().for_each(|&id| self.merge_fields(tree, id));
            self.merge_parents(tree);
            let placed = self.place(tree, authored_pose);
            self.merge_edits(tree);
            for seat in placed {
                let occupant = tree.is_a(seat, Class::Seat).then(|| tree.get(seat, Seat::occupant)).flatten();
                if let Some(character) = occupant.and_then(|humanoid| tree.parent(humanoid)) {
                    tree.pivot_to(character, tree.riding_frame(seat));
                }
            }
        }
        let spared: FxHashSet<_> = self.spared.into_iter().collect();
        let mut spares = Spares::default();
        spares.add(
            tree,
            Authored {
                made: self.new.made.extract_if(.., |id, _| spared.contains(id)).collect(),
                ..Authored::default()
            },
        );
        (self.new, if spared.is_empty() { self.spares } else { spares.before(&self.spares) })
    }

    fn merge_fields(&self, tree: &mut Tree, id: InstanceId) {
        let (Some(new), Some(old), true) = (self.new.made.get(&id), self.old_made(id), tree.is_alive(id)) else {
            return;
        };
        let (live, class) = (&self.aside[&id].fields, new.key.class);
        let drafted = tree.fields(id);
        for (field, _) in live.iter().chain(&drafted) {
            let (default, authored) = (field.default(class), value_in(&new.fields, field));
            let is_as_before = authored == value_in(&old.fields, field);
            let authored = authored.unwrap_or(&default);
            // Anything else was written by other code in the meantime, and stands.
            if field.is_motion(class) || value_in(&drafted, field).unwrap_or(&default) == authored {
                tree.restore_field(
                    id,
                    field,
                    if is_as_before { value_in(live, field).unwrap_or(&default) } else { authored },
                );
            }
        }
    }

    fn merge_edits(&self, tree: &mut Tree) {
        for ((key, old), live) in self.old.edits.iter().zip(&self.edited) {
            if self.new.edits.get(key).is_some_and(|new| is_same(&new.authored, &old.authored)) {
                tree.restore_field(key.0, &key.1, live);
            }
        }
    }

    pub(super) fn is_dropped(&self, id: InstanceId) -> bool {
        self.aside.contains_key(&id) && !self.has_made(id)
    }

    /// `id`, or if that is dropped, the nearest of its old ancestors that is not.
    fn survivor(&self, id: InstanceId) -> Option<InstanceId> {
        std::iter::successors(Some(id), |id| self.aside.get(id)?.parent).find(|&id| !self.is_dropped(id))
    }

    fn merge_parents(&self, tree: &mut Tree) {
        for (&id, live) in &self.aside {
            let is_dropped_parent = live.parent.is_some_and(|parent| self.is_dropped(parent));
            match (self.new.made.get(&id), self.old_made(id)) {
                _ if !tree.is_alive(id) => {}
                (Some(new), Some(old)) if new.parent == old.parent && !is_dropped_parent => tree.hang(id, live.parent),
                (Some(_), _) => {}
                (None, _) if is_dropped_parent => tree.hang(id, live.parent),
                (None, _) => {
                    tree.hang(id, None);
                    tree.transaction.iter_mut().for_each(|open| open.leftovers.push((id, live.parent)));
                }
            }
        }
        for (&parent, children) in self.orders.iter().filter(|(parent, _)| self.aside.contains_key(*parent)) {
            for &guest in children.iter().filter(|&child| !self.aside.contains_key(child)) {
                self.return_guest(tree, guest, parent);
            }
        }
        self.orders.iter().for_each(|(&parent, live)| self.merge_order(tree, parent, live));
    }

    /// Puts back something that other code had added to one of the old instances.
    fn return_guest(&self, tree: &mut Tree, guest: InstanceId, parent: InstanceId) {
        if !tree.is_alive(guest) || tree.parent(guest).is_some() {
            return;
        }
        if !tree.is_alive(parent) {
            return tree.destroy(guest);
        }
        let goes_with_parent = FITTINGS.iter().any(|&class| tree.is_a(guest, class))
            || tree.maker(guest).is_some_and(|maker| self.is_dropped(maker));
        tree.hang(guest, if goes_with_parent { Some(parent) } else { self.survivor(parent) });
    }

    /// Other code's children keep their places, and this run's fill the rest in their new order.
    fn merge_order(&self, tree: &mut Tree, parent: InstanceId, live: &[InstanceId]) {
        if !tree.is_alive(parent) || tree.children(parent).eq(live.iter().copied()) {
            return;
        }
        let mut own = tree.children(parent).filter(|&child| self.has_made(child));
        let last_own = live.iter().rposition(|child| self.aside.contains_key(child));
        let mut order = Vec::with_capacity(live.len());
        for (index, &child) in live.iter().enumerate() {
            if self.aside.contains_key(&child) {
                order.extend(own.by_ref().take(if Some(index) == last_own { usize::MAX } else { 1 }));
            } else if tree.is_alive(child) && tree.parent(child) == Some(parent) && !self.has_made(child) {
                order.push(child);
            }
        }
        drop(own);
        let listed: FxHashSet<_> = order.iter().copied().collect();
        order.extend(tree.children(parent).filter(|child| !listed.contains(child)));
        tree.reorder(parent, &order);
    }
}
