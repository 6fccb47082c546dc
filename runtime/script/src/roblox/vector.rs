//! `Vector3`.

use glam::Vec3;

use super::read_item;
use crate::library::{Builtin, Call, Library, builtin, new_vector};
use crate::luau::Outcome;

pub static LIBRARY: Library = Library {
    name: "Vector3",
    call: None,
    members: &[
        builtin("new", "(x: number?, y: number?, z: number?) -> Vector3", "The same as `vec3`.", new_vector),
        builtin("zero", "Vector3", "0, 0, 0.", |call| call.give(Vec3::ZERO)),
        builtin("one", "Vector3", "1, 1, 1.", |call| call.give(Vec3::ONE)),
        builtin("xAxis", "Vector3", "1, 0, 0.", |call| call.give(Vec3::X)),
        builtin("yAxis", "Vector3", "0, 1, 0.", |call| call.give(Vec3::Y)),
        builtin("zAxis", "Vector3", "0, 0, 1.", |call| call.give(Vec3::Z)),
        builtin("FromAxis", "(axis: EnumItem) -> Vector3", "The direction of an `Enum.Axis`.", |call| {
            call.give(Vec3::AXES[usize::from(read_item(call, 1, "Axis")?.index)])
        }),
        builtin("FromNormalId", "(normal: EnumItem) -> Vector3", "The direction of an `Enum.NormalId`.", |call| {
            let index = usize::from(read_item(call, 1, "NormalId")?.index);
            call.give(Vec3::AXES[index % 3] * if index < 3 { 1.0 } else { -1.0 } + 0.0)
        }),
    ],
};

pub static MEMBERS: &[Builtin] = &[
    builtin("ceil", "() -> Vector3", "Each number rounded up.", |call| call.give(call.vector(1)?.ceil())),
    builtin("sign", "() -> Vector3", "Each number as -1, 0 or 1.", |call| call.give(call.vector(1)?.map(sign))),
    builtin("min", "(...Vector3) -> Vector3", "The least on each axis.", |call| fold(call, Vec3::min)),
    builtin("max", "(...Vector3) -> Vector3", "The greatest on each axis.", |call| fold(call, Vec3::max)),
    builtin(
        "angle",
        "(other: Vector3, axis: Vector3?) -> number",
        "Like `angleTo`, and negative if it turns against `axis`.",
        |call| {
            let (a, b) = (call.vector(1)?.as_dvec3(), call.vector(2)?.as_dvec3());
            let is_against = call.optional(3, Call::vector)?.is_some_and(|axis| axis.as_dvec3().dot(a.cross(b)) < 0.0);
            call.give(a.cross(b).length().atan2(a.dot(b) + 0.0) * if is_against { -1.0 } else { 1.0 })
        },
    ),
    builtin("fuzzyEq", "(other: Vector3, epsilon: number?) -> boolean", "Whether they are nearly equal.", |call| {
        call.give(is_near(call.vector(1)?, call.vector(2)?, epsilon(call, 3)?))
    }),
];

pub fn sign(number: f32) -> f32 {
    if number == 0.0 { 0.0 } else { number.signum() }
}

pub fn epsilon(call: Call, index: i32) -> Result<f32, String> {
    Ok(call.optional(index, Call::float)?.unwrap_or(1e-5))
}

/// The tolerance grows with the numbers.
pub fn is_near(a: Vec3, b: Vec3, epsilon: f32) -> bool {
    a == b || (a - b).abs().cmple((a.abs() + 1.0) * epsilon).all()
}

fn fold(call: Call, pick: fn(Vec3, Vec3) -> Vec3) -> Outcome {
    call.give(
        (2..=call.stack.top())
            .try_fold(call.vector(1)?, |all, index| call.vector(index).map(|next| pick(all, next)))?,
    )
}
