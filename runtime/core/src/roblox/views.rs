//! Properties that are another way to see declared ones.

use glam::{EulerRot, Quat, Vec3};

use crate::classes::*;
use crate::{CFrame, Class, InstanceId, MemberId, Range, Tree, Type, Value};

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

    /// The instance that holds the sources of this view of `id`.
    pub fn holder(&self, tree: &Tree, id: InstanceId) -> InstanceId {
        if self.sources.first().is_some_and(|source| source.class == Class::Game) { tree.game() } else { id }
    }
}

const SAME: Option<Setter> = Some(|value, _| Some(value));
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

#[rustfmt::skip]
const FONTS: &[&str] = &[
    "legacy", "arial", "arialBold", "sourceSans", "sourceSansBold", "code", "gotham", "gothamMedium", "gothamBold",
    "gothamBlack", "robotoMono",
];

pub static VIEWS: &[View] = &[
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
        "Nil, as on any server.",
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
