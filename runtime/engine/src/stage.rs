//! Everything in a running place besides the tree and the scripts.

use std::rc::Rc;

use glam::Vec2;
use skidpad_core::classes::{Environment, Game, Motor6D};
use skidpad_core::{Census, Change, Class, Console, Diagnostic, InstanceId, LogReader, Tree};
use skidpad_physics::Physics;

use crate::Assets;
use crate::client::gui::{self, Element, Sighting};
use crate::client::rehearsal::Rehearsal;
use crate::client::{DeviceEvent, Devices, Notice};
use crate::history::Rewinding;
use crate::online::Requests;
use crate::playback::Playback;
use crate::players::{Roster, Surroundings};
use crate::sketches::DebugBoard;
use crate::store::Stores;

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
    pub stores: Stores,
    /// Once a test has brought in a person.
    pub rehearsal: Option<Rehearsal>,
    /// Where each Sound was when it was paused, to tell that from a `timePosition` that a script has chosen.
    pub paused_sounds: rustc_hash::FxHashMap<InstanceId, u64>,
    playback: Playback,
    guis: Census,
    pub billboards: Census,
    actions: Census,
    motors: Census,
    log: LogReader,
    pub console: Rc<dyn Console>,
    tick: u64,
    trial: Option<Trial>,
}

impl Stage {
    pub fn new(tree: &mut Tree, assets: Rc<Assets>, stores: Stores, console: Rc<dyn Console>) -> Self {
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
            billboards: Census::new(tree, Class::BillboardGui),
            actions: Census::new(tree, Class::InputAction),
            motors: Census::new(tree, Class::Motor6D),
            stores,
            rehearsal: None,
            paused_sounds: Default::default(),
            playback: Playback::default(),
            log: tree.open_log(),
            console,
            tick: 0,
            trial: None,
        }
    }

    /// Follows the tree, between the parts of a tick.
    pub fn sync(&mut self, tree: &mut Tree) {
        self.physics.sync(tree);
        self.follow_log(tree);
    }

    pub fn follow_log(&mut self, tree: &mut Tree) {
        if let Some(environment) = self.read_log(tree).filter(|&id| tree.in_world(id) && !self.players.is_replica) {
            tree.put(tree.game(), Game::gravity, tree.get(environment, Environment::gravity));
            tree.put(tree.game(), Game::wind, tree.get(environment, Environment::wind));
        }
    }

    /// Returns the last Environment that has come or changed.
    fn read_log(&mut self, tree: &mut Tree) -> Option<InstanceId> {
        let ((tree, changes), mut environment) = (tree.read_log(&self.log), None);
        for change in changes {
            match *change {
                Change::Simulated(_) => continue,
                Change::Property { id, property } if property.class == Class::Environment => environment = Some(id),
                Change::Ancestry { id, .. } if tree.class(id) == Class::Environment => environment = Some(id),
                _ => {}
            }
            for census in [&mut self.prompts, &mut self.guis, &mut self.billboards, &mut self.actions, &mut self.motors]
            {
                census.note(tree, change);
            }
            self.playback.note(tree, change);
            if let Some(warning) = crate::client::check_keys(tree, change) {
                self.console.report(Diagnostic::warning(warning));
            }
            self.assets.note(tree, change);
        }
        environment
    }

    fn turn_motors(&self, tree: &mut Tree) {
        for motor in Vec::from_iter(self.motors.in_world(tree)) {
            let [angle, goal, step] =
                [Motor6D::currentAngle, Motor6D::desiredAngle, Motor6D::maxVelocity].map(|own| tree.get(motor, own));
            tree.put(motor, Motor6D::currentAngle, goal.clamp(angle - step.abs(), angle + step.abs()));
        }
    }

    /// The GUI, with BillboardGuis where `sight` sees them.
    pub fn elements_seen(
        &self,
        tree: &Tree,
        screen: Vec2,
        sight: &dyn Fn(&Tree, InstanceId) -> Option<Sighting>,
    ) -> Vec<Element> {
        gui::layout(
            tree,
            self.guis.all(tree).filter(|&gui| !tree.is_in_starters(gui)).chain(self.billboards.all(tree)),
            self.players.local(),
            screen,
            sight,
        )
    }

    pub fn elements(&self, tree: &Tree, screen: Vec2) -> Vec<Element> {
        self.elements_seen(tree, screen, &|tree, billboard| self.devices.as_ref()?.sight(tree, billboard))
    }

    /// Takes in an event, or with none only what scripts have changed. Returns what client scripts should hear.
    pub fn take_event(&mut self, tree: &mut Tree, event: Option<&DeviceEvent>) -> Vec<Notice> {
        let Some(devices) = &self.devices else { return Vec::new() };
        let needs_gui = match event {
            Some(event) => matches!(event, DeviceEvent::Down(_) | DeviceEvent::Up(_)),
            None => devices.typing_in.or(devices.selected(tree)).is_some(),
        };
        let shown = needs_gui.then(|| self.elements(tree, devices.screen(tree)));
        let is_idle = self.players.local().and_then(|player| self.players.whereabouts(player)).is_none();
        let Some(devices) = &mut self.devices else { return Vec::new() };
        shown.iter().for_each(|shown| devices.drop_hidden(tree, shown));
        event.into_iter().for_each(|event| devices.take(tree, event, shown.as_deref().unwrap_or_default(), is_idle));
        devices.follow_actions(tree, self.actions.all(tree));
        std::mem::take(&mut devices.notices)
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
        self.stores.begin_trial();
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
            let mut stand_in = Physics::of_whole(tree, self.assets.clone());
            stand_in.set_sea_time(tree, self.physics.sea_time());
            trial.physics = Some(std::mem::replace(&mut self.physics, stand_in));
        }
    }

    pub fn end_trial(&mut self, tree: &mut Tree, is_kept: bool) {
        let Some(trial) = self.trial.take() else { return };
        if let Err(why) = self.stores.end_trial(is_kept) {
            self.console.report(Diagnostic::error(format!("the reload {why}")));
        }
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
        self.turn_motors(tree);
        self.with_players(tree, Roster::before_physics);
        let warnings = self.physics.step(tree);
        self.with_players(tree, Roster::after_physics);
        self.follow_log(tree);
        self.playback.advance(tree, &self.assets);
        warnings
    }
}
