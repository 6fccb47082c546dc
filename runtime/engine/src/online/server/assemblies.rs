//! Which parts move together, and who simulates them.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use skidpad_core::classes::{Part, Player, Seat};
use skidpad_core::{Class, InstanceId, Tree};
use skidpad_physics::Physics;

use crate::online::lead_parts;
use crate::stage::Stage;

pub struct Assembly {
    pub parts: Vec<InstanceId>,
    /// One for each loose body, the heaviest first.
    pub leads: Vec<InstanceId>,
    /// VehicleSeats first, and then the oldest.
    seats: Vec<InstanceId>,
    is_anchored: bool,
}

impl Assembly {
    fn key(&self) -> InstanceId {
        self.parts[0]
    }
}

#[derive(Default)]
pub struct Assemblies {
    known: FxHashMap<InstanceId, Rc<Assembly>>,
    /// The assemblies that players own, by their first parts.
    owned: IndexMap<InstanceId, (Rc<Assembly>, InstanceId), FxBuildHasher>,
    owners: FxHashMap<InstanceId, InstanceId>,
}

impl Assemblies {
    pub fn forget(&mut self) {
        self.known.clear();
    }

    pub fn of(&mut self, tree: &Tree, physics: &Physics, part: InstanceId) -> Rc<Assembly> {
        if let Some(known) = self.known.get(&part) {
            return known.clone();
        }
        let parts = tree.assembly(part);
        let mut seats = Vec::from_iter(parts.iter().copied().filter(|&part| tree.is_a(part, Class::Seat)));
        seats.sort_by_key(|&seat| (tree.class(seat) != Class::VehicleSeat, tree.serial(seat)));
        let is_anchored = parts.iter().any(|&part| tree.get(part, Part::anchored));
        let assembly = Rc::new(Assembly { leads: lead_parts(physics, &parts), parts, seats, is_anchored });
        self.known.extend(assembly.parts.iter().map(|&part| (part, assembly.clone())));
        assembly
    }

    /// The player who simulates a part.
    pub fn owner(&self, part: InstanceId) -> Option<InstanceId> {
        self.owners.get(&part).copied()
    }

    /// Gives assemblies to those of `able` players who should have them, and returns the parts that changed hands.
    pub fn assign(&mut self, tree: &mut Tree, stage: &Stage, able: &[InstanceId]) -> Vec<InstanceId> {
        let mut wanted = IndexMap::<_, _, FxBuildHasher>::default();
        for &player in able {
            let Some((_, Some(seat))) =
                stage.players.whereabouts(player).filter(|(_, seat)| seat.is_some_and(|seat| tree.in_world(seat)))
            else {
                continue;
            };
            let assembly = self.of(tree, &stage.physics, seat);
            if assembly.seats.iter().find(|&&seat| tree.get(seat, Seat::occupant).is_some()) == Some(&seat) {
                wanted.insert(assembly.key(), (assembly, player));
            }
        }
        for (&part, &player) in stage
            .requests
            .chosen_owners
            .iter()
            .filter(|(part, player)| tree.in_world(**part) && player.is_none_or(|player| tree.is_alive(player)))
        {
            let assembly = self.of(tree, &stage.physics, part);
            match player.filter(|player| able.contains(player)) {
                Some(player) => wanted.insert(assembly.key(), (assembly, player)),
                None => wanted.swap_remove(&assembly.key()),
            };
        }
        wanted.retain(|_, (assembly, _)| !assembly.is_anchored);
        let is_same = |(key, (assembly, player)): (_, &(Rc<Assembly>, InstanceId))| {
            self.owned.get(key).is_some_and(|old| Rc::ptr_eq(&old.0, assembly) && old.1 == *player)
        };
        if wanted.len() == self.owned.len() && wanted.iter().all(is_same) {
            return Vec::new();
        }
        let owners = FxHashMap::from_iter(
            wanted.values().flat_map(|(assembly, player)| assembly.parts.iter().map(move |&part| (part, *player))),
        );
        let parts = self.owned.values().chain(wanted.values()).flat_map(|(assembly, _)| assembly.parts.iter().copied());
        let changed = Vec::from_iter(parts.filter(|part| owners.get(part) != self.owners.get(part)));
        for &part in &changed {
            tree.put(
                part,
                Part::networkOwner,
                owners.get(&part).map(|&player| tree.get(player, Player::id)).unwrap_or_default(),
            );
        }
        (self.owned, self.owners) = (wanted, owners);
        changed
    }
}
