//! Everything in a running place besides the tree and the scripts.

use std::rc::Rc;

use glam::Vec2;
use skidpad_core::{Census, Class, Console, Diagnostic, LogReader, Tree};
use skidpad_physics::Physics;

use crate::Models;
use crate::client::gui::{self, Widget};
use crate::client::{Desk, DeviceEvent, Notice};
use crate::online::Requests;
use crate::players::{Roster, Surroundings};
use crate::sketches::DebugBoard;

pub struct Stage {
    pub physics: Physics,
    pub players: Roster,
    pub board: DebugBoard,
    pub models: Rc<Models>,
    /// Once a person has joined.
    pub desk: Option<Desk>,
    pub prompts: Census,
    pub requests: Requests,
    guis: Census,
    log: LogReader,
    pub console: Rc<dyn Console>,
    tick: u64,
    pub trial: Option<crate::host::Trial>,
}

impl Stage {
    pub fn new(tree: &mut Tree, models: Rc<Models>, console: Rc<dyn Console>) -> Self {
        Self {
            physics: Physics::new(tree, models.clone()),
            players: Roster::default(),
            board: DebugBoard::default(),
            models,
            desk: None,
            requests: Requests::default(),
            prompts: Census::new(tree, Class::ProximityPrompt),
            guis: Census::new(tree, Class::ScreenGui),
            log: tree.open_log(),
            console,
            tick: 0,
            trial: None,
        }
    }

    /// Follows the tree, between the parts of a tick.
    pub fn sync(&mut self, tree: &mut Tree) {
        self.physics.sync(tree);
        let (tree, changes) = tree.read_log(&self.log);
        for change in changes {
            self.prompts.note(tree, change);
            self.guis.note(tree, change);
        }
    }

    pub fn widgets(&self, tree: &Tree, screen: Vec2) -> Vec<Widget> {
        gui::layout(tree, self.guis.all(tree), self.players.local(), screen)
    }

    pub fn take_event(&mut self, tree: &mut Tree, event: &DeviceEvent) -> Vec<Notice> {
        let widgets = |tree: &Tree, screen| gui::layout(tree, self.guis.all(tree), self.players.local(), screen);
        self.desk.as_mut().map(|desk| desk.take(tree, event, widgets)).unwrap_or_default()
    }

    pub fn with_players<R>(&mut self, tree: &mut Tree, action: impl FnOnce(&mut Roster, &mut Surroundings) -> R) -> R {
        action(&mut self.players, &mut Surroundings { tree, physics: &mut self.physics, tick: self.tick })
    }

    /// `keys` are those that the person at the window has just pressed.
    pub fn apply_inputs(&mut self, tree: &mut Tree, tick: u64, keys: &[&str]) {
        self.tick = tick;
        self.players.use_prompts(tree, &self.prompts, keys);
        if let Err(error) = self.with_players(tree, Roster::apply_inputs) {
            self.console.report(Diagnostic::error(format!("spawning a player {error}")));
        }
    }

    /// Steps physics, and returns its warnings.
    pub fn simulate(&mut self, tree: &mut Tree) -> Vec<Diagnostic> {
        self.with_players(tree, Roster::before_physics);
        let warnings = self.physics.step(tree);
        self.with_players(tree, Roster::after_physics);
        warnings
    }
}
