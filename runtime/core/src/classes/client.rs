//! What a person sees through and presses.

use super::Instance;
use super::prelude::*;
use crate::CFrame;

/// Keys go by their position on a US keyboard. The last are [`PAD_BUTTONS`].
#[rustfmt::skip]
pub const KEYS: &[&str] = &[
    "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p", "q", "r", "s", "t", "u", "v", "w",
    "x", "y", "z", "0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "up", "down", "left", "right", "space", "enter",
    "escape", "backspace", "shift", "control", "alt", "comma", "period", "minus",
    "buttonA", "buttonB", "buttonX", "buttonY", "buttonL1", "buttonR1", "buttonSelect", "buttonStart",
    "dpadUp", "dpadDown", "dpadLeft", "dpadRight", "stickUp", "stickDown", "stickLeft", "stickRight",
];

/// By their place on an Xbox pad. The last four are its left stick, pushed well over.
pub const PAD_BUTTONS: &[&str] = KEYS.split_at(KEYS.len() - 16).1;

crate::value::choice! {
    /// Who places the camera.
    CameraMode { ThirdPerson = "thirdPerson", FirstPerson = "firstPerson", Scriptable = "scriptable" }
}

class! {
    /// `camera`, in client scripts.
    Camera: Instance [engine_only] {
        stored {
            /// In `"scriptable"` it stays where `cframe` puts it.
            mode: CameraMode [Type::Choice(CameraMode::WORDS)] = CameraMode::ThirdPerson;
            /// Where it is. A write lasts only in the scriptable mode.
            cframe: CFrame [FRAME] = CFrame::IDENTITY;
            /// The height of the view, in degrees. Driving fast widens it, except in the scriptable mode.
            fov: f64 [between(5.0, 150.0)] = 60.0;
            /// Metres from its subject. At 0 it suits the character or vehicle.
            distance: f64 [between(0.0, 10_000.0)] = 0.0;
            /// Whether the speed and the hint of the keys are shown.
            showsReadouts: bool [BOOL] = true;
            /// The size of the picture, in points.
            viewportSize [read_only]: glam::Vec2 [Type::Point] = glam::Vec2::new(1280.0, 720.0);
            /// What it follows in place of the player's character.
            subject: Link [Type::Optional(&Type::Instance(Class::Spatial))] = None;
        }
        methods {
            /// The origin and unit direction of the ray through a point of the screen.
            screenToRay(x: NUMBER, y: NUMBER) -> VECTOR, VECTOR;
            /// The screen's x and y of a point, with its depth as z, and whether it is on the screen.
            worldToScreen(point: VECTOR) -> VECTOR, BOOL;
            /// Jolts the view, which settles within a second. 1 is a heavy crash.
            shake(amount: NOT_NEGATIVE);
        }
        signals {
            /// `shake` was called.
            shaken(amount: NUMBER);
        }
    }
}

class! {
    /// `input`, in client scripts. The screen is measured in points from its top left.
    UserInput: Instance [engine_only] {
        stored {
            /// The pointer, from the left.
            mouseX [read_only]: f64 [NUMBER] = 0.0;
            /// The pointer, from the top.
            mouseY [read_only]: f64 [NUMBER] = 0.0;
            /// The width of the picture.
            screenWidth [read_only]: f64 [NUMBER] = 1280.0;
            /// Its height.
            screenHeight [read_only]: f64 [NUMBER] = 720.0;
            /// The button or TextBox that the arrows or a pad have reached. Write it to open a menu on its first button.
            selected: Link [Type::Optional(&Type::Instance(Class::GuiObject))] = None;
        }
        methods {
            /// Whether the player is asking for that, by key or pad.
            down(action: Type::Choice(&["forward", "back", "left", "right", "jump", "use"])) -> BOOL;
            /// Whether a key is held.
            isKeyDown(key: Type::Choice(KEYS)) -> BOOL;
            /// 1 is the left button, 2 the right and 3 the middle.
            isMouseButtonPressed(button: between(1.0, 3.0)) -> BOOL;
        }
        signals {
            /// A key, or `"mouse1"` to `"mouse3"`, went down.
            inputBegan(name: TEXT, isOverGui: BOOL);
            /// The `"mouse"` or its `"wheel"` moved.
            inputChanged(name: TEXT, delta: Type::Point);
            /// A key or button came up.
            inputEnded(name: TEXT, isOverGui: BOOL);
        }
    }
}

class! {
    /// Offers an action to characters near the part, attachment or model that it is in.
    ProximityPrompt: Instance {
        stored {
            /// Whether it is offered.
            enabled: bool [BOOL] = true;
            /// What it says.
            actionText: Text [TEXT] = "Use".into();
            /// Names of keys, separated by commas. A pad's or a bot's `use` always counts.
            keys: Text [TEXT] = "e".into();
            /// Metres from the middle of a character.
            range: f64 [NOT_NEGATIVE] = 5.0;
        }
        signals {
            /// A character used it. Only the nearest prompt fires.
            triggered [relayed](character: Type::Instance(Class::Character));
            /// The same, with the player.
            triggeredBy(player: Type::Instance(Class::Player));
        }
    }
}

class! {
    /// Names one of a game's own controls, for client scripts. It works from anywhere under `game`.
    InputAction: Instance {
        stored {
            /// Names of keys, pad buttons and mouse buttons, separated by commas, such as `"h, buttonY"`.
            keys: Text [TEXT] = "".into();
            /// Whether it fires.
            enabled: bool [BOOL] = true;
        }
        live {
            /// Whether any of them is held.
            isDown: BOOL;
        }
        signals {
            /// The first of them went down.
            began();
            /// The last of them came up.
            ended();
        }
    }
}
