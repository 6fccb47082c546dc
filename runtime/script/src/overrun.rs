//! Who is running, and stopping code that runs too long without yielding.

use std::time::Instant;

use rustc_hash::FxHashMap;
use skidpad_core::{Diagnostic, InstanceId};

use crate::Runtime;
use crate::errors::located;
use crate::luau::Stack;
use crate::reload::Family;
use crate::scripts::RunId;

/// In one tick, all of a script's turns together may take this many times `scriptSeconds`.
const EACH_IN_A_TICK: f64 = 2.0;
/// Once all scripts together have taken this many times, each may take only `SLOW_SECONDS`.
const ALL_IN_A_TICK: f64 = 5.0;
const SLOW_SECONDS: f64 = 0.04;
/// Filling terrain is not counted, up to this many times `scriptSeconds` in one tick.
const FORGIVEN_IN_A_TICK: f64 = 30.0;
const HOGGED: &str = "took too much of one tick, so the script was disabled (the `scriptSeconds` limit in place.toml)";

/// One resumption of a thread. They nest when a script fires another's handler.
struct Turn {
    owner: RunId,
    family: Option<Family>,
    /// When an interrupt first found it running.
    seen: Option<Instant>,
}

#[derive(Default)]
pub struct Turns {
    nested: Vec<Turn>,
    /// The depth of the turn that is being stopped, and the message for it.
    overrun: Option<(usize, String)>,
    /// The seconds that each run has had in this tick, as interrupts have sampled them.
    spent: FxHashMap<RunId, f64>,
    spent_by_all: f64,
    /// When time was last charged, or Luau last entered.
    sampled: Option<Instant>,
    /// What long jobs have been done on in this tick, and the seconds that they were not charged.
    jobs: Vec<InstanceId>,
    forgiven: f64,
    /// Whose turn began last.
    pub latest: RunId,
}

impl Turns {
    pub fn start_sampling(&mut self) {
        self.sampled = Some(Instant::now());
    }

    pub fn end_tick(&mut self) {
        self.spent.clear();
        self.jobs.clear();
        (self.spent_by_all, self.forgiven) = (0.0, 0.0);
    }

    /// Charges the time since the last sample to the running code. Returns whether that has had too much of the tick.
    fn charge(&mut self, now: Instant, limit: f64) -> bool {
        let seconds = self.sampled.replace(now).map_or(0.0, |last| (now - last).as_secs_f64());
        let Some(turn) = self.nested.last() else { return false };
        let spent = self.spent.entry(turn.owner).or_default();
        *spent += seconds;
        self.spent_by_all += seconds;
        *spent > if self.spent_by_all > ALL_IN_A_TICK * limit { SLOW_SECONDS } else { EACH_IN_A_TICK * limit }
    }
}

impl Runtime {
    /// The run of a script or module whose code is executing.
    pub(crate) fn owner(&self) -> RunId {
        self.turns.borrow().nested.last().map(|turn| turn.owner).unwrap_or_default()
    }

    /// Whether the running code was called or spawned by its script's top level.
    pub(crate) fn is_top_level_running(&self) -> bool {
        self.turns
            .borrow()
            .nested
            .iter()
            .any(|turn| turn.family == Some(Family::TOP_LEVEL) && turn.owner == self.owner())
    }

    /// That of the set-up's thread which called or spawned the running code.
    pub(crate) fn running_family(&self) -> Option<Family> {
        self.turns.borrow().nested.iter().rev().filter(|turn| turn.owner == self.owner()).find_map(|turn| turn.family)
    }

    pub(crate) fn is_being_stopped(&self) -> bool {
        self.turns.borrow().overrun.is_some()
    }

    /// Runs `action` on behalf of `owner`, and against its time limit.
    pub(crate) fn take_turn(&self, owner: RunId, family: Option<Family>, action: impl FnOnce()) {
        struct End<'a>(&'a Runtime);
        impl Drop for End<'_> {
            // A lack of memory can unwind through here.
            fn drop(&mut self) {
                self.0.end_turn();
            }
        }
        let mut turns = self.turns.borrow_mut();
        turns.nested.push(Turn { owner, family, seen: None });
        turns.latest = owner;
        drop(turns);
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

    /// What [`Runtime::forgive`] needs. Only the first job on an instance in a tick gets it, so an endless loop is still stopped.
    pub(crate) fn begin_long_job(&self, id: InstanceId) -> Option<Instant> {
        let mut turns = self.turns.borrow_mut();
        (!turns.jobs.contains(&id)).then(|| {
            turns.jobs.push(id);
            Instant::now()
        })
    }

    /// Takes the time from `since` off the running code's clocks, and sets that to now.
    pub(crate) fn forgive(&self, since: &mut Instant) {
        let (mut turns, now) = (self.turns.borrow_mut(), Instant::now());
        let time = now - std::mem::replace(since, now);
        turns.forgiven += time.as_secs_f64();
        if turns.forgiven < FORGIVEN_IN_A_TICK * self.limits.script_seconds {
            turns
                .nested
                .iter_mut()
                .filter_map(|turn| turn.seen.as_mut())
                .for_each(|seen| *seen = now.min(*seen + time));
            turns.sampled = Some(now);
        }
    }

    /// After a lack of memory. If collecting frees little, `owner` is disabled, or every tick would collect in vain.
    pub(crate) fn recover_memory(&self, owner: RunId) {
        self.vm.collect_garbage();
        if self.is_running(owner) && self.vm.used_memory() / 9 * 10 > self.memory_limit() {
            let message = format!("{}: {}, so the script was disabled", self.label_of(owner), self.out_of_memory());
            self.report(Diagnostic::error(message));
            self.disable(owner);
        }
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
        let has_hogged = turns.charge(now, limit);
        let has_overrun = ages.first().is_some_and(|&age| age >= limit);
        if !has_overrun && !has_hogged {
            return false;
        }
        // A short handler that an endless loop keeps firing is not to blame, but an endless handler is.
        let culprit =
            if has_overrun { ages.iter().rposition(|&age| age >= limit / 2.0).unwrap_or(0) } else { ages.len() - 1 };
        let (owner, message) =
            (turns.nested[culprit].owner, if has_overrun { self.overrun_message() } else { HOGGED.into() });
        let blamed = turns.nested.iter().position(|turn| turn.owner == owner).unwrap_or(0);
        let message = if turns.nested.last().is_some_and(|turn| turn.owner == owner) {
            located(stack.thread(), &message)
        } else {
            format!("{}: {message}", self.label_of(owner))
        };
        turns.overrun = Some((blamed, message));
        true
    }
}
