//! `GetService` and `RunService`.

use skidpad_core::{Class, InstanceId, TICK_SECONDS, Tree};

use crate::Runtime;
use crate::library::{Builtin, Call, builtin};
use crate::luau::{Outcome, Reply, Stack};
use crate::signals::{Listener, Rhythm};

/// Roblox's name for each, and its name under `game`.
const SERVICES: [(&str, &str); 8] = [
    ("Workspace", "World"),
    ("Players", "Players"),
    ("RunService", "RunService"),
    ("TweenService", "TweenService"),
    ("CollectionService", "CollectionService"),
    ("Debris", "Debris"),
    ("ReplicatedStorage", "shared"),
    ("ServerScriptService", "server"),
];

fn service(tree: &Tree, name: &str) -> Option<InstanceId> {
    let (_, own) = SERVICES.iter().find(|(roblox, _)| *roblox == name)?;
    Class::named(own).map_or_else(|_| tree.find_child(tree.game(), own), |class| tree.service(class))
}

/// Whether `id` is what Roblox calls by that name under `game`.
pub fn is_service(tree: &Tree, id: InstanceId, name: &str) -> bool {
    tree.parent(id) == Some(tree.game()) && service(tree, name) == Some(id)
}

fn get_service(call: Call) -> Outcome {
    call.instance(1, Class::Game)?;
    let name = call.text(2)?;
    let found = service(&call.runtime.tree.borrow(), &name);
    call.give(
        found.ok_or_else(|| {
            format!("has no service {name:?}; there are {}", SERVICES.map(|(name, _)| name).join(", "))
        })?,
    )
}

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
