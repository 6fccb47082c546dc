//! Roblox's properties that change nothing here. A script may write them, and reads a usual value.

use super::View;
use crate::{Class, InstanceId, Tree, Type, Value};

type Usual = fn(&Tree, InstanceId) -> Value;

const ZERO: Usual = |_, _| 0.0.into();
const ONE: Usual = |_, _| 1.0.into();
const YES: Usual = |_, _| true.into();
const NO: Usual = |_, _| false.into();
const NOTHING: Usual = |_, _| Value::Nil;

/// Their names are separated by spaces.
const UNUSED: &[(Class, &str, Usual)] = &[
    (Class::Instance, "Archivable", YES),
    (Class::Part, "TopSurface BottomSurface LeftSurface RightSurface FrontSurface BackSurface FormFactor", NOTHING),
    (Class::Part, "CastShadow", YES),
    (Class::Part, "Locked", NO),
    (Class::Part, "Reflectance RootPriority LocalTransparencyModifier", ZERO),
    (Class::VehicleSeat, "HeadsUpDisplay", NO),
    (Class::Attachment, "Visible", NO),
    (Class::Force, "Visible ReactionTorqueEnabled", NO),
    (Class::Constraint, "Color", NOTHING),
    (Class::Constraint, "Thickness Radius", ZERO),
    (Class::SpringConstraint, "Coils", ZERO),
    (Class::SpringConstraint, "MaxForce", |_, _| f64::INFINITY.into()),
    (Class::HingeConstraint, "MotorMaxAcceleration AngularResponsiveness Restitution", ZERO),
    (Class::PrismaticConstraint, "MotorMaxAcceleration LinearResponsiveness Restitution", ZERO),
    (Class::CylindricalConstraint, "MotorMaxAngularAcceleration", ZERO),
    (Class::BodyVelocity, "P", ZERO),
    (Class::BodyAngularVelocity, "P", ZERO),
    (Class::Light, "Shadows", NO),
    (Class::SpotLight, "Face", NOTHING),
    (Class::Sound, "RollOffMode SoundGroup", NOTHING),
    (Class::Sound, "IsLoaded", YES),
    (Class::ScreenGui, "ResetOnSpawn IgnoreGuiInset", NO),
    (Class::ScreenGui, "ZIndexBehavior", NOTHING),
    (Class::GuiObject, "BorderSizePixel", ZERO),
    (Class::GuiObject, "BorderColor3 BorderMode SizeConstraint AutomaticSize", NOTHING),
    (Class::GuiObject, "Active Selectable AutoButtonColor", YES),
    (Class::GuiText, "TextStrokeTransparency LineHeight", ONE),
    (Class::GuiText, "TextStrokeColor3 TextYAlignment FontSize FontFace", NOTHING),
    (Class::GuiText, "RichText", NO),
    (Class::UserInputService, "KeyboardEnabled MouseEnabled MouseIconEnabled", YES),
    (Class::UserInputService, "TouchEnabled GamepadEnabled VREnabled", NO),
    (Class::UserInputService, "MouseBehavior", NOTHING),
];

pub static UNUSED_VIEWS: std::sync::LazyLock<Vec<View>> = std::sync::LazyLock::new(|| {
    let views = |&(class, names, get): &(Class, &'static str, Usual)| {
        let (help, set) = ("It changes nothing.", super::views::SAME);
        names.split(' ').map(move |name| View { class, name, help, ty: Type::Luau("any"), sources: &[], get, set })
    };
    UNUSED.iter().flat_map(views).collect()
});
