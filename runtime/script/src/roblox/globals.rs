//! Roblox's global functions.

use super::enums::Enums;
use crate::library::{Builtin, Call, Library, builtin, job};
use crate::luau::{Outcome, Reply};
use crate::scheduler::Timer;

/// The least that `wait`, `spawn` and `delay` wait, in seconds.
const LEAST_WAIT: f64 = 1.0 / 30.0;
/// What `tick()` gives at the start. It is fixed, so that runs repeat.
const EPOCH: f64 = 1e9;

pub static FUNCTIONS: &[Builtin] = &[
    builtin("workspace", "World", "The same as `world`.", |call| {
        let world = call.runtime.tree.borrow().world();
        call.give(world)
    }),
    builtin("Enum", "Enums", "The enums.", |call| call.give_userdata(Enums)),
    builtin(
        "wait",
        "(seconds: number?) -> (number, number)",
        "Like `task.wait`, for two ticks or more. It also returns `time()`.",
        |call| {
            let (seconds, runtime) = (seconds(call)?, call.runtime);
            runtime.after(
                seconds,
                Timer::Wait { parked: runtime.park(call.stack)?, since: runtime.tick(), tells_time: true },
            );
            Ok(Reply::Yield)
        },
    ),
    builtin("spawn", "(work: (number, number) -> ...any) -> ()", "The same as `delay(0, work)`.", |call| {
        delay(call, LEAST_WAIT, 1)
    }),
    builtin(
        "delay",
        "(seconds: number?, work: (number, number) -> ...any) -> ()",
        "Calls `work` with what such a `wait` returns.",
        |call| delay(call, seconds(call)?, 2),
    ),
    builtin("time", "() -> number", "The same as `clock`.", |call| call.give(call.runtime.time())),
    builtin("tick", "() -> number", "`clock()` plus 1,000,000,000.", |call| call.give(EPOCH + call.runtime.time())),
];

pub static DEBUG: Library = Library {
    name: "debug",
    call: None,
    members: &[
        builtin("profilebegin", "(label: string) -> ()", "Accepted, though there is no profiler to show it.", |call| {
            call.text(1).map(|_| Reply::Values(0))
        }),
        builtin("profileend", "() -> ()", "Accepted likewise.", |_| Ok(Reply::Values(0))),
    ],
};

fn seconds(call: Call) -> Result<f64, String> {
    Ok(call.seconds(1)?.unwrap_or(0.0).max(LEAST_WAIT))
}

fn delay(call: Call, seconds: f64, work: i32) -> Outcome {
    call.function(work)?;
    call.stack.truncate(work);
    let waited = skidpad_core::ticks_in(seconds) as f64 * skidpad_core::TICK_SECONDS;
    call.give_all([waited, call.runtime.time() + waited])?;
    call.runtime.after(seconds, Timer::Job(job(call, work)?));
    Ok(Reply::Values(0))
}
