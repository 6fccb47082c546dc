//! The keyboard, the mouse and pads together. Keys go by position, so WASD is the same four keys on any layout.

use glam::Vec2;
use rustc_hash::FxHashSet;
use skidpad_engine::Input;
use winit::event::{ElementState, MouseScrollDelta, WindowEvent};
use winit::keyboard::{KeyCode, PhysicalKey};

use super::pads::PadState;
use crate::view::{Camera, View};

/// A touchpad scrolls in pixels, and this many count as a notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 40.0;

/// A stick at its edge turns the camera like a drag of this many points.
const STICK_POINTS_PER_TICK: f32 = 9.0;

/// What a key asks of the program, and not of the character.
pub enum Shortcut {
    Tuning,
    Restart,
}

#[derive(Default)]
pub struct Controls {
    held: FxHashSet<KeyCode>,
    /// Pressed since the last tick, so that a tap between two ticks still counts.
    tapped: FxHashSet<KeyCode>,
    buttons_held: u8,
    cursor: Option<Vec2>,
    pub is_in_the_background: bool,
}

impl Controls {
    pub fn handle(&mut self, event: &WindowEvent, scale: f32, view: &mut View) {
        let camera = &mut view.camera;
        // egui learns where the pointer is only at its next frame, which a quick click beats.
        let is_over_a_panel = self.cursor.is_some_and(|cursor| !view.open_area.contains(cursor.to_array().into()));
        match event {
            WindowEvent::MouseInput { state: ElementState::Pressed, .. } if is_over_a_panel => {}
            WindowEvent::KeyboardInput { event, .. } => {
                if let PhysicalKey::Code(key) = event.physical_key {
                    self.set_key(key, event.state.is_pressed());
                }
            }
            WindowEvent::MouseInput { state, .. } => {
                self.buttons_held = self.buttons_held.saturating_add_signed(if state.is_pressed() { 1 } else { -1 })
            }
            WindowEvent::CursorMoved { position, .. } => {
                let cursor = Vec2::new(position.x as f32, position.y as f32) / scale;
                if let Some(last) = self.cursor.replace(cursor).filter(|_| self.buttons_held > 0) {
                    camera.orbit(cursor - last);
                }
            }
            WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(_, notches), .. } => camera.zoom(*notches),
            WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(pixels), .. } => {
                camera.zoom(pixels.y as f32 / PIXELS_PER_NOTCH)
            }
            // The releases would go to another window.
            WindowEvent::Focused(false) => *self = Self { is_in_the_background: true, ..Self::default() },
            WindowEvent::Focused(true) => self.is_in_the_background = false,
            _ => {}
        }
    }

    pub fn shortcut(&self, event: &WindowEvent) -> Option<Shortcut> {
        let WindowEvent::KeyboardInput { event, is_synthetic: false, .. } = event else { return None };
        let commands = [KeyCode::ControlLeft, KeyCode::ControlRight, KeyCode::SuperLeft, KeyCode::SuperRight];
        let is_command = commands.iter().any(|key| self.held.contains(key));
        match event.physical_key {
            _ if !event.state.is_pressed() || event.repeat => None,
            PhysicalKey::Code(KeyCode::Tab) if !is_command && !self.held.contains(&KeyCode::AltLeft) => {
                Some(Shortcut::Tuning)
            }
            PhysicalKey::Code(KeyCode::KeyR) if is_command => Some(Shortcut::Restart),
            _ => None,
        }
    }

    /// Takes the keys that are down from egui, which gets the editor's events.
    pub fn hold(&mut self, held: &[egui::Key]) {
        use egui::Key;
        let letters = [
            (Key::W, KeyCode::KeyW),
            (Key::A, KeyCode::KeyA),
            (Key::S, KeyCode::KeyS),
            (Key::D, KeyCode::KeyD),
            (Key::E, KeyCode::KeyE),
        ];
        let others = [
            (Key::ArrowUp, KeyCode::ArrowUp),
            (Key::ArrowLeft, KeyCode::ArrowLeft),
            (Key::ArrowDown, KeyCode::ArrowDown),
            (Key::ArrowRight, KeyCode::ArrowRight),
            (Key::Space, KeyCode::Space),
        ];
        letters.into_iter().chain(others).for_each(|(key, code)| self.set_key(code, held.contains(&key)));
    }

    fn set_key(&mut self, key: KeyCode, is_down: bool) {
        if is_down {
            self.tapped.extend(self.held.insert(key).then_some(key));
        } else {
            self.held.remove(&key);
        }
    }

    /// The input for one tick, from the keys and `pad` together. The pad may also turn the camera.
    pub fn take_input(&mut self, pad: PadState, camera: &mut Camera) -> Input {
        let pad = if self.is_in_the_background { PadState::default() } else { pad };
        if pad.look != Vec2::ZERO {
            camera.orbit(pad.look * STICK_POINTS_PER_TICK);
        }
        self.combine(pad, camera.heading())
    }

    fn combine(&mut self, pad: PadState, heading: f32) -> Input {
        let tapped = std::mem::take(&mut self.tapped);
        let is_down = |keys: &[KeyCode]| keys.iter().any(|key| self.held.contains(key) || tapped.contains(key));
        let axis =
            |plus: [KeyCode; 2], minus: [KeyCode; 2]| f64::from(i8::from(is_down(&plus)) - i8::from(is_down(&minus)));
        let steering = axis([KeyCode::KeyD, KeyCode::ArrowRight], [KeyCode::KeyA, KeyCode::ArrowLeft]);
        Input {
            forward: axis([KeyCode::KeyW, KeyCode::ArrowUp], [KeyCode::KeyS, KeyCode::ArrowDown])
                + f64::from(pad.forward),
            right: steering + f64::from(pad.right),
            jump: pad.jump || is_down(&[KeyCode::Space]),
            interact: pad.interact || is_down(&[KeyCode::KeyE]),
            heading: Some(heading),
            has_force_feedback: pad.has_force_feedback && steering == 0.0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tap_between_ticks_lasts_one_tick() {
        let mut controls = Controls::default();
        controls.set_key(KeyCode::Space, true);
        controls.set_key(KeyCode::Space, false);
        assert!(controls.combine(PadState::default(), 0.0).jump);
        assert!(!controls.combine(PadState::default(), 0.0).jump);
    }

    #[test]
    fn arrows_and_letters_share_an_axis() {
        let mut controls = Controls::default();
        [KeyCode::KeyW, KeyCode::ArrowUp, KeyCode::ArrowLeft, KeyCode::KeyD]
            .into_iter()
            .for_each(|key| controls.set_key(key, true));
        let input = controls.combine(PadState::default(), 0.0);
        assert_eq!((input.forward, input.right), (1.0, 0.0));
    }
}
