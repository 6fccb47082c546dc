//! A running place or recording, and what ends it.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Instant;

use skidpad_core::{Console, TICK_RATE, ticks_in};
use skidpad_engine::{Client, Engine, FoldRepeats, MemoryFiles, Options, Place, Replay, Server};
use skidpad_net::Invitation;

use crate::cli::RunArgs;
use crate::interrupt::Interrupt;
use crate::terminal::{Terminal, write_error};
use crate::watch::Watcher;
use crate::{Failure, online, record};

pub enum Source {
    Place { place: Box<Place>, seed: u64, record: Option<PathBuf> },
    Recording { file: PathBuf, bundled: MemoryFiles, set: Vec<(String, f64)> },
    Serve { place: Box<Place>, seed: u64, address: SocketAddr, password: String },
    Join { invitation: Invitation, name: String, password: String },
}

/// What ticks the engine.
pub enum Driver {
    Alone,
    Replay(Box<Replay>),
    Server(Box<Server>),
    Client(Box<Client>),
}

impl Source {
    fn start(&self, console: Rc<FoldRepeats<Terminal>>, interrupt: &Interrupt) -> Result<(Engine, Driver), Failure> {
        match self {
            Self::Place { place, seed, record } => {
                let options = Options { seed: *seed, ..Options::default() };
                let engine = match record {
                    Some(path) => {
                        Engine::start_recording(place, console, options, &record::BUILD, record::create(path)?)
                    }
                    None => Engine::start(place, console, options),
                };
                Ok((engine?, Driver::Alone))
            }
            Self::Recording { file, bundled, set } => {
                let replay = record::open(file, bundled.clone(), set)?;
                Ok((replay.start(console)?, Driver::Replay(replay.into())))
            }
            Self::Serve { place, seed, address, password } => {
                let mut engine = Engine::start(place, console.clone(), Options { seed: *seed, ..Options::default() })?;
                let server = online::serve(&mut engine, *address, password)?;
                console.print(&format!("invitation: {}", server.invitation));
                if address.ip().is_unspecified() {
                    write_error(format_args!(
                        "Players on other machines replace {} with this one's name or address.",
                        address.ip()
                    ));
                }
                Ok((engine, Driver::Server(server.into())))
            }
            Self::Join { invitation, name, password } => {
                let (client, engine) = online::join(invitation, [name, password], console, || interrupt.has_come())?;
                Ok((engine, Driver::Client(client.into())))
            }
        }
    }
}

pub struct Session {
    pub engine: Engine,
    pub driver: Driver,
    pub console: Rc<FoldRepeats<Terminal>>,
    pub is_fast: bool,
    #[cfg(feature = "window")]
    source: Source,
    #[cfg(feature = "window")]
    threads: usize,
    watcher: Option<Watcher>,
    last_tick: Option<u64>,
    interrupt: Interrupt,
}

impl Session {
    pub fn start(source: Source, args: &RunArgs) -> Result<Self, Failure> {
        let interrupt = Interrupt::catch()?;
        let console = Rc::new(FoldRepeats::new(Terminal::default()));
        // Before any file is read, so that no save is missed.
        let watcher = if let Source::Place { place, .. } | Source::Serve { place, .. } = &source {
            place.folder().map(Watcher::start).transpose()?
        } else {
            None
        };
        let (mut engine, driver) = source.start(console.clone(), &interrupt)?;
        let threads = args.threads.map_or(0, usize::from);
        engine.set_threads(threads);
        let last_tick = args.seconds.map(|seconds| engine.ticks().saturating_add(ticks_in(seconds)));
        Ok(Self {
            engine,
            driver,
            console,
            is_fast: args.fast,
            #[cfg(feature = "window")]
            source,
            #[cfg(feature = "window")]
            threads,
            watcher,
            last_tick,
            interrupt,
        })
    }

    pub fn apply_saves(&mut self) {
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
        match &mut self.driver {
            Driver::Alone => self.engine.tick(),
            Driver::Replay(replay) => replay.tick(&mut self.engine),
            Driver::Client(client) => client.tick(&mut self.engine, Instant::now()),
            Driver::Server(server) => {
                server.tick(&mut self.engine, Instant::now());
                server.log.drain(..).for_each(write_error);
            }
        }
    }

    /// Runs the `bindToClose` callbacks, and then tells the other side. Returns why, if that side ended it.
    pub fn close(&mut self) -> Option<String> {
        match &mut self.driver {
            // At the real pace, so that players get what the callbacks send.
            Driver::Server(server) => self.engine.close_with(|engine| {
                server.tick(engine, Instant::now());
                std::thread::sleep(std::time::Duration::from_secs(1) / TICK_RATE);
            }),
            _ => self.engine.close(),
        }
        self.console.flush();
        match &mut self.driver {
            Driver::Server(server) => online::say_goodbye(|now| server.close(&mut self.engine, now)),
            Driver::Client(client) if client.ending.is_some() => return client.ending.take(),
            Driver::Client(client) => online::say_goodbye(|now| client.leave(now)),
            _ => {}
        }
        None
    }

    /// Closes the place and starts it afresh from its files. If those cannot be opened, it carries on.
    #[cfg(feature = "window")]
    pub fn restart(&mut self) -> Result<(), Failure> {
        if let Source::Place { place, .. } = &mut self.source {
            **place = place.reopen()?;
            place.expect_runnable()?;
        }
        self.close();
        let ticks = self.engine.ticks();
        (self.engine, self.driver) = self.source.start(self.console.clone(), &self.interrupt)?;
        self.engine.set_threads(self.threads);
        self.last_tick = self.last_tick.map(|last| last.saturating_sub(ticks));
        Ok(())
    }

    pub fn is_over(&self) -> bool {
        self.last_tick.is_some_and(|last| self.engine.ticks() >= last)
            || matches!(&self.driver, Driver::Replay(replay) if replay.is_over())
            || matches!(&self.driver, Driver::Client(client) if client.ending.is_some())
            || self.engine.exit_code().is_some()
            || self.interrupt.has_come()
            || self.console.inner().is_closed()
    }
}
