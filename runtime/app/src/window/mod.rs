//! Playing in a window.

mod controls;
mod pads;
mod screen;

use std::time::{Duration, Instant};

use skidpad_core::{Console, Diagnostic};
use skidpad_engine::Place;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use crate::Failure;
use crate::cli::RunArgs;
use crate::pace::Pace;
use crate::run::Session;
use crate::view::View;
use controls::{Controls, Shortcut};
use pads::Pads;
use screen::Screen;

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

struct App<'a> {
    place: &'a Place,
    args: &'a RunArgs,
    /// Nothing until the window system is ready.
    game: Option<Result<Game, Failure>>,
}

fn cannot_draw(why: impl std::fmt::Display) -> Failure {
    format!("{why}; add --headless to run without a window").into()
}

/// Plays until the window is closed or the session is over.
pub fn play(place: &Place, args: &RunArgs) -> Result<(Session, View), Failure> {
    let events = EventLoop::new().map_err(|_| cannot_draw("there is no display to open a window on"))?;
    let mut app = App { place, args, game: None };
    let ended = events.run_app(&mut app);
    let game = app.game.unwrap_or_else(|| {
        Err(cannot_draw(ended.map_or_else(|error| error.to_string(), |()| "no window opened".into())))
    })?;
    Ok((game.session, game.view))
}

impl Game {
    fn start(events: &ActiveEventLoop, place: &Place, args: &RunArgs) -> Result<Self, Failure> {
        let screen = Screen::open(events, &place.name).map_err(cannot_draw)?;
        let mut session = Session::start(place, args)?;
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
        self.session.engine.add_local_player("Player");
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

    fn handle(&mut self, event: &WindowEvent) {
        match self.controls.shortcut(event) {
            Some(Shortcut::Tuning) => self.view.tuning.is_open ^= true,
            Some(Shortcut::Restart) => self.restart(),
            None if self.screen.offer(event) => {}
            None => self.controls.handle(event, self.screen.scale(), &mut self.view),
        }
    }

    fn tick(&mut self) {
        if self.session.is_over() {
            return;
        }
        let engine = &mut self.session.engine;
        let pad = self.pads.read();
        if let Some(player) = engine.local_player() {
            engine.set_input(player, self.controls.take_input(pad, &mut self.view.camera));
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
        self.screen.show(frame, &mut self.session, &mut self.view, viewpoint);
        if std::mem::take(&mut self.view.tuning.wants_restart) {
            self.restart();
        }
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.game.get_or_insert_with(|| Game::start(events, self.place, self.args));
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(Ok(game)) = &mut self.game else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::RedrawRequested => game.draw(),
            event => game.handle(&event),
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        match &mut self.game {
            Some(Ok(game)) if !game.session.is_over() => {
                game.advance();
                game.screen.request_frame();
                events.set_control_flow(ControlFlow::wait_duration(game.pace.until_next_tick()));
            }
            Some(_) => events.exit(),
            None => {}
        }
    }
}
