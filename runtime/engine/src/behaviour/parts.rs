//! Pushing a part, who simulates it, a MeshPart's model, and the height of water.

use glam::Vec3;
use rustc_hash::FxHashSet;
use skidpad_core::classes::{MeshPart, Part, Player, Water};
use skidpad_core::mesh::{Mesh, Meshes};
use skidpad_core::{Class, InstanceId, MemberId, Tree, Value};

use super::{Answer, Call, Handler, done, give};
use crate::online::Push;

pub(super) fn handler(member: MemberId) -> Option<Handler> {
    Some(match member {
        Part::applyImpulse | Part::applyImpulseAtPosition | Part::applyAngularImpulse => push,
        Part::getNetworkOwner => owner,
        Part::setNetworkOwner => |call| match why_unownable(call.tree, call.id) {
            Some(why) => Err(format!("cannot be used, since {why}")),
            None => choose_owner(call),
        },
        Part::setNetworkOwnershipAuto => choose_owner,
        Part::canSetNetworkOwnership => |call| {
            let why = why_unownable(call.tree, call.id);
            Ok([why.is_none().into(), why.as_deref().into()].into_iter().collect())
        },
        MeshPart::meshSize => |call| give(mesh(&call).map_or(Vec3::ONE, |mesh| mesh.size)),
        MeshPart::meshCenter => |call| give(mesh(&call).map_or(Vec3::ZERO, |mesh| mesh.centre)),
        Water::heightAt => |mut call| {
            let (water, point) = (call.id, call.arguments[0].get().unwrap_or_default());
            let (physics, tree) = call.physics();
            give(physics.water_height(tree, water, point))
        },
        _ => return None,
    })
}

fn mesh(call: &Call) -> Option<std::sync::Arc<Mesh>> {
    call.stage.assets.of_part(call.tree, call.id)
}

fn push(mut call: Call) -> Answer {
    let [impulse, at] = [0, 1].map(|index| call.arguments.get(index).and_then(Value::get::<Vec3>));
    let (part, impulse, is_twist) = (call.id, impulse.unwrap_or_default(), call.member == Part::applyAngularImpulse);
    if call.stage.requests.is_online {
        let offset = at.map(|at| at - call.tree.world_frame(part).position);
        call.stage.requests.pushes.push(Push { caller: call.caller, part, impulse, offset, is_twist });
    }
    let (physics, tree) = call.physics();
    if is_twist {
        physics.apply_angular_impulse(tree, part, impulse);
    } else {
        physics.apply_impulse(tree, part, impulse, at);
    }
    done()
}

fn owner(Call { tree, id, .. }: Call) -> Answer {
    let is_owner = |&player: &InstanceId| {
        tree.class(player) == Class::Player && tree.text(player, Player::id) == tree.text(id, Part::networkOwner)
    };
    give(tree.children(tree.players()).find(is_owner))
}

fn why_unownable(tree: &Tree, part: InstanceId) -> Option<String> {
    let anchored = tree.assembly(part).into_iter().find(|&part| tree.get(part, Part::anchored));
    anchored.map(|part| format!("{} is anchored", tree.full_name(part)))
}

/// Without an argument, the assembly's seats decide again.
fn choose_owner(Call { stage, tree, id, arguments, .. }: Call) -> Answer {
    let (parts, chosen) = (FxHashSet::from_iter(tree.assembly(id)), &mut stage.requests.chosen_owners);
    chosen.retain(|part, _| tree.is_alive(*part) && !parts.contains(part));
    if let Some(given) = arguments.first().map(Value::get::<InstanceId>) {
        let player =
            given.map(|own| if tree.class(own) == Class::Character { tree.player_of(own).unwrap_or(own) } else { own });
        if let Some(other) = player.filter(|&own| tree.class(own) != Class::Player) {
            return Err(format!("expects a Player or a Character, got a {}", tree.class(other).name()));
        }
        chosen.insert(id, player);
    }
    done()
}
