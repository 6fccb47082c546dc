//! The keyboard, the mouse and pads together. Keys go by position, so WASD is the same four keys on any layout.

use glam::Vec2;
use rustc_hash::FxHashSet;
use skidpad_core::classes::KEYS;
use skidpad_engine::{DeviceEvent, Engine, Input};
use winit::event::{MouseButton, MouseScrollDelta, WindowEvent};
use winit::keyboard::{KeyCode, PhysicalKey};

use super::pads::PadState;
use crate::view::View;

/// A touchpad scrolls in pixels, and this many count as a notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 40.0;

/// A stick at its edge turns the camera like a drag of this many points.
const STICK_POINTS_PER_TICK: f32 = 9.0;

/// What a key asks of the program, and not of the character.
pub enum Shortcut {
    Tuning,
    Restart,
    Pause,
    Step,
    Ghost,
}

#[derive(Default)]
pub struct Controls {
    /// Keys and mouse buttons, as scripts name them.
    held: FxHashSet<&'static str>,
    /// Pressed since the last tick, so that a tap between two ticks still counts.
    tapped: FxHashSet<&'static str>,
    events: Vec<DeviceEvent>,
    /// Where a drag that turns the camera has got to.
    drag: Option<Vec2>,
    cursor: Vec2,
    is_command_held: bool,
    pub is_in_the_background: bool,
}

const BUTTONS: [&str; 3] = ["mouse1", "mouse2", "mouse3"];

/// What scripts call a key of winit's or egui's.
fn key_name(key: impl std::fmt::Debug) -> Option<&'static str> {
    let name = format!("{key:?}").to_lowercase();
    let name = ["key", "digit", "num", "arrow"].iter().find_map(|kind| name.strip_prefix(kind)).unwrap_or(&name);
    let is_it = |known: &&str| name.strip_prefix(known).is_some_and(|side| ["", "left", "right"].contains(&side));
    KEYS.iter().copied().find(is_it)
}

impl Controls {
    pub fn handle(&mut self, event: &WindowEvent, scale: f32, view: &mut View, engine: &Engine) {
        let point = self.cursor.to_array().into();
        match *event {
            // egui learns where the pointer is only at its next frame, which a quick click beats.
            WindowEvent::MouseInput { state, .. } if state.is_pressed() && !view.open_area.contains(point) => {}
            WindowEvent::MouseInput { state, button, .. } => {
                let index =
                    [MouseButton::Left, MouseButton::Right, MouseButton::Middle].iter().position(|own| *own == button);
                index.into_iter().for_each(|index| self.set_key(BUTTONS[index], state.is_pressed()));
                self.drag = (state.is_pressed() && !view.is_gui_at(engine, point)).then_some(self.cursor);
            }
            WindowEvent::KeyboardInput { ref event, .. } => {
                if let PhysicalKey::Code(code) = event.physical_key {
                    key_name(code).into_iter().for_each(|key| self.set_key(key, event.state.is_pressed()));
                }
            }
            WindowEvent::ModifiersChanged(keys) => {
                self.is_command_held = keys.state().control_key() || keys.state().super_key()
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.point_at(Vec2::new(position.x as f32, position.y as f32) / scale);
                self.drag
                    .iter_mut()
                    .for_each(|last| view.shown().camera.orbit(self.cursor - std::mem::replace(last, self.cursor)));
            }
            WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(_, notches), .. } => {
                self.scroll(notches, view)
            }
            WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(pixels), .. } => {
                self.scroll(pixels.y as f32 / PIXELS_PER_NOTCH, view)
            }
            WindowEvent::Focused(has_focus) => {
                // The releases would go to another window.
                KEYS.iter().chain(&BUTTONS).filter(|_| !has_focus).for_each(|key| self.set_key(key, false));
                (self.drag, self.is_in_the_background) = (None, !has_focus);
            }
            _ => {}
        }
    }

    pub fn shortcut(&self, event: &WindowEvent) -> Option<Shortcut> {
        let WindowEvent::KeyboardInput { event, is_synthetic: false, .. } = event else { return None };
        match event.physical_key {
            _ if !event.state.is_pressed() || event.repeat => None,
            PhysicalKey::Code(KeyCode::Tab) if !self.is_command_held && !self.held.contains("alt") => {
                Some(Shortcut::Tuning)
            }
            PhysicalKey::Code(KeyCode::F6) => Some(Shortcut::Pause),
            PhysicalKey::Code(KeyCode::F7) => Some(Shortcut::Step),
            PhysicalKey::Code(KeyCode::F8) => Some(Shortcut::Ghost),
            PhysicalKey::Code(KeyCode::KeyR) if self.is_command_held => Some(Shortcut::Restart),
            _ => None,
        }
    }

    /// Takes the keys that are down from egui, which gets the editor's events.
    pub fn hold(&mut self, held: &[egui::Key]) {
        let held = Vec::from_iter(held.iter().filter_map(key_name));
        KEYS.iter().for_each(|key| self.set_key(key, held.contains(key)));
    }

    /// Takes the mouse from egui, over the editor's picture.
    pub fn follow_pointer(&mut self, picture: &egui::Response, view: &mut View) {
        let is_over = picture.contains_pointer();
        let (events, scrolled) = picture.ctx.input(|input| (input.events.clone(), input.smooth_scroll_delta.y));
        for event in events {
            match event {
                egui::Event::PointerMoved(point) => self.point_at(<[f32; 2]>::from(point - picture.rect.min).into()),
                egui::Event::PointerButton { button, pressed, .. } if is_over || !pressed => {
                    BUTTONS.get(button as usize).into_iter().for_each(|name| self.set_key(name, pressed))
                }
                _ => {}
            }
        }
        if is_over && scrolled != 0.0 {
            self.scroll(scrolled / PIXELS_PER_NOTCH, view);
        }
    }

    fn point_at(&mut self, cursor: Vec2) {
        self.cursor = cursor;
        self.events.pop_if(|last| matches!(last, DeviceEvent::Pointer(_)));
        self.events.push(DeviceEvent::Pointer(cursor.into()));
    }

    fn scroll(&mut self, notches: f32, view: &mut View) {
        view.shown().camera.zoom(notches);
        self.events.push(DeviceEvent::Wheel(notches));
    }

    fn set_key(&mut self, key: &'static str, is_down: bool) {
        if is_down && self.held.insert(key) {
            self.tapped.insert(key);
            self.events.push(DeviceEvent::Down(key.into()));
        } else if !is_down && self.held.remove(key) {
            self.events.push(DeviceEvent::Up(key.into()));
        }
    }

    /// Gives the engine its input for one tick, from the keys and `pad` together. The pad may also turn the camera.
    pub fn feed(&mut self, pad: PadState, view: &mut View, engine: &mut Engine) {
        let pad = if self.is_in_the_background { PadState::default() } else { pad };
        if pad.look != Vec2::ZERO {
            view.camera.orbit(pad.look * STICK_POINTS_PER_TICK);
        }
        view.before_tick(engine);
        self.events.drain(..).for_each(|event| engine.send_event(event));
        let input = self.combine(pad, view.camera.heading());
        engine.local_player().into_iter().for_each(|player| engine.set_input(player, input));
    }

    fn combine(&mut self, pad: PadState, heading: f32) -> Input {
        let tapped = std::mem::take(&mut self.tapped);
        let is_down = |keys: &[&str]| keys.iter().any(|key| self.held.contains(key) || tapped.contains(key));
        let axis = |plus: [&str; 2], minus: [&str; 2]| f64::from(i8::from(is_down(&plus)) - i8::from(is_down(&minus)));
        let steering = axis(["d", "right"], ["a", "left"]);
        Input {
            forward: axis(["w", "up"], ["s", "down"]) + f64::from(pad.forward),
            right: steering + f64::from(pad.right),
            jump: pad.jump || is_down(&["space"]),
            interact: pad.interact || is_down(&["e"]),
            heading: Some(heading),
            has_force_feedback: pad.has_force_feedback && steering == 0.0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_libraries_keys_get_the_same_names() {
        let names = [Some("a"), Some("1"), Some("left"), Some("shift"), Some("alt"), None];
        assert_eq!(
            [KeyCode::KeyA, KeyCode::Digit1, KeyCode::ArrowLeft, KeyCode::ShiftRight, KeyCode::AltLeft, KeyCode::F1]
                .map(key_name),
            names
        );
        use egui::Key;
        assert_eq!([Key::A, Key::Num1, Key::ArrowLeft, Key::ShiftRight, Key::AltLeft, Key::F1].map(key_name), names);
    }

    #[test]
    fn a_tap_between_ticks_lasts_one_tick() {
        let mut controls = Controls::default();
        controls.set_key("space", true);
        controls.set_key("space", false);
        assert!(controls.combine(PadState::default(), 0.0).jump);
        assert!(!controls.combine(PadState::default(), 0.0).jump);
    }

    #[test]
    fn arrows_and_letters_share_an_axis() {
        let mut controls = Controls::default();
        ["w", "up", "left", "d"].into_iter().for_each(|key| controls.set_key(key, true));
        let input = controls.combine(PadState::default(), 0.0);
        assert_eq!((input.forward, input.right), (1.0, 0.0));
    }
}
