//! The runs of scripts and modules, and starting and stopping Script instances.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use skidpad_core::classes::{BaseScript, SourceContainer};
use skidpad_core::{Class, Diagnostic, InstanceId};
use slotmap::SlotMap;

use crate::Runtime;
use crate::files::resolve_source;
use crate::luau::{Ref, Stack};
use crate::reload::{Family, Record, Scope};

slotmap::new_key_type! {
    /// One run of a script or module. It owns the connections and waits made while its code executes.
    pub struct RunId;
}

pub struct Run {
    pub instance: InstanceId,
    pub is_module: bool,
    /// The name that its functions carry; empty if it has no code.
    pub chunk: String,
    /// Its `source` and `code` as it began.
    pub origin: [Arc<str>; 2],
    /// What it runs. A tuned copy of a file lasts only while a run holds it.
    pub function: Option<Rc<Ref>>,
    /// Each module that it has required, and whether it first did so in its set-up.
    pub requires: FxHashMap<InstanceId, bool>,
    /// The scenes and models that its set-up loaded.
    pub assets: Vec<String>,
    /// The instances of the server's run that it has taken as its own.
    pub found: Vec<InstanceId>,
    /// The first error in its set-up.
    pub failure: Option<String>,
    pub record: Record,
    /// Its own, so that one script's numbers do not depend on when another was reloaded.
    pub random: fastrand::Rng,
    /// `stopping` has fired for it.
    pub is_stopping: bool,
    /// It has ended, and is kept only for its successor to take over from.
    pub is_over: bool,
    /// It was ended for running too long.
    pub was_halted: bool,
}

impl Run {
    pub fn file(&self) -> Option<&str> {
        self.chunk.strip_prefix('@')
    }
}

pub struct Scripts {
    runs: SlotMap<RunId, Run>,
    by_instance: FxHashMap<InstanceId, RunId>,
    /// Scripts that may have to start on the next tick.
    pending: Vec<InstanceId>,
    /// A run has ended since what it owned was last cleared away.
    pub needs_sweep: bool,
    seeds: fastrand::Rng,
}

impl Scripts {
    pub fn new(seed: u64) -> Self {
        Self {
            runs: SlotMap::default(),
            by_instance: FxHashMap::default(),
            pending: Vec::new(),
            needs_sweep: false,
            seeds: fastrand::Rng::with_seed(seed),
        }
    }

    pub fn get(&self, run: RunId) -> Option<&Run> {
        self.runs.get(run)
    }

    pub fn runs(&self) -> impl Iterator<Item = (RunId, &Run)> {
        self.runs.iter()
    }

    /// The latest run of a script or module.
    pub fn of(&self, instance: InstanceId) -> Option<RunId> {
        self.by_instance.get(&instance).copied()
    }

    /// Makes `run` the latest of its script again.
    pub fn reinstate(&mut self, run: RunId) {
        self.by_instance.extend(self.runs.get(run).map(|state| (state.instance, run)));
    }
}

impl Runtime {
    #[inline]
    pub(crate) fn is_running(&self, run: RunId) -> bool {
        self.scripts.borrow().runs.get(run).is_some_and(|run| !run.is_over)
    }

    #[inline]
    pub(crate) fn with_run<R>(&self, run: RunId, action: impl FnOnce(&mut Run) -> R) -> Option<R> {
        self.scripts.borrow_mut().runs.get_mut(run).map(action)
    }

    /// The script or module whose code is executing.
    pub(crate) fn running_script(&self) -> Option<InstanceId> {
        self.with_run(self.owner(), |run| run.instance)
    }

    /// Has a running set-up run again when a file that it has read is saved.
    pub(crate) fn depend_on(&self, path: String) {
        if self.is_setting_up(self.owner()) {
            self.with_run(self.owner(), |run| run.assets.extend((!run.assets.contains(&path)).then_some(path)));
        }
    }

    /// A script's file, or its full name if it has none.
    pub(crate) fn label(&self, script: InstanceId) -> String {
        let tree = self.tree.borrow();
        if !tree.is_known(script) {
            return "a destroyed script".into();
        }
        match tree.text(script, SourceContainer::source) {
            "" => tree.full_name(script),
            source => resolve_source(&*self.files, source).unwrap_or_else(|_| source.to_owned()),
        }
    }

    pub(crate) fn label_of(&self, run: RunId) -> String {
        self.label(self.with_run(run, |run| run.instance).unwrap_or_default())
    }

    /// A new run, which takes over from the one before if that is remembered.
    pub(crate) fn begin_run(&self, script: InstanceId) -> RunId {
        let chunk = self.chunk_name(script).unwrap_or_default();
        let (tree, mut scripts) = (self.tree.borrow(), self.scripts.borrow_mut());
        let predecessor = scripts.of(script);
        let run = Run {
            instance: script,
            is_module: tree.class(script) == Class::ModuleScript,
            chunk,
            origin: [SourceContainer::source, SourceContainer::code].map(|text| tree.get(script, text)),
            function: None,
            requires: FxHashMap::default(),
            assets: Vec::new(),
            found: Vec::new(),
            failure: None,
            record: predecessor
                .map(|old| scripts.runs[old].record.bequeath(&self.reloads.borrow()))
                .unwrap_or_default(),
            random: scripts.seeds.fork(),
            is_stopping: false,
            is_over: false,
            was_halted: false,
        };
        let run = scripts.runs.insert(run);
        scripts.by_instance.insert(script, run);
        drop(scripts);
        if !self.enlist(run, predecessor) {
            predecessor.into_iter().for_each(|old| self.forget_run(old));
        }
        run
    }

    pub(crate) fn forget_run(&self, run: RunId) {
        let mut scripts = self.scripts.borrow_mut();
        if let Some(ended) = scripts.runs.remove(run).filter(|ended| scripts.of(ended.instance) == Some(run)) {
            scripts.by_instance.remove(&ended.instance);
        }
        scripts.needs_sweep = true;
    }

    /// Ends a run at once, without `stopping`, and keeps its script from starting again.
    pub(crate) fn disable(&self, run: RunId) {
        self.scripts.borrow_mut().needs_sweep = true;
        let script = self.with_run(run, |run| {
            (run.is_over, run.was_halted) = (true, true);
            run.record.threads.let_go();
            run.instance
        });
        let mut tree = self.tree.borrow_mut();
        if let Some(script) = script.filter(|&script| tree.is_a(script, Class::BaseScript)) {
            tree.put(script, BaseScript::enabled, false);
        }
    }

    /// Notes an error of `run`, if that is still setting up.
    pub(crate) fn blame(&self, run: RunId, message: &str) {
        if self.is_setting_up(run) {
            self.with_run(run, |run| _ = run.failure.get_or_insert_with(|| message.to_owned()));
        }
    }

    pub(crate) fn should_run(&self, script: InstanceId) -> bool {
        let tree = self.tree.borrow();
        tree.is_alive(script)
            && self.is_for_this_side(script)
            && tree.get(script, BaseScript::enabled)
            && tree.contains(tree.game(), script)
            && (!tree.get(script, BaseScript::robloxRules)
                || tree.runs_on_roblox(script, self.client_globals.map(|[.., me]| me)))
    }

    pub(crate) fn review(&self, stack: Stack, script: InstanceId) -> Result<(), String> {
        if self.should_run(script) {
            self.scripts.borrow_mut().pending.push(script);
            return Ok(());
        }
        let Some(run) = self.scripts.borrow().of(script) else { return Ok(()) };
        let heard = self.stop(stack, script);
        // A script that was halted still has to be found by a reload.
        if self.with_run(run, |run| run.was_halted) != Some(true) || !self.tree.borrow().is_alive(script) {
            self.forget_run(run);
        }
        heard
    }

    /// Ends a script's run, but remembers what it made.
    pub(crate) fn stop(&self, stack: Stack, script: InstanceId) -> Result<(), String> {
        let Some(run) = self.scripts.borrow().of(script).filter(|&run| self.is_running(run)) else { return Ok(()) };
        let is_news = self.with_run(run, |run| !std::mem::replace(&mut run.is_stopping, true)) == Some(true);
        let heard = if is_news { self.emit(stack, script, BaseScript::stopping, &[]) } else { Ok(()) };
        self.with_run(run, |run| run.is_over = true);
        self.scripts.borrow_mut().needs_sweep = true;
        heard
    }

    /// `is_late` has them greet the players who are here already.
    pub(crate) fn start_pending(&self, stack: Stack, is_late: bool) {
        let pending = std::mem::take(&mut self.scripts.borrow_mut().pending);
        for script in pending {
            let last = self.scripts.borrow().of(script);
            if self.should_run(script) && !last.is_some_and(|run| self.is_running(run)) {
                self.start(stack, script, is_late || last.is_some());
            }
        }
    }

    pub(crate) fn start(&self, stack: Stack, script: InstanceId, is_late: bool) {
        let run = self.begin_run(script);
        if let Err(message) = self.push_body(stack, script) {
            self.with_run(run, |run| run.failure = Some(message.clone()));
            return self.report(Diagnostic::error(message));
        }
        self.wrap_top_level(stack, run);
        self.set_up(stack, run, Scope::Top, || self.resume(stack, 0, run));
        if is_late {
            self.replay_arrivals(stack, run);
        }
    }

    /// Replaces the function on top with the thread of `run`'s top level, and returns its address.
    pub(crate) fn wrap_top_level(&self, stack: Stack, run: RunId) -> usize {
        let address = stack.wrap_in_thread().address();
        let thread = self.vm.keep(stack, -1);
        self.with_run(run, |run| run.record.threads.enrol(address, thread, Family::TOP_LEVEL));
        address
    }
}
