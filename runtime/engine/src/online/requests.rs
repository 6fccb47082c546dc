//! What scripts have asked for that concerns other machines.

use glam::Vec3;
use indexmap::IndexMap;
use skidpad_core::classes::{Part, Player};
use skidpad_core::{Class, InstanceId, MemberId, Post, Tree, Value};
use skidpad_script::Results;

pub struct Push {
    pub caller: Option<InstanceId>,
    pub part: InstanceId,
    pub impulse: Vec3,
    /// From the part, since its owner has it somewhere else by now.
    pub offset: Option<Vec3>,
    pub is_twist: bool,
}

#[derive(Default)]
pub struct Requests {
    /// Nothing piles up here while it is false.
    pub is_online: bool,
    pub posts: Vec<Post>,
    pub pushes: Vec<Push>,
    pub kicks: Vec<(InstanceId, String)>,
    /// From `setNetworkOwner`, the newest last. No player means the server.
    pub chosen_owners: IndexMap<InstanceId, Option<InstanceId>>,
}

fn why_unownable(tree: &Tree, part: InstanceId) -> Option<String> {
    let anchored = tree.assembly(part).into_iter().find(|&part| tree.get(part, Part::anchored));
    anchored.map(|part| format!("{} is anchored", tree.full_name(part)))
}

impl Requests {
    /// Answers the methods of ownership, and takes note of others.
    pub fn take_call(
        &mut self,
        tree: &Tree,
        caller: Option<InstanceId>,
        id: InstanceId,
        method: MemberId,
        arguments: &[Value],
    ) -> Option<Result<Results, String>> {
        let mut results = Results::new();
        match method {
            Part::getNetworkOwner => {
                let is_owner = |&player: &InstanceId| {
                    tree.class(player) == Class::Player
                        && tree.text(player, Player::id) == tree.text(id, Part::networkOwner)
                };
                results.push(tree.children(tree.players()).find(is_owner).into());
            }
            Part::canSetNetworkOwnership => {
                let why = why_unownable(tree, id);
                results.extend([why.is_none().into(), why.as_deref().into()]);
            }
            Part::setNetworkOwner | Part::setNetworkOwnershipAuto => {
                if let Some(why) = why_unownable(tree, id).filter(|_| method == Part::setNetworkOwner) {
                    return Some(Err(format!("cannot be used, since {why}")));
                }
                let parts = super::Ids::from_iter(tree.assembly(id));
                self.chosen_owners.retain(|part, _| tree.is_alive(*part) && !parts.contains(part));
                self.chosen_owners.extend(arguments.first().map(|player| (id, player.get())));
            }
            Part::applyImpulse | Part::applyImpulseAtPosition | Part::applyAngularImpulse if self.is_online => {
                let [impulse, at] = [0, 1].map(|index| arguments.get(index).and_then(Value::get::<Vec3>));
                let offset = at.map(|at| at - tree.world_frame(id).position);
                let is_twist = method == Part::applyAngularImpulse;
                self.pushes.push(Push { caller, part: id, impulse: impulse?, offset, is_twist });
                return None;
            }
            Player::kick if self.is_online => {
                self.kicks
                    .push((id, arguments.first().and_then(Value::as_str).unwrap_or("no reason was given").to_owned()));
                return None;
            }
            _ => return None,
        }
        Some(Ok(results))
    }
}
