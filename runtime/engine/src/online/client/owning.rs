//! The assemblies that this machine simulates.

use rustc_hash::{FxHashMap, FxHashSet};
use skidpad_core::classes::{Part, Player};
use skidpad_core::{Access, Change, Class, InstanceId, Tree};
use skidpad_net::protocol::Op;
use skidpad_physics::Physics;
use skidpad_script::Files;

use super::copying::Copy;
use crate::online::{Ids, holder_of, is_control, is_owner_script, lead_parts};

#[derive(Default)]
pub struct Owned {
    pub parts: Ids,
    /// The lead parts of each assembly.
    pub assemblies: Vec<Vec<InstanceId>>,
    /// The slots and frames that have been written here, each with the server's last word on it.
    written: FxHashMap<(InstanceId, Option<u8>), Option<Op>>,
}

impl Owned {
    /// Holds back an op that would undo what has been written here. Returns whether it did.
    pub fn holds_back(&mut self, tree: &Tree, copy: &Copy, op: &Op) -> bool {
        let key = match *op {
            Op::Set(number, slot, _) => copy.instance(tree, number).map(|id| (id, Some(slot))),
            Op::Frame(number, _) => copy.instance(tree, number).map(|id| (id, None)),
            _ => None,
        };
        key.and_then(|key| self.written.get_mut(&key)).map(|held| *held = Some(op.clone())).is_some()
    }

    /// Takes note of a tick's own writes.
    pub fn note(&mut self, tree: &Tree, changes: &[Change]) {
        let setting = |change: &Change| match *change {
            Change::Property { id, property } if is_control(property) => {
                if let Access::Stored(slot) = property.property()?.access { Some((id, Some(slot))) } else { None }
            }
            Change::Moved(id) if tree.is_a(id, Class::Attachment) => Some((id, None)),
            _ => None,
        };
        for key in changes
            .iter()
            .filter_map(setting)
            .filter(|&(id, _)| tree.is_alive(id) && holder_of(tree, id).is_some_and(|part| self.parts.contains(&part)))
        {
            self.written.entry(key).or_default();
        }
    }

    /// Follows handovers and changes of structure. What is no longer owned gets the server's values back.
    pub fn update(&mut self, tree: &mut Tree, physics: &mut Physics, copy: &mut Copy, me: InstanceId) {
        self.parts.extend(copy.handed_over.drain(..));
        self.parts.retain(|&part| {
            tree.in_world(part) && tree.is_alive(me) && tree.text(part, Part::networkOwner) == tree.text(me, Player::id)
        });
        let is_lost = |&(id, _): &(InstanceId, _), _: &mut _| {
            !tree.is_alive(id) || !holder_of(tree, id).is_some_and(|part| self.parts.contains(&part))
        };
        Vec::from_iter(self.written.extract_if(is_lost).filter_map(|(_, op)| op))
            .iter()
            .for_each(|op| _ = copy.apply(tree, op));
        physics.sync(tree);
        let mut seen = Ids::default();
        self.assemblies.clear();
        for &part in &self.parts {
            if !seen.contains(&part) {
                let parts = tree.assembly(part);
                self.assemblies.push(lead_parts(physics, &parts));
                seen.extend(parts);
            }
        }
        self.assemblies.iter().flatten().for_each(|&lead| physics.take_over(lead));
    }

    /// The owner scripts of the models that its parts are in.
    pub fn scripts(&self, tree: &Tree, files: &dyn Files) -> FxHashSet<InstanceId> {
        let holders = self.parts.iter().flat_map(|&part| [part].into_iter().chain(tree.ancestors(part)));
        let holders = Ids::from_iter(holders.filter(|&id| tree.is_a(id, Class::Spatial)));
        let children = holders.iter().flat_map(|&holder| tree.children(holder));
        children.filter(|&id| is_owner_script(tree, files, id)).collect()
    }
}
