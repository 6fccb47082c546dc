//! `Quat` and `quat`.

use glam::{Quat, Vec3};
use skidpad_core::{CFrame, Value, look_rotation};

use super::vector::unit;
use super::{Call, Library, ValueType, builtin};
use crate::luau::Outcome;
use crate::luau::Tagged;

pub static LIBRARY: Library = Library {
    name: "quat",
    call: None,
    members: &[
        builtin("identity", "Quat", "No rotation.", |call| call.give(Quat::IDENTITY)),
        builtin("axisAngle", "(axis: Vector3, angle: number) -> Quat", "A turn about an axis, in radians.", |call| {
            call.give(turn_about(call.vector(1)?, call.float(2)?))
        }),
        builtin("euler", "(x: number, y: number, z: number) -> Quat", "The rotation of `cframe.angles`.", |call| {
            call.give(CFrame::angles(call.float(1)?, call.float(2)?, call.float(3)?).rotation)
        }),
        builtin("lookAt", "(direction: Vector3, up: Vector3?) -> Quat", "Turns the front along `direction`.", |call| {
            call.give(look_rotation(call.vector(1)?, call.optional(2, Call::vector)?.unwrap_or(Vec3::Y)))
        }),
        builtin(
            "fromTo",
            "(from: Vector3, to: Vector3) -> Quat",
            "The shortest turn from one direction to another.",
            |call| call.give(shortest_turn(call.vector(1)?, call.vector(2)?)),
        ),
    ],
};

pub static TYPE: ValueType = ValueType {
    tag: Quat::TAG,
    type_of: "Quat",
    other_field: None,
    name: "Quat",
    members: &[
        builtin("x", "number", "Its first number.", |call| call.give(call.quat(1)?.x)),
        builtin("y", "number", "Its second number.", |call| call.give(call.quat(1)?.y)),
        builtin("z", "number", "Its third number.", |call| call.give(call.quat(1)?.z)),
        builtin("w", "number", "Its real part.", |call| call.give(call.quat(1)?.w)),
        builtin("slerp", "(to: Quat, share: number) -> Quat", "Part of the shortest turn to another.", |call| {
            call.give(call.quat(1)?.slerp(call.quat(2)?, call.float(3)?).normalize())
        }),
        builtin("inverse", "() -> Quat", "The rotation that undoes it.", |call| call.give(call.quat(1)?.conjugate())),
        builtin("rotate", "(vector: Vector3) -> Vector3", "Turns a vector.", |call| {
            call.give(call.quat(1)? * call.vector(2)?)
        }),
        builtin("mul", "(other: Quat) -> Quat", "`other`, and then this rotation.", compose),
    ],
    metamethods: &[
        builtin("__mul", "(other: Quat) -> Quat; (vector: Vector3) -> Vector3", "", |call| {
            match call.stack.vector(2) {
                Some(vector) => call.give(call.quat(1)? * vector),
                None => compose(call),
            }
        }),
        builtin("__eq", "(other: Quat) -> boolean", "", |call| {
            let (a, b) = (call.stack.userdata::<Quat>(1), call.stack.userdata::<Quat>(2));
            call.give(a == b || a == b.map(|b| -b))
        }),
        builtin("__tostring", "() -> string", "", |call| call.give(Value::Quat(call.quat(1)?).to_string().as_str())),
    ],
};

fn compose(call: Call) -> Outcome {
    let turned = |rotation| CFrame::new(Vec3::ZERO, rotation);
    call.give((turned(call.quat(1)?) * turned(call.quat(2)?)).rotation)
}

/// No turn if `axis` is zero.
pub fn turn_about(axis: Vec3, angle: f32) -> Quat {
    if axis == Vec3::ZERO { Quat::IDENTITY } else { Quat::from_axis_angle(unit(axis), angle) }
}

/// No turn if either is zero.
pub fn shortest_turn(from: Vec3, to: Vec3) -> Quat {
    if from == Vec3::ZERO || to == Vec3::ZERO { Quat::IDENTITY } else { Quat::from_rotation_arc(unit(from), unit(to)) }
}
