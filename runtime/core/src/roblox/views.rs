//! Properties that are another way to see declared ones.

use glam::{EulerRot, Quat, Vec3};

use super::materials::{NEON, own_material, roblox_material};
use crate::classes::*;
use crate::{CFrame, Class, InstanceId, MemberId, Property, Range, Tree, Type, Value};

/// Turns a checked value, and what a source holds now, into what that source is to hold.
type Setter = fn(Value, Value) -> Option<Value>;

pub struct View {
    pub class: Class,
    pub name: &'static str,
    pub help: &'static str,
    pub ty: Type,
    /// The properties that it follows, and that writing it sets.
    pub sources: &'static [MemberId],
    pub get: fn(&Tree, InstanceId) -> Value,
    pub set: Option<Setter>,
}

impl View {
    /// Scripts see this type as a BrickColor, and the tree as a Color.
    pub const BRICK_COLOR: Type = Type::Luau("BrickColor");

    /// The name of its type, if that holds a value for each of its sources. The tree sees it as a list of those.
    pub fn bundle(&self) -> Option<&'static str> {
        if let (Type::Luau(name), 2..) = (self.ty, self.sources.len()) { Some(name) } else { None }
    }

    /// What writing a checked value gives each source, of which `read` says what it holds now.
    pub fn writes(&self, value: &Value, read: impl Fn(&Property) -> Value) -> Option<Vec<(&'static Property, Value)>> {
        let write = |(index, source): (usize, &MemberId)| {
            let (source, own) =
                (source.property()?, if self.bundle().is_some() { value.items().get(index)? } else { value });
            Some((source, self.set?(own.clone(), read(source))?))
        };
        self.sources.iter().enumerate().map(write).collect()
    }

    /// The instance that holds the sources of this view of `id`.
    pub fn holder(&self, tree: &Tree, id: InstanceId) -> InstanceId {
        if self.sources.first().is_some_and(|source| source.class == Class::Game) { tree.game() } else { id }
    }
}

pub(super) const SAME: Option<Setter> = Some(|value, _| Some(value));
const NUMBER: Type = Type::Number(Range::FINITE);
const FOLDER: Type = Type::Instance(Class::Instance);

/// Degrees about X, Y and Z, applied in the order YXZ.
fn orientation(rotation: Quat) -> Value {
    let (y, x, z) = rotation.to_euler(EulerRot::YXZ);
    degrees(Vec3::new(x, y, z))
}

/// To a thousandth, as in Roblox, so that what is written reads back.
fn degrees(radians: Vec3) -> Value {
    ((radians.map(f32::to_degrees) * 1e3).round() / 1e3 + 0.0).into()
}

fn oriented(value: &Value) -> Option<Quat> {
    let Vec3 { x, y, z } = value.get::<Vec3>()?.map(f32::to_radians);
    Some(Quat::from_euler(EulerRot::YXZ, y, x, z))
}

/// `frame`, turned the short way so that its `own` axis lies along `axis`.
fn aimed(frame: CFrame, own: Vec3, axis: &Value) -> Option<Quat> {
    Some(Quat::from_rotation_arc(frame.rotation * own, axis.get::<Vec3>()?.try_normalize()?) * frame.rotation)
}

const fn view(
    class: Class,
    name: &'static str,
    ty: Type,
    help: &'static str,
    get: fn(&Tree, InstanceId) -> Value,
) -> View {
    View { class, name, help, ty, sources: &[], get, set: None }
}

const fn writing(view: View, sources: &'static [MemberId], set: Option<Setter>) -> View {
    View { sources, set, ..view }
}

/// A length that reads as a UDim.
macro_rules! udim {
    ($class:ident :: $property:ident as $name:literal) => {
        writing(
            view(
                Class::$class,
                $name,
                Type::Length,
                concat!("Its `", stringify!($property), "` as a UDim."),
                |tree, id| tree.get(id, $class::$property).length().into(),
            ),
            &[$class::$property.id],
            SAME,
        )
    };
}

macro_rules! bundle {
    ($class:ident, $name:literal, $ty:literal, $help:literal, $($source:expr),*) => {
        writing(
            view(Class::$class, $name, Type::Luau($ty), $help, |tree, id| Value::list([$(tree.get(id, $source)),*])),
            &[$($source.id),*],
            SAME,
        )
    };
}

const CAMERA_TYPES: &[&str] = &["fixed", "attach", "watch", "track", "follow", "custom", "scriptable", "orbital"];

#[rustfmt::skip]
const FONTS: &[&str] = &[
    "legacy", "arial", "arialBold", "sourceSans", "sourceSansBold", "code", "gotham", "gothamMedium", "gothamBold",
    "gothamBlack", "robotoMono",
];

pub static VIEWS: &[View] = &[
    bundle!(
        Part,
        "CustomPhysicalProperties",
        "PhysicalProperties?",
        "Its `density`, `friction` and `elasticity`.",
        Part::density,
        Part::friction,
        Part::elasticity
    ),
    bundle!(
        Part,
        "CurrentPhysicalProperties",
        "PhysicalProperties?",
        "The same.",
        Part::density,
        Part::friction,
        Part::elasticity
    ),
    bundle!(Effect, "Color", "ColorSequence", "Its ends are its two colours.", Effect::colorStart, Effect::colorEnd),
    bundle!(
        Effect,
        "Transparency",
        "NumberSequence",
        "Its ends are its two transparencies.",
        Effect::transparencyStart,
        Effect::transparencyEnd
    ),
    bundle!(
        ParticleEmitter,
        "Size",
        "NumberSequence",
        "Its ends are its two sizes.",
        ParticleEmitter::sizeStart,
        ParticleEmitter::sizeEnd
    ),
    bundle!(
        ParticleEmitter,
        "Lifetime",
        "NumberRange",
        "Its least and its most.",
        ParticleEmitter::lifetimeMin,
        ParticleEmitter::lifetimeMax
    ),
    bundle!(
        ParticleEmitter,
        "Speed",
        "NumberRange",
        "Its least and its most.",
        ParticleEmitter::speedMin,
        ParticleEmitter::speedMax
    ),
    writing(
        view(
            Class::Part,
            "Material",
            Type::Material,
            "The `Enum.Material` nearest its `material`. Neon sets `emission`.",
            |tree, id| {
                let glows = tree.get(id, Part::emission) == NEON;
                if glows { "Neon" } else { roblox_material(tree.text(id, Part::material)) }.into()
            },
        ),
        &[Part::material.id, Part::emission.id],
        Some(|value, now| {
            Some(match (value.as_str()?, now) {
                ("Neon", Value::Number(_)) => NEON.into(),
                (_, Value::Number(glow)) => if glow == NEON { 0.0 } else { glow }.into(),
                (name, _) => own_material(name).into(),
            })
        }),
    ),
    writing(
        view(Class::IntValue, "Value", NUMBER, "Its `value`, rounded.", |tree, id| {
            tree.get(id, IntValue::value).round().into()
        }),
        &[IntValue::value.id],
        Some(|value, _| Some(value.get::<f64>()?.round().into())),
    ),
    writing(
        view(Class::Humanoid, "Health", NUMBER, "Its `health`, and never under 0.", |tree, id| {
            tree.get(id, Humanoid::health).max(0.0).into()
        }),
        &[Humanoid::health.id],
        Some(|value, _| Some(value.get::<f64>()?.max(0.0).into())),
    ),
    writing(
        view(
            Class::Attachment,
            "Rotation",
            Type::Vector,
            "The rotation of its `cframe` in degrees, in the order XYZ.",
            |tree, id| degrees({ tree.local_frame(id).rotation }.to_euler(EulerRot::XYZ).into()),
        ),
        &[Spatial::cframe],
        Some(|value, frame| {
            let Vec3 { x, y, z } = value.get::<Vec3>()?.map(f32::to_radians);
            Some(CFrame { position: frame.get::<CFrame>()?.position, ..CFrame::angles(x, y, z) }.into())
        }),
    ),
    writing(
        view(
            Class::Camera,
            "CameraType",
            Type::Choice(CAMERA_TYPES),
            "`Scriptable` and `Fixed` are the scriptable `mode`.",
            |tree, id| {
                Value::Choice(if tree.get(id, Camera::mode) == CameraMode::Scriptable {
                    "scriptable"
                } else {
                    "custom"
                })
            },
        ),
        &[Camera::mode.id],
        Some(|value, _| {
            let is_scripted = matches!(value.as_str()?, "scriptable" | "fixed");
            Some(if is_scripted { CameraMode::Scriptable } else { CameraMode::ThirdPerson }.into())
        }),
    ),
    writing(
        view(
            Class::Camera,
            "CameraSubject",
            Type::Optional(&FOLDER),
            "Its `subject`. A Humanoid stands for its character.",
            |tree, id| tree.get(id, Camera::subject).into(),
        ),
        &[Camera::subject.id],
        SAME,
    ),
    view(
        Class::World,
        "CurrentCamera",
        Type::Optional(&Type::Instance(Class::Camera)),
        "`camera`, or on the server nil.",
        |_, _| Value::Nil,
    ),
    view(
        Class::Character,
        "PrimaryPart",
        Type::Optional(&Type::Instance(Class::Part)),
        "Its Torso, which is also its `HumanoidRootPart`.",
        |tree, id| tree.find_child(id, "Torso").into(),
    ),
    view(Class::Humanoid, "RootPart", Type::Optional(&Type::Instance(Class::Part)), "The same.", |tree, id| {
        tree.parent(id).and_then(|character| tree.find_child(character, "Torso")).into()
    }),
    udim!(UIListLayout::padding as "Padding"),
    udim!(UIPadding::paddingLeft as "PaddingLeft"),
    udim!(UIPadding::paddingRight as "PaddingRight"),
    udim!(UIPadding::paddingTop as "PaddingTop"),
    udim!(UIPadding::paddingBottom as "PaddingBottom"),
    udim!(UICorner::cornerRadius as "CornerRadius"),
    writing(
        view(
            Class::GuiText,
            "Font",
            Type::Choice(FONTS),
            "Gives it the `font` that is most like that one.",
            |tree, id| {
                Value::Choice(match tree.get(id, GuiText::font) {
                    Font::Regular => "sourceSans",
                    Font::Bold => "sourceSansBold",
                    Font::Mono => "code",
                })
            },
        ),
        &[GuiText::font.id],
        Some(|value, _| {
            let font = match value.as_str()? {
                "code" | "robotoMono" => Font::Mono,
                name if name.ends_with("Bold") || name.ends_with("Black") => Font::Bold,
                _ => Font::Regular,
            };
            Some(font.into())
        }),
    ),
    writing(
        view(
            Class::SpringEffect,
            "stiffness",
            SpringEffect::SIGNED,
            "Writes both coefficients, and reads the positive one.",
            |tree, id| tree.get(id, SpringEffect::positiveCoefficient).into(),
        ),
        &[SpringEffect::positiveCoefficient.id, SpringEffect::negativeCoefficient.id],
        SAME,
    ),
    writing(
        view(
            Class::Spatial,
            "Orientation",
            Type::Vector,
            "Its `rotation` in degrees, in the order YXZ.",
            |tree, id| orientation(tree.pivot(id).rotation),
        ),
        &[Spatial::rotation],
        Some(|value, _| oriented(&value).map(Value::Quat)),
    ),
    writing(
        view(Class::Spatial, "Rotation", Type::Vector, "Its `rotation` in degrees, in the order XYZ.", |tree, id| {
            degrees({ tree.pivot(id).rotation }.to_euler(EulerRot::XYZ).into())
        }),
        &[Spatial::rotation],
        Some(|value, _| {
            let Vec3 { x, y, z } = value.get::<Vec3>()?.map(f32::to_radians);
            Some({ CFrame::angles(x, y, z).rotation }.into())
        }),
    ),
    writing(
        view(Class::Attachment, "Position", Type::Vector, "The position of its `cframe`.", |tree, id| {
            tree.local_frame(id).position.into()
        }),
        &[Spatial::cframe],
        Some(|value, frame| Some(CFrame { position: value.get()?, ..frame.get()? }.into())),
    ),
    writing(
        view(
            Class::Attachment,
            "Orientation",
            Type::Vector,
            "The rotation of its `cframe`, in degrees.",
            |tree, id| orientation(tree.local_frame(id).rotation),
        ),
        &[Spatial::cframe],
        Some(|value, frame| Some(CFrame { rotation: oriented(&value)?, ..frame.get()? }.into())),
    ),
    writing(
        view(Class::Attachment, "Axis", Type::Vector, "The X axis of its `cframe`.", |tree, id| {
            tree.local_frame(id).right().into()
        }),
        &[Spatial::cframe],
        Some(|value, frame| Some(CFrame { rotation: aimed(frame.get()?, Vec3::X, &value)?, ..frame.get()? }.into())),
    ),
    writing(
        view(Class::Attachment, "WorldAxis", Type::Vector, "Its X axis in the world.", |tree, id| {
            tree.world_frame(id).right().into()
        }),
        &[Spatial::worldCframe],
        Some(|value, frame| Some(CFrame { rotation: aimed(frame.get()?, Vec3::X, &value)?, ..frame.get()? }.into())),
    ),
    writing(
        view(Class::Attachment, "WorldOrientation", Type::Vector, "Its `rotation` in degrees.", |tree, id| {
            orientation(tree.pivot(id).rotation)
        }),
        &[Spatial::rotation],
        Some(|value, _| oriented(&value).map(Value::Quat)),
    ),
    writing(
        view(Class::Part, "BrickColor", View::BRICK_COLOR, "The named colour nearest its `color`.", |tree, id| {
            tree.get(id, Part::color).into()
        }),
        &[Part::color.id],
        SAME,
    ),
    writing(
        view(
            Class::Part,
            "Size",
            Type::Vector,
            "Its `size`. A side below 0.001 is raised to that, so a spring may overshoot.",
            |tree, id| tree.get(id, Part::size).into(),
        ),
        &[Part::size.id],
        Some(|value, _| Some(value.get::<Vec3>()?.max(Vec3::splat(0.001)).into())),
    ),
    view(Class::Part, "Mass", NUMBER, "The same as `getMass()`.", |tree, id| tree.mass(id).into()),
    writing(
        view(Class::BaseScript, "Disabled", Type::Bool, "The opposite of `enabled`.", |tree, id| {
            (!tree.get(id, BaseScript::enabled)).into()
        }),
        &[BaseScript::enabled.id],
        Some(|value, _| Some((!value.get::<bool>()?).into())),
    ),
    writing(
        view(Class::World, "Gravity", NUMBER, "The same as `game.gravity`.", |tree, _| {
            tree.get(tree.game(), Game::gravity).into()
        }),
        &[Game::gravity.id],
        SAME,
    ),
    writing(
        view(Class::World, "GlobalWind", Type::Vector, "The same as `game.wind`.", |tree, _| {
            tree.get(tree.game(), Game::wind).into()
        }),
        &[Game::wind.id],
        SAME,
    ),
    view(Class::Game, "ReplicatedStorage", FOLDER, "The tree of `shared/`.", |tree, id| {
        tree.find_child(id, "shared").into()
    }),
    view(Class::Game, "ServerScriptService", FOLDER, "The tree of `server/`.", |tree, id| {
        tree.find_child(id, "server").into()
    }),
    view(
        Class::Players,
        "LocalPlayer",
        Type::Optional(&Type::Instance(Class::Player)),
        "The person at the window, or on the server nil.",
        |_, _| Value::Nil,
    ),
    view(Class::Player, "UserId", NUMBER, "Its `id` as a number.", |tree, id| {
        tree.text(id, Player::id).parse::<f64>().ok().into()
    }),
    view(Class::Player, "DisplayName", Type::Text, "Its `name`.", |tree, id| tree.get(id, Instance::name).into()),
    view(
        Class::Humanoid,
        "SeatPart",
        Type::Optional(&Type::Instance(Class::Seat)),
        "The seat that it is in.",
        |tree, id| tree.seat_of(id).into(),
    ),
];
