//! `skidpad run`.

use std::rc::Rc;

use skidpad_core::{Console, TICK_RATE, ticks_in};
use skidpad_engine::{Engine, FoldRepeats, Options, Place};

use crate::cli::RunArgs;
use crate::interrupt::Interrupt;
use crate::terminal::Terminal;
use crate::watch::Watcher;
use crate::{Failure, headless};

/// A running place, and what ends it.
pub struct Session {
    pub engine: Engine,
    pub console: Rc<FoldRepeats<Terminal>>,
    pub is_fast: bool,
    #[cfg(feature = "window")]
    options: Options,
    watcher: Option<Watcher>,
    last_tick: Option<u64>,
    interrupt: Interrupt,
}

impl Session {
    pub fn start(place: &Place, args: &RunArgs) -> Result<Self, Failure> {
        let interrupt = Interrupt::catch()?;
        let console = Rc::new(FoldRepeats::new(Terminal::default()));
        // Before any file is read, so that no save is missed.
        let watcher = place.folder().map(Watcher::start).transpose()?;
        let options = Options { seed: args.seed, ..Options::default() };
        let engine = Engine::start(place, console.clone(), options)?;
        let last_tick = args.seconds.map(ticks_in);
        Ok(Self {
            engine,
            console,
            is_fast: args.fast,
            #[cfg(feature = "window")]
            options,
            watcher,
            last_tick,
            interrupt,
        })
    }

    /// Applies any saves, and then advances the place.
    pub fn tick(&mut self) {
        if let Some(watcher) = &self.watcher {
            if watcher.take_saves() {
                self.engine.reload();
            }
            if self.engine.ticks().is_multiple_of(TICK_RATE.into()) {
                watcher.follow(self.engine.files_read());
            }
        }
        self.engine.tick();
    }

    /// Closes the place and starts it afresh from its files. If those cannot be opened, it carries on.
    #[cfg(feature = "window")]
    pub fn restart(&mut self) -> Result<(), skidpad_engine::OpenError> {
        let place = self.engine.place().reopen()?;
        place.expect_runnable()?;
        self.engine.close();
        self.console.flush();
        let ticks = self.engine.ticks();
        self.engine = Engine::start(&place, self.console.clone(), self.options)?;
        self.last_tick = self.last_tick.map(|last| last.saturating_sub(ticks));
        Ok(())
    }

    pub fn is_over(&self) -> bool {
        self.last_tick.is_some_and(|last| self.engine.ticks() >= last)
            || self.engine.exit_code().is_some()
            || self.interrupt.has_come()
            || self.console.inner().is_closed()
    }
}

pub fn run(place: &Place, args: &RunArgs) -> Result<u8, Failure> {
    place.expect_runnable()?;
    let (mut session, pictured) = play(place, args)?;
    let hash = args.hash.then(|| session.engine.state_hash());
    session.engine.close();
    session.console.flush();
    if let Some(hash) = hash {
        session.console.print(&format!("state hash: {hash:016x}"));
    }
    pictured?;
    let has_failed = args.seconds.is_some() && session.engine.error_count() > 0;
    Ok(session.engine.exit_code().filter(|&code| code != 0).unwrap_or(has_failed.into()))
}

/// Plays to the end. The second result is the screenshot's, which must not keep the place from closing.
#[cfg(feature = "window")]
fn play(place: &Place, args: &RunArgs) -> Result<(Session, Result<(), Failure>), Failure> {
    use crate::view::{Screenshot, View};

    let screenshot = args.screenshot.as_deref().map(Screenshot::prepare).transpose()?;
    let (mut session, view) = if args.headless {
        let mut session = Session::start(place, args)?;
        headless::play(&mut session);
        (session, None)
    } else {
        crate::window::play(place, args).map(|(session, view)| (session, Some(view)))?
    };
    let pictured = screenshot.map_or(Ok(()), |screenshot| {
        let mut view = view.unwrap_or_else(|| View::new(&mut session.engine));
        screenshot.take(&mut session, &mut view)
    });
    Ok((session, pictured))
}

#[cfg(not(feature = "window"))]
fn play(place: &Place, args: &RunArgs) -> Result<(Session, Result<(), Failure>), Failure> {
    if !args.headless || args.screenshot.is_some() {
        return Err("this build cannot draw; run it with --headless and without --screenshot".into());
    }
    let mut session = Session::start(place, args)?;
    headless::play(&mut session);
    Ok((session, Ok(())))
}
