//! Keeping the tree equal to the server's. An op that does not fit is left out.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use skidpad_core::classes::{Part, Player, RunContext, Script};
use skidpad_core::ground::Raster;
use skidpad_core::{CFrame, Class, Datum, Flag, InstanceId, Member, Tree, Type, Value};
use skidpad_net::protocol::Op;

use crate::online::{Ids, rides};

#[derive(Default)]
pub struct Copy {
    ids: FxHashMap<u64, InstanceId>,
    numbers: FxHashMap<InstanceId, u64>,
    /// Parts whose `networkOwner` is new.
    pub handed_over: Ids,
    /// New instances, each with the number of the script that made it.
    made_by: Vec<(InstanceId, u64)>,
}

impl Copy {
    pub fn instance(&self, tree: &Tree, number: u64) -> Option<InstanceId> {
        self.ids.get(&number).copied().filter(|&id| tree.is_alive(id))
    }

    pub fn number(&self, id: InstanceId) -> Option<u64> {
        self.numbers.get(&id).copied()
    }

    pub fn value(&self, tree: &Tree, datum: &Datum) -> Value {
        datum.to_value(|number| self.instance(tree, number))
    }

    fn frame(&self, tree: &Tree, datum: &Datum) -> Option<CFrame> {
        Type::Frame.check(self.value(tree, datum), tree).ok()?.get()
    }

    /// What owner scripts have made since the last call, each after its script.
    pub fn take_lent(&mut self, tree: &Tree) -> Vec<(InstanceId, InstanceId)> {
        let is_owners = |&script: &InstanceId| {
            tree.class(script) == Class::Script && tree.get(script, Script::runContext) == RunContext::Owner
        };
        std::mem::take(&mut self.made_by)
            .into_iter()
            .filter_map(|(id, maker)| Some((self.instance(tree, maker).filter(is_owners)?, id)))
            .collect()
    }

    fn set(&mut self, tree: &mut Tree, id: InstanceId, slot: u8, datum: &Datum) -> Option<()> {
        tree.adopt(id, slot, self.value(tree, datum))?;
        self.handed_over.extend((tree.class(id).stored()[usize::from(slot)].id == Part::networkOwner).then_some(id));
        Some(())
    }

    fn pose(&self, tree: &mut Tree, id: InstanceId, datum: &Datum) -> Option<()> {
        let frame = self.frame(tree, datum).filter(|_| tree.is_a(id, Class::Spatial))?;
        if !rides(tree, id) {
            tree.adopt_frame(id, frame);
        } else if !tree.is_a(id, Class::Part) && tree.class(id) != Class::Attachment {
            tree.adopt_local_frame(id, frame);
        } else if tree.local_frame(id) != frame {
            tree.set_local_frame(id, frame);
        }
        Some(())
    }

    pub fn apply(&mut self, tree: &mut Tree, op: &Op) -> Option<()> {
        let find = |tree: &Tree, number| self.instance(tree, number);
        match *op {
            Op::Create { id: number, class, parent, maker, ref frame, ref values } => {
                let class = *Class::ALL.get(usize::from(class))?;
                let is_made =
                    class.info().creatable || [Class::Player, Class::Character, Class::Humanoid].contains(&class);
                let id = match class {
                    Class::Game => tree.game(),
                    _ if !is_made => tree.service(class)?,
                    _ => tree.add(class, Some(find(tree, parent?)?), &[], None).ok()?,
                };
                self.ids.insert(number, id);
                self.numbers.insert(id, number);
                self.made_by.extend(maker.map(|maker| (id, maker)));
                for (slot, datum) in values {
                    self.set(tree, id, *slot, datum);
                }
                if let Some(frame) = frame {
                    self.pose(tree, id, frame);
                }
                if class == Class::Player {
                    tree.pin(id);
                }
            }
            Op::Parent(id, parent) => tree.set_parent(find(tree, id)?, Some(find(tree, parent)?)).ok()?,
            Op::Set(id, slot, ref datum) => self.set(tree, find(tree, id)?, slot, datum)?,
            Op::Patch(id, slot, ref patch) => {
                let id = find(tree, id).filter(|&id| usize::from(slot) < tree.class(id).stored().len())?;
                let raster = Raster::patched(tree.slot(id, slot).get::<Arc<Raster>>().as_deref(), patch)?;
                tree.adopt(id, slot, Arc::new(raster).into())?
            }
            Op::Frame(id, ref frame) => self.pose(tree, find(tree, id)?, frame)?,
            Op::Place(id, anchor, ref frame) => {
                let (id, frame) = (find(tree, id).filter(|&id| tree.is_a(id, Class::Part))?, self.frame(tree, frame)?);
                let frame = anchor.map_or(Some(frame), |anchor| Some(tree.world_frame(find(tree, anchor)?) * frame))?;
                tree.place(id, frame);
            }
            Op::Tag(id, ref tag, is_present) => tree.set_tag(find(tree, id)?, tag.as_str().into(), is_present).ok()?,
            Op::Attribute(id, ref name, ref datum) => tree
                .set_attribute(
                    find(tree, id)?,
                    name.as_str().into(),
                    Type::Plain.check(self.value(tree, datum), tree).ok()?,
                )
                .ok()?,
            Op::Fire(id, ref name, ref argument) => {
                let (id, argument) = (find(tree, id)?, argument.as_ref().map(|datum| self.value(tree, datum)));
                let signal = tree.class(id).members().find_map(|member| match member {
                    Member::Signal(signal) if signal.name == name && signal.id.has(Flag::Relayed) => Some(signal),
                    _ => None,
                })?;
                let argument = match (argument, signal.params.first()) {
                    (Some(argument), Some(param)) => Some(param.ty.check(argument, tree).ok()?),
                    // Whoever hears of a new character is given it, so none is sent.
                    (None, Some(_)) if signal.id != Player::characterAdded => return None,
                    _ => None,
                };
                tree.fire(id, signal.id, argument);
            }
            Op::Destroy(number) => {
                let id = self.ids.remove(&number)?;
                self.numbers.remove(&id);
                if tree.is_alive(id) && (tree.class(id) == Class::Player || tree.expect_unpinned(id).is_ok()) {
                    // After any signal about it that is still to be heard.
                    tree.doom(id);
                }
            }
            Op::Rest(_) | Op::Jump(_) | Op::Push { .. } | Op::Epoch(_) => {}
        }
        Some(())
    }
}
