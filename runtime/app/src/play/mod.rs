//! A session with a person at it. `run`, `replay`, `join` and the editor's Play all go through this one loop.

mod menu;
mod picture;
mod rewinding;
mod speaker;

use std::time::{Duration, Instant};

use skidpad_core::classes::Drivetrain;
use skidpad_core::{Console, Diagnostic};

pub use menu::Preferences;
pub use speaker::{AudioFile, Speaker};

use crate::input::{Action, Controls, Pads};
use crate::session::{Role, Session};
use crate::tools::Tools;
use crate::view::View;

/// With `--fast`, how long ticks run between frames.
const FAST_SLICE: Duration = Duration::from_millis(30);
/// A stick at its edge turns the camera like a drag of this many points.
const STICK_POINTS_PER_TICK: f32 = 9.0;
/// A touchpad scrolls in pixels, and this many count as a notch of a wheel.
pub const PIXELS_PER_NOTCH: f32 = 40.0;

pub struct Play {
    pub session: Session,
    pub view: View,
    pub tools: Tools,
    pub controls: Controls,
    pub audio: Option<AudioFile>,
    pub is_paused: bool,
    /// An exported game has one.
    pub menu: Option<menu::Menu>,
    /// Simulated seconds in a real one.
    pub speed: f32,
    /// The part of the window that no panel covers, in points.
    pub open_area: egui::Rect,
}

impl Play {
    /// Looks at the session as it is, without joining it.
    pub fn watch(mut session: Session) -> Self {
        Self {
            view: View::new(&mut session.engine),
            menu: session.settings.exported.as_ref().map(|game| menu::Menu::new(game.preferences.clone())),
            session,
            tools: Tools::default(),
            controls: Controls::default(),
            audio: None,
            is_paused: false,
            speed: 1.0,
            open_area: egui::Rect::EVERYTHING,
        }
    }

    /// Plays to the end with nobody at it, and leaves the view ready for a picture.
    pub fn run_unattended(&mut self) {
        self.view.reframe(&self.session.engine);
        while !self.session.is_over() {
            self.session.wait_and_tick();
            self.view.after_tick(&mut self.session.engine);
            let subject = &self.view.subject;
            // The first ticks build most places.
            let is_look_due = self.session.engine.ticks() < 5 || self.session.engine.ticks().is_multiple_of(30);
            if is_look_due && subject.character.or(subject.seat).is_none() {
                self.view.reframe(&self.session.engine);
            }
            self.write_audio();
        }
        self.view.reframe(&self.session.engine);
    }

    pub fn start(session: Session, audio: Option<AudioFile>) -> Self {
        let mut play = Self { audio, ..Self::watch(session) };
        play.join();
        play
    }

    fn join(&mut self) {
        if let Role::Alone = self.session.role {
            self.session.engine.add_local_player("Player");
        }
        // One tick to join and one to spawn, so that the first frame is already behind the character.
        self.tick();
        self.tick();
    }

    /// Returns whether there is a new engine. If there is not, the console says why.
    pub fn restart(&mut self) -> bool {
        if let Err(error) = self.session.restart() {
            self.session.console.report(Diagnostic::error(format!("cannot restart: {error}")));
            return false;
        }
        let is_tuning = self.tools.tuning.is_open;
        (self.view, self.tools, self.is_paused) = (View::new(&mut self.session.engine), Tools::default(), false);
        self.tools.tuning.is_open = is_tuning;
        self.join();
        true
    }

    /// Only a server can pause, restart or tune its place.
    pub fn takes_actions(&self) -> bool {
        !matches!(self.session.role, Role::Client(_)) && self.session.settings.is_workshop()
    }

    /// Esc, in an exported game. Returns whether it was the menu's.
    pub fn toggle_menu(&mut self) -> bool {
        let menu = self.menu.as_mut().filter(|_| !self.controls.is_typing);
        menu.map(|menu| menu.is_open ^= true).is_some()
    }

    /// Whether it is paused, or waits for its menu. Others on a server do not wait.
    fn is_still(&self) -> bool {
        self.is_paused
            || (self.menu.as_ref().is_some_and(|menu| menu.is_open) && matches!(self.session.role, Role::Alone))
    }

    pub fn is_over(&self) -> bool {
        self.session.is_over() || self.menu.as_ref().is_some_and(|menu| menu.has_quit)
    }

    pub fn act(&mut self, action: Action) {
        match action {
            Action::Tuning => self.tools.tuning.is_open ^= true,
            Action::Restart => _ = self.restart(),
            Action::Pause => self.is_paused ^= true,
            Action::Step => {
                self.is_paused = true;
                self.tick();
            }
            Action::Loop => self.toggle_loop(),
            Action::Ghost => {
                self.tools.lab.end_loop(&mut self.view.scenery.list);
                self.tools.lab.toggle_race(&self.session.engine);
                self.is_paused = false;
                // The renderer has had another list since.
                self.view.scenery.list.send_again();
            }
        }
    }

    /// Whether a race against the ghost is on show, for which the place itself waits.
    pub fn is_racing(&self) -> bool {
        self.tools.lab.race.is_some()
    }

    /// Reads the pads, and has them play what the driver should feel.
    pub fn use_pads(&mut self, pads: &mut Pads) {
        let (engine, has_focus, pad) = (&self.session.engine, self.controls.has_focus(), pads.read());
        let mut devices = pads.devices.borrow_mut();
        devices.hold(
            self.controls
                .held()
                .filter(|key| !key.starts_with("mouse") && !skidpad_core::classes::PAD_BUTTONS.contains(key)),
        );
        self.controls.keys.clone_from(&devices.bindings.keys);
        drop(devices);
        if let Some(menu) = &mut self.menu {
            menu.devices = pads.devices.clone();
        }
        self.controls.set_pad(if has_focus { pad } else { Default::default() });
        let driver = engine
            .local_player()
            .filter(|_| has_focus && !self.is_still() && !self.is_racing() && engine.looking_back() == 0);
        let springs = driver.map(|driver| engine.effects_on(driver)).unwrap_or_default();
        pads.play(&springs, || engine.steering_force(driver?));
    }

    pub fn scroll(&mut self, notches: f32) {
        self.shown().camera.zoom(notches);
        self.controls.scroll(notches);
    }

    /// Runs the ticks that are due after that much real time. It must not depend on frames, which stop when the window
    /// is hidden.
    pub fn advance(&mut self, elapsed: Duration) {
        let is_held = self.scrub(elapsed) || self.is_still();
        if is_held || self.is_racing() {
            self.session.idle();
            self.view.catch_up(&mut self.session.engine);
        }
        if is_held {
            return;
        }
        let started = Instant::now();
        for _ in 0..self.session.pace.ticks_due(elapsed.mul_f32(self.speed)) {
            self.tick();
        }
        while self.session.settings.is_fast && !self.session.is_over() && started.elapsed() < FAST_SLICE {
            self.tick();
        }
    }

    fn tick(&mut self) {
        if self.session.is_over() {
            return;
        }
        let was_racing = self.is_racing();
        if self.tools.lab.tick(&self.session.engine, self.tools.tuning.is_settled()) {
            return;
        }
        if was_racing {
            self.view.scenery.list.send_again();
        }
        self.feed_input();
        self.session.tick();
        self.view.after_tick(&mut self.session.engine);
        self.tools.after_tick(&self.session.engine, &self.view.subject);
        let (selected, typing_in) = self.session.engine.gui_focus();
        (self.controls.is_selecting, self.controls.is_typing) = (selected.is_some(), typing_in.is_some());
        self.write_audio();
    }

    /// A seat only takes shifts up and down, so a shifter with gates taps one of those until the gear is its own.
    fn follow_shifter(&self, driving: &mut skidpad_engine::DriverInput) {
        let (engine, tree) = (&self.session.engine, self.session.engine.tree());
        let manual =
            self.view.subject.drivetrain.filter(|&id| tree.is_alive(id) && !tree.get(id, Drivetrain::automatic));
        match self.controls.pad.gear.zip(manual) {
            Some((0, _)) => driving.clutch = 1.0,
            Some((gear, drivetrain)) if engine.ticks() % 4 < 2 => {
                driving.shift = (f64::from(gear) - tree.get(drivetrain, Drivetrain::gear)).clamp(-1.0, 1.0)
            }
            _ => {}
        }
    }

    fn feed_input(&mut self) {
        if self.controls.was_tapped("v") && self.view.is_driving() {
            self.view.camera.next_outlook();
        }
        let (engine, events) = (&mut self.session.engine, self.controls.take_events());
        if let Role::Replay(_) = self.session.role {
            // The taps are used up, though the recording has the say.
            self.controls.take_input(0.0);
            return;
        }
        if self.controls.pad.look != glam::Vec2::ZERO {
            self.view.camera.orbit(self.controls.pad.look * STICK_POINTS_PER_TICK);
        }
        self.view.before_tick(engine);
        for event in events {
            engine.send_event(event);
        }
        let mut own = self.controls.take_input(self.view.camera.heading());
        self.follow_shifter(&mut own.1);
        let (input, driving) = self.inputs_to_play(own);
        let engine = &mut self.session.engine;
        if let Some(player) = engine.local_player() {
            engine.set_input(player, input);
            engine.set_driver_input(player, driving);
        }
    }
}
