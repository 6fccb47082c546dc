//! Replacing runs with new ones, all or nothing.

use rustc_hash::FxHashSet;
use skidpad_core::classes::BaseScript;
use skidpad_core::{Diagnostic, InstanceId};

use crate::Runtime;
use crate::luau::Stack;
use crate::modules::Shelved;
use crate::scripts::RunId;

/// A set-up failed, and the old versions still run.
pub struct Broken {
    pub message: String,
    /// The runs that cannot carry on as they are, such as those that have cleaned up after themselves.
    pub stopped: Vec<RunId>,
}

impl Runtime {
    /// Reruns `changed` and whatever depends on them. `edited` are the files that have a new version; without
    /// any, the result is kept even if it fails.
    pub(super) fn replace(&self, stack: Stack, changed: Vec<RunId>, edited: Option<&[String]>) -> Result<(), Broken> {
        let old = self.affected_by(stack, changed);
        let of_kind = |is_module| -> Vec<(RunId, InstanceId)> {
            let scripts = self.scripts.borrow();
            let runs = old.iter().filter_map(|&id| Some((id, scripts.get(id)?)));
            runs.filter(|(_, run)| run.is_module == is_module).map(|(id, run)| (id, run.instance)).collect()
        };
        let (scripts, modules) = (of_kind(false), of_kind(true));

        self.begin_transaction(stack, []);
        let mut stopped: Vec<_> =
            scripts.iter().map(|&(run, _)| run).filter(|&run| self.announce_stopping(stack, run)).collect();
        self.reloads.borrow_mut().transaction.iter_mut().for_each(|open| open.replaced.extend(&old));
        let mut shelved: Vec<_> = modules.iter().map(|&(_, module)| self.shelve(module)).collect();
        for &(run, script) in &scripts {
            if self.with_run(run, |run| run.was_halted) == Some(true) {
                self.tree.borrow_mut().put(script, BaseScript::enabled, true);
            }
            if self.should_run(script) && self.find_breakage(edited).is_none() {
                self.start(stack, script, true);
            }
        }
        if self.find_breakage(edited).is_none() {
            let is_untouched = |&(run, module): &(RunId, InstanceId)| self.scripts.borrow().of(module) == Some(run);
            let mut gone: FxHashSet<_> =
                scripts.iter().chain(modules.iter().filter(|old| !is_untouched(old))).map(|old| old.0).collect();
            while let Some(run) = self.orphaned_module(&gone).or_else(|| self.removed_script(&gone)) {
                gone.extend([run].into_iter().chain(self.retire(stack, run, &mut shelved)));
            }
            modules.iter().filter(|old| is_untouched(old)).for_each(|&(_, module)| self.start_module(stack, module));
        }

        let Some(message) = self.find_breakage(edited) else {
            let bereft = self.bereft_runs();
            self.commit(stack);
            return if bereft.is_empty() { Ok(()) } else { self.replace(stack, bereft, None) };
        };
        let begun: Vec<_> = self.begun().into_iter().map(|(run, _)| run).collect();
        begun.iter().for_each(|&run| _ = self.announce_stopping(stack, run));
        // A library that the broken version was the first to call has lost its connection.
        let is_older_module = |run: &RunId| {
            self.with_run(*run, |run| run.is_module) == Some(true) && !begun.contains(run) && !old.contains(run)
        };
        stopped.extend(self.affected_by(stack, begun.clone()).into_iter().filter(is_older_module));
        let involved = self.files_involved();
        self.reloads.borrow_mut().refused.involved.extend(involved);
        self.roll_back();
        shelved.into_iter().rev().for_each(|module| self.unshelve(module));
        Err(Broken { message, stopped })
    }

    fn begun(&self) -> Vec<(RunId, Option<RunId>)> {
        self.reloads.borrow().transaction.iter().flat_map(|open| open.begun.clone()).collect()
    }

    /// The first error in a new set-up. One that an unedited script had before too does not count.
    fn find_breakage(&self, edited: Option<&[String]>) -> Option<String> {
        let (edited, scripts, reloads) = (edited?, self.scripts.borrow(), self.reloads.borrow());
        reloads.transaction.iter().flat_map(|open| &open.begun).find_map(|&(run, predecessor)| {
            let (run, old) = (scripts.get(run)?, scripts.get(predecessor?)?);
            let message = run.failure.clone()?;
            let is_edited = edited.iter().any(|file| run.file() == Some(file));
            (is_edited || old.failure.is_none()).then_some(message)
        })
    }

    /// A running Script inside something that a new set-up did not make again.
    fn removed_script(&self, gone: &FxHashSet<RunId>) -> Option<RunId> {
        let (tree, scripts) = (self.tree.borrow(), self.scripts.borrow());
        tree.leftovers()
            .flat_map(|root| tree.subtree(root))
            .filter_map(|id| scripts.of(id))
            .find(|run| !gone.contains(run))
    }

    /// Other runs whose set-ups made something that is about to go with its parent, such as a boat's forces.
    fn bereft_runs(&self) -> Vec<RunId> {
        let (tree, scripts, begun) = (self.tree.borrow(), self.scripts.borrow(), self.begun());
        let maker_of =
            |id| scripts.of(tree.maker(id)?).filter(|&run| scripts.get(run).is_some_and(|run| run.record.has_made(id)));
        let makers = tree.leftovers().flat_map(|root| tree.subtree(root)).filter_map(maker_of);
        makers.filter(|&run| begun.iter().all(|&(new, _)| new != run)).collect()
    }

    /// The files that the runs of this transaction ran or required.
    fn files_involved(&self) -> Vec<String> {
        let scripts = self.scripts.borrow();
        let runs = self.begun().into_iter().filter_map(|(run, _)| scripts.get(run));
        let with_modules = runs
            .flat_map(|run| run.requires.keys().filter_map(|&module| scripts.get(scripts.of(module)?)).chain([run]));
        with_modules.flat_map(|run| run.file().map(str::to_owned).into_iter().chain(run.assets.clone())).collect()
    }

    /// Replaces a run with an empty one, which takes back what its set-up did and ends at the commit.
    fn retire(&self, stack: Stack, run: RunId, shelved: &mut Vec<Shelved>) -> Option<RunId> {
        let instance = self.with_run(run, |run| run.instance)?;
        self.announce_stopping(stack, run);
        shelved.push(self.shelve(instance));
        let empty = self.begin_run(instance);
        self.undo_setup(stack, empty);
        self.reloads.borrow_mut().transaction.iter_mut().for_each(|open| open.replaced.extend([empty]));
        Some(empty)
    }

    /// Fires `stopping`, once for each run. Returns whether a handler heard it.
    fn announce_stopping(&self, stack: Stack, run: RunId) -> bool {
        let script = self.with_run(run, |run| {
            (!std::mem::replace(&mut run.is_stopping, true) && !run.is_over).then_some(run.instance)
        });
        let signal = script.flatten().and_then(|script| self.signals.borrow().heard(script, BaseScript::stopping));
        let is_old = |owner| self.reloads.borrow().transaction.iter().any(|open| open.replaced.contains(&owner));
        match signal {
            Some(signal) => self.report_failure(self.fire_to(stack, signal, Some(&|owner| !is_old(owner)), || {})),
            None => drop(self.with_run(run, |run| run.is_stopping = false)),
        }
        signal.is_some()
    }

    /// Says that a save was refused, and restarts the old versions that had stopped for it.
    pub(super) fn recover(&self, stack: Stack, broken: Broken) -> String {
        // A module's error reaches the console through whoever requires it, if anyone does.
        if !self.last_error.borrow().starts_with(&broken.message) {
            self.report(Diagnostic::error(&broken.message));
        }
        if !broken.stopped.is_empty() {
            self.replace(stack, broken.stopped, None).ok();
        }
        broken.message
    }
}
