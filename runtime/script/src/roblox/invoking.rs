//! `RemoteFunction`. A call is a post that starts with a number, and its answer is one that starts with the negative.

use rustc_hash::FxHashMap;
use skidpad_core::classes::BaseRemote;
use skidpad_core::{Class, InstanceId, Post, Token, Value};

use crate::Runtime;
use crate::library::{Builtin, Call, builtin};
use crate::luau::{Kind, Outcome, Reply, Stack};
use crate::scheduler::Parked;
use crate::signals::Topic;

#[derive(Default)]
pub struct Calls {
    made: u64,
    /// By their numbers, each with the player who was asked.
    waiting: FxHashMap<u64, (Parked, Option<InstanceId>)>,
}

fn invoke(call: Call, player: Option<InstanceId>) -> Outcome {
    let (Call { runtime, stack }, remote) = (call, call.instance(1, Class::RemoteFunction)?);
    let number = runtime.roblox.borrow().calls.made + 1;
    let method = if player.is_some() { BaseRemote::fireClient } else { BaseRemote::fireServer };
    runtime.fire_remote(stack, remote, method, player, Some((number as f64).into()))?;
    let (parked, calls) = (runtime.park(stack)?, &mut runtime.roblox.borrow_mut().calls);
    calls.made = number;
    calls.waiting.retain(|_, (parked, _)| runtime.is_running(parked.owner));
    calls.waiting.insert(number, (parked, player));
    Ok(Reply::Yield)
}

pub static REMOTE_FUNCTION: &[Builtin] = &[
    builtin(
        "InvokeServer",
        "(...any) -> ...any",
        "Waits for what `OnServerInvoke` returns, or for nothing if that fails.",
        |call| invoke(call, None),
    ),
    builtin(
        "InvokeClient",
        "(player: Player, ...any) -> ...any",
        "The same for that player's `OnClientInvoke`.",
        |call| invoke(call, Some(call.instance(2, Class::Player)?)),
    ),
];

impl Runtime {
    /// `remote[name] = callback`, with those three on the stack. Returns whether it was that.
    pub(crate) fn set_answerer(&self, stack: Stack, remote: InstanceId) -> Result<bool, String> {
        let signal = match stack.text(2).as_deref() {
            Some("OnServerInvoke" | "onServerInvoke") => BaseRemote::onServerPlayer,
            Some("OnClientInvoke" | "onClientInvoke") => BaseRemote::onClient,
            _ => return Ok(false),
        };
        if !matches!(stack.kind(3), Kind::Function | Kind::Nil) {
            return Err(format!("a RemoteFunction is answered by a function, not a {}", stack.type_name(3)));
        }
        let old = self.signals.borrow_mut().detach(remote, signal);
        old.into_iter().for_each(|old| self.signals.borrow_mut().remove(old));
        stack.push_ref(&self.shared().answer_calls);
        stack.push_copy(1);
        self.push_signal(stack, remote, Topic::Signal(signal));
        stack.push_copy(3);
        stack.call(3, 0).map(|()| true)
    }

    /// The thread that waits for this post, if it is an answer.
    pub(crate) fn awaiting(&self, post: &Post, sender: Option<InstanceId>) -> Option<Option<Parked>> {
        let Some(&Token::Plain(Value::Number(number @ ..0.0))) = post.arguments.first() else { return None };
        let (waiting, number) = (&mut self.roblox.borrow_mut().calls.waiting, -number as u64);
        let is_due = waiting.get(&number).is_some_and(|(_, asked)| *asked == sender);
        (self.tree.borrow().class(post.remote) == Class::RemoteFunction)
            .then(|| is_due.then(|| waiting.remove(&number)).flatten().map(|(parked, _)| parked))
    }
}
