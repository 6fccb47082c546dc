//! Which key, button or axis works each control, where the user has chosen one.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Control {
    SteerLeft,
    SteerRight,
    Accelerator,
    Brake,
    Clutch,
    Handbrake,
    ShiftUp,
    ShiftDown,
    RudderLeft,
    RudderRight,
    Lever,
    Recover,
    Interact,
    Reverse,
    First,
    Second,
    Third,
    Fourth,
    Fifth,
    Sixth,
}

/// Each control but the gears, with its name and its usual keys.
pub const CONTROLS: [(Control, &str, &[&str]); 13] = [
    (Control::SteerLeft, "Steer left", &["a", "left"]),
    (Control::SteerRight, "Steer right", &["d", "right"]),
    (Control::Accelerator, "Accelerator", &["w", "up"]),
    (Control::Brake, "Brake", &["s", "down"]),
    (Control::Clutch, "Clutch", &["c"]),
    (Control::Handbrake, "Handbrake, jump", &["space"]),
    (Control::ShiftUp, "Shift up", &["shift"]),
    (Control::ShiftDown, "Shift down", &["q"]),
    (Control::RudderLeft, "Rudder left", &["z"]),
    (Control::RudderRight, "Rudder right", &["x"]),
    (Control::Lever, "Throttle lever", &[]),
    (Control::Recover, "Recover", &["r"]),
    (Control::Interact, "Get in or out", &["e"]),
];

/// The gates of a shifter, each with its gear.
pub const GEARS: [(Control, i8); 7] = [
    (Control::First, 1),
    (Control::Second, 2),
    (Control::Third, 3),
    (Control::Fourth, 4),
    (Control::Fifth, 5),
    (Control::Sixth, 6),
    (Control::Reverse, -1),
];

impl Control {
    /// The other way of an axis that rests in its middle.
    pub fn opposite(self) -> Option<Self> {
        let pairs = [[Self::SteerLeft, Self::SteerRight], [Self::RudderLeft, Self::RudderRight]];
        pairs.into_iter().find(|pair| pair.contains(&self))?.into_iter().find(|&other| other != self)
    }
}

/// An axis or button, and its readings at rest and fully pressed. Readings go from 0 to 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Binding {
    pub device: String,
    pub input: String,
    pub rest: f32,
    pub full: f32,
}

impl Binding {
    /// From 0 to 1.
    pub fn press_at(&self, reading: f32) -> f32 {
        Some((reading - self.rest) / (self.full - self.rest))
            .filter(|press| press.is_finite())
            .unwrap_or(0.0)
            .clamp(0.0, 1.0)
    }
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct KeyBindings(pub BTreeMap<Control, String>);

impl KeyBindings {
    /// Whether whatever does the job of a usual key is down. A key that is given a job loses its own.
    pub fn stands_for(&self, usual: &str, is_down: impl Fn(&str) -> bool) -> bool {
        let control = CONTROLS.iter().find(|(.., keys)| keys.contains(&usual));
        match control.and_then(|(control, ..)| self.0.get(control)) {
            Some(key) => is_down(key),
            None => is_down(usual) && self.0.values().all(|key| key != usual),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct WheelSettings {
    /// Degrees from stop to stop, as the wheel's driver has it.
    pub range: f32,
    /// Degrees from full lock to full lock in the game.
    pub rotation: f32,
    /// From -1 to 1. Some drivers push the other way.
    pub force: f32,
}

impl Default for WheelSettings {
    fn default() -> Self {
        Self { range: 900.0, rotation: 360.0, force: 1.0 }
    }
}

impl WheelSettings {
    /// The share of the wheel's travel that gives full lock.
    pub fn lock(self) -> f32 {
        (self.rotation / self.range.max(1.0)).clamp(0.02, 1.0)
    }
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bindings {
    pub keys: KeyBindings,
    pub inputs: BTreeMap<Control, Binding>,
    pub wheel: WheelSettings,
}

impl Bindings {
    /// Whether it has been given a job, and so no longer has its usual one.
    pub fn uses(&self, device: &str, input: &str) -> bool {
        self.inputs.values().any(|binding| binding.device == device && binding.input == input)
    }
}
