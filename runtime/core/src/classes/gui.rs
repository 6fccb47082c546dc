//! What is drawn flat on the screen.

use glam::Vec2;

use super::Instance;
use super::prelude::*;
use crate::{UDim2, Value};

crate::value::choice! {
    /// Where text sits across its box.
    TextAlignment { Left = "left", Center = "center", Right = "right" }
}

crate::value::choice! {
    Font { Regular = "regular", Bold = "bold", Mono = "mono" }
}

crate::value::choice! {
    FillDirection { Horizontal = "horizontal", Vertical = "vertical" }
}

crate::value::choice! {
    VerticalAlignment { Top = "top", Center = "center", Bottom = "bottom" }
}

crate::value::choice! {
    SortOrder { Name = "name", LayoutOrder = "layoutOrder" }
}

crate::value::choice! {
    /// What a UIStroke outlines.
    StrokeMode { Contextual = "contextual", Border = "border" }
}

crate::value::choice! {
    /// How a picture fills its box.
    ScaleType { Stretch = "stretch", Fit = "fit" }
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
            /// Degrees clockwise about its middle. Its contents turn with it.
            rotation: f64 [NUMBER] = 0.0;
            /// Whether its contents are cut off at its edges, as those are before it is turned.
            clipsDescendants: bool [BOOL] = false;
            /// Where it comes beside a UIListLayout. A lower one is first.
            layoutOrder: f64 [NUMBER] = 0.0;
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
    /// A box with text, which is never markup.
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
            /// Whether a line that is too long goes on in the next.
            textWrapped: bool [BOOL] = true;
            /// Whether the text is as large as fits, in place of `textSize`.
            textScaled: bool [BOOL] = false;
            /// Its typeface.
            font: Font [Type::Choice(Font::WORDS)] = Font::Regular;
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
            /// It was clicked, or chosen by keys or a pad.
            activated();
        }
    }
}

class! {
    /// A line of text that the player can type. While they do, their keys do nothing else.
    TextBox: GuiText {
        stored {
            /// What it says, more faintly, while it is empty.
            placeholderText: Text [TEXT] = "".into();
            /// The most characters that can be typed.
            maxLength: f64 [between(0.0, 5000.0)] = 200.0;
        }
        methods {
            /// Has the player type in it.
            captureFocus();
            /// Ends that.
            releaseFocus();
            /// Whether they are typing in it.
            isFocused() -> BOOL;
        }
        signals {
            /// They began to type in it.
            focused();
            /// They stopped, by Enter or else by Esc or a click elsewhere.
            focusLost(enterPressed: BOOL);
        }
    }
}

class! {
    /// A box with a picture.
    GuiImage: GuiObject [engine_only] {
        defaults {
            GuiObject::backgroundTransparency = 1.0;
            GuiObject::cornerRadius = 0.0;
            GuiObject::size = UDim2::from_array([0.0, 100.0, 0.0, 100.0]);
        }
        stored {
            /// A PNG or JPEG file, such as `"res://images/logo.png"`.
            image: Text [TEXT] = "".into();
            /// Multiplies the picture's colours.
            imageColor: Color [COLOR] = Color::rgb(1.0, 1.0, 1.0);
            /// At 1 it is invisible.
            imageTransparency: f64 [NUMBER] = 0.0;
            /// With `"fit"` it keeps its shape.
            scaleType: ScaleType [Type::Choice(ScaleType::WORDS)] = ScaleType::Stretch;
        }
    }
}

class! {
    /// Shows a picture.
    ImageLabel: GuiImage {}
}

class! {
    /// A picture that can be clicked.
    ImageButton: GuiImage {
        signals {
            /// It was clicked, or chosen by keys or a pad.
            activated();
        }
    }
}

class! {
    /// Shows the frames and labels in it over a part or attachment, facing the camera.
    BillboardGui: Instance {
        stored {
            /// Whether it shows.
            enabled: bool [BOOL] = true;
            /// What it is over, in place of the part, attachment or model that it is in.
            adornee: Link [Type::Optional(&Type::Instance(Class::Spatial))] = None;
            /// Metres, which shrink with distance, and then points, which do not.
            size: UDim2 [Type::UDim2] = UDim2::from_array([0.0, 200.0, 0.0, 40.0]);
            /// Metres from there to its middle, in the world's axes.
            offset: Vec3 [VECTOR] = Vec3::ZERO;
            /// Metres from the camera past which it is hidden.
            maxDistance: f64 [CEILING] = f64::INFINITY;
            /// Whether it shows when something anchored is in the way.
            alwaysOnTop: bool [BOOL] = false;
        }
    }
}

class! {
    /// Puts the boxes beside it in a column or a row, in place of their `position`.
    UIListLayout: Instance {
        stored {
            /// Which.
            fillDirection: FillDirection [Type::Choice(FillDirection::WORDS)] = FillDirection::Vertical;
            /// Between one and the next.
            padding: Value [Type::Length] = Value::Number(0.0);
            /// Where they sit across their parent.
            horizontalAlignment: TextAlignment [Type::Choice(TextAlignment::WORDS)] = TextAlignment::Left;
            /// Where they sit down it.
            verticalAlignment: VerticalAlignment [Type::Choice(VerticalAlignment::WORDS)] = VerticalAlignment::Top;
            /// What puts them in order. Of two that are equal, the older is first.
            sortOrder: SortOrder [Type::Choice(SortOrder::WORDS)] = SortOrder::LayoutOrder;
        }
    }
}

class! {
    /// Keeps its parent's text and contents away from the edges.
    UIPadding: Instance {
        stored {
            /// From the left.
            paddingLeft: Value [Type::Length] = Value::Number(0.0);
            /// From the right.
            paddingRight: Value [Type::Length] = Value::Number(0.0);
            /// From the top.
            paddingTop: Value [Type::Length] = Value::Number(0.0);
            /// From the bottom.
            paddingBottom: Value [Type::Length] = Value::Number(0.0);
        }
    }
}

class! {
    /// Rounds its parent's corners.
    UICorner: Instance {
        stored {
            /// In place of the parent's own. A UDim's scale is a share of the shorter side.
            cornerRadius: Value [Type::Length] = Value::Number(8.0);
        }
    }
}

class! {
    /// Outlines its parent.
    UIStroke: Instance {
        stored {
            /// Whether it shows.
            enabled: bool [BOOL] = true;
            /// Its colour.
            color: Color [COLOR] = Color::rgb(0.0, 0.0, 0.0);
            /// In points.
            thickness: f64 [between(0.0, 100.0)] = 1.0;
            /// At 1 it is invisible.
            transparency: f64 [NUMBER] = 0.0;
            /// With `"contextual"` it outlines the letters of text, and the box of anything else.
            applyStrokeMode: StrokeMode [Type::Choice(StrokeMode::WORDS)] = StrokeMode::Contextual;
        }
    }
}
