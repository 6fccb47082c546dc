//! Gamepads, wheels and joysticks. They can be plugged in and out at any time, and all steer the one player.

#[cfg(target_os = "linux")]
mod evdev_layout;
#[cfg(target_os = "linux")]
mod evdev_pads;
#[cfg(target_os = "linux")]
mod feedback;
#[cfg(not(target_os = "linux"))]
mod gilrs_pads;
#[cfg(target_os = "linux")]
mod wheels;

use std::collections::BTreeMap;

use glam::Vec2;

#[cfg(target_os = "linux")]
pub use evdev_pads::Pads as SystemPads;
#[cfg(not(target_os = "linux"))]
pub use gilrs_pads::Pads as SystemPads;

/// A worn stick rests this far from its middle.
pub const STICK_DEAD_ZONE: f32 = 0.12;
pub const PEDAL_DEAD_ZONE: f32 = 0.04;
pub const WHEEL_DEAD_ZONE: f32 = 0.005;
const BUTTON: &str = "Button ";
/// Words in the name of a steering wheel, in lower case.
const WHEEL_WORDS: [&str; 7] = ["wheel", "racing", "driving", "moza", "fanatec", "simucube", "simagic"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Gamepad,
    Wheel,
    /// A joystick, or pedals or a shifter with a plug of their own.
    Other,
}

/// A device as it is at one moment.
pub struct Reading {
    pub name: String,
    pub kind: Kind,
    /// Each axis and button, from 0 to 1.
    pub inputs: BTreeMap<String, f32>,
    /// What the inputs that the user has not bound ask for.
    pub usual: PadState,
}

pub fn is_button(input: &str) -> bool {
    input.starts_with(BUTTON)
}

fn is_named_like_an_accessory(name: &str) -> bool {
    ["pedal", "shifter", "handbrake"].iter().any(|word| name.to_lowercase().contains(word))
}

fn is_named_like_a_wheel(name: &str) -> bool {
    WHEEL_WORDS.iter().any(|word| name.to_lowercase().contains(word)) && !is_named_like_an_accessory(name)
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PadState {
    /// From -1 to 1, like `right`.
    pub forward: f32,
    pub right: f32,
    /// To the right and down.
    pub look: Vec2,
    pub jump: bool,
    pub interact: bool,
    /// From 0 to 1, like `brake` and `clutch`.
    pub accelerator: f32,
    pub brake: f32,
    pub clutch: f32,
    pub handbrake: f32,
    /// Of a shifter with gates. 0 is neutral, and -1 reverse.
    pub gear: Option<i8>,
    /// From -1 to 1, like `rudder`.
    pub shift: f32,
    pub rudder: f32,
    /// Of a device that has a throttle lever.
    pub lever: Option<f32>,
    pub recover: bool,
    /// A bit for each of [`PAD_BUTTONS`](skidpad_core::classes::PAD_BUTTONS) that is down.
    pub buttons: u16,
    /// All of `right` comes from devices that are playing the seat's SpringEffects.
    pub has_force_feedback: bool,
}

impl PadState {
    /// A gamepad's state. Sticks count from -1 to 1, to the right and down, and triggers from 0 to 1.
    fn of_gamepad(left: Vec2, right: Vec2, accelerate: f32, brake: f32) -> Self {
        let stick = |stick: Vec2| stick.map(|value| beyond(STICK_DEAD_ZONE, value));
        let triggers = Self::of_pedals(accelerate, brake);
        // While a trigger is held, steering at a slant must not change the throttle.
        let forward = if triggers == Self::default() { -stick(left).y } else { triggers.forward };
        Self { forward, right: stick(left).x, look: stick(right), ..triggers }
    }

    fn of_pedals(accelerate: f32, brake: f32) -> Self {
        let [accelerator, brake] = [accelerate, brake].map(|pedal| beyond(PEDAL_DEAD_ZONE, pedal));
        Self { forward: accelerator - brake, accelerator, brake, ..Self::default() }
    }

    pub fn with(self, other: Self) -> Self {
        Self {
            forward: (self.forward + other.forward).clamp(-1.0, 1.0),
            right: (self.right + other.right).clamp(-1.0, 1.0),
            look: self.look + other.look,
            jump: self.jump || other.jump,
            interact: self.interact || other.interact,
            accelerator: self.accelerator.max(other.accelerator),
            brake: self.brake.max(other.brake),
            clutch: self.clutch.max(other.clutch),
            handbrake: self.handbrake.max(other.handbrake),
            gear: self.gear.or(other.gear),
            shift: self.shift + other.shift,
            rudder: self.rudder + other.rudder,
            lever: self.lever.or(other.lever),
            recover: self.recover || other.recover,
            buttons: self.buttons | other.buttons,
            has_force_feedback: (self.has_force_feedback || other.has_force_feedback)
                && [self, other].iter().all(|pad| pad.has_force_feedback || pad.right == 0.0),
        }
    }
}

/// `pressed` are the first twelve pad buttons, and `stick` is to the right and down.
fn button_bits(pressed: [bool; 12], stick: Vec2) -> u16 {
    let pushed = [-stick.y, stick.y, -stick.x, stick.x].map(|way| way > 0.6);
    pressed.into_iter().chain(pushed).rev().fold(0, |bits, is_down| bits << 1 | u16::from(is_down))
}

/// Zero inside the dead zone, and from there smoothly up to 1.
pub fn beyond(dead_zone: f32, value: f32) -> f32 {
    ((value.abs() - dead_zone) / (1.0 - dead_zone)).clamp(0.0, 1.0).copysign(value) + 0.0
}
