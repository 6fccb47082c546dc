//! A running place or recording, and what ends it.

use std::path::PathBuf;
use std::rc::Rc;

use skidpad_core::{TICK_RATE, ticks_in};
use skidpad_engine::{Engine, FoldRepeats, MemoryFiles, Options, Place, Replay};

use crate::cli::RunArgs;
use crate::interrupt::Interrupt;
use crate::terminal::Terminal;
use crate::watch::Watcher;
use crate::{Failure, record};

pub enum Source {
    Place { place: Box<Place>, seed: u64, record: Option<PathBuf> },
    Recording { file: PathBuf, bundled: MemoryFiles, set: Vec<(String, f64)> },
}

impl Source {
    fn start(&self, console: Rc<FoldRepeats<Terminal>>) -> Result<(Engine, Option<Replay>), Failure> {
        match self {
            Self::Place { place, seed, record } => {
                let options = Options { seed: *seed, ..Options::default() };
                let engine = match record {
                    Some(path) => {
                        Engine::start_recording(place, console, options, &record::BUILD, record::create(path)?)
                    }
                    None => Engine::start(place, console, options),
                };
                Ok((engine?, None))
            }
            Self::Recording { file, bundled, set } => {
                let replay = record::open(file, bundled.clone(), set)?;
                Ok((replay.start(console)?, Some(replay)))
            }
        }
    }
}

pub struct Session {
    pub engine: Engine,
    pub replay: Option<Replay>,
    pub console: Rc<FoldRepeats<Terminal>>,
    pub is_fast: bool,
    #[cfg(feature = "window")]
    source: Source,
    watcher: Option<Watcher>,
    last_tick: Option<u64>,
    interrupt: Interrupt,
}

impl Session {
    pub fn start(source: Source, args: &RunArgs) -> Result<Self, Failure> {
        let interrupt = Interrupt::catch()?;
        let console = Rc::new(FoldRepeats::new(Terminal::default()));
        // Before any file is read, so that no save is missed.
        let watcher = if let Source::Place { place, .. } = &source {
            place.folder().map(Watcher::start).transpose()?
        } else {
            None
        };
        let (engine, replay) = source.start(console.clone())?;
        Ok(Self {
            engine,
            replay,
            console,
            is_fast: args.fast,
            #[cfg(feature = "window")]
            source,
            watcher,
            last_tick: args.seconds.map(ticks_in),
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
        match &mut self.replay {
            Some(replay) => replay.tick(&mut self.engine),
            None => self.engine.tick(),
        }
    }

    /// Closes the place and starts it afresh from its files. If those cannot be opened, it carries on.
    #[cfg(feature = "window")]
    pub fn restart(&mut self) -> Result<(), Failure> {
        if let Source::Place { place, .. } = &mut self.source {
            **place = place.reopen()?;
            place.expect_runnable()?;
        }
        self.engine.close();
        self.console.flush();
        let ticks = self.engine.ticks();
        (self.engine, self.replay) = self.source.start(self.console.clone())?;
        self.last_tick = self.last_tick.map(|last| last.saturating_sub(ticks));
        Ok(())
    }

    pub fn is_over(&self) -> bool {
        self.last_tick.is_some_and(|last| self.engine.ticks() >= last)
            || self.replay.as_ref().is_some_and(Replay::is_over)
            || self.engine.exit_code().is_some()
            || self.interrupt.has_come()
            || self.console.inner().is_closed()
    }
}
