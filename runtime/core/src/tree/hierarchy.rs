//! Parents and children: walking, adding, reparenting and destroying.

use std::iter::successors;

use super::{Change, InstanceId, Tree, TreeError};
use crate::classes::Instance;
use crate::{Access, Class, Property, Value};

impl Tree {
    #[inline]
    pub fn parent(&self, id: InstanceId) -> Option<InstanceId> {
        self.node(id).parent
    }

    pub fn children(&self, id: InstanceId) -> impl Iterator<Item = InstanceId> {
        successors(self.node(id).first_child, |&child| self.nodes[child].next)
    }

    /// Nearest first.
    pub fn ancestors(&self, id: InstanceId) -> impl Iterator<Item = InstanceId> {
        successors(self.parent(id), |&ancestor| self.parent(ancestor))
    }

    /// `root` and everything inside it, in tree order.
    pub fn subtree(&self, root: InstanceId) -> impl Iterator<Item = InstanceId> {
        successors(Some(root), move |&id| self.node(id).first_child.or_else(|| self.after(id, root)))
    }

    pub fn descendants(&self, root: InstanceId) -> impl Iterator<Item = InstanceId> {
        self.subtree(root).skip(1)
    }

    /// What comes next under `root` in tree order, skipping the inside of `id`.
    #[inline]
    pub(super) fn after(&self, mut id: InstanceId, root: InstanceId) -> Option<InstanceId> {
        while id != root {
            let node = &self.nodes[id];
            if node.next.is_some() {
                return node.next;
            }
            id = node.parent?;
        }
        None
    }

    pub fn ancestor_of_class(&self, id: InstanceId, class: Class) -> Option<InstanceId> {
        self.ancestors(id).find(|&ancestor| self.class(ancestor).is_a(class))
    }

    /// Whether `id` is `root` or inside it.
    pub fn contains(&self, root: InstanceId, id: InstanceId) -> bool {
        id == root || self.ancestors(id).any(|ancestor| ancestor == root)
    }

    /// The names from the top down, joined by dots, leaving out `game`.
    pub fn full_name(&self, id: InstanceId) -> String {
        let ancestors = self.ancestors(id).filter(|&ancestor| ancestor != self.game);
        let mut names: Vec<_> = [id].into_iter().chain(ancestors).map(|id| self.name(id)).collect();
        names.reverse();
        names.join(".")
    }

    /// Makes an instance of any class. The values must have passed [`Tree::check`]; their order does not
    /// matter. The log gets only its arrival.
    pub fn add(
        &mut self,
        class: Class,
        parent: Option<InstanceId>,
        properties: &[(&Property, Value)],
        maker: Option<InstanceId>,
    ) -> Result<InstanceId, TreeError> {
        self.expect_room(parent, 1, 1)?;
        let id = self.insert(class);
        self.nodes[id].maker = maker;
        Ok(self.fill(id, parent, properties))
    }

    /// Gives a bare instance its properties and its parent.
    pub(super) fn fill(
        &mut self,
        id: InstanceId,
        parent: Option<InstanceId>,
        properties: &[(&Property, Value)],
    ) -> InstanceId {
        for (property, value) in properties {
            if let Access::Stored(slot) = property.access {
                self.store(id, slot, value.clone());
            }
        }
        if let Some(parent) = parent {
            self.link(id, parent);
        }
        if self.is_a(id, Class::Spatial) {
            self.pose_new(id, properties);
        }
        self.announce(id, None, parent);
        id
    }

    /// Makes an instance with its defaults and a name.
    pub fn add_named(&mut self, class: Class, parent: Option<InstanceId>, name: &str) -> Result<InstanceId, TreeError> {
        let name = Instance::name.id.property().map(|property| (property, name.into()));
        self.add(class, parent, name.as_slice(), None)
    }

    /// An error if `id` cannot be given that parent.
    pub fn expect_movable(&self, id: InstanceId, parent: Option<InstanceId>) -> Result<(), TreeError> {
        self.expect_alive(id)?;
        self.expect_unpinned(id)?;
        let Some(parent) = parent else { return Ok(()) };
        if self.contains(id, parent) {
            return Err(TreeError::Cycle(self.get(id, Instance::name)));
        }
        self.expect_room(Some(parent), 0, self.height(id))
    }

    /// How many levels `root` and its contents take.
    pub(super) fn height(&self, root: InstanceId) -> usize {
        let (mut level, mut height) = (vec![root], 0);
        while !level.is_empty() {
            level = level.iter().flat_map(|&id| self.children(id)).collect();
            height += 1;
        }
        height
    }

    pub fn set_parent(&mut self, id: InstanceId, parent: Option<InstanceId>) -> Result<(), TreeError> {
        self.expect_alive(id)?;
        let old = self.parent(id);
        if old == parent {
            return Ok(());
        }
        self.expect_movable(id, parent)?;
        let poses = self.poses_before_reparenting(id);
        self.unlink(id);
        if let Some(parent) = parent {
            self.link(id, parent);
        }
        self.restore_poses(poses);
        self.log.push(Change::Property { id, property: Instance::parent });
        self.announce(id, old, parent);
        Ok(())
    }

    /// Destroys it and its contents at once. Use [`Tree::doom`] where scripts should hear of it first.
    pub fn destroy(&mut self, root: InstanceId) {
        if !self.is_alive(root) {
            return;
        }
        let doomed: Vec<_> = self.subtree(root).collect();
        let old = self.parent(root);
        self.unlink(root);
        self.announce(root, old, None);
        for &id in &doomed {
            self.clear_references_to(id);
        }
        for &id in &doomed {
            self.clear_references_from(id);
        }
        doomed.into_iter().for_each(|id| self.bury(id));
    }

    pub(super) fn bury(&mut self, id: InstanceId) {
        let Some(mut node) = self.nodes.remove(id) else { return };
        (node.parent, node.first_child, node.last_child, node.previous, node.next) = (None, None, None, None, None);
        node.holds += 1;
        self.names.forget(id);
        self.remains.insert(id, node);
        self.recently_destroyed[0].push(id);
    }

    /// Gives it a parent and leaves every pose as it is. A parent that is gone or inside it changes nothing.
    pub(super) fn hang(&mut self, id: InstanceId, parent: Option<InstanceId>) {
        let is_possible = |parent| self.is_alive(parent) && !self.contains(id, parent);
        if self.is_alive(id) && self.parent(id) != parent && parent.is_none_or(is_possible) {
            let old = self.parent(id);
            self.unlink(id);
            parent.into_iter().for_each(|parent| self.link(id, parent));
            self.announce(id, old, parent);
        }
    }

    /// `order` must hold each of the children once.
    pub(super) fn reorder(&mut self, parent: InstanceId, order: &[InstanceId]) {
        self.names.forget(parent);
        for (index, &id) in order.iter().enumerate() {
            let neighbours = (index.checked_sub(1).map(|before| order[before]), order.get(index + 1).copied());
            if neighbours != (self.nodes[id].previous, self.nodes[id].next) {
                (self.nodes[id].previous, self.nodes[id].next) = neighbours;
            }
        }
        (self.nodes[parent].first_child, self.nodes[parent].last_child) =
            (order.first().copied(), order.last().copied());
    }

    /// Logs a new parent, and notes for everything inside whether it is now in the world.
    pub(super) fn announce(&mut self, moved: InstanceId, old: Option<InstanceId>, new: Option<InstanceId>) {
        self.log.push(Change::Parent { id: moved, old, new });
        let in_world = new.is_some_and(|parent| self.in_world(parent));
        let mut next = Some(moved);
        while let Some(id) = next {
            self.nodes[id].in_world = in_world;
            self.log.push(Change::Ancestry { id, moved });
            next = self.nodes[id].first_child.or_else(|| self.after(id, moved));
        }
    }

    pub(super) fn link(&mut self, id: InstanceId, parent: InstanceId) {
        let previous = self.nodes[parent].last_child.replace(id);
        match previous {
            Some(previous) => self.nodes[previous].next = Some(id),
            None => self.nodes[parent].first_child = Some(id),
        }
        let node = &mut self.nodes[id];
        (node.parent, node.previous) = (Some(parent), previous);
        self.enter_name(id);
    }

    fn unlink(&mut self, id: InstanceId) {
        self.strike_name(id);
        let node = &mut self.nodes[id];
        let (Some(parent), previous, next) = (node.parent.take(), node.previous.take(), node.next.take()) else {
            return;
        };
        match previous {
            Some(previous) => self.nodes[previous].next = next,
            None => self.nodes[parent].first_child = next,
        }
        match next {
            Some(next) => self.nodes[next].previous = previous,
            None => self.nodes[parent].last_child = previous,
        }
    }
}
