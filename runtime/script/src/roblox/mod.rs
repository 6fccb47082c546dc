//! Roblox's constructors, value types, services and globals, over the same objects.

mod bundles;
mod color;
mod enums;
mod frame;
mod globals;
mod groups;
mod input;
mod instance;
mod invoking;
mod plane;
mod random;
mod ray;
mod raycast;
mod sequences;
mod services;
mod tags;
mod vector;

use rustc_hash::FxHashMap;
use skidpad_core::Class;
use skidpad_core::roblox::EnumItem;
use slotmap::SlotMap;

pub use bundles::{PHYSICAL, push_bundle, unbundle};
pub use color::{BRICK_COLOR, push_brick_color, read_brick_color};
pub use enums::{ENUM, ENUM_ITEM, ENUMS, read_item};
pub use globals::FUNCTIONS;
pub use input::INPUT_OBJECT;
pub use plane::{RECT, UDIM, UDIM2, UDim, VECTOR2, new_udim2};
pub use random::RANDOM;
pub use ray::RAY;
pub use raycast::{PARAMS, ParamsId, RESULT};
pub use sequences::{COLOR_SEQUENCE, KEYPOINT, NUMBER_KEYPOINT, NUMBER_RANGE, NUMBER_SEQUENCE};
pub use services::is_service;
pub use tags::Collections;

use crate::library::{Builtin, Library};
use crate::luau::Ref;
use crate::signals::SignalId;

pub static LIBRARIES: [&Library; 20] = [
    &vector::LIBRARY,
    &frame::LIBRARY,
    &color::COLOR3,
    &color::BRICK_COLORS,
    &plane::VECTOR2S,
    &plane::UDIMS,
    &plane::UDIM2S,
    &plane::RECTS,
    &sequences::NUMBER_RANGES,
    &sequences::COLOR_SEQUENCES,
    &sequences::KEYPOINTS,
    &sequences::NUMBER_SEQUENCES,
    &sequences::NUMBER_KEYPOINTS,
    &ray::LIBRARY,
    &bundles::LIBRARY,
    &crate::tweens::TWEEN_INFOS,
    &random::LIBRARY,
    &raycast::LIBRARY,
    &instance::LIBRARY,
    &globals::DEBUG,
];

/// Methods that take other arguments, or mean something else, than any declared one.
pub static METHODS: [(Class, &[Builtin]); 13] = [
    (Class::Instance, instance::INSTANCE),
    (Class::Model, instance::MODEL),
    (Class::Humanoid, instance::HUMANOID),
    (Class::BindableEvent, instance::BINDABLE_EVENT),
    (Class::World, raycast::WORLD),
    (Class::Game, services::GAME),
    (Class::HttpService, services::HTTP_SERVICE),
    (Class::PhysicsService, groups::PHYSICS_SERVICE),
    (Class::UserInputService, input::USER_INPUT_SERVICE),
    (Class::RemoteFunction, invoking::REMOTE_FUNCTION),
    (Class::RunService, services::RUN_SERVICE),
    (Class::TweenService, crate::tweens::TWEEN_SERVICE),
    (Class::CollectionService, tags::COLLECTION_SERVICE),
];

/// The members that Roblox adds to a value type of Skidpad's own.
pub fn members_of(type_name: &str) -> &'static [Builtin] {
    match type_name {
        "Vector3" => vector::MEMBERS,
        "CFrame" => frame::MEMBERS,
        "Color" => color::MEMBERS,
        _ => &[],
    }
}

#[derive(Default)]
pub struct State {
    /// Each enum and item is one userdata, so that it works as a table key.
    enums: FxHashMap<(u8, Option<EnumItem>), Ref>,
    pub params: SlotMap<ParamsId, raycast::Params>,
    /// Each `BindToRenderStep` by priority, with its name and a signal of its own.
    render_steps: Vec<(f64, String, SignalId)>,
    calls: invoking::Calls,
}
