//! The handlers of a player's arrival, which are set-ups too.

use skidpad_core::classes::{Player, Players};
use skidpad_core::{Class, InstanceId, MemberId, Value};

use super::Scope;
use crate::Runtime;
use crate::luau::Stack;
use crate::scripts::RunId;
use crate::signals::SignalId;

impl Runtime {
    /// Fires `joined`, `spawned` or `characterAdded`, whose handlers are part of their scripts' set-ups.
    pub(crate) fn greet(&self, stack: Stack, member: MemberId, player: InstanceId) -> Result<(), String> {
        let Some(signal) = self.greeting(member, player) else { return Ok(()) };
        let scope = Scope::Greeting(member, player);
        let mut runs = self.signals.borrow().owners(signal);
        runs.retain(|&run| self.hears(run, true));
        runs.iter().for_each(|&run| self.open_setup(stack, run, scope));
        let fired = self.fire_values(stack, signal, &[self.greeting_argument(member, player)]);
        runs.iter().rev().for_each(|&run| self.close_setup(stack, run, scope));
        fired
    }

    fn greeting(&self, member: MemberId, player: InstanceId) -> Option<SignalId> {
        let holder = if member.class == Class::Player { player } else { self.tree.borrow().players() };
        self.signals.borrow().heard(holder, member)
    }

    fn greeting_argument(&self, member: MemberId, player: InstanceId) -> Value {
        if member == Player::characterAdded { self.tree.borrow().get(player, Player::character) } else { Some(player) }
            .into()
    }

    /// Tells `run` of the players who are here already and that it has not greeted.
    pub(crate) fn replay_arrivals(&self, stack: Stack, run: RunId) {
        let service = self.tree.borrow().players();
        let players: Vec<_> = self.tree.borrow().children(service).collect();
        for (player, member) in players.into_iter().flat_map(|player| {
            [Players::joined, Players::spawned, Player::characterAdded].map(|member| (player, member))
        }) {
            let scope = Scope::Greeting(member, player);
            let is_here = {
                let tree = self.tree.borrow();
                let is_player = tree.is_alive(player) && tree.class(player) == Class::Player;
                is_player && (member == Players::joined || tree.get(player, Player::character).is_some())
            };
            let state = self.with_run(run, |run| (run.record.has_done(scope), run.record.has_inherited(scope)));
            let signal = self.greeting(member, player).filter(|_| !self.is_dismissed(player));
            let signal = signal.filter(|&signal| self.signals.borrow().owners(signal).contains(&run));
            if is_here && state.is_some_and(|(is_done, has_old)| !is_done && (has_old || signal.is_some())) {
                self.set_up(stack, run, scope, || {
                    let push = || self.push_value(stack, &self.greeting_argument(member, player));
                    signal.into_iter().for_each(|signal| {
                        self.report_failure(self.fire_to(stack, signal, Some(&|owner| owner == run), push))
                    });
                });
            }
        }
    }
}
