//! The part of `Enum` that something here takes or gives.

use super::pascal_case;

pub struct Enum {
    pub name: &'static str,
    pub items: &'static [(&'static str, u16)],
}

pub static ENUMS: [Enum; 35] = [
    Enum { name: "ActuatorRelativeTo", items: &[("Attachment0", 0), ("Attachment1", 1), ("World", 2)] },
    Enum { name: "ActuatorType", items: &[("None", 0), ("Motor", 1), ("Servo", 2)] },
    Enum { name: "Axis", items: &[("X", 0), ("Y", 1), ("Z", 2)] },
    Enum { name: "EasingDirection", items: &[("In", 0), ("Out", 1), ("InOut", 2)] },
    Enum {
        name: "EasingStyle",
        items: &[
            ("Linear", 0),
            ("Sine", 1),
            ("Back", 2),
            ("Quad", 3),
            ("Quart", 4),
            ("Quint", 5),
            ("Bounce", 6),
            ("Elastic", 7),
            ("Exponential", 8),
            ("Circular", 9),
            ("Cubic", 10),
        ],
    },
    Enum {
        name: "NormalId",
        items: &[("Right", 0), ("Top", 1), ("Back", 2), ("Left", 3), ("Bottom", 4), ("Front", 5)],
    },
    Enum { name: "PartType", items: &[("Ball", 0), ("Block", 1), ("Cylinder", 2), ("Wedge", 3), ("CornerWedge", 4)] },
    Enum {
        name: "PlaybackState",
        items: &[("Begin", 0), ("Delayed", 1), ("Playing", 2), ("Paused", 3), ("Completed", 4), ("Cancelled", 5)],
    },
    Enum { name: "RaycastFilterType", items: &[("Exclude", 0), ("Include", 1), ("Blacklist", 0), ("Whitelist", 1)] },
    Enum {
        name: "RenderPriority",
        items: &[("First", 0), ("Input", 100), ("Camera", 200), ("Character", 300), ("Last", 2000)],
    },
    Enum { name: "RotationOrder", items: &[("XYZ", 0), ("XZY", 1), ("YZX", 2), ("YXZ", 3), ("ZXY", 4), ("ZYX", 5)] },
    Enum { name: "TextXAlignment", items: &[("Left", 0), ("Right", 1), ("Center", 2)] },
    Enum { name: "ApplyStrokeMode", items: &[("Contextual", 0), ("Border", 1)] },
    Enum { name: "FillDirection", items: &[("Horizontal", 0), ("Vertical", 1)] },
    Enum {
        name: "Font",
        items: &[
            ("Legacy", 0),
            ("Arial", 1),
            ("ArialBold", 2),
            ("SourceSans", 3),
            ("SourceSansBold", 4),
            ("Code", 10),
            ("Gotham", 17),
            ("GothamMedium", 18),
            ("GothamBold", 19),
            ("GothamBlack", 20),
            ("RobotoMono", 41),
        ],
    },
    Enum { name: "HorizontalAlignment", items: &[("Center", 0), ("Left", 1), ("Right", 2)] },
    Enum { name: "ScaleType", items: &[("Stretch", 0), ("Fit", 3)] },
    Enum { name: "SortOrder", items: &[("Name", 0), ("LayoutOrder", 2)] },
    Enum { name: "VerticalAlignment", items: &[("Center", 0), ("Top", 1), ("Bottom", 2)] },
    Enum { name: "KeyCode", items: super::keys::KEY_CODES },
    Enum { name: "Material", items: super::materials::MATERIALS },
    Enum { name: "UserInputState", items: &[("Begin", 0), ("Change", 1), ("End", 2), ("Cancel", 3), ("None", 4)] },
    Enum {
        name: "UserInputType",
        items: &[
            ("MouseButton1", 0),
            ("MouseButton2", 1),
            ("MouseButton3", 2),
            ("MouseWheel", 3),
            ("MouseMovement", 4),
            ("Touch", 7),
            ("Keyboard", 8),
            ("Focus", 9),
            ("Gamepad1", 12),
            ("Gamepad2", 13),
            ("TextInput", 20),
            ("None", 22),
        ],
    },
    Enum {
        name: "CameraType",
        items: &[
            ("Fixed", 0),
            ("Attach", 1),
            ("Watch", 2),
            ("Track", 3),
            ("Follow", 4),
            ("Custom", 5),
            ("Scriptable", 6),
            ("Orbital", 7),
        ],
    },
    Enum { name: "OrientationAlignmentMode", items: &[("OneAttachment", 0), ("TwoAttachment", 1)] },
    // The rest are for properties that change nothing here.
    Enum {
        name: "SurfaceType",
        items: &[
            ("Smooth", 0),
            ("Glue", 1),
            ("Weld", 2),
            ("Studs", 3),
            ("Inlet", 4),
            ("Universal", 5),
            ("SmoothNoOutlines", 10),
        ],
    },
    Enum { name: "FormFactor", items: &[("Symmetric", 0), ("Brick", 1), ("Plate", 2), ("Custom", 3)] },
    Enum {
        name: "FontSize",
        items: &[
            ("Size8", 0),
            ("Size9", 1),
            ("Size10", 2),
            ("Size11", 3),
            ("Size12", 4),
            ("Size14", 5),
            ("Size18", 6),
            ("Size24", 7),
            ("Size36", 8),
            ("Size48", 9),
            ("Size28", 10),
            ("Size32", 11),
            ("Size42", 12),
            ("Size60", 13),
            ("Size96", 14),
        ],
    },
    Enum { name: "TextYAlignment", items: &[("Top", 0), ("Center", 1), ("Bottom", 2)] },
    Enum { name: "ZIndexBehavior", items: &[("Global", 0), ("Sibling", 1)] },
    Enum { name: "SizeConstraint", items: &[("RelativeXY", 0), ("RelativeXX", 1), ("RelativeYY", 2)] },
    Enum { name: "AutomaticSize", items: &[("None", 0), ("X", 1), ("Y", 2), ("XY", 3)] },
    Enum { name: "BorderMode", items: &[("Outline", 0), ("Middle", 1), ("Inset", 2)] },
    Enum { name: "RollOffMode", items: &[("Inverse", 0), ("Linear", 1), ("LinearSquare", 2), ("InverseTapered", 3)] },
    Enum { name: "MouseBehavior", items: &[("Default", 0), ("LockCenter", 1), ("LockCurrentPosition", 2)] },
];

/// Places in [`ENUMS`] and in that enum's items.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EnumItem {
    pub family: u8,
    pub index: u8,
}

impl Enum {
    /// Its place in [`ENUMS`].
    pub fn named(name: &str) -> Option<u8> {
        ENUMS.iter().position(|family| family.name == name).map(|family| family as u8)
    }

    /// The one whose items are a property's words.
    pub fn of_words(words: &[&str]) -> Option<u8> {
        (0..ENUMS.len() as u8).find(|&family| Self::has_all(family, words))
    }

    /// Two enums may, as for text's alignment and a list's.
    pub fn has_all(family: u8, words: &[&str]) -> bool {
        words.iter().all(|word| EnumItem::named(family, &pascal_case(word)).is_some())
    }
}

impl EnumItem {
    pub fn all(family: u8) -> impl Iterator<Item = Self> {
        (0..ENUMS[usize::from(family)].items.len() as u8).map(move |index| Self { family, index })
    }

    /// The item of that name, with or without its capital.
    pub fn named(family: u8, name: &str) -> Option<Self> {
        Self::all(family).find(|item| item.name().eq_ignore_ascii_case(name) && item.name().get(1..) == name.get(1..))
    }

    /// The same, by its enum's name.
    pub fn of(family: &str, name: &str) -> Option<Self> {
        Self::named(Enum::named(family)?, name)
    }

    pub fn family(self) -> &'static Enum {
        &ENUMS[usize::from(self.family)]
    }

    pub fn name(self) -> &'static str {
        self.family().items[usize::from(self.index)].0
    }

    pub fn value(self) -> u16 {
        self.family().items[usize::from(self.index)].1
    }
}

impl std::fmt::Display for EnumItem {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Enum.{}.{}", self.family().name, self.name())
    }
}
