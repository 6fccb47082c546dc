//! Taking a transaction back later. Nothing in it may have been destroyed, so every id and reference still holds.

use std::iter::successors;

use rustc_hash::FxHashSet;

use super::labels::Labels;
use super::{InstanceId, Node, Tree};
use crate::CFrame;

#[derive(PartialEq)]
struct State {
    parent: Option<InstanceId>,
    world: CFrame,
    local: CFrame,
    slots: super::slots::Slots,
    labels: Option<Box<Labels>>,
}

impl State {
    fn of(node: &Node) -> Self {
        Self {
            parent: node.parent,
            world: node.world,
            local: node.local,
            slots: node.slots.clone(),
            labels: node.labels.clone(),
        }
    }
}

/// What a transaction changed, as it was before.
#[derive(Default)]
pub struct Undo {
    states: Vec<(InstanceId, State)>,
    children: Vec<(InstanceId, Vec<InstanceId>)>,
}

impl Undo {
    pub fn is_empty(&self) -> bool {
        self.states.is_empty() && self.children.is_empty()
    }

    /// Makes it take back a later transaction too.
    pub fn absorb(&mut self, later: Self) {
        let known: FxHashSet<_> = self.states.iter().map(|(id, _)| *id).collect();
        self.states.extend(later.states.into_iter().filter(|(id, _)| !known.contains(id)));
        let known: FxHashSet<_> = self.children.iter().map(|(id, _)| *id).collect();
        self.children.extend(later.children.into_iter().filter(|(id, _)| !known.contains(id)));
    }
}

impl Tree {
    /// Like [`Tree::commit`]. Undoing takes what was made out of the tree.
    pub fn commit_undoable(&mut self) -> Undo {
        let mut undo = Undo::default();
        let Some(journal) = &self.nodes.journal else { return undo };
        let old = |id: InstanceId| journal.get(&id).map_or(self.nodes.get(id), Option::as_ref);
        let mut parents = indexmap::IndexSet::<InstanceId>::new();
        for (&id, before, now) in journal.iter().filter_map(|(id, before)| Some((id, before, self.nodes.get(*id)?))) {
            match before {
                Some(before) => {
                    undo.states.extend(
                        Some(State::of(before)).filter(|before| *before != State::of(now)).map(|state| (id, state)),
                    );
                    parents.extend(
                        before.parent.filter(|_| (before.parent, before.previous) != (now.parent, now.previous)),
                    );
                }
                None => undo.states.push((id, State { parent: None, ..State::of(now) })),
            }
        }
        for parent in parents {
            undo.children.push((
                parent,
                successors(old(parent).and_then(|node| node.first_child), |&child| old(child)?.next).collect(),
            ));
        }
        self.commit();
        undo
    }

    /// Returns what undoes this in its turn.
    pub fn undo(&mut self, undo: &Undo) -> Undo {
        self.begin();
        let states: Vec<_> = undo.states.iter().filter(|(id, _)| self.is_alive(*id)).collect();
        // All out first, so that no step on the way is a cycle.
        for (id, state) in &states {
            if self.parent(*id) != state.parent {
                self.hang(*id, None);
            }
        }
        for &&(id, ref state) in &states {
            self.hang(id, state.parent);
            for (value, slot) in state.slots.iter().zip(0..) {
                self.restore_field(id, &super::Field::Slot(slot), value);
            }
            let node = &mut self.nodes[id];
            (node.world, node.local, node.labels) = (state.world, state.local, state.labels.clone());
        }
        for (parent, old) in undo.children.iter().filter(|(parent, _)| self.is_alive(*parent)).collect::<Vec<_>>() {
            let is_child = |&id: &InstanceId| self.is_alive(id) && self.parent(id) == Some(*parent);
            let order: indexmap::IndexSet<_> =
                old.iter().copied().filter(is_child).chain(self.children(*parent)).collect();
            self.reorder(*parent, &Vec::from_iter(order));
        }
        self.commit_undoable()
    }
}
