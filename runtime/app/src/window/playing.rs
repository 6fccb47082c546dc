//! Playing in a window.

use std::time::{Duration, Instant};

use skidpad_core::{Console, Diagnostic};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};

use super::controls::{Controls, Shortcut};
use super::pads::Pads;
use super::screen::Screen;
use super::{Program, cannot_draw, run};
use crate::Failure;
use crate::cli::RunArgs;
use crate::pace::Pace;
use crate::session::{Driver, Session, Source};
use crate::view::View;

/// With `--fast`, how long ticks run between frames.
const FAST_SLICE: Duration = Duration::from_millis(30);

struct Game {
    screen: Screen,
    session: Session,
    view: View,
    controls: Controls,
    pads: Pads,
    pace: Pace,
    last_advance: Instant,
    last_frame: Instant,
}

/// Plays until the window is closed or the session is over.
pub fn play(source: Source, args: &RunArgs) -> Result<(Session, View), Failure> {
    run(|events| Game::start(events, source, args)).map(|game| (game.session, game.view))
}

impl Game {
    fn start(events: &ActiveEventLoop, source: Source, args: &RunArgs) -> Result<Self, Failure> {
        let screen = Screen::open(events, "Skidpad").map_err(cannot_draw)?;
        let mut session = Session::start(source, args)?;
        screen.set_title(&format!("{} - Skidpad", session.engine.place().name));
        let (view, now) = (View::new(&mut session.engine), Instant::now());
        let mut game = Self {
            screen,
            session,
            view,
            controls: Controls::default(),
            pads: Pads::new(),
            pace: Pace::default(),
            last_advance: now,
            last_frame: now,
        };
        game.join();
        Ok(game)
    }

    fn join(&mut self) {
        if let Driver::Alone = self.session.driver {
            self.session.engine.add_local_player("Player");
        }
        // One tick to join and one to spawn, so that the first frame is already behind the character.
        self.tick();
        self.tick();
    }

    fn restart(&mut self) {
        if let Err(error) = self.session.restart() {
            return self.session.console.report(Diagnostic::error(format!("cannot restart: {error}")));
        }
        let is_tuning = self.view.tuning.is_open;
        self.view = View::new(&mut self.session.engine);
        self.view.tuning.is_open = is_tuning;
        self.join();
    }

    fn tick(&mut self) {
        if self.session.is_over() || self.view.tick_race(&self.session.engine) {
            return;
        }
        if !matches!(self.session.driver, Driver::Replay(_)) {
            self.controls.feed(self.pads.read(), &mut self.view, &mut self.session.engine);
        }
        self.session.tick();
        self.view.after_tick(&mut self.session.engine);
        let player = self.session.engine.local_player().filter(|_| !self.controls.is_in_the_background);
        self.pads.play(&player.map(|player| self.session.engine.effects_on(player)).unwrap_or_default());
    }

    /// Runs the ticks that are due. It does not depend on frames, which stop when the window is hidden.
    fn advance(&mut self) {
        let now = Instant::now();
        let due = self.pace.ticks_due(now - std::mem::replace(&mut self.last_advance, now));
        if self.view.is_paused || self.view.lab.race.is_some() {
            self.session.apply_saves();
            self.view.catch_up(&mut self.session.engine);
            self.pads.play(&[]);
        }
        if self.view.is_paused {
            return;
        }
        (0..due).for_each(|_| self.tick());
        while self.session.is_fast && !self.session.is_over() && now.elapsed() < FAST_SLICE {
            self.tick();
        }
    }

    fn draw(&mut self) {
        // Getting the frame can block until the display is ready, so the clock is read after it.
        let Some(frame) = self.screen.next_frame() else { return };
        self.advance();
        let seconds = (self.last_advance - std::mem::replace(&mut self.last_frame, self.last_advance)).as_secs_f32();
        let viewpoint = self.view.pose(&self.session.engine, self.pace.progress(), seconds);
        self.screen.show(frame, |painter, gpu, target, input| {
            painter.paint(gpu, target, input, &mut self.session, &mut self.view, viewpoint)
        });
        if std::mem::take(&mut self.view.tuning.wants_restart) {
            self.restart();
        }
    }
}

impl Program for Game {
    fn handle(&mut self, event: &WindowEvent, events: &ActiveEventLoop) {
        // Only a server can pause, restart or tune its place.
        match (event, self.controls.shortcut(event).filter(|_| !matches!(self.session.driver, Driver::Client(_)))) {
            (WindowEvent::CloseRequested | WindowEvent::Destroyed, _) => events.exit(),
            (WindowEvent::RedrawRequested, _) => self.draw(),
            (_, Some(Shortcut::Tuning)) => self.view.tuning.is_open ^= true,
            (_, Some(Shortcut::Restart)) => self.restart(),
            (_, Some(Shortcut::Pause)) => self.view.is_paused ^= true,
            (_, Some(Shortcut::Step)) => {
                self.view.is_paused = true;
                self.tick();
            }
            (_, Some(Shortcut::Ghost)) => self.view.toggle_race(&self.session.engine),
            _ if self.screen.offer(event) => {}
            _ => self.controls.handle(event, self.screen.scale(), &mut self.view, &self.session.engine),
        }
    }

    fn idle(&mut self, events: &ActiveEventLoop) {
        if self.session.is_over() {
            return events.exit();
        }
        self.advance();
        self.screen.request_frame();
        events.set_control_flow(ControlFlow::wait_duration(self.pace.until_next_tick()));
    }
}
