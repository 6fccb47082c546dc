//! `task`.

use super::{Call, Library, builtin};
use crate::luau::{Kind, Outcome, Reply, Status};
use crate::scheduler::{Job, Timer};

pub static LIBRARY: Library = Library {
    name: "task",
    call: None,
    members: &[
        builtin(
            "wait",
            "(seconds: number?) -> number",
            "Waits at least one tick, and returns the seconds that passed.",
            |call| {
                let seconds = call.seconds(1)?.unwrap_or(0.0);
                call.runtime.after(
                    seconds,
                    Timer::Wait {
                        parked: call.runtime.park(call.stack)?,
                        since: call.runtime.tick(),
                        tells_time: false,
                    },
                );
                Ok(Reply::Yield)
            },
        ),
        builtin(
            "spawn",
            "(work: ((...any) -> ...any) | thread, ...any) -> thread",
            "Runs a function or resumes a thread, at once.",
            spawn,
        ),
        builtin(
            "defer",
            "(work: ((...any) -> ...any) | thread, ...any) -> thread",
            "Does so once the running code has yielded.",
            |call| {
                call.runtime.defer(job(call, 1)?);
                Ok(Reply::Values(1))
            },
        ),
        builtin(
            "delay",
            "(seconds: number?, work: ((...any) -> ...any) | thread, ...any) -> thread",
            "Does so after a wait.",
            |call| {
                call.runtime.after(call.seconds(1)?.unwrap_or(0.0), Timer::Job(job(call, 2)?));
                Ok(Reply::Values(1))
            },
        ),
        builtin(
            "every",
            "(seconds: number, work: (...any) -> ...any, ...any) -> thread",
            "Calls `work` after each such wait, until cancelled.",
            |call| {
                call.seconds(1)?;
                call.function(2)?;
                let last = call.stack.top();
                call.stack.push_ref(&call.runtime.shared().repeat_every);
                call.stack.wrap_in_thread();
                resume_top(call, 1..=last)
            },
        ),
        builtin("cancel", "(thread: thread) -> ()", "Ends a thread. A running one ends at its next yield.", |call| {
            call.stack.thread_at(1).ok_or_else(|| call.wrong(1, "a thread"))?;
            call.runtime.cancel(call.stack, 1);
            Ok(Reply::Values(0))
        }),
    ],
};

/// Pushes the thread at `index`, or a new one for the function there, and returns its status.
fn push_thread(call: Call, index: i32) -> Result<Status, String> {
    let stack = call.stack;
    let kind = stack.kind(index);
    if !matches!(kind, Kind::Function | Kind::Thread) {
        return Err(call.wrong(index, "a function or a thread"));
    }
    stack.push_copy(index);
    match stack.status_of(stack.thread_at(-1).unwrap_or_else(|| stack.wrap_in_thread())) {
        Status::Dead => Err("cannot resume a thread that has ended".into()),
        status => Ok(status),
    }
}

/// Resumes the thread on top with those arguments, and returns it.
fn resume_top(call: Call, arguments: std::ops::RangeInclusive<i32>) -> Outcome {
    let (stack, thread) = (call.stack, call.stack.top());
    stack.push_copy(thread);
    arguments.for_each(|index| stack.push_copy(index));
    call.runtime.resume(stack, stack.top() - thread - 1, call.runtime.owner());
    Ok(Reply::Values(1))
}

fn spawn(call: Call) -> Outcome {
    let last = call.stack.top();
    match push_thread(call, 1)? {
        Status::Suspended => resume_top(call, 2..=last),
        _ => Err("cannot resume a thread that is running".into()),
    }
}

/// A job for the function or thread at `index` and the arguments after it. Leaves its thread on top.
pub fn job(call: Call, index: i32) -> Result<Job, String> {
    let Call { runtime, stack } = call;
    let arguments = (index + 1..=stack.top()).map(|argument| runtime.vm.keep(stack, argument)).collect();
    push_thread(call, index)?;
    runtime.enrol_thread(stack);
    Ok(Job { thread: runtime.vm.keep(stack, -1), arguments, owner: runtime.owner() })
}
