//! `Vector3`, which is Luau's native vector.

use glam::Vec3;

use super::{Call, ValueType, builtin};
use crate::luau::Outcome;

pub static TYPE: ValueType = ValueType {
    tag: 0,
    type_of: "Vector3",
    other_field: None,
    name: "Vector3",
    members: &[
        builtin("x", "number", "To the right.", |call| call.give(call.vector(1)?.x)),
        builtin("y", "number", "Up.", |call| call.give(call.vector(1)?.y)),
        builtin("z", "number", "To the back.", |call| call.give(call.vector(1)?.z)),
        builtin("magnitude", "number", "Its length.", |call| call.give(call.vector(1)?.as_dvec3().length())),
        builtin("unit", "Vector3", "Its direction at length 1. The unit of zero is zero.", |call| {
            call.give(unit(call.vector(1)?))
        }),
        builtin("dot", "(other: Vector3) -> number", "The dot product.", |call| {
            call.give(call.vector(1)?.dot(call.vector(2)?))
        }),
        builtin("cross", "(other: Vector3) -> Vector3", "The cross product.", |call| {
            call.give(call.vector(1)?.cross(call.vector(2)?))
        }),
        builtin("lerp", "(to: Vector3, share: number) -> Vector3", "Part of the way to another.", |call| {
            call.give(call.vector(1)?.lerp(call.vector(2)?, call.float(3)?))
        }),
        builtin("distance", "(to: Vector3) -> number", "How far away another point is.", |call| {
            call.give(call.vector(1)?.as_dvec3().distance(call.vector(2)?.as_dvec3()))
        }),
        builtin("distanceSq", "(to: Vector3) -> number", "That distance squared.", |call| {
            call.give(call.vector(1)?.as_dvec3().distance_squared(call.vector(2)?.as_dvec3()))
        }),
        builtin("angleTo", "(other: Vector3) -> number", "The angle between them, from 0 to π.", |call| {
            let (a, b) = (call.vector(1)?.as_dvec3(), call.vector(2)?.as_dvec3());
            call.give(a.cross(b).length().atan2(a.dot(b) + 0.0))
        }),
        builtin("flat", "() -> Vector3", "The same with `y` at 0.", |call| call.give(call.vector(1)?.with_y(0.0))),
        builtin("clampMagnitude", "(max: number) -> Vector3", "Shortened to `max` if it is longer.", |call| {
            let (vector, max) = (call.vector(1)?, call.float(2)?.max(0.0));
            call.give(if vector.length() > max { unit(vector) * max } else { vector })
        }),
        builtin("abs", "() -> Vector3", "Each number without its sign.", |call| call.give(call.vector(1)?.abs())),
        builtin("floor", "() -> Vector3", "Each number rounded down.", |call| call.give(call.vector(1)?.floor())),
    ],
    metamethods: &[builtin("__tostring", "() -> string", "", |call| {
        call.give_numbers_as_text(&call.vector(1)?.to_array())
    })],
};

/// In double precision, so that a very short or long vector still has a direction.
pub fn unit(vector: Vec3) -> Vec3 {
    if vector == Vec3::ZERO { vector } else { vector.as_dvec3().normalize().as_vec3() }
}

pub fn new_vector(call: Call) -> Outcome {
    let part = |index| call.optional(index, Call::float).map(Option::unwrap_or_default);
    call.give(Vec3::new(part(1)?, part(2)?, part(3)?))
}
