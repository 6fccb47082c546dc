//! Asking for a rewind, from a script or from the window, and carrying it out.

use skidpad_core::classes::Game;
use skidpad_core::{Diagnostic, TICK_RATE, TICK_SECONDS, Tree};

use super::History;
use crate::Engine;
use crate::recording::Step;
use crate::stage::Stage;

const NOT_ALONE: &str = "game:rewind is refused while another person is connected";

#[derive(Default)]
pub struct Rewinding {
    /// Nothing while it is turned off, or another person is connected.
    history: Option<History>,
    pub is_wanted: bool,
    /// The ticks that a script has asked for.
    pub asked: usize,
    /// How many ticks ago the moment is that the world shows.
    looking_back: usize,
    /// The ticks that the last tick went back by, and that all have.
    last: usize,
    total: u64,
    has_warned: bool,
}

impl Rewinding {
    fn reach(&self) -> usize {
        self.history.as_ref().map_or(0, History::ticks)
    }

    pub fn is_on(&self) -> bool {
        self.history.is_some()
    }
}

impl Stage {
    /// `game:rewind`.
    pub fn ask_for_rewind(&mut self, seconds: f64) -> f64 {
        let is_shared = self.players.is_replica || self.players.has_remote();
        if is_shared && !std::mem::replace(&mut self.rewinding.has_warned, true) {
            self.console.report(Diagnostic::warning(NOT_ALONE));
        }
        let reach = if is_shared { 0 } else { self.rewinding.reach() };
        self.rewinding.asked = ((seconds * f64::from(TICK_RATE)).round() as usize).min(reach);
        self.rewinding.asked as f64 / f64::from(TICK_RATE)
    }

    /// Starts or drops the history, as it is wanted and allowed.
    pub fn fit_history(&mut self, tree: &mut Tree) {
        let is_due = self.rewinding.is_wanted && !self.players.has_remote();
        if !is_due {
            self.rewinding.history.take().into_iter().for_each(|history| history.close(tree));
            (self.rewinding.asked, self.rewinding.looking_back) = (0, 0);
        } else if self.rewinding.history.is_none() {
            self.rewinding.history = Some(History::new(tree));
        }
    }

    fn look_back(&mut self, tree: &mut Tree, ticks: usize) {
        self.sync(tree);
        let ticks = ticks.min(self.rewinding.reach());
        if let Some(history) = &mut self.rewinding.history {
            history.look_back(ticks, tree, &mut self.physics, &self.players);
            let later = self.rewinding.looking_back as f64 - ticks as f64;
            self.physics.set_sea_time(tree, self.physics.sea_time() + later * TICK_SECONDS);
            self.rewinding.looking_back = ticks;
        }
    }

    /// At the start of a tick, goes on from the moment that was asked for or is on show.
    pub fn rewind(&mut self, tree: &mut Tree) {
        self.fit_history(tree);
        let asked = std::mem::take(&mut self.rewinding.asked);
        if asked > 0 {
            self.look_back(tree, self.rewinding.looking_back + asked);
        }
        let Rewinding { history, looking_back, last, total, .. } = &mut self.rewinding;
        *last = std::mem::take(looking_back);
        let Some(history) = history else { return };
        history.keep_edits(tree);
        if *last > 0 {
            history.branch(*last);
            *total += *last as u64;
            tree.fire(tree.game(), Game::rewound, Some((*last as f64 * TICK_SECONDS).into()));
        }
    }

    pub fn record_history(&mut self, tree: &mut Tree) {
        if let Some(history) = &mut self.rewinding.history {
            history.record(tree, &self.physics, &self.players);
        }
    }
}

impl Engine {
    /// Whether it keeps the history that a rewind needs. It does at first, unless it has joined a server.
    pub fn set_rewindable(&mut self, is_on: bool) {
        self.with_stage(|stage, tree| {
            stage.rewinding.is_wanted = is_on && !stage.players.is_replica;
            stage.fit_history(tree);
        });
    }

    /// `game.canRewind`.
    pub fn can_rewind(&self) -> bool {
        let stage = self.stage.borrow();
        stage.rewinding.is_on() && !stage.players.has_remote()
    }

    /// How many ticks back [`Engine::look_back`] can go.
    pub fn rewindable_ticks(&self) -> usize {
        if self.can_rewind() { self.stage.borrow().rewinding.reach() } else { 0 }
    }

    /// Puts the moving world as it was that many ticks before the last, or as near as it can. It may be called again, with
    /// more or fewer. The next tick goes on from there, and fires `game.rewound`.
    pub fn look_back(&mut self, ticks: usize) {
        let ticks = ticks.min(self.rewindable_ticks());
        if ticks != self.looking_back() {
            self.with_stage(|stage, tree| stage.look_back(tree, ticks));
            self.note(|| Some(Step::Rewind(ticks)));
        }
    }

    /// What [`Engine::look_back`] has been given since the last tick.
    pub fn looking_back(&self) -> usize {
        self.stage.borrow().rewinding.looking_back
    }

    /// How many ticks the last tick went back by, before it ran.
    pub fn rewound_ticks(&self) -> usize {
        self.stage.borrow().rewinding.last
    }

    /// The tick that the moving world shows: [`Engine::ticks`], less all that has been rewound.
    pub fn moment(&self) -> u64 {
        let rewinding = &self.stage.borrow().rewinding;
        self.ticks().saturating_sub(rewinding.total + rewinding.looking_back as u64)
    }

    /// Bytes that the history takes.
    pub fn history_memory(&self) -> usize {
        self.stage.borrow().rewinding.history.as_ref().map_or(0, History::bytes)
    }
}
