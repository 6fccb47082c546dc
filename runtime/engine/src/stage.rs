//! Everything in a running place besides the tree and the scripts.

use std::rc::Rc;

use glam::Vec2;
use skidpad_core::{Census, Class, Console, Diagnostic, LogReader, Tree};
use skidpad_physics::Physics;

use crate::Assets;
use crate::client::gui::{self, Widget};
use crate::client::{DeviceEvent, Devices, Notice};
use crate::history::Rewinding;
use crate::online::Requests;
use crate::players::{Roster, Surroundings};
use crate::sketches::DebugBoard;

/// What is kept safe while a reload's set-up runs.
struct Trial {
    players: Roster,
    board: DebugBoard,
    asked_rewind: usize,
    /// The real one, once the set-up has asked something that a stand-in had to answer.
    physics: Option<Physics>,
}

pub struct Stage {
    pub physics: Physics,
    pub players: Roster,
    pub board: DebugBoard,
    pub assets: Rc<Assets>,
    /// Once a person has joined.
    pub devices: Option<Devices>,
    pub prompts: Census,
    pub requests: Requests,
    pub rewinding: Rewinding,
    guis: Census,
    log: LogReader,
    pub console: Rc<dyn Console>,
    tick: u64,
    trial: Option<Trial>,
}

impl Stage {
    pub fn new(tree: &mut Tree, assets: Rc<Assets>, console: Rc<dyn Console>) -> Self {
        Self {
            physics: Physics::new(tree, assets.clone()),
            players: Roster::default(),
            board: DebugBoard::default(),
            assets,
            devices: None,
            requests: Requests::default(),
            rewinding: Rewinding::default(),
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
            self.assets.note(tree, change);
        }
    }

    pub fn widgets(&self, tree: &Tree, screen: Vec2) -> Vec<Widget> {
        gui::layout(tree, self.guis.all(tree), self.players.local(), screen)
    }

    pub fn take_event(&mut self, tree: &mut Tree, event: &DeviceEvent) -> Vec<Notice> {
        let widgets = |tree: &Tree, screen| gui::layout(tree, self.guis.all(tree), self.players.local(), screen);
        self.devices.as_mut().map(|devices| devices.take(tree, event, widgets)).unwrap_or_default()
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

    pub fn begin_trial(&mut self, tree: &mut Tree) {
        self.physics.sync(tree);
        self.trial = Some(Trial {
            players: self.players.clone(),
            board: self.board.clone(),
            asked_rewind: self.rewinding.asked,
            physics: None,
        });
    }

    /// In a trial, swaps in a simulation of the unfinished tree. Most set-ups never need one.
    pub fn shield_physics(&mut self, tree: &mut Tree) {
        if let Some(trial) = self.trial.as_mut().filter(|trial| trial.physics.is_none()) {
            trial.physics = Some(std::mem::replace(&mut self.physics, Physics::of_whole(tree, self.assets.clone())));
        }
    }

    pub fn end_trial(&mut self, tree: &mut Tree, is_kept: bool) {
        let Some(trial) = self.trial.take() else { return };
        if let Some(real) = trial.physics {
            std::mem::replace(&mut self.physics, real).close(tree);
        }
        if is_kept {
            let on_foot = Vec::from_iter(self.players.on_foot());
            for character in trial.players.on_foot().filter(|character| !on_foot.contains(character)) {
                self.physics.remove_walker(character);
            }
        } else {
            (self.players, self.board, self.rewinding.asked) = (trial.players, trial.board, trial.asked_rewind);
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
