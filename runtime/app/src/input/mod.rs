//! What a person presses: the keys of the program, the keys of the game, and pads.

mod actions;
mod controls;
mod pads;

pub use actions::{Action, REWIND_KEY};
pub use controls::{BUTTONS, Controls};
pub use pads::Pads;

/// The name of a key of winit's or egui's, the same for both, in lower case and without its side.
fn key_name(key: impl std::fmt::Debug) -> String {
    let name = format!("{key:?}").to_lowercase();
    let name = ["key", "digit", "num", "arrow"].iter().find_map(|kind| name.strip_prefix(kind)).unwrap_or(&name);
    let bare = ["left", "right"].iter().find_map(|side| name.strip_suffix(side)).filter(|bare| !bare.is_empty());
    bare.unwrap_or(name).to_owned()
}

#[cfg(test)]
mod tests {
    use egui::Key;
    use winit::keyboard::KeyCode;

    use super::key_name;

    #[test]
    fn both_libraries_keys_get_the_same_names() {
        let names = ["a", "1", "left", "shift", "alt", "f1"];
        assert_eq!(
            [KeyCode::KeyA, KeyCode::Digit1, KeyCode::ArrowLeft, KeyCode::ShiftRight, KeyCode::AltLeft, KeyCode::F1]
                .map(key_name),
            names
        );
        assert_eq!([Key::A, Key::Num1, Key::ArrowLeft, Key::ShiftRight, Key::AltLeft, Key::F1].map(key_name), names);
    }
}
