//! Pads through gilrs, which notices new ones by itself.

use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::{Axis, Button, Gamepad, Gilrs, GilrsBuilder};
use glam::Vec2;
use skidpad_core::InstanceId;
use skidpad_core::classes::SpringCurve;

use super::{
    BUTTON, Kind, PadState, Reading, WHEEL_DEAD_ZONE, beyond, is_named_like_a_wheel, is_named_like_an_accessory,
};
use crate::input::bindings::{Bindings, WheelSettings};

/// Empty where the system has no way to read pads.
pub struct Pads(Option<Gilrs>);

impl Pads {
    pub fn new() -> Self {
        // Its own filters include a dead zone, which would add to ours.
        Self(GilrsBuilder::new().with_default_filters(false).set_update_state(false).build().ok())
    }

    /// gilrs has no spring effects, so the engine's simulated wheel is used.
    pub fn play(&mut self, _: &[(InstanceId, SpringCurve)], _: impl FnOnce() -> Option<f64>, _: WheelSettings) {}

    pub fn read(&mut self, bindings: &Bindings) -> Vec<Reading> {
        let Some(gilrs) = &mut self.0 else { return Vec::new() };
        while let Some(event) = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs) {
            gilrs.update(&event);
        }
        gilrs.gamepads().map(|(_, pad)| reading_of(&pad, bindings)).collect()
    }
}

fn axis_name(code: gilrs::ev::Code) -> String {
    format!("Axis {}", code.into_u32())
}

fn button_name(code: gilrs::ev::Code) -> String {
    format!("{BUTTON}{}", code.into_u32())
}

fn reading_of(pad: &Gamepad, bindings: &Bindings) -> Reading {
    let name = pad.name().to_owned();
    let axes = pad.state().axes().map(|(code, data)| (axis_name(code), (data.value() + 1.0) / 2.0));
    let inputs = axes.chain(pad.state().buttons().map(|(code, data)| (button_name(code), data.value()))).collect();
    let axis = |axis| {
        if pad.axis_code(axis).is_some_and(|code| bindings.uses(&name, &axis_name(code))) {
            0.0
        } else {
            pad.value(axis)
        }
    };
    let button = |button| {
        let is_free = pad.button_code(button).is_none_or(|code| !bindings.uses(&name, &button_name(code)));
        pad.button_data(button).filter(|_| is_free).map_or(0.0, |data| data.value())
    };
    let (kind, usual) = if is_named_like_a_wheel(&name) {
        let right = beyond(WHEEL_DEAD_ZONE, axis(Axis::LeftStickX) / bindings.wheel.lock());
        (Kind::Wheel, PadState { right, ..state_of(|_| 0.0, button) })
    } else if is_named_like_an_accessory(&name) {
        (Kind::Other, PadState::default())
    } else {
        (Kind::Gamepad, state_of(axis, button))
    };
    Reading { name, kind, inputs, usual }
}

fn state_of(axis: impl Fn(Axis) -> f32, trigger: impl Fn(Button) -> f32) -> PadState {
    let stick = |x, y| Vec2::new(axis(x), -axis(y));
    let is_pressed = |button| trigger(button) > 0.5;
    let button = |button| f32::from(is_pressed(button));
    let (left, right) = (stick(Axis::LeftStickX, Axis::LeftStickY), stick(Axis::RightStickX, Axis::RightStickY));
    PadState {
        jump: is_pressed(Button::South),
        interact: is_pressed(Button::West),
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
            .map(is_pressed),
            left,
        ),
        recover: is_pressed(Button::Select),
        ..PadState::of_gamepad(left, right, trigger(Button::RightTrigger2), trigger(Button::LeftTrigger2))
    }
}
