//! Who is running, and stopping code that runs too long without yielding.

use std::time::Instant;

use skidpad_core::Diagnostic;

use crate::Runtime;
use crate::errors::located;
use crate::luau::Stack;
use crate::scripts::RunId;

/// One resumption of a thread. They nest when a script fires another's handler.
struct Turn {
    owner: RunId,
    is_top_level: bool,
    /// When an interrupt first found it running.
    seen: Option<Instant>,
}

#[derive(Default)]
pub struct Turns {
    nested: Vec<Turn>,
    /// The depth of the turn that is being stopped, and the message for it.
    overrun: Option<(usize, String)>,
}

impl Runtime {
    /// The run of a script or module whose code is executing.
    pub(crate) fn owner(&self) -> RunId {
        self.turns.borrow().nested.last().map(|turn| turn.owner).unwrap_or_default()
    }

    /// Whether the running code was called or spawned by its script's top level.
    pub(crate) fn is_top_level_running(&self) -> bool {
        self.turns.borrow().nested.iter().any(|turn| turn.is_top_level && turn.owner == self.owner())
    }

    pub(crate) fn is_being_stopped(&self) -> bool {
        self.turns.borrow().overrun.is_some()
    }

    /// Runs `action` on behalf of `owner`, and against its time limit.
    pub(crate) fn take_turn(&self, owner: RunId, is_top_level: bool, action: impl FnOnce()) {
        struct End<'a>(&'a Runtime);
        impl Drop for End<'_> {
            // A lack of memory can unwind through here.
            fn drop(&mut self) {
                self.0.end_turn();
            }
        }
        self.turns.borrow_mut().nested.push(Turn { owner, is_top_level, seen: None });
        let _end = End(self);
        action();
    }

    fn end_turn(&self) {
        let mut turns = self.turns.borrow_mut();
        let (turn, depth) = (turns.nested.pop(), turns.nested.len());
        let (Some(turn), Some((_, message))) = (turn, turns.overrun.take_if(|(blamed, _)| *blamed == depth)) else {
            return;
        };
        // The callers only waited, so their clocks start again.
        turns.nested.iter_mut().for_each(|turn| turn.seen = None);
        drop(turns);
        self.blame(turn.owner, &message);
        self.report(Diagnostic::error(message));
        self.disable(turn.owner);
    }

    pub(crate) fn overrun_message(&self) -> String {
        let seconds = self.limits.script_seconds;
        format!(
            "ran for {seconds} s without yielding, so the script was disabled (the `scriptSeconds` limit in place.toml)"
        )
    }

    /// Called from an interrupt. Once it says yes it keeps saying so until the turn has unwound, so
    /// `pcall` cannot carry on.
    pub(crate) fn must_stop(&self, stack: Stack) -> bool {
        let mut turns = self.turns.borrow_mut();
        if turns.overrun.is_some() {
            return true;
        }
        let now = Instant::now();
        let ages: Vec<_> =
            turns.nested.iter_mut().map(|turn| (now - *turn.seen.get_or_insert(now)).as_secs_f64()).collect();
        let limit = self.limits.script_seconds;
        if ages.first().is_none_or(|&age| age < limit) {
            return false;
        }
        // A short handler that an endless loop keeps firing is not to blame, but an endless handler is.
        let owner = turns.nested[ages.iter().rposition(|&age| age >= limit / 2.0).unwrap_or(0)].owner;
        let blamed = turns.nested.iter().position(|turn| turn.owner == owner).unwrap_or(0);
        let message = if turns.nested.last().is_some_and(|turn| turn.owner == owner) {
            located(stack.thread(), &self.overrun_message())
        } else {
            format!("{}: {}", self.label_of(owner), self.overrun_message())
        };
        turns.overrun = Some((blamed, message));
        true
    }
}
