//! Pads through gilrs, which notices new ones by itself.

use gilrs::{Axis, Button, Gamepad, Gilrs};
use glam::Vec2;
use skidpad_core::InstanceId;
use skidpad_core::classes::SpringCurve;

use super::PadState;

/// Empty where the system has no way to read pads.
pub struct Pads(Option<Gilrs>);

impl Pads {
    pub fn new() -> Self {
        Self(Gilrs::new().ok())
    }

    /// gilrs has no spring effects, so the engine's simulated wheel is used.
    pub fn play(&mut self, _: &[(InstanceId, SpringCurve)], _: impl FnOnce() -> Option<f64>) {}

    pub fn read(&mut self) -> PadState {
        let Some(gilrs) = &mut self.0 else { return PadState::default() };
        while gilrs.next_event().is_some() {}
        gilrs.gamepads().map(|(_, pad)| state_of(&pad)).fold(PadState::default(), PadState::with)
    }
}

fn state_of(pad: &Gamepad) -> PadState {
    let stick = |x, y| Vec2::new(pad.value(x), -pad.value(y));
    let trigger = |button| pad.button_data(button).map_or(0.0, |data| data.value());
    let button = |button| f32::from(pad.is_pressed(button));
    let (left, right) = (stick(Axis::LeftStickX, Axis::LeftStickY), stick(Axis::RightStickX, Axis::RightStickY));
    PadState {
        jump: pad.is_pressed(Button::South),
        interact: pad.is_pressed(Button::West),
        clutch: button(Button::East),
        shift: button(Button::RightTrigger) - button(Button::LeftTrigger),
        rudder: button(Button::DPadRight) - button(Button::DPadLeft),
        buttons: super::button_bits(
            [
                Button::South,
                Button::East,
                Button::West,
                Button::North,
                Button::LeftTrigger,
                Button::RightTrigger,
                Button::Select,
                Button::Start,
                Button::DPadUp,
                Button::DPadDown,
                Button::DPadLeft,
                Button::DPadRight,
            ]
            .map(|button| pad.is_pressed(button)),
            left,
        ),
        recover: pad.is_pressed(Button::Select),
        ..PadState::of_gamepad(left, right, trigger(Button::RightTrigger2), trigger(Button::LeftTrigger2))
    }
}
