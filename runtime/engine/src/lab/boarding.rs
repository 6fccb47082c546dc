//! Getting a driver into a vehicle, from outside the place.

use super::rig::Tried;
use super::vehicle::Choice;
use crate::Engine;
use skidpad_core::classes::{Character, Humanoid, Player, Seat};
use skidpad_core::{InstanceId, MemberId, TICK_RATE, Value};
use skidpad_script::Host;

/// How long a place gets to build its vehicle.
const BUILDING_TICKS: u32 = 5 * TICK_RATE;

impl Engine {
    pub(super) fn call(&mut self, id: InstanceId, method: MemberId, argument: Value) -> Result<Value, String> {
        let results = self.with_stage(|stage, tree| stage.call(tree, None, id, method, &[argument]))?;
        self.edit(|_| ());
        Ok(results.into_iter().next().unwrap_or_default())
    }

    /// Ticks until the place has built that vehicle, and its scripts have started.
    pub(super) fn await_vehicle(&mut self, choice: &Choice) -> Result<InstanceId, String> {
        let mut found = Err(String::new());
        for _ in 0..BUILDING_TICKS / 3 {
            (0..3).for_each(|_| self.tick());
            found = choice.find(&self.tree());
            if found.is_ok() {
                (0..2).for_each(|_| self.tick());
                return choice.find(&self.tree());
            }
        }
        found
    }

    /// Seats a player, in place of anyone who is there.
    pub(super) fn take_seat(&mut self, player: InstanceId, seat: InstanceId) -> Tried<()> {
        let humanoid_of = |engine: &Self| {
            let tree = engine.tree();
            tree.get(player, Player::character).and_then(|character| tree.get(character, Character::humanoid))
        };
        if self.tree().is_alive(player) && humanoid_of(self).is_none() {
            self.call(player, Player::spawn, Value::Nil)?;
        }
        let humanoid = self.tree().is_alive(player).then(|| humanoid_of(self)).flatten();
        let rival = self.tree().get(seat, Seat::occupant).filter(|&occupant| Some(occupant) != humanoid);
        if let Some(rival) = rival {
            self.edit(|tree| tree.put(rival, Humanoid::sit, false));
            self.tick();
        }
        let has_sat = self.tree().in_world(seat) && self.call(seat, Seat::sit, humanoid.into())? == true.into();
        if has_sat { Ok(()) } else { Err("would not take a driver: its seat is disabled or gone".into()) }
    }
}
