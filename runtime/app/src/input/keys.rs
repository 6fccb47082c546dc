//! One name for each key, whether winit reports it or egui does.

use egui::Key;
use winit::keyboard::KeyCode;

#[rustfmt::skip]
const NAMES: &[(&str, KeyCode, Key)] = &[
    ("a", KeyCode::KeyA, Key::A), ("b", KeyCode::KeyB, Key::B),
    ("c", KeyCode::KeyC, Key::C), ("d", KeyCode::KeyD, Key::D),
    ("e", KeyCode::KeyE, Key::E), ("f", KeyCode::KeyF, Key::F),
    ("g", KeyCode::KeyG, Key::G), ("h", KeyCode::KeyH, Key::H),
    ("i", KeyCode::KeyI, Key::I), ("j", KeyCode::KeyJ, Key::J),
    ("k", KeyCode::KeyK, Key::K), ("l", KeyCode::KeyL, Key::L),
    ("m", KeyCode::KeyM, Key::M), ("n", KeyCode::KeyN, Key::N),
    ("o", KeyCode::KeyO, Key::O), ("p", KeyCode::KeyP, Key::P),
    ("q", KeyCode::KeyQ, Key::Q), ("r", KeyCode::KeyR, Key::R),
    ("s", KeyCode::KeyS, Key::S), ("t", KeyCode::KeyT, Key::T),
    ("u", KeyCode::KeyU, Key::U), ("v", KeyCode::KeyV, Key::V),
    ("w", KeyCode::KeyW, Key::W), ("x", KeyCode::KeyX, Key::X),
    ("y", KeyCode::KeyY, Key::Y), ("z", KeyCode::KeyZ, Key::Z),
    ("0", KeyCode::Digit0, Key::Num0), ("1", KeyCode::Digit1, Key::Num1),
    ("2", KeyCode::Digit2, Key::Num2), ("3", KeyCode::Digit3, Key::Num3),
    ("4", KeyCode::Digit4, Key::Num4), ("5", KeyCode::Digit5, Key::Num5),
    ("6", KeyCode::Digit6, Key::Num6), ("7", KeyCode::Digit7, Key::Num7),
    ("8", KeyCode::Digit8, Key::Num8), ("9", KeyCode::Digit9, Key::Num9),
    ("up", KeyCode::ArrowUp, Key::ArrowUp), ("down", KeyCode::ArrowDown, Key::ArrowDown),
    ("left", KeyCode::ArrowLeft, Key::ArrowLeft), ("right", KeyCode::ArrowRight, Key::ArrowRight),
    ("space", KeyCode::Space, Key::Space), ("enter", KeyCode::Enter, Key::Enter),
    ("escape", KeyCode::Escape, Key::Escape), ("backspace", KeyCode::Backspace, Key::Backspace),
    ("tab", KeyCode::Tab, Key::Tab), ("comma", KeyCode::Comma, Key::Comma),
    ("period", KeyCode::Period, Key::Period), ("minus", KeyCode::Minus, Key::Minus),
    ("f6", KeyCode::F6, Key::F6), ("f7", KeyCode::F7, Key::F7),
    ("f8", KeyCode::F8, Key::F8), ("f9", KeyCode::F9, Key::F9),
    ("shift", KeyCode::ShiftLeft, Key::ShiftLeft), ("shift", KeyCode::ShiftRight, Key::ShiftRight),
    ("control", KeyCode::ControlLeft, Key::ControlLeft), ("control", KeyCode::ControlRight, Key::ControlRight),
    ("alt", KeyCode::AltLeft, Key::AltLeft), ("alt", KeyCode::AltRight, Key::AltRight),
];

pub trait NamedKey: Copy {
    /// In lower case and without its side. Nothing for a key that has no use here.
    fn plain_name(self) -> Option<&'static str>;
}

impl NamedKey for KeyCode {
    fn plain_name(self) -> Option<&'static str> {
        NAMES.iter().find(|(_, code, _)| *code == self).map(|(name, ..)| *name)
    }
}

impl NamedKey for Key {
    fn plain_name(self) -> Option<&'static str> {
        NAMES.iter().find(|(.., key)| *key == self).map(|(name, ..)| *name)
    }
}

#[cfg(test)]
mod tests {
    use skidpad_core::classes::{KEYS, PAD_BUTTONS};

    use super::NAMES;

    #[test]
    fn every_key_that_scripts_know_can_be_pressed() {
        for key in KEYS.iter().filter(|key| !PAD_BUTTONS.contains(key)) {
            assert!(NAMES.iter().any(|(name, ..)| name == key), "{key}");
        }
    }
}
