//! Cloning.

use rustc_hash::FxHashMap;

use super::{InstanceId, Tree, TreeError};
use crate::classes::Seat;
use crate::{Access, Class, Flag, Value};

impl Tree {
    /// `root` and its contents in tree order, without what the engine or a Script among them made.
    pub fn authored(&self, root: InstanceId) -> Vec<InstanceId> {
        let is_generated = |id| {
            let by_script =
                |maker| self.is_alive(maker) && self.is_a(maker, Class::BaseScript) && self.contains(root, maker);
            !self.class(id).info().creatable || self.maker(id).is_some_and(by_script)
        };
        let mut authored = Vec::new();
        let mut next = Some(root);
        while let Some(id) = next {
            let kept = id == root || !is_generated(id);
            authored.extend(kept.then_some(id));
            next = self.nodes[id].first_child.filter(|_| kept).or_else(|| self.after(id, root));
        }
        authored
    }

    /// Copies what is [authored](Tree::authored) in `root`. References inside the copy point inside the copy.
    pub fn clone_subtree(
        &mut self,
        root: InstanceId,
        parent: Option<InstanceId>,
        maker: Option<InstanceId>,
    ) -> Result<InstanceId, TreeError> {
        self.clone_into(root, parent, maker, |tree, original, _| tree.insert(tree.class(original)))
    }

    /// `blank` gives the bare instance that an original is copied into, and is told the copy's parent.
    pub(super) fn clone_into(
        &mut self,
        root: InstanceId,
        parent: Option<InstanceId>,
        maker: Option<InstanceId>,
        mut blank: impl FnMut(&mut Self, InstanceId, Option<InstanceId>) -> InstanceId,
    ) -> Result<InstanceId, TreeError> {
        self.expect_alive(root)?;
        if !self.class(root).info().creatable {
            return Err(TreeError::NotCreatable(self.class(root)));
        }
        let originals = self.authored(root);
        self.expect_room(parent, originals.len(), self.height(root))?;
        self.reserve_labels(originals.iter().map(|&id| self.label_count(id)).sum())?;
        let poses = self.poses_before_reparenting(root);
        let mut copies = FxHashMap::default();
        for &original in &originals {
            let inside = self.parent(original).and_then(|above| copies.get(&above).copied());
            copies.insert(original, blank(self, original, inside.or(parent)));
        }
        for &original in &originals {
            let copy = copies[&original];
            self.copy_state(original, root, &copies);
            self.nodes[copy].maker = maker;
            if let Some(&parent) = self.parent(original).and_then(|above| copies.get(&above)) {
                self.link(copy, parent);
            }
        }
        let copy = copies[&root];
        if let Some(parent) = parent {
            self.link(copy, parent);
        }
        self.restore_poses(poses.into_iter().filter_map(|(id, local)| Some((*copies.get(&id)?, local))).collect());
        self.announce(copy, None, parent);
        Ok(copy)
    }

    fn copy_state(&mut self, original: InstanceId, root: InstanceId, copies: &FxHashMap<InstanceId, InstanceId>) {
        let copy = copies[&original];
        let class = self.class(original);
        let is_driven = class == Class::VehicleSeat && self.get(original, Seat::occupant).is_some();
        for property in class.properties().filter(|property| !property.read_only) {
            let Access::Stored(slot) = property.access else { continue };
            let value = match *self.slot(original, slot) {
                // The copy has no driver, so it must not keep the driver's keys held down.
                _ if is_driven && property.id.has(Flag::Control) => continue,
                Value::Instance(target) if self.contains(root, target) => copies.get(&target).copied().into(),
                ref value => value.clone(),
            };
            self.store(copy, slot, value);
        }
        let (world, local, labels) =
            (self.world_frame(original), self.local_frame(original), self.nodes[original].labels.clone());
        let node = &mut self.nodes[copy];
        (node.world, node.local, node.local_is_known, node.labels) = (world, local, true, labels);
    }
}
