//! The keyboard, the mouse and pads together. Keys go by position, so WASD is the same four keys on any layout.

use glam::Vec2;
use rustc_hash::FxHashSet;
use skidpad_core::classes::{KEYS, PAD_BUTTONS};
use skidpad_engine::{DeviceEvent, DriverInput, Input, Keyboard, is_navigation};

use super::NamedKey;
use super::bindings::KeyBindings;
use super::pads::PadState;

/// The left, right and middle buttons, as scripts name them.
pub const BUTTONS: [&str; 3] = ["mouse1", "mouse2", "mouse3"];

#[derive(Default)]
pub struct Controls {
    pub pad: PadState,
    pub keys: KeyBindings,
    /// Keys and mouse buttons, as scripts name them.
    held: FxHashSet<&'static str>,
    /// Pressed since the last tick, so that a tap between two ticks still counts.
    tapped: FxHashSet<&'static str>,
    /// Those that went down while the GUI had the use of them.
    taken: FxHashSet<&'static str>,
    /// A TextBox has the focus, and a button has been reached by keys or a pad.
    pub is_typing: bool,
    pub is_selecting: bool,
    events: Vec<DeviceEvent>,
    is_in_the_background: bool,
    /// Whether it was a stick or a wheel that steered last.
    steer_is_analog: bool,
}

/// What scripts call a key of winit's or egui's, if they know it.
fn script_name(key: impl NamedKey) -> Option<&'static str> {
    let name = key.plain_name()?;
    KEYS.iter().copied().find(|known| *known == name)
}

impl Controls {
    pub fn press(&mut self, key: impl NamedKey, is_down: bool) {
        if let Some(name) = script_name(key) {
            self.set_key(name, is_down);
        }
    }

    /// Has those keys down, and no others.
    pub fn hold(&mut self, held: &[impl NamedKey]) {
        let held = Vec::from_iter(held.iter().copied().filter_map(script_name));
        for key in KEYS.iter().filter(|key| !PAD_BUTTONS.contains(key)) {
            self.set_key(key, held.contains(key));
        }
    }

    pub fn set_pad(&mut self, pad: PadState) {
        self.pad = pad;
        for (index, button) in PAD_BUTTONS.iter().enumerate() {
            self.set_key(button, pad.buttons >> index & 1 == 1);
        }
    }

    /// Only a TextBox hears of it.
    pub fn type_text(&mut self, text: &str) {
        self.events.extend(self.is_typing.then(|| DeviceEvent::Text(text.to_owned())));
    }

    /// Whether it has gone down for the game since the last tick.
    pub fn was_tapped(&self, key: &str) -> bool {
        self.tapped.contains(key) && !self.taken.contains(key)
    }

    pub fn held(&self) -> impl Iterator<Item = &'static str> {
        self.held.iter().copied()
    }

    pub fn is_held(&self, key: &str) -> bool {
        self.held.contains(key)
    }

    pub fn is_rewind_held(&self) -> bool {
        self.held.iter().any(|key| key.eq_ignore_ascii_case(super::REWIND_KEY) && !self.taken.contains(key))
    }

    pub fn set_key(&mut self, key: &'static str, is_down: bool) {
        if is_down && self.held.insert(key) {
            self.tapped.insert(key);
            self.taken.extend((self.is_typing || (self.is_selecting && is_navigation(key))).then_some(key));
            self.events.push(DeviceEvent::Down(key.into()));
        } else if !is_down && self.held.remove(key) {
            self.events.push(DeviceEvent::Up(key.into()));
        }
    }

    /// `point` is from the picture's top left, in points.
    pub fn point_at(&mut self, point: Vec2) {
        self.events.pop_if(|last| matches!(last, DeviceEvent::Pointer(_)));
        self.events.push(DeviceEvent::Pointer(point.into()));
    }

    pub fn scroll(&mut self, notches: f32) {
        self.events.push(DeviceEvent::Wheel(notches));
    }

    pub fn has_focus(&self) -> bool {
        !self.is_in_the_background
    }

    pub fn set_focus(&mut self, has_focus: bool) {
        self.is_in_the_background = !has_focus;
        if !has_focus {
            // The releases would go to another window.
            for key in KEYS.iter().chain(&BUTTONS) {
                self.set_key(key, false);
            }
        }
    }

    /// What client scripts have yet to hear of.
    pub fn take_events(&mut self) -> Vec<DeviceEvent> {
        std::mem::take(&mut self.events)
    }

    /// One tick's input, from the keys and the pad together. `heading` is the camera's.
    pub fn take_input(&mut self, heading: f32) -> (Input, DriverInput) {
        let tapped = std::mem::take(&mut self.tapped);
        let is_down = |key: &str| (self.held.contains(key) || tapped.contains(key)) && !self.taken.contains(key);
        let (mut input, mut driving) = Keyboard(|usual: &str| self.keys.stands_for(usual, is_down)).inputs();
        // The stick and the buttons that work a menu do not drive too.
        let is_in_menu = self.is_typing || self.is_selecting || self.taken.iter().any(|key| PAD_BUTTONS.contains(key));
        let (pad, steering) = (if is_in_menu { PadState::default() } else { self.pad }, input.right);
        self.taken.retain(|key| self.held.contains(key));
        self.steer_is_analog = steering == 0.0 && (self.steer_is_analog || pad.right != 0.0);
        input.forward += f64::from(pad.forward);
        input.right += f64::from(pad.right);
        input.jump |= pad.jump;
        input.interact |= pad.interact;
        (input.heading, input.has_force_feedback) = (Some(heading), pad.has_force_feedback && steering == 0.0);
        driving.accelerator = driving.accelerator.max(pad.accelerator.into());
        driving.brake = driving.brake.max(pad.brake.into());
        driving.handbrake = f64::from(input.jump).max(pad.handbrake.into());
        input.jump |= pad.handbrake > 0.5;
        driving.clutch = driving.clutch.max(pad.clutch.into());
        driving.shift += f64::from(pad.shift);
        driving.rudder += f64::from(pad.rudder);
        driving.lever = pad.lever.map(f64::from);
        driving.recover |= pad.recover;
        driving.steer_is_analog = self.steer_is_analog;
        (input, driving)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tap_between_ticks_lasts_one_tick() {
        let mut controls = Controls::default();
        controls.set_key("space", true);
        controls.set_key("space", false);
        assert!(controls.take_input(0.0).0.jump);
        assert!(!controls.take_input(0.0).0.jump);
    }

    #[test]
    fn arrows_and_letters_share_an_axis() {
        let mut controls = Controls::default();
        ["w", "up", "left", "d"].into_iter().for_each(|key| controls.set_key(key, true));
        let (input, _) = controls.take_input(0.0);
        assert_eq!((input.forward, input.right), (1.0, 0.0));
    }

    #[test]
    fn both_pedals_can_be_held_and_the_last_device_says_how_it_steers() {
        let mut controls = Controls::default();
        controls.pad.right = 0.2;
        for key in ["w", "s", "space", "q", "x"] {
            controls.set_key(key, true);
        }
        let (input, driving) = controls.take_input(0.0);
        let axes =
            [input.forward, driving.accelerator, driving.brake, driving.handbrake, driving.shift, driving.rudder];
        assert_eq!(axes, [0.0, 1.0, 1.0, 1.0, -1.0, 1.0]);
        controls.pad.right = 0.0;
        assert!(controls.take_input(0.0).1.steer_is_analog);
        controls.set_key("a", true);
        assert!(!controls.take_input(0.0).1.steer_is_analog);
    }
}
