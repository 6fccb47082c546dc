//! Keeps a set-up's unfinished work from other scripts and from physics.

use rustc_hash::FxHashSet;
use skidpad_core::classes::Player;
use skidpad_core::{InstanceId, Value};

use super::acts::Act;
use crate::Runtime;
use crate::luau::Stack;
use crate::roblox::Collections;
use crate::scripts::RunId;
use crate::signals::SignalId;

#[derive(Default)]
pub struct Transaction {
    /// The runs that hear the engine's signals while it lasts.
    insiders: FxHashSet<RunId>,
    /// The runs that it started, each with the one that it takes over from.
    pub begun: Vec<(RunId, Option<RunId>)>,
    /// The runs that end if it commits.
    pub replaced: FxHashSet<RunId>,
    pub dismissed: Vec<InstanceId>,
    pushes: Vec<(InstanceId, Act)>,
    /// What each watched property was last seen to be.
    watched: Vec<(SignalId, Value)>,
    collections: Collections,
    first_timer: usize,
    exit_code: Option<u8>,
}

impl Runtime {
    #[inline]
    pub(crate) fn is_in_transaction(&self) -> bool {
        self.reloads.borrow().transaction.is_some()
    }

    /// Returns false if one is open already, which `insiders` then join.
    pub(super) fn begin_transaction(&self, stack: Stack, insiders: impl IntoIterator<Item = RunId>) -> bool {
        let is_new = !self.is_in_transaction();
        if is_new {
            self.report_failure(self.dispatch(stack));
            let tree = &mut *self.tree.borrow_mut();
            self.host.borrow_mut().begin_trial(tree);
            tree.begin();
            self.reloads.borrow_mut().transaction = Some(Transaction {
                watched: self.signals.borrow().last_seen(),
                collections: self.collections.borrow().clone(),
                first_timer: self.scheduler.borrow_mut().next_serial(),
                exit_code: self.exit_code(),
                ..Default::default()
            });
        }
        self.reloads
            .borrow_mut()
            .transaction
            .iter_mut()
            .zip([insiders])
            .for_each(|(open, runs)| open.insiders.extend(runs));
        is_new
    }

    /// Notes a run that has begun. Returns whether that was inside a transaction.
    pub(crate) fn enlist(&self, run: RunId, predecessor: Option<RunId>) -> bool {
        let mut reloads = self.reloads.borrow_mut();
        let Some(transaction) = &mut reloads.transaction else { return false };
        transaction.insiders.insert(run);
        transaction.begun.push((run, predecessor));
        transaction.replaced.extend(predecessor);
        true
    }

    /// Whether some runs do not hear signals just now.
    #[inline]
    pub(crate) fn is_audience_limited(&self) -> bool {
        let reloads = self.reloads.borrow();
        reloads.transaction.is_some() || !reloads.informed.is_empty()
    }

    /// Whether `run` hears a signal that the engine, or else a script, fires now.
    pub(crate) fn hears(&self, run: RunId, is_engine_signal: bool) -> bool {
        let reloads = self.reloads.borrow();
        match &reloads.transaction {
            Some(transaction) if is_engine_signal => transaction.insiders.contains(&run),
            Some(transaction) => !transaction.replaced.contains(&run),
            None => !reloads.informed.contains(&run),
        }
    }

    /// Runs handlers, whose own writes are news to everyone.
    pub(crate) fn with_full_audience(&self, run_handlers: impl FnOnce()) {
        let informed = std::mem::take(&mut self.reloads.borrow_mut().informed);
        run_handlers();
        self.reloads.borrow_mut().informed = informed;
    }

    pub(super) fn is_dismissed(&self, player: InstanceId) -> bool {
        self.reloads.borrow().transaction.as_ref().is_some_and(|transaction| transaction.dismissed.contains(&player))
    }

    /// Returns false if there is no transaction to wait for.
    pub(super) fn push_after_commit(&self, part: InstanceId, push: &Act) -> bool {
        self.reloads.borrow_mut().transaction.as_mut().map(|open| open.pushes.push((part, push.clone()))).is_some()
    }

    fn end_transaction(&self, is_kept: bool) -> Option<(Transaction, Vec<InstanceId>)> {
        let mut transaction = self.reloads.borrow_mut().transaction.take()?;
        let tree = &mut *self.tree.borrow_mut();
        let leftovers = if is_kept { tree.commit() } else { Vec::new() };
        tree.roll_back();
        self.host.borrow_mut().end_trial(tree, is_kept);
        self.signals.borrow_mut().restore_last_seen(std::mem::take(&mut transaction.watched));
        self.collections.borrow_mut().go_back_to(std::mem::take(&mut transaction.collections), tree);
        Some((transaction, leftovers))
    }

    pub(super) fn commit(&self, stack: Stack) {
        let Some((transaction, leftovers)) = self.end_transaction(true) else { return };
        transaction.replaced.iter().for_each(|&run| self.forget_run(run));
        self.reloads.borrow_mut().informed = transaction.insiders;
        self.report_failure(self.dispatch(stack));
        leftovers.into_iter().for_each(|id| self.report_failure(self.destroy(stack, id)));
        self.reloads.borrow_mut().informed.clear();

        let pushes = transaction.pushes.into_iter().map(|(part, push)| (part, push.method, push.arguments));
        for (id, method, arguments) in
            pushes.chain(transaction.dismissed.into_iter().map(|bot| (bot, Player::kick, Vec::new())))
        {
            let tree = &mut *self.tree.borrow_mut();
            if tree.is_alive(id) {
                self.report_failure(self.host.borrow_mut().call(tree, None, id, method, &arguments).map(drop));
            }
        }
        self.report_failure(self.dispatch(stack));
        // A draft puts other scripts' instances back without a word.
        self.answer_child_waits(stack);
    }

    /// Also ends the runs that began in it, and gives their scripts back to the runs before.
    pub(crate) fn roll_back(&self) {
        let Some((transaction, _)) = self.end_transaction(false) else { return };
        for &(run, predecessor) in transaction.begun.iter().rev() {
            self.unload(run);
            self.forget_run(run);
            predecessor.into_iter().for_each(|run| self.scripts.borrow_mut().reinstate(run));
        }
        self.scheduler.borrow_mut().cancel_debris_since(transaction.first_timer);
        self.exit_code.set(transaction.exit_code);
    }

    /// Cleans up after a lack of memory has unwound through a set-up.
    pub(crate) fn abandon_setups(&self) {
        self.reloads.borrow_mut().open.clear();
        self.reloads.borrow_mut().informed.clear();
        self.roll_back();
    }
}
