//! `Ray`.

use glam::Vec3;

use crate::library::{Call, Library, ValueType, builtin, equal};

/// Its origin and its direction.
#[derive(Clone, Copy, PartialEq)]
pub struct Ray(pub Vec3, pub Vec3);

crate::convert::tags!(Ray = 32);

pub static LIBRARY: Library = Library {
    name: "Ray",
    call: None,
    members: &[builtin(
        "new",
        "(origin: Vector3, direction: Vector3) -> Ray",
        "For `workspace:FindPartOnRay`.",
        |call| call.give_userdata(Ray(call.vector(1)?, call.vector(2)?)),
    )],
};

fn ray(call: Call) -> Result<Ray, String> {
    call.userdata(1, "a Ray")
}

fn closest(call: Call) -> Result<Vec3, String> {
    let (Ray(origin, direction), point) = (ray(call)?, call.vector(2)?);
    let way = direction.normalize_or_zero();
    Ok(origin + way * (point - origin).dot(way).max(0.0))
}

pub static RAY: ValueType = ValueType::of::<Ray>(
    "Ray",
    &[
        builtin("origin", "Vector3", "Where it starts.", |call| call.give(ray(call)?.0)),
        builtin("direction", "Vector3", "Its way and its length.", |call| call.give(ray(call)?.1)),
        builtin("unit", "Ray", "The same, 1 long.", |call| {
            ray(call).and_then(|Ray(origin, direction)| call.give_userdata(Ray(origin, direction.normalize_or_zero())))
        }),
        builtin("closestPoint", "(point: Vector3) -> Vector3", "On it, however far along.", |call| {
            call.give(closest(call)?)
        }),
        builtin("distance", "(point: Vector3) -> number", "To that.", |call| {
            call.give(closest(call)?.distance(call.vector(2)?))
        }),
    ],
    &[equal::<Ray>()],
);
