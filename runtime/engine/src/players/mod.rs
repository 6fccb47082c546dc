//! Who is in the place: joining, spawning, dying and leaving.

mod avatar;
mod input;
mod limbs;
mod prompts;
mod remote;
mod seats;
mod spawning;
mod steering;

use glam::Vec3;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use skidpad_core::classes::{Humanoid, Player, Players, ProximityPrompt, SpringCurve};
use skidpad_core::{Census, Class, InstanceId, Tree, TreeError, ticks_in};
use skidpad_physics::{LOWEST_Y, Physics};

use avatar::Avatar;
pub use input::{DriverInput, Input};
pub use prompts::{distance_to_prompt, nearest_prompt};

/// What players act on.
pub struct Surroundings<'a> {
    pub tree: &'a mut Tree,
    pub physics: &'a mut Physics,
    pub tick: u64,
}

#[derive(Clone)]
struct Member {
    player: InstanceId,
    /// Counts from 1 in the order of joining.
    number: usize,
    /// It plays on another machine.
    is_remote: bool,
    input: Input,
    driving: DriverInput,
    /// While `interact` is held, whether a prompt took that press.
    use_was_taken: Option<bool>,
    avatar: Option<Avatar>,
    /// The tick on which it gets a new character, if `autoSpawn` is on.
    respawn_at: Option<u64>,
}

#[derive(Clone, Default)]
pub struct Roster {
    /// On a client, where the server decides who joins, spawns and sits.
    pub is_replica: bool,
    /// On a client, the prompts that the server has yet to hear of.
    pub used_prompts: Vec<InstanceId>,
    members: IndexMap<InstanceId, Member, FxBuildHasher>,
    local: Option<InstanceId>,
    /// The name of a person who joins in the next tick.
    arriving: Option<String>,
    joined: usize,
    spawned: usize,
}

impl Roster {
    pub fn list(&self) -> impl Iterator<Item = InstanceId> {
        self.members.keys().copied()
    }

    /// The characters that are not in a seat.
    pub fn on_foot(&self) -> impl Iterator<Item = InstanceId> {
        let avatars = self.members.values().filter_map(|member| member.avatar.as_ref());
        avatars.filter(|avatar| avatar.seat.is_none()).map(|avatar| avatar.character)
    }

    /// Each character, and whether it is in a seat.
    pub fn characters(&self) -> impl Iterator<Item = (InstanceId, bool)> {
        let avatars = self.members.values().filter_map(|member| member.avatar.as_ref());
        avatars.map(|avatar| (avatar.character, avatar.seat.is_some()))
    }

    /// Puts those who sit back on their seats, after something other than physics has moved those.
    pub fn follow_seats(&self, tree: &mut Tree) {
        for avatar in self.members.values().filter_map(|member| member.avatar.as_ref()) {
            if let Some(seat) = avatar.seat.filter(|&seat| tree.in_world(seat) && avatar.is_whole(tree)) {
                avatar.ride(tree, seat);
            }
        }
    }

    pub fn has_remote(&self) -> bool {
        self.members.values().any(|member| member.is_remote)
    }

    pub fn local(&self) -> Option<InstanceId> {
        self.local
    }

    /// The SpringEffects that acted on a player's steering in the last tick.
    pub fn effects_on(&self, player: InstanceId) -> &[(InstanceId, SpringCurve)] {
        let avatar = self.index_of(player).and_then(|index| self.members[index].avatar.as_ref());
        avatar.map_or(&[], |avatar| &avatar.steering.acting)
    }

    pub fn expect_local(&mut self, name: &str) {
        self.arriving = Some(name.to_owned());
    }

    pub fn owner_of(&self, character: InstanceId) -> Option<InstanceId> {
        let owns = |member: &&Member| member.avatar.as_ref().is_some_and(|avatar| avatar.character == character);
        self.members.values().find(owns).map(|member| member.player)
    }

    fn index_of(&self, player: InstanceId) -> Option<usize> {
        self.members.get_index_of(&player)
    }

    pub fn set_input(&mut self, player: InstanceId, input: Input) {
        if let Some(index) = self.index_of(player) {
            self.members[index].input = input.in_range();
        }
    }

    pub fn set_driver_input(&mut self, player: InstanceId, driving: DriverInput) {
        if let Some(index) = self.index_of(player) {
            self.members[index].driving = driving.in_range();
        }
    }

    fn join(&mut self, tree: &mut Tree, name: &str) -> Result<InstanceId, TreeError> {
        tree.expect_room(Some(tree.world()), 1 + Avatar::INSTANCES, 2)?;
        let player = tree.add_named(Class::Player, Some(tree.players()), name)?;
        self.joined += 1;
        tree.pin(player);
        tree.put(player, Player::id, self.joined.to_string().into());
        tree.fire(tree.players(), Players::joined, Some(player.into()));
        self.members.insert(player, Member::new(player, self.joined, false));
        Ok(player)
    }

    pub fn add_bot(&mut self, around: &mut Surroundings, name: &str) -> Result<InstanceId, TreeError> {
        let bot = self.join(around.tree, name)?;
        self.spawn(around, bot, None).map(|()| bot)
    }

    pub fn remove(&mut self, around: &mut Surroundings, player: InstanceId) {
        if !self.members.contains_key(&player) {
            return;
        }
        around.tree.fire(around.tree.players(), Players::leaving, Some(player.into()));
        if let Some(avatar) = self.members.shift_remove(&player).and_then(|member| member.avatar) {
            avatar.remove(around);
        }
        around.tree.doom(player);
        self.local.take_if(|local| *local == player);
    }

    /// Gives a player a new character, with its feet at `position` or on a SpawnLocation.
    pub fn spawn(
        &mut self,
        around: &mut Surroundings,
        player: InstanceId,
        position: Option<Vec3>,
    ) -> Result<(), TreeError> {
        let Some(index) = self.index_of(player) else { return Ok(()) };
        let crowd = self.members.len();
        let member = &mut self.members[index];
        member.respawn_at = None;
        around.tree.expect_room(Some(around.tree.world()), Avatar::INSTANCES, 2)?;
        if let Some(old) = member.avatar.take() {
            old.remove(around);
        }
        let frame = position.map_or_else(|| spawning::arrival(around, self.spawned, crowd), skidpad_core::CFrame::at);
        let frame = spawning::above_solids(around, frame);
        self.spawned += 1;
        let avatar = Avatar::new(around, player, member.number, frame)?;
        around.tree.put(player, Player::character, Some(avatar.character));
        around.tree.fire(around.tree.players(), Players::spawned, Some(player.into()));
        around.tree.fire(player, Player::characterAdded, None);
        member.avatar = Some(avatar);
        Ok(())
    }

    /// `seat:sit(humanoid)`.
    pub fn seat(&mut self, around: &mut Surroundings, seat: InstanceId, humanoid: InstanceId) -> bool {
        let mut avatars = self.members.values_mut().filter_map(|member| member.avatar.as_mut());
        avatars.find(|avatar| avatar.humanoid == humanoid).is_some_and(|avatar| avatar.sit(around, seat))
    }

    pub fn input_of(&self, player: InstanceId) -> Option<Input> {
        self.index_of(player).map(|index| self.members[index].input)
    }

    pub fn driver_input_of(&self, player: InstanceId) -> Option<DriverInput> {
        self.index_of(player).map(|index| self.members[index].driving)
    }

    /// Triggers prompts. `keys` are those that the person at the window has just pressed.
    pub fn use_prompts(&mut self, tree: &mut Tree, prompts: &Census, keys: &[&str]) {
        for member in self.members.values_mut().filter(|member| !member.is_remote) {
            let keys = if Some(member.player) == self.local { keys } else { &[] };
            let is_use = member.input.interact && member.use_was_taken.is_none() && !keys.contains(&"e");
            let avatar = member.avatar.as_ref().filter(|avatar| !avatar.is_dead && (is_use || !keys.is_empty()));
            let counts = |prompt| is_use || keys.iter().any(|key| prompts::answers_to(tree, prompt, key));
            let used = avatar.and_then(|avatar| {
                Some((nearest_prompt(tree, prompts, avatar.character, counts)?.0, avatar.character))
            });
            match used {
                Some((prompt, _)) if self.is_replica => self.used_prompts.push(prompt),
                Some((prompt, character)) => tree.fire(prompt, ProximityPrompt::triggered, Some(character.into())),
                None => {}
            }
            member.use_was_taken = member.input.interact.then(|| member.use_was_taken.unwrap_or(used.is_some()));
        }
    }

    /// Lets players join, die and respawn, and passes their inputs to their characters and seats.
    pub fn apply_inputs(&mut self, around: &mut Surroundings) -> Result<(), TreeError> {
        if self.is_replica {
            self.follow_server(around);
            return Ok(());
        }
        if let Some(name) = self.arriving.take() {
            let player = self.join(around.tree, &name)?;
            self.local = Some(player);
            // Its character comes a tick later, so that `joined` handlers can turn `autoSpawn` off or spawn it.
            self.members[&player].respawn_at = Some(around.tick + 1);
        }
        let mut outcome = Ok(());
        for index in 0..self.members.len() {
            let member = &mut self.members[index];
            member.check_life(around);
            if member.respawn_at.is_some_and(|tick| tick <= around.tick)
                && around.tree.get(around.tree.players(), Players::autoSpawn)
            {
                let player = member.player;
                outcome = outcome.and(self.spawn(around, player, None));
            }
            let member = &mut self.members[index];
            if let Some(avatar) = &mut member.avatar {
                let interact = member.input.interact && member.use_was_taken != Some(true);
                avatar.use_seats(around, Input { interact, ..member.input }, member.driving);
            }
        }
        outcome
    }

    pub fn before_physics(&mut self, around: &mut Surroundings) {
        for member in self.members.values_mut() {
            if let Some(avatar) = &mut member.avatar {
                avatar.before_physics(around, member.input, self.is_replica);
            }
        }
    }

    pub fn after_physics(&mut self, around: &mut Surroundings) {
        self.members
            .values_mut()
            .filter_map(|member| member.avatar.as_mut())
            .for_each(|avatar| avatar.after_physics(around));
    }
}

impl Member {
    fn new(player: InstanceId, number: usize, is_remote: bool) -> Self {
        let (input, driving) = Default::default();
        Self { player, number, is_remote, input, driving, use_was_taken: None, avatar: None, respawn_at: None }
    }

    fn check_life(&mut self, around: &mut Surroundings) {
        let Some(avatar) = &mut self.avatar else { return };
        let tree = &mut *around.tree;
        let is_whole = avatar.is_whole(tree);
        let has_fallen = is_whole && tree.world_frame(avatar.character).position.y < LOWEST_Y;
        if is_whole {
            let health =
                tree.get(avatar.humanoid, Humanoid::health).min(tree.get(avatar.humanoid, Humanoid::maxHealth));
            tree.put(avatar.humanoid, Humanoid::health, if has_fallen { 0.0 } else { health.max(0.0) });
        }
        if !avatar.is_dead && (!is_whole || tree.get(avatar.humanoid, Humanoid::health) == 0.0) {
            avatar.is_dead = true;
            let wait = if has_fallen { 0 } else { ticks_in(tree.get(tree.players(), Players::respawnTime)) };
            self.respawn_at = Some(around.tick.saturating_add(wait));
            if tree.is_alive(avatar.humanoid) {
                tree.fire(avatar.humanoid, Humanoid::died, None);
            }
        }
        if let Some(avatar) = self.avatar.take_if(|_| has_fallen || !is_whole) {
            avatar.remove(around);
        }
    }
}
