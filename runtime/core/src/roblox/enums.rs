//! The part of `Enum` that something here takes or gives.

use super::pascal_case;

pub struct Enum {
    pub name: &'static str,
    pub items: &'static [(&'static str, u16)],
}

pub static ENUMS: [Enum; 19] = [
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
    Enum { name: "RaycastFilterType", items: &[("Exclude", 0), ("Include", 1)] },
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
