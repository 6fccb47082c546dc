//! `Enum.KeyCode`, and which of its items are keys that Skidpad hears.

#[rustfmt::skip]
pub const KEY_CODES: &[(&str, u16)] = &[
    ("Unknown", 0), ("Backspace", 8), ("Tab", 9), ("Return", 13), ("Escape", 27), ("Space", 32), ("Quote", 39), ("Comma", 44),
    ("Minus", 45), ("Period", 46), ("Slash", 47), ("Zero", 48), ("One", 49), ("Two", 50), ("Three", 51), ("Four", 52),
    ("Five", 53), ("Six", 54), ("Seven", 55), ("Eight", 56), ("Nine", 57), ("Semicolon", 59), ("Equals", 61),
    ("LeftBracket", 91), ("BackSlash", 92), ("RightBracket", 93), ("Backquote", 96),
    ("A", 97), ("B", 98), ("C", 99), ("D", 100), ("E", 101), ("F", 102), ("G", 103), ("H", 104), ("I", 105), ("J", 106),
    ("K", 107), ("L", 108), ("M", 109), ("N", 110), ("O", 111), ("P", 112), ("Q", 113), ("R", 114), ("S", 115), ("T", 116),
    ("U", 117), ("V", 118), ("W", 119), ("X", 120), ("Y", 121), ("Z", 122), ("Delete", 127),
    ("KeypadZero", 256), ("KeypadOne", 257), ("KeypadTwo", 258), ("KeypadThree", 259), ("KeypadFour", 260),
    ("KeypadFive", 261), ("KeypadSix", 262), ("KeypadSeven", 263), ("KeypadEight", 264), ("KeypadNine", 265),
    ("KeypadMinus", 269), ("KeypadPlus", 270), ("KeypadEnter", 271), ("Up", 273), ("Down", 274), ("Right", 275), ("Left", 276),
    ("Insert", 277), ("Home", 278), ("End", 279), ("PageUp", 280), ("PageDown", 281),
    ("F1", 282), ("F2", 283), ("F3", 284), ("F4", 285), ("F5", 286), ("F6", 287), ("F7", 288), ("F8", 289), ("F9", 290),
    ("F10", 291), ("F11", 292), ("F12", 293), ("CapsLock", 301), ("RightShift", 303), ("LeftShift", 304),
    ("RightControl", 305), ("LeftControl", 306), ("RightAlt", 307), ("LeftAlt", 308),
    ("ButtonX", 1000), ("ButtonY", 1001), ("ButtonA", 1002), ("ButtonB", 1003), ("ButtonR1", 1004), ("ButtonL1", 1005),
    ("ButtonR2", 1006), ("ButtonL2", 1007), ("ButtonR3", 1008), ("ButtonL3", 1009), ("ButtonStart", 1010),
    ("ButtonSelect", 1011), ("DPadLeft", 1012), ("DPadRight", 1013), ("DPadUp", 1014), ("DPadDown", 1015),
    ("Thumbstick1", 1016), ("Thumbstick2", 1017),
];

/// Where the two names differ by more than their capitals.
#[rustfmt::skip]
const RENAMED: [(&str, &str); 14] = [
    ("enter", "Return"), ("shift", "LeftShift"), ("control", "LeftControl"), ("alt", "LeftAlt"), ("0", "Zero"), ("1", "One"),
    ("2", "Two"), ("3", "Three"), ("4", "Four"), ("5", "Five"), ("6", "Six"), ("7", "Seven"), ("8", "Eight"), ("9", "Nine"),
];

/// Roblox's name for one of [`KEYS`](crate::classes::KEYS).
pub fn key_code(key: &str) -> Option<&'static str> {
    let name = RENAMED.iter().find(|(own, _)| *own == key).map_or(key, |(_, roblox)| roblox);
    KEY_CODES.iter().map(|(code, _)| *code).find(|code| code.eq_ignore_ascii_case(name))
}
