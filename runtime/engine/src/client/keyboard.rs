//! What keys ask of a character and of a seat.

use crate::{DriverInput, Input};

/// Says whether the key of that name is down.
pub struct Keyboard<F>(pub F);

/// Whether it goes from button to button, or chooses one, while one is selected. It does nothing else then.
pub fn is_navigation(key: &str) -> bool {
    super::menus::way_of(key).is_some() || matches!(key, "enter" | "buttonA" | "buttonB")
}

impl<F: Fn(&str) -> bool> Keyboard<F> {
    pub fn inputs(&self) -> (Input, DriverInput) {
        let key = |keys: &[&str]| f64::from(keys.iter().any(|key| self.0(key)));
        let (accelerator, brake) = (key(&["w", "up"]), key(&["s", "down"]));
        let input = Input {
            forward: accelerator - brake,
            right: key(&["d", "right"]) - key(&["a", "left"]),
            jump: self.0("space"),
            interact: self.0("e"),
            ..Input::default()
        };
        let driving = DriverInput {
            accelerator,
            brake,
            handbrake: key(&["space"]),
            clutch: key(&["c"]),
            shift: key(&["shift"]) - key(&["q"]),
            rudder: key(&["x"]) - key(&["z"]),
            recover: self.0("r"),
            ..DriverInput::default()
        };
        (input, driving)
    }
}
