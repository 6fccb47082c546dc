//! What is drawn flat on the screen.

use glam::Vec2;

use super::Instance;
use super::prelude::*;
use crate::UDim2;

crate::value::choice! {
    /// Where text sits across its box.
    TextAlignment { Left = "left", Center = "center", Right = "right" }
}

class! {
    /// Covers the screen and shows the frames, labels and buttons in it, from anywhere under `game`. Inside a
    /// Player, only that player sees it.
    ScreenGui: Instance {
        stored {
            /// Whether it shows.
            enabled: bool [BOOL] = true;
            /// A higher one is drawn over a lower.
            displayOrder: f64 [NUMBER] = 0.0;
        }
    }
}

class! {
    /// A box on the screen, placed within its parent's.
    GuiObject: Instance [engine_only] {
        stored {
            /// Where its anchor point is.
            position: UDim2 [Type::UDim2] = UDim2::default();
            /// Its size.
            size: UDim2 [Type::UDim2] = UDim2::from_array([0.0, 200.0, 0.0, 40.0]);
            /// The point of it that `position` places, from 0, 0 at its top left to 1, 1.
            anchorPoint: Vec2 [Type::Point] = Vec2::ZERO;
            /// Its fill.
            backgroundColor: Color [COLOR] = Color::rgb(0.08, 0.09, 0.11);
            /// At 1 it has no fill, and only a button still catches the pointer.
            backgroundTransparency: f64 [NUMBER] = 0.0;
            /// Points. Half its size makes it round.
            cornerRadius: f64 [NOT_NEGATIVE] = 6.0;
            /// Whether it and its contents show.
            visible: bool [BOOL] = true;
            /// A higher one is drawn over its siblings.
            zIndex: f64 [NUMBER] = 0.0;
        }
        live {
            /// Its top left on the screen, in points.
            absolutePosition: Type::Point;
            /// Its size in points.
            absoluteSize: Type::Point;
        }
    }
}

class! {
    /// A plain box.
    Frame: GuiObject {}
}

class! {
    /// A box with text, which wraps and is never markup.
    GuiText: GuiObject [engine_only] {
        stored {
            /// What it says.
            text: Text [TEXT] = "".into();
            /// The text's colour.
            textColor: Color [COLOR] = Color::rgb(1.0, 1.0, 1.0);
            /// Its height in points.
            textSize: f64 [between(1.0, 200.0)] = 18.0;
            /// At 1 it is invisible.
            textTransparency: f64 [NUMBER] = 0.0;
            /// Where it sits across the box.
            textXAlignment: TextAlignment [Type::Choice(TextAlignment::WORDS)] = TextAlignment::Center;
        }
    }
}

class! {
    /// Shows text.
    TextLabel: GuiText {}
}

class! {
    /// Text that can be clicked.
    TextButton: GuiText {
        defaults {
            GuiObject::backgroundColor = Color::rgb(0.14, 0.38, 0.64);
        }
        signals {
            /// The left button was pressed and let go on it.
            activated();
        }
    }
}
