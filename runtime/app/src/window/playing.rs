//! A play in a window of its own.

use std::time::Instant;

use glam::Vec2;
use winit::event::{MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::{KeyCode, PhysicalKey};

use super::screen::Screen;
use super::{Program, cannot_draw, run};
use crate::Failure;
use crate::input::{Action, BUTTONS, Pads};
use crate::play::{AudioFile, PIXELS_PER_NOTCH, Play, Speaker};
use crate::session::Session;

struct Playing {
    screen: Screen,
    play: Play,
    pads: Pads,
    speaker: Speaker,
    last_advance: Instant,
    last_frame: Instant,
    /// In points.
    cursor: Vec2,
    /// A drag of the mouse is turning the camera.
    is_orbiting: bool,
    is_command_held: bool,
}

/// Plays until the window is closed or the session is over. `start` is called once there is a window.
pub fn play(
    start: impl FnOnce() -> Result<Session, Failure>,
    speaker: Speaker,
    audio: Option<AudioFile>,
) -> Result<Play, Failure> {
    let open = |events: &ActiveEventLoop| {
        let screen = Screen::open(events, "Skidpad").map_err(cannot_draw)?;
        let session = start()?;
        let maker = if session.settings.exported.is_some() { "" } else { " - Skidpad" };
        screen.set_title(&format!("{}{maker}", session.engine.place().name));
        let now = Instant::now();
        Ok(Playing {
            screen,
            play: Play::start(session, audio),
            speaker,
            pads: Pads::new(),
            last_advance: now,
            last_frame: now,
            cursor: Vec2::ZERO,
            is_orbiting: false,
            is_command_held: false,
        })
    };
    run(open).map(|playing| playing.play)
}

impl Playing {
    fn advance(&mut self) {
        let now = Instant::now();
        self.play.use_pads(&mut self.pads);
        self.play.advance(now - self.last_advance);
        self.speaker.follow(Some(&mut self.play));
        self.last_advance = now;
    }

    fn draw(&mut self) {
        if let Some(menu) = &self.play.menu {
            self.screen.suit(menu.preferences);
        }
        self.screen.recover();
        // Getting the frame can block until the display is ready, so the clock is read after it.
        let Some(frame) = self.screen.next_frame() else { return };
        self.advance();
        let viewpoint = self.play.pose((self.last_advance - self.last_frame).as_secs_f32());
        self.last_frame = self.last_advance;
        self.screen
            .show(frame, |painter, gpu, target, input| painter.paint(gpu, target, input, &mut self.play, viewpoint));
        if let Some(action) = self.play.tools.tuning.asked.take() {
            self.play.act(action);
        }
    }

    fn action_of(&self, event: &WindowEvent) -> Option<Action> {
        let WindowEvent::KeyboardInput { event, is_synthetic: false, .. } = event else { return None };
        let PhysicalKey::Code(key) = event.physical_key else { return None };
        // Alt+Tab is the system's.
        let counts = event.state.is_pressed() && !event.repeat && !self.play.controls.is_held("alt");
        Action::of(key, self.is_command_held).filter(|_| counts && self.play.takes_actions())
    }

    /// Gives the game an event that neither an action nor a panel has taken.
    fn pass_to_game(&mut self, event: &WindowEvent) {
        let (play, point) = (&mut self.play, self.cursor.to_array().into());
        match *event {
            // egui learns where the pointer is only at its next frame, which a quick click beats.
            WindowEvent::MouseInput { state, .. } if state.is_pressed() && !play.open_area.contains(point) => {}
            WindowEvent::MouseInput { state, button, .. } => {
                let known = [MouseButton::Left, MouseButton::Right, MouseButton::Middle];
                if let Some(index) = known.iter().position(|own| *own == button) {
                    play.controls.set_key(BUTTONS[index], state.is_pressed());
                }
                self.is_orbiting = state.is_pressed() && !play.view.is_gui_at(&play.session.engine, point);
            }
            WindowEvent::KeyboardInput { ref event, .. } => {
                if let PhysicalKey::Code(key) = event.physical_key {
                    play.controls.press(key, event.state.is_pressed());
                }
                if let Some(text) = event.text.as_ref().filter(|_| event.state.is_pressed() && !self.is_command_held) {
                    play.controls.type_text(text);
                }
            }
            WindowEvent::ModifiersChanged(keys) => {
                self.is_command_held = keys.state().control_key() || keys.state().super_key()
            }
            WindowEvent::CursorMoved { position, .. } => {
                let cursor = Vec2::new(position.x as f32, position.y as f32) / self.screen.scale();
                play.controls.point_at(cursor);
                if self.is_orbiting {
                    play.shown().camera.orbit(cursor - self.cursor);
                }
                self.cursor = cursor;
            }
            WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(_, notches), .. } => play.scroll(notches),
            WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(pixels), .. } => {
                play.scroll(pixels.y as f32 / self.screen.scale() / PIXELS_PER_NOTCH)
            }
            WindowEvent::Focused(has_focus) => {
                play.controls.set_focus(has_focus);
                self.is_orbiting = false;
            }
            _ => {}
        }
    }
}

impl Program for Playing {
    fn handle(&mut self, event: &WindowEvent, events: &ActiveEventLoop) {
        match (event, self.action_of(event)) {
            (WindowEvent::CloseRequested | WindowEvent::Destroyed, _) => events.exit(),
            (WindowEvent::RedrawRequested, _) => self.draw(),
            (WindowEvent::KeyboardInput { event, .. }, _)
                if event.physical_key == KeyCode::Escape
                    && event.state.is_pressed()
                    && !event.repeat
                    && self.play.toggle_menu() => {}
            (_, Some(action)) => self.play.act(action),
            _ if self.screen.offer(event) => {}
            _ => self.pass_to_game(event),
        }
    }

    fn idle(&mut self, events: &ActiveEventLoop) {
        if self.play.is_over() {
            return events.exit();
        }
        self.advance();
        self.screen.request_frame();
        events.set_control_flow(ControlFlow::wait_duration(self.play.session.pace.until_next_tick()));
    }
}
