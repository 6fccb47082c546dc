//! Roblox's spelling of the same objects. The names and numbers are those of Roblox's engine reference.

mod brick_color;
mod enums;
mod keys;
mod materials;
mod services;
mod unused;
mod views;

use std::borrow::Cow;

pub use brick_color::BrickColor;
pub use enums::{ENUMS, Enum, EnumItem};
pub use keys::key_code;
pub use materials::{MATERIALS, physics_of, roblox_material};
pub use services::{IMPLIED, SERVICES};
pub use views::{VIEWS, View};

use crate::classes::*;
use crate::{Class, MemberId};

/// Where Roblox's name is not a member's own with a capital. The first for a member is its usual one.
pub const ALIASES: &[(Class, &str, MemberId)] = &[
    (Class::Instance, "GetChildren", Instance::children),
    (Class::Instance, "GetDescendants", Instance::descendants),
    (Class::Instance, "FindFirstAncestor", Instance::firstAncestor),
    (Class::Spatial, "CFrame", Spatial::worldCframe),
    (Class::Spatial, "WorldCFrame", Spatial::worldCframe),
    (Class::Attachment, "CFrame", Spatial::cframe),
    (Class::Attachment, "WorldPosition", Spatial::position),
    (Class::Model, "GetPrimaryPartCFrame", Spatial::getPivot),
    (Class::Model, "SetPrimaryPartCFrame", Spatial::pivotTo),
    (Class::Part, "CanCollide", Part::collides.id),
    (Class::Part, "AssemblyLinearVelocity", Part::velocity.id),
    (Class::Part, "AssemblyAngularVelocity", Part::angularVelocity.id),
    (Class::Part, "RotVelocity", Part::angularVelocity.id),
    (Class::VehicleSeat, "ThrottleFloat", VehicleSeat::throttle.id),
    (Class::VehicleSeat, "SteerFloat", VehicleSeat::steer.id),
    (Class::GuiObject, "BackgroundColor3", GuiObject::backgroundColor.id),
    (Class::GuiText, "TextColor3", GuiText::textColor.id),
    (Class::TextButton, "MouseButton1Click", TextButton::activated),
    (Class::ImageButton, "MouseButton1Click", ImageButton::activated),
    (Class::GuiImage, "ImageColor3", GuiImage::imageColor.id),
    (Class::BillboardGui, "StudsOffsetWorldSpace", BillboardGui::offset.id),
    (Class::BillboardGui, "StudsOffset", BillboardGui::offset.id),
    (Class::Sound, "PlaybackSpeed", Sound::pitch.id),
    (Class::Sound, "IsPlaying", Sound::playing.id),
    (Class::BaseSound, "RollOffMinDistance", BaseSound::minDistance.id),
    (Class::BaseSound, "RollOffMaxDistance", BaseSound::maxDistance.id),
    (Class::BaseStore, "GetAsync", BaseStore::get),
    (Class::BaseStore, "SetAsync", BaseStore::set),
    (Class::BaseStore, "RemoveAsync", BaseStore::remove),
    (Class::BaseStore, "UpdateAsync", BaseStore::update),
    (Class::OrderedStore, "IncrementAsync", OrderedStore::increment),
    (Class::InputAction, "Pressed", InputAction::began),
    (Class::InputAction, "Released", InputAction::ended),
    (Class::Camera, "CFrame", Camera::cframe.id),
    (Class::Camera, "FieldOfView", Camera::fov.id),
    (Class::Lighting, "ClockTime", Lighting::timeOfDay.id),
    (Class::SpotLight, "Angle", SpotLight::beamAngle.id),
    (Class::ProximityPrompt, "MaxActivationDistance", ProximityPrompt::range.id),
    (Class::BaseRemote, "OnServerEvent", BaseRemote::onServerPlayer),
    (Class::BaseRemote, "OnClientEvent", BaseRemote::onClient),
    (Class::Game, "Workspace", Game::world.id),
    (Class::Players, "GetPlayers", Players::list),
    (Class::Players, "GetPlayerFromCharacter", Players::playerOf),
    (Class::Players, "PlayerAdded", Players::joined),
    (Class::Players, "PlayerRemoving", Players::leaving),
    (Class::Players, "CharacterAutoLoads", Players::autoSpawn.id),
    (Class::Player, "LoadCharacter", Player::spawn),
    (Class::ProximityPrompt, "maxActivationDistance", ProximityPrompt::range.id),
    (Class::ProximityPrompt, "Triggered", ProximityPrompt::triggeredBy),
    (Class::Humanoid, "Seated", Humanoid::seatedIn),
    (Class::MeshPart, "MeshId", MeshPart::mesh.id),
    (Class::MeshPart, "meshId", MeshPart::mesh.id),
    (Class::Camera, "CoordinateFrame", Camera::cframe.id),
    (Class::BodyGyro, "CFrame", BodyGyro::cframe.id),
    (Class::AlignOrientation, "CFrame", AlignOrientation::cframe.id),
    (Class::Sound, "MaxDistance", BaseSound::maxDistance.id),
    (Class::Sound, "EmitterSize", BaseSound::minDistance.id),
    (Class::Part, "GetConnectedParts", Part::getAssemblyParts),
];

/// [`VIEWS`], and the properties that change nothing.
pub fn all_views() -> impl Iterator<Item = &'static View> {
    VIEWS.iter().chain(&*unused::UNUSED_VIEWS)
}

/// The class that stands for one of Roblox's, and for a part, its shape.
pub fn class_for(name: &str) -> Result<(Class, Option<crate::Shape>), String> {
    Ok(match name {
        "WedgePart" => (Class::Part, Some(crate::Shape::Wedge)),
        "CornerWedgePart" => (Class::Part, Some(crate::Shape::CornerWedge)),
        "TrussPart" => (Class::Part, None),
        "ManualWeld" | "Snap" | "Glue" => (Class::Weld, None),
        "Motor" => (Class::Motor6D, None),
        "ScrollingFrame" | "CanvasGroup" => (Class::Frame, None),
        "SurfaceLight" => (Class::SpotLight, None),
        _ => (Class::named(name)?, None),
    })
}

/// `name` with a capital.
pub fn pascal_case(name: &str) -> String {
    let mut name = name.to_owned();
    name.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    name
}

/// What Roblox calls a member of `class`.
pub fn name_of(class: Class, member: MemberId) -> Cow<'static, str> {
    match ALIASES.iter().find(|(own, _, id)| class.is_a(*own) && *id == member) {
        _ if member == Spatial::cframe => "CFrame".into(),
        Some((_, name, _)) => (*name).into(),
        None => pascal_case(member.name()).into(),
    }
}

impl Class {
    /// Roblox's `IsA`, to which a class that Skidpad lacks is simply not this one.
    pub fn is_a_roblox(self, name: &str) -> bool {
        match name {
            "Object" => true,
            "BasePart" | "FormFactorPart" => self.is_a(Self::Part),
            "PVInstance" => self == Self::World || (self.is_a(Self::Spatial) && self != Self::Attachment),
            "Model" => matches!(self, Self::Model | Self::World | Self::Character),
            "Workspace" | "WorldRoot" => self == Self::World,
            "DataModel" | "ServiceProvider" => self == Self::Game,
            "LuaSourceContainer" => self.is_a(Self::SourceContainer),
            "Constraint" => self.is_a(Self::Constraint) || (self.is_a(Self::Force) && !self.is_a(Self::BodyMover)),
            "JointInstance" => self.is_a(Self::Weld),
            "WeldConstraint" => self == Self::WeldConstraint,
            "RemoteEvent" => self.is_a(Self::Remote),
            "GuiButton" => matches!(self, Self::TextButton | Self::ImageButton),
            "ValueBase" => self.name().ends_with("Value"),
            _ => self.lineage().any(|class| class.name() == name),
        }
    }
}
