//! Finding a child by its name, in a time that does not grow with the number of its siblings.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::{InstanceId, Tree};
use crate::classes::Instance;

/// A walk past this many children costs about as much as a look in an index.
const MOST_WALKED: usize = 32;

/// The children of one parent that have one name.
struct Namesakes {
    count: usize,
    /// Nothing once it has to be looked for again.
    first: Option<InstanceId>,
}

type Index = FxHashMap<Arc<str>, Namesakes>;

/// An index for each parent whose many children have been searched. A search only reads the tree, hence the lock.
#[derive(Default)]
pub(super) struct Names(Mutex<FxHashMap<InstanceId, Index>>);

impl Names {
    fn indices(&mut self) -> &mut FxHashMap<InstanceId, Index> {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn forget(&mut self, parent: InstanceId) {
        self.indices().remove(&parent);
    }
}

impl Tree {
    /// The first child of that name.
    pub fn find_child(&self, id: InstanceId, name: &str) -> Option<InstanceId> {
        let mut children = self.children(id);
        let found = children.by_ref().take(MOST_WALKED).find(|&child| self.name(child) == name);
        if found.is_some() || children.next().is_none() {
            return found;
        }
        let mut indices = self.names.0.lock().unwrap_or_else(PoisonError::into_inner);
        let namesakes = indices.entry(id).or_insert_with(|| self.index_children(id)).get_mut(name)?;
        if namesakes.first.is_none() {
            namesakes.first = self.children(id).find(|&child| self.name(child) == name);
        }
        namesakes.first
    }

    fn index_children(&self, parent: InstanceId) -> Index {
        let mut index = Index::default();
        for child in self.children(parent) {
            index.entry(self.get(child, Instance::name)).or_insert(Namesakes { count: 0, first: Some(child) }).count +=
                1;
        }
        index
    }

    /// Its parent's index if there is one, and its name.
    fn index_around(&mut self, id: InstanceId) -> Option<(&mut Index, Arc<str>)> {
        let parent = self.parent(id).filter(|parent| self.names.indices().contains_key(parent))?;
        let name = self.get(id, Instance::name);
        Some((self.names.indices().get_mut(&parent)?, name))
    }

    /// Call it once a child has its parent and its name.
    pub(super) fn enter_name(&mut self, id: InstanceId) {
        let is_last = self.nodes[id].next.is_none();
        let Some((index, name)) = self.index_around(id) else { return };
        let namesakes = index.entry(name).or_insert(Namesakes { count: 0, first: Some(id) });
        namesakes.count += 1;
        if namesakes.count > 1 && !is_last {
            namesakes.first = None;
        }
    }

    /// Call it before a child loses its parent or its name.
    pub(super) fn strike_name(&mut self, id: InstanceId) {
        let Some((index, name)) = self.index_around(id) else { return };
        let Some(namesakes) = index.get_mut(&name) else { return };
        namesakes.count -= 1;
        namesakes.first.take_if(|first| *first == id);
        if namesakes.count == 0 {
            index.remove(&name);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Class, Limits};

    #[test]
    fn a_search_finds_what_a_walk_does_whatever_has_changed() {
        let (mut tree, mut random) = (Tree::new(Limits::default()), fastrand::Rng::with_seed(7));
        let parents = [(); 2].map(|()| tree.add_named(Class::Folder, Some(tree.world()), "Parent").unwrap());
        for round in 0..400 {
            tree.begin();
            for _ in 0..8 {
                let (parent, name) = (parents[random.usize(..2)], random.u8(..90).to_string());
                match (random.u8(..6), random.choice(Vec::from_iter(tree.children(parent)))) {
                    (0, Some(child)) => tree.destroy(child),
                    (1, Some(child)) => tree.put(child, Instance::name, name.as_str().into()),
                    (2, Some(child)) => tree.set_parent(child, Some(parents[random.usize(..2)])).unwrap(),
                    _ => drop(tree.add_named(Class::Folder, Some(parent), &name).unwrap()),
                }
                for name in [name, random.u8(..90).to_string()] {
                    assert_eq!(tree.find_child(parent, &name), tree.children(parent).find(|&id| tree.name(id) == name));
                }
            }
            if round % 5 == 0 {
                tree.roll_back();
            } else {
                tree.commit();
            }
        }
        assert!(tree.children(parents[0]).count() > 4 * MOST_WALKED);
    }
}
