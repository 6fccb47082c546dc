//! A running place: where it came from, its pace, its watcher, its recording and its sockets.

mod identity;
mod interrupt;
mod kept;
mod online;
mod output;
mod pace;
mod record;
mod source;
pub mod telemetry;
mod terminal;
mod watch;

use std::net::Ipv4Addr;
use std::rc::Rc;
use std::time::{Duration, Instant};

use skidpad_core::{TICK_RATE, ticks_in};
use skidpad_engine::{Engine, FoldRepeats};
use skidpad_net::Invitation;

pub use interrupt::Interrupt;
pub use kept::Kept;
#[cfg(feature = "window")]
pub use kept::user_file;
pub use output::Output;
pub use pace::Pace;
pub use source::{Role, Source};
pub use telemetry::without_formula;
pub use terminal::{Quiet, Terminal, write_error};
pub use watch::Watcher;

use crate::Failure;

#[derive(Default)]
pub struct Settings {
    /// Simulated seconds after which it is over.
    pub seconds: Option<f64>,
    /// It does not wait for the wall clock.
    pub is_fast: bool,
    /// For physics; 0 for one on each core.
    pub threads: usize,
    /// With one, the session is the whole program, so Ctrl+C or a closed output ends it.
    pub interrupt: Option<Interrupt>,
    pub telemetry: Vec<telemetry::Destination>,
    pub exported: Option<Exported>,
}

/// It is an exported game.
#[derive(Clone)]
pub struct Exported {
    /// The file of its menu's settings.
    pub preferences: std::path::PathBuf,
    pub allows_tuning: bool,
}

pub struct Session {
    pub engine: Engine,
    pub role: Role,
    pub console: Rc<FoldRepeats<Output>>,
    pub settings: Settings,
    pub pace: Pace,
    source: Source,
    watcher: Option<Watcher>,
    last_tick: Option<u64>,
    telemetry: telemetry::Telemetry,
}

/// Nested scripts and signals need a deep stack. `build.rs` gives the main thread one on Windows.
pub fn engine_thread() -> std::thread::Builder {
    std::thread::Builder::new().stack_size(16 << 20)
}

impl Settings {
    /// Whether it reloads, and has the sliders and the lab's keys.
    pub fn is_workshop(&self) -> bool {
        self.exported.as_ref().is_none_or(|game| game.allows_tuning)
    }

    fn is_interrupted(&self) -> bool {
        self.interrupt.as_ref().is_some_and(Interrupt::has_come)
    }
}

impl Session {
    pub fn start(mut source: Source, settings: Settings, console: Rc<FoldRepeats<Output>>) -> Result<Self, Failure> {
        // Before any file is read, so that no save is missed.
        let folder = source.place_mut().and_then(|place| place.folder()).filter(|_| settings.is_workshop());
        let watcher = folder.map(Watcher::start).transpose()?;
        let (mut engine, role) = source.start(console.clone(), || settings.is_interrupted())?;
        engine.set_threads(settings.threads);
        let last_tick = settings.seconds.map(|seconds| engine.ticks().saturating_add(ticks_in(seconds)));
        let telemetry = telemetry::Telemetry::open(&settings.telemetry, &engine)?;
        Ok(Self { engine, role, console, settings, pace: Pace::default(), source, watcher, last_tick, telemetry })
    }

    fn apply_saves(&mut self) {
        if let Some(watcher) = &self.watcher {
            if watcher.take_saves() {
                self.engine.reload();
            }
            if self.engine.ticks().is_multiple_of(TICK_RATE.into()) {
                watcher.follow(self.engine.files_read());
            }
        }
    }

    /// Applies any saves, and then advances the place.
    pub fn tick(&mut self) {
        self.apply_saves();
        let before = self.engine.ticks();
        match &mut self.role {
            Role::Alone => self.engine.tick(),
            Role::Replay(replay) => replay.tick(&mut self.engine),
            Role::Client(client) => client.tick(&mut self.engine, Instant::now()),
            Role::Server(server) => {
                server.tick(&mut self.engine, Instant::now());
                for line in server.log.drain(..) {
                    if matches!(self.source, Source::Serve { .. }) {
                        write_error(line);
                    }
                }
            }
        }
        if self.engine.ticks() != before {
            self.telemetry.after_tick(&self.engine, &*self.console);
        }
    }

    /// In place of a tick while the place is held still. Saves still apply, and players stay connected.
    pub fn idle(&mut self) {
        self.apply_saves();
        if let Role::Server(server) = &mut self.role {
            server.idle(&mut self.engine, Instant::now());
        }
    }

    /// Plays with nobody watching.
    pub fn run_to_end(&mut self) {
        while !self.is_over() {
            self.wait_and_tick();
        }
    }

    /// Sleeps until a tick is due, unless it is fast, and then runs that.
    pub fn wait_and_tick(&mut self) {
        if !self.settings.is_fast {
            self.pace.wait_for_tick();
        }
        self.tick();
    }

    /// Lets other programs on this machine join.
    pub fn invite(&mut self) -> Result<Invitation, Failure> {
        if let Role::Server(server) = &self.role {
            return Ok(server.invitation.clone());
        }
        let server = online::serve(&mut self.engine, (Ipv4Addr::LOCALHOST, 0).into(), "")?;
        let invitation = server.invitation.clone();
        self.role = Role::Server(server.into());
        Ok(invitation)
    }

    /// Runs the `bindToClose` callbacks, and then tells the other side. Returns why, if that side ended it.
    pub fn close(&mut self) -> Option<String> {
        match &mut self.role {
            // At the real pace, so that players get what the callbacks send.
            Role::Server(server) => self.engine.close_with(|engine| {
                server.tick(engine, Instant::now());
                std::thread::sleep(Duration::from_secs(1) / TICK_RATE);
            }),
            _ => self.engine.close(),
        }
        self.console.flush();
        match &mut self.role {
            Role::Server(server) => online::say_goodbye(|now| server.close(&mut self.engine, now)),
            Role::Client(client) if client.ending.is_some() => return client.ending.take(),
            Role::Client(client) => online::say_goodbye(|now| client.leave(now)),
            Role::Alone | Role::Replay(_) => {}
        }
        None
    }

    /// Closes the place and starts it afresh from its files. If those cannot be opened, it carries on.
    pub fn restart(&mut self) -> Result<(), Failure> {
        self.source.reopen()?;
        self.close();
        let ticks = self.engine.ticks();
        (self.engine, self.role) = self.source.start(self.console.clone(), || self.settings.is_interrupted())?;
        self.engine.set_threads(self.settings.threads);
        self.last_tick = self.last_tick.map(|last| last.saturating_sub(ticks));
        Ok(())
    }

    pub fn is_over(&self) -> bool {
        let has_run_out = match &self.role {
            Role::Replay(replay) => replay.is_over(),
            Role::Client(client) => client.ending.is_some(),
            Role::Alone | Role::Server(_) => false,
        };
        has_run_out
            || self.last_tick.is_some_and(|last| self.engine.ticks() >= last)
            || self.engine.exit_code().is_some()
            || self.settings.is_interrupted()
            || (self.settings.interrupt.is_some() && self.console.inner().terminal.is_closed())
    }
}
