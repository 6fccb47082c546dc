//! One side's Luau state.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use skidpad_core::{Console, Diagnostic, InstanceId, Limits, LogReader, Severity, TICK_RATE, Tree};

use crate::atoms::Atoms;
use crate::chunks::Chunks;
use crate::files::Files;
use crate::host::Host;
use crate::instances::{ChildWaits, Handles};
use crate::library::testing::Tests;
use crate::library::{self, Shared};
use crate::luau::{Ref, Vm};
use crate::mirror::Mirror;
use crate::modules::Modules;
use crate::overrun::Turns;
use crate::reload::Reloads;
use crate::roblox;
use crate::scheduler::Scheduler;
use crate::scripts::{RunId, Scripts};
use crate::signals::Signals;
use crate::tweens::Tweens;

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
    /// The Material instances that were there when a name was last not found.
    pub(crate) materials: RefCell<Vec<skidpad_core::InstanceId>>,
    pub(crate) stores: RefCell<rustc_hash::FxHashMap<(skidpad_core::Class, std::sync::Arc<str>), InstanceId>>,
    pub(crate) copies: RefCell<crate::copies::Copies>,
    pub(crate) turns: RefCell<Turns>,
    pub(crate) child_waits: RefCell<ChildWaits>,
    /// Only once they have been asked for.
    pub(crate) origins: RefCell<Option<crate::origins::Origins>>,
    /// The instances for which `descendantRemoving` is firing.
    pub(crate) leaving: RefCell<Vec<InstanceId>>,
    pub(crate) tests: RefCell<Tests>,
    /// The `bindToClose` callbacks; once closing has begun, their threads.
    pub(crate) closers: RefCell<Vec<(Ref, RunId)>>,
    pub(crate) exit_code: Cell<Option<u8>>,
    pub(crate) last_error: RefCell<String>,
    shared: OnceCell<Shared>,
    pub(crate) tick: Cell<u64>,
    errors: Cell<u64>,
}

fn memory_bytes(limits: Limits) -> usize {
    limits.memory_mb.saturating_mul(1 << 20)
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
            vm: Vm::new(memory_bytes(limits)).map_err(StartError)?,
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
            materials: RefCell::default(),
            stores: RefCell::default(),
            copies: RefCell::default(),
            turns: RefCell::default(),
            child_waits: RefCell::default(),
            origins: RefCell::default(),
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
        memory_bytes(self.limits)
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
}
