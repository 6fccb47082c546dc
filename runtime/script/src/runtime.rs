//! One side's Luau state, and what the engine calls in each part of a tick.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use skidpad_core::classes::{Game, RunService};
use skidpad_core::{
    Class, Console, Diagnostic, InstanceId, Limits, LogReader, MemberId, Severity, TICK_RATE, TICK_SECONDS, Tree, Value,
};
use smallvec::SmallVec;

use crate::atoms::Atoms;
use crate::chunks::Chunks;
use crate::files::Files;
use crate::instances::{ChildWait, Handles};
use crate::library::testing::Tests;
use crate::library::{self, Shared};
use crate::luau::{Ref, Stack, Status, Vm};
use crate::mirror::Mirror;
use crate::modules::Modules;
use crate::overrun::Turns;
use crate::reload::Reloads;
use crate::roblox;
use crate::scheduler::Scheduler;
use crate::scripts::{RunId, Scripts};
use crate::signals::Signals;
use crate::tweens::Tweens;

/// What a method returns.
pub type Results = SmallVec<[Value; 4]>;

/// The engine, as scripts reach it. It never runs Luau: it queues signals in the tree's log.
pub trait Host {
    /// A live property of an instance that is alive.
    fn read(&mut self, tree: &mut Tree, id: InstanceId, property: MemberId) -> Value;
    /// A method that needs more than the tree, with checked arguments. An error is the rest of a sentence
    /// that starts with the method's name.
    fn call(
        &mut self,
        tree: &mut Tree,
        id: InstanceId,
        method: MemberId,
        arguments: &[Value],
    ) -> Result<Results, String>;
    /// The size of the model in a file, if that can be read.
    fn mesh_size(&mut self, source: &str) -> Option<glam::Vec3>;
    /// Until [`Host::end_trial`], the tree holds unfinished work that the simulation must not see.
    fn begin_trial(&mut self, tree: &mut Tree);
    /// Unless `is_kept`, the tree is as it was before, and so must everything else be.
    fn end_trial(&mut self, tree: &mut Tree, is_kept: bool);
}

pub struct Setup {
    pub tree: Rc<RefCell<Tree>>,
    pub host: Rc<RefCell<dyn Host>>,
    pub files: Rc<dyn Files>,
    pub console: Rc<dyn Console>,
    /// The file that runs first.
    pub entry: Option<String>,
    pub client_entry: String,
    /// The tree is a player's copy of a server's, so this side runs nothing.
    pub is_replica: bool,
    pub seed: u64,
    /// Whether scripts get `test` and `near`.
    pub testing: bool,
}

/// The runtime could not be set up, most likely because a limit is too low.
#[derive(Debug)]
pub struct StartError(pub String);

pub struct Runtime {
    pub(crate) tree: Rc<RefCell<Tree>>,
    pub(crate) host: Rc<RefCell<dyn Host>>,
    pub(crate) files: Rc<dyn Files>,
    pub(crate) console: Rc<dyn Console>,
    pub(crate) limits: Limits,
    pub(crate) log: LogReader,
    pub(crate) atoms: &'static Atoms,
    pub(crate) vm: Vm,
    pub(crate) handles: RefCell<Handles>,
    pub(crate) signals: RefCell<Signals>,
    pub(crate) scheduler: RefCell<Scheduler>,
    pub(crate) scripts: RefCell<Scripts>,
    pub(crate) modules: RefCell<Modules>,
    pub(crate) mirror: Rc<RefCell<Mirror>>,
    /// On a client, `camera`, `input` and the Player.
    pub(crate) client_globals: Option<[InstanceId; 3]>,
    pub(crate) reloads: RefCell<Reloads>,
    pub(crate) chunks: RefCell<Chunks>,
    pub(crate) tweens: RefCell<Tweens>,
    pub(crate) roblox: RefCell<roblox::State>,
    pub(crate) collections: RefCell<roblox::Collections>,
    pub(crate) outbox: RefCell<crate::remotes::Outbox>,
    pub(crate) texts: RefCell<crate::texts::Texts>,
    pub(crate) turns: RefCell<Turns>,
    pub(crate) child_waits: RefCell<Vec<ChildWait>>,
    /// The instances for which `descendantRemoving` is firing.
    pub(crate) leaving: RefCell<Vec<InstanceId>>,
    pub(crate) tests: RefCell<Tests>,
    /// The `bindToClose` callbacks; once closing has begun, their threads.
    pub(crate) closers: RefCell<Vec<(Ref, RunId)>>,
    pub(crate) exit_code: Cell<Option<u8>>,
    pub(crate) last_error: RefCell<String>,
    shared: OnceCell<Shared>,
    tick: Cell<u64>,
    errors: Cell<u64>,
}

impl Runtime {
    /// A runtime whose entry script starts at the first [`Runtime::start_scripts`].
    pub fn new(setup: Setup) -> Result<Self, StartError> {
        let runtime = Self::for_side(setup, Rc::default(), None)?;
        runtime.mirror_files().map_err(|error| StartError(format!("listing its files {error}")))?;
        Ok(runtime)
    }

    pub(crate) fn for_side(
        setup: Setup,
        mirror: Rc<RefCell<Mirror>>,
        client_globals: Option<[InstanceId; 3]>,
    ) -> Result<Self, StartError> {
        if client_globals.is_none() {
            let mut mirror = mirror.borrow_mut();
            (mirror.entry, mirror.client_entry) = (setup.entry, setup.client_entry);
            mirror.replica = setup.is_replica.then(Default::default);
        }
        let limits = setup.tree.borrow().limits();
        let log = setup.tree.borrow_mut().open_log();
        let runtime = Self {
            tree: setup.tree,
            host: setup.host,
            files: setup.files,
            console: setup.console,
            limits,
            log,
            atoms: Atoms::get(),
            vm: Vm::new(limits.memory_mb.saturating_mul(1 << 20)).map_err(StartError)?,
            handles: RefCell::default(),
            signals: RefCell::default(),
            scheduler: RefCell::default(),
            scripts: RefCell::new(Scripts::new(setup.seed)),
            mirror,
            client_globals,
            reloads: RefCell::default(),
            last_error: RefCell::default(),
            modules: RefCell::default(),
            chunks: RefCell::default(),
            tweens: RefCell::default(),
            roblox: RefCell::default(),
            collections: RefCell::default(),
            outbox: RefCell::default(),
            texts: RefCell::default(),
            turns: RefCell::default(),
            child_waits: RefCell::default(),
            leaving: RefCell::default(),
            tests: RefCell::default(),
            closers: RefCell::default(),
            exit_code: Cell::new(None),
            shared: OnceCell::new(),
            tick: Cell::new(0),
            errors: Cell::new(0),
        };
        let mut installed = Err(String::new());
        runtime
            .vm
            .enter(&runtime, |stack| installed = library::install(&runtime, stack, setup.testing))
            .map_err(StartError)?;
        let shared = installed.map_err(StartError)?;
        runtime.shared.get_or_init(|| shared);
        Ok(runtime)
    }

    pub(crate) fn shared(&self) -> &Shared {
        self.shared.get().expect("scripts run only after the library is installed")
    }

    /// How many ticks have begun.
    pub fn tick(&self) -> u64 {
        self.tick.get()
    }

    /// Simulated seconds.
    pub fn time(&self) -> f64 {
        self.tick() as f64 / f64::from(TICK_RATE)
    }

    /// How many errors scripts have left uncaught.
    pub fn error_count(&self) -> u64 {
        self.errors.get()
    }

    /// The status given to `game:quit`.
    pub fn exit_code(&self) -> Option<u8> {
        self.exit_code.get()
    }

    /// Bytes that Luau has allocated.
    pub fn used_memory(&self) -> usize {
        self.vm.used_memory()
    }

    pub(crate) fn memory_limit(&self) -> usize {
        self.limits.memory_mb.saturating_mul(1 << 20)
    }

    pub(crate) fn report(&self, diagnostic: Diagnostic) {
        if diagnostic.severity == Severity::Error {
            self.errors.set(self.errors.get() + 1);
            self.last_error.borrow_mut().clone_from(&diagnostic.message);
        }
        self.console.report(diagnostic);
    }

    /// Reports an error that has no script to be raised in.
    pub(crate) fn report_failure(&self, result: Result<(), String>) {
        if let Err(message) = result {
            self.report(Diagnostic::error(message));
        }
    }

    /// One part of a tick: scripts hear what the engine has changed, `action` runs, then deferred code does.
    pub(crate) fn phase(&self, action: impl FnOnce(Stack) -> Result<(), String>) {
        self.turns.borrow_mut().start_sampling();
        let entered = self.vm.enter(self, |stack| {
            self.report_failure(self.dispatch_from_outside(stack));
            self.report_failure(action(stack));
            self.run_deferred(stack);
        });
        if entered.is_err() {
            self.abandon_setups();
            self.report(Diagnostic::error(self.out_of_memory()));
            let latest = self.turns.borrow().latest;
            self.recover_memory(latest);
        }
    }

    /// Fires each of those signals of `game` and the RunService, as a part of the tick of its own.
    fn emit_tick_signals<const N: usize>(&self, members: [MemberId; N]) {
        for member in members {
            let holder = {
                let tree = self.tree.borrow();
                if member.class == Class::Game { tree.game() } else { tree.service(member.class).unwrap_or_default() }
            };
            let arguments = [self.time().into(), TICK_SECONDS.into()];
            // The first also delivers what the engine has changed.
            if member == members[0] || self.signals.borrow().heard(holder, member).is_some() {
                self.phase(|stack| {
                    self.emit(stack, holder, member, &arguments[usize::from(member != RunService::stepped)..])
                });
            }
        }
    }

    pub fn set_clock(&self, tick: u64) {
        self.tick.set(tick);
    }

    pub fn advance_clock(&self) {
        self.tick.set(self.tick() + 1);
    }

    /// Starts the scripts that have been added or enabled.
    pub fn start_scripts(&self) {
        self.phase(|stack| {
            self.start_pending(stack, false);
            Ok(())
        });
    }

    /// Starts the entry script, and leaves any other for [`Runtime::start_scripts`].
    pub fn start_entry(&self) {
        self.phase(|stack| {
            let entry = {
                let mirror = self.mirror.borrow();
                mirror.entry.as_ref().and_then(|entry| mirror.by_file.get(entry)).copied()
            };
            entry.into_iter().for_each(|entry| self.start(stack, entry, false));
            Ok(())
        });
    }

    /// Fires the signals for what the engine has changed or queued.
    pub fn deliver(&self) {
        self.phase(|_| Ok(()));
    }

    pub fn fire_stepped(&self) {
        self.emit_tick_signals([
            Game::stepped,
            RunService::preAnimation,
            RunService::stepped,
            RunService::preSimulation,
        ]);
    }

    /// After physics: touches, changed properties, due waits and delays, and the last signal of the tick.
    pub fn finish_tick(&self) {
        self.phase(|stack| self.compare_watched(stack));
        self.emit_tick_signals([RunService::postSimulation]);
        self.phase(|stack| {
            // First, so that whoever waits as long as a tween takes finds it finished.
            self.step_tweens(stack);
            self.run_due_timers(stack);
            Ok(())
        });
        self.emit_tick_signals([RunService::heartbeat]);
        self.phase(|stack| self.run_render_steps(stack));
        self.emit_tick_signals([RunService::preRender, RunService::renderStepped, Game::renderStepped]);
    }

    /// Lets go of what nothing can reach any more. `expired` comes from [`Tree::end_tick`].
    pub fn sweep(&self, expired: &[InstanceId]) {
        self.turns.borrow_mut().end_tick();
        self.release_handles(expired);
        let a_run_ended = std::mem::take(&mut self.scripts.borrow_mut().needs_sweep);
        if a_run_ended {
            self.signals.borrow_mut().disconnect_where(|owner| !self.is_running(owner));
            self.closers.borrow_mut().retain(|(_, owner)| self.is_running(*owner));
        }
        // This only looks at threads, so a failure loses nothing.
        self.vm
            .enter(self, |stack| {
                self.sweep_timers(stack, a_run_ended);
                self.settle_chunks(stack);
                self.child_waits.borrow_mut().retain(|wait| self.is_waiting(stack, &wait.parked));
            })
            .ok();
    }

    /// Starts the `bindToClose` callbacks.
    pub fn begin_close(&self) {
        self.phase(|stack| {
            let mut threads = Vec::new();
            for (callback, owner) in self.closers.take() {
                stack.push_ref(&callback);
                stack.wrap_in_thread();
                threads.push((self.vm.keep(stack, -1), owner));
                self.resume(stack, 0, owner);
            }
            self.closers.replace(threads);
            Ok(())
        });
    }

    /// Whether a `bindToClose` callback is still waiting.
    pub fn is_closing(&self) -> bool {
        self.phase(|stack| {
            self.closers.borrow_mut().retain(|(thread, owner)| {
                stack.push_ref(thread);
                let is_waiting = stack.thread_at(-1).is_some_and(|thread| stack.status_of(thread) != Status::Dead);
                stack.pop(1);
                is_waiting && self.is_running(*owner)
            });
            Ok(())
        });
        !self.closers.borrow().is_empty()
    }
}
