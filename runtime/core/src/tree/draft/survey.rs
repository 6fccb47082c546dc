//! Where things were, and what was fastened to what, before a draft disturbed them.

use rustc_hash::FxHashSet;

use super::OrderedMap;
use crate::classes::{Part, Seat};
use crate::{CFrame, Class, InstanceId, Tree};

#[derive(Clone, Copy)]
pub struct Seen {
    pub world: CFrame,
    pub local: CFrame,
    /// For a part, one member of each that stands for it.
    pub weld_group: InstanceId,
    pub assembly: InstanceId,
    pub was_loose: bool,
}

#[derive(Default)]
pub struct Survey {
    pub seen: OrderedMap<InstanceId, Seen>,
    visited: FxHashSet<InstanceId>,
}

impl Survey {
    /// Notes `root`, its contents, and everything that a move of those could carry along.
    pub fn take(&mut self, tree: &Tree, root: InstanceId) {
        let mut next = vec![root];
        while let Some(id) = next.pop() {
            if !self.visited.insert(id) {
                continue;
            }
            next.extend(tree.children(id));
            if tree.is_a(id, Class::Seat) {
                next.extend(tree.get(id, Seat::occupant).and_then(|humanoid| tree.parent(humanoid)));
            }
            if self.seen.contains_key(&id) || !tree.is_a(id, Class::Spatial) {
                continue;
            }
            if !tree.is_a(id, Class::Part) || tree.is_alone(id) {
                self.note(tree, id, id, id);
                continue;
            }
            for member in tree.assembly(id) {
                if !self.seen.contains_key(&member) {
                    tree.weld_group(member).into_iter().for_each(|part| self.note(tree, part, member, id));
                }
                next.push(member);
            }
        }
    }

    fn note(&mut self, tree: &Tree, id: InstanceId, weld_group: InstanceId, assembly: InstanceId) {
        let was_loose = tree.is_a(id, Class::Part) && !tree.get(id, Part::anchored);
        let (world, local) = (tree.world_frame(id), tree.local_frame(id));
        self.seen.entry(id).or_insert(Seen { world, local, weld_group, assembly, was_loose });
    }
}
