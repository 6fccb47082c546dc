//! `GetService` and `RunService`.

use skidpad_core::classes::Players;
use skidpad_core::roblox::{IMPLIED, SERVICES};
use skidpad_core::{Class, InstanceId, MemberId, TICK_SECONDS, Tree};

use crate::Runtime;
use crate::library::{Builtin, Call, builtin};
use crate::luau::{Outcome, Reply, Stack};
use crate::signals::{Listener, Rhythm};

/// Whether `id` is what Roblox calls by that name under `game`.
pub fn is_service(tree: &Tree, id: InstanceId, name: &str) -> bool {
    tree.parent(id) == Some(tree.game()) && tree.roblox_service(name) == Some(id)
}

fn get_service(call: Call) -> Outcome {
    let (game, name) = (call.instance(1, Class::Game)?, call.text(2)?);
    call.give(call.runtime.implied_child(call.stack, game, &name)?.ok_or_else(|| {
        let made = IMPLIED.iter().filter(|(holder, ..)| *holder == "Game").map(|(_, name, _)| *name);
        format!(
            "has no service {name:?}; there are {}",
            Vec::from_iter(SERVICES.map(|(name, _)| name).into_iter().chain(made)).join(", ")
        )
    })?)
}

pub static HTTP_SERVICE: &[Builtin] =
    &[builtin("GenerateGUID", "(inBraces: boolean?) -> string", "A random name, which follows `--seed`.", |call| {
        let digits = format!("{:032X}", call.with_random(|random| random.u128(..))?);
        let name = [0..8, 8..12, 12..16, 16..20, 20..32].map(|group| &digits[group]).join("-");
        let has_braces = call.stack.kind(2) == crate::luau::Kind::Nil || call.stack.is_truthy(2);
        call.give(if has_braces { format!("{{{name}}}") } else { name }.as_str())
    })];

pub static GAME: &[Builtin] =
    &[builtin("GetService", "(name: string) -> any", "One of the services. Any other is an error.", get_service)];

fn answer(call: Call, answer: bool) -> Outcome {
    call.instance(1, Class::RunService).and_then(|_| call.give(answer))
}

pub static RUN_SERVICE: &[Builtin] = &[
    builtin("IsServer", "() -> boolean", "The same as `game.isServer`.", |call| {
        answer(call, !call.runtime.is_client())
    }),
    builtin("IsClient", "() -> boolean", "The same as `game.isClient`.", |call| answer(call, call.runtime.is_client())),
    builtin("IsStudio", "() -> boolean", "False.", |call| answer(call, false)),
    builtin("IsRunning", "() -> boolean", "True.", |call| answer(call, true)),
    builtin(
        "BindToRenderStep",
        "(name: string, priority: number, callback: (number) -> ...any) -> ()",
        "Calls `callback` before each `preRender`, lowest priority first.",
        |call| {
            let (Call { runtime, stack }, name, priority) = (call, call.text(2)?, call.number(3)?);
            call.function(4)?;
            let (listener, mut signals) = (Listener::Handler(runtime.vm.keep(stack, 4)), runtime.signals.borrow_mut());
            let signal = signals.add(name.as_str().into());
            signals.connect(signal, runtime.owner(), listener, Rhythm::Every(1));
            let steps = &mut runtime.roblox.borrow_mut().render_steps;
            steps.insert(steps.partition_point(|step| step.0 <= priority), (priority, name, signal));
            Ok(Reply::Values(0))
        },
    ),
    builtin("UnbindFromRenderStep", "(name: string) -> ()", "Ends every binding of that name.", |call| {
        let name = call.text(2)?;
        for (.., signal) in call.runtime.roblox.borrow_mut().render_steps.extract_if(.., |step| step.1 == name) {
            call.runtime.signals.borrow_mut().remove(signal);
        }
        Ok(Reply::Values(0))
    }),
];

impl Runtime {
    /// What Roblox has under `parent` by that name.
    pub(crate) fn implied_child(
        &self,
        stack: Stack,
        parent: InstanceId,
        name: &str,
    ) -> Result<Option<InstanceId>, String> {
        let child = self.tree.borrow_mut().implied_child(parent, name);
        self.dispatch(stack).map(|()| child)
    }

    /// As `member` is about to greet a player.
    pub(crate) fn hand_out_starters(&self, stack: Stack, member: MemberId, player: InstanceId) -> Result<(), String> {
        let is_server = !self.is_client() && self.mirror.borrow().replica.is_none();
        if !is_server || member.class != Class::Players || !self.tree.borrow().is_alive(player) {
            return Ok(());
        }
        let handed = self.tree.borrow_mut().hand_out_starters(player, member == Players::spawned);
        handed.map_err(|why| format!("copying what a player starts with {why}")).and_then(|()| self.dispatch(stack))
    }

    pub(crate) fn run_render_steps(&self, stack: Stack) -> Result<(), String> {
        let bound = {
            let (steps, mut signals) = (&mut self.roblox.borrow_mut().render_steps, self.signals.borrow_mut());
            let ended: Vec<_> = steps.extract_if(.., |step| !signals.is_heard(step.2)).collect();
            ended.into_iter().for_each(|(.., signal)| signals.remove(signal));
            Vec::from_iter(steps.iter().map(|step| step.2))
        };
        bound.into_iter().try_for_each(|signal| self.fire_values(stack, signal, &[TICK_SECONDS.into()]))
    }
}
