//! Players on other machines: as a server has them, and as a client has everyone.

use skidpad_core::classes::{Character, Player};
use skidpad_core::{Class, InstanceId, Motion, Tree, TreeError};

use super::avatar::Avatar;
use super::{Input, Member, Roster, Surroundings};

impl Roster {
    /// Like the person at a window, they get their character in the tick after.
    pub fn add_remote(&mut self, tree: &mut Tree, name: &str, tick: u64) -> Result<InstanceId, TreeError> {
        let player = self.join(tree, name)?;
        let member = &mut self.members[&player];
        (member.is_remote, member.respawn_at) = (true, Some(tick + 1));
        Ok(player)
    }

    /// On a client, says which of the server's players is here.
    pub fn set_local(&mut self, player: InstanceId) {
        self.local = Some(player);
    }

    /// A player's character, and its seat.
    pub fn whereabouts(&self, player: InstanceId) -> Option<(InstanceId, Option<InstanceId>)> {
        self.members[self.index_of(player)?].avatar.as_ref().map(|avatar| (avatar.character, avatar.seat))
    }

    /// Without a press of use that a prompt has taken.
    pub fn effective_input(&self, player: InstanceId) -> Input {
        let member = self.index_of(player).map(|index| &self.members[index]);
        member.map_or_else(Input::default, |member| Input {
            interact: member.input.interact && member.use_was_taken != Some(true),
            ..member.input
        })
    }

    /// Has a character face and stride as `motion` says, in the next step.
    pub fn mime(&mut self, character: InstanceId, motion: Motion) {
        let mut avatars = self.members.values_mut().filter_map(|member| member.avatar.as_mut());
        avatars.find(|avatar| avatar.character == character).into_iter().for_each(|avatar| avatar.mimed = Some(motion));
    }

    /// Takes its members, their characters and their seats from the tree.
    pub(super) fn follow_server(&mut self, around: &mut Surroundings) {
        let tree = &*around.tree;
        let players = Vec::from_iter(tree.children(tree.players()).filter(|&id| tree.class(id) == Class::Player));
        for player in players {
            if self.index_of(player).is_none() {
                self.members.insert(player, Member::new(player, 1, self.local != Some(player)));
            }
        }
        self.members.retain(|_, member| {
            let tree = &*around.tree;
            let character = tree.is_alive(member.player).then(|| tree.get(member.player, Player::character)).flatten();
            if let Some(old) = member.avatar.take_if(|avatar| Some(avatar.character) != character) {
                around.physics.remove_walker(old.character);
            }
            if let (None, Some(character)) = (&member.avatar, character) {
                member.avatar = tree
                    .get(character, Character::humanoid)
                    .and_then(|humanoid| Avatar::adopt(tree, character, humanoid));
            }
            if let Some(avatar) = &mut member.avatar {
                avatar.follow_seat(around, (!member.is_remote).then_some((member.input, member.driving)));
            }
            around.tree.is_alive(member.player)
        });
    }
}
