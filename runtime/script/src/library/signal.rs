//! The methods of signals and connections.

use super::{Call, ValueType, builtin};
use crate::convert::SignalHandle;
use crate::luau::Tagged;
use crate::luau::{Outcome, Reply};
use crate::scheduler::Timer;
use crate::signals::{ConnectionId, Listener, Rhythm, SignalId};

pub static SIGNAL: ValueType = ValueType {
    tag: SignalHandle::TAG,
    type_of: "RBXScriptSignal",
    other_field: None,
    name: "Signal",
    members: &[
        builtin(
            "connect",
            "(handler: (T...) -> ...any) -> Connection",
            "Calls `handler` at once each time it fires.",
            |call| connect(call, 2, Rhythm::Every(1)),
        ),
        builtin(
            "once",
            "(handler: (T...) -> ...any) -> Connection",
            "Calls `handler` the next time it fires.",
            |call| connect(call, 2, Rhythm::Once),
        ),
        builtin(
            "every",
            "(count: number, handler: (T...) -> ...any) -> Connection",
            "Calls `handler` on every `count`th firing.",
            |call| {
                signal(call)?;
                match call.number(2)? {
                    count if count >= 1.0 && count.fract() == 0.0 => connect(call, 3, Rhythm::Every(count as u64)),
                    count => Err(format!("expects a whole number, 1 or more, got {count}")),
                }
            },
        ),
        builtin(
            "wait",
            "(timeout: number?) -> T...",
            "Waits for it and returns its arguments, or nil after `timeout` seconds.",
            wait,
        ),
        builtin("fire", "(T...) -> ()", "Fires a signal that `signal` made.", fire),
    ],
    metamethods: &[builtin("__tostring", "() -> string", "", |call| {
        let name = call.runtime.signals.borrow().states.get(signal(call)?).map(|state| state.name.clone());
        call.give(format!("Signal {}", name.as_deref().unwrap_or("of a destroyed instance")).as_str())
    })],
};

pub static CONNECTION: ValueType = ValueType {
    tag: ConnectionId::TAG,
    type_of: "RBXScriptConnection",
    other_field: None,
    name: "Connection",
    members: &[
        builtin("connected", "boolean", "Whether its handler can still be called.", |call| {
            let owner = call.runtime.signals.borrow().owner_of(connection(call)?);
            call.give(owner.is_some_and(|owner| call.runtime.is_running(owner)))
        }),
        builtin("disconnect", "() -> ()", "Ends it.", |call| {
            call.runtime.signals.borrow_mut().disconnect(connection(call)?);
            Ok(Reply::Values(0))
        }),
    ],
    metamethods: &[builtin("__tostring", "() -> string", "", |call| call.give("Connection"))],
};

fn signal(call: Call) -> Result<SignalId, String> {
    call.userdata(1, "a signal before a colon").map(SignalHandle::signal)
}

fn connection(call: Call) -> Result<ConnectionId, String> {
    call.userdata(1, "a connection before a colon")
}

fn connect(call: Call, handler: i32, rhythm: Rhythm) -> Outcome {
    let (Call { runtime, stack }, signal) = (call, signal(call)?);
    call.function(handler)?;
    let listener = Listener::Handler(runtime.vm.keep(stack, handler));
    let connection = runtime.signals.borrow_mut().connect(signal, runtime.owner(), listener, rhythm);
    stack.push_userdata(connection);
    Ok(Reply::Values(1))
}

fn wait(call: Call) -> Outcome {
    let (runtime, signal, timeout) = (call.runtime, signal(call)?, call.seconds(2)?);
    let parked = runtime.park(call.stack)?;
    let connection =
        runtime.signals.borrow_mut().connect(signal, parked.owner, Listener::Waiter(parked.clone()), Rhythm::Once);
    if let Some(seconds) = timeout {
        runtime.after(seconds, Timer::Timeout(parked, Some(connection)));
    }
    Ok(Reply::Yield)
}

fn fire(call: Call) -> Outcome {
    let (Call { runtime, stack }, signal) = (call, signal(call)?);
    if runtime.signals.borrow().states.get(signal).is_none_or(|state| state.userdata.is_some()) {
        return Err("only works on a signal that signal() made; the engine fires this one".into());
    }
    let last = stack.top();
    runtime
        .fire(stack, signal, || (2..=last).for_each(|index| stack.push_copy(index)))
        .map_err(|why| format!("failed: {why}"))?;
    Ok(Reply::Values(0))
}
