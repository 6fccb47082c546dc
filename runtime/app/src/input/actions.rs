//! What a key asks of the program, and not of the character.

use super::NamedKey;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Tuning,
    Restart,
    Pause,
    Step,
    Ghost,
    Loop,
}

/// Each action's key, as hints write it. Ctrl is Cmd on a Mac.
const BINDINGS: [(Action, &str); 6] = [
    (Action::Tuning, "Tab"),
    (Action::Restart, "Ctrl+R"),
    (Action::Pause, "F6"),
    (Action::Step, "F7"),
    (Action::Ghost, "F8"),
    (Action::Loop, "F9"),
];

/// The key that scrubs back for as long as it is held.
pub const REWIND_KEY: &str = "Backspace";

impl Action {
    /// What a key of winit's or egui's is bound to.
    pub fn of(key: impl NamedKey, is_command_held: bool) -> Option<Self> {
        let name = format!("{}{}", if is_command_held { "ctrl+" } else { "" }, key.plain_name()?);
        BINDINGS.into_iter().find(|(_, key)| key.eq_ignore_ascii_case(&name)).map(|(action, _)| action)
    }

    pub fn key(self) -> &'static str {
        BINDINGS.into_iter().find(|(action, _)| *action == self).map_or("", |(_, key)| key)
    }
}
