//! `CFrame` and `cframe`.

use glam::{Quat, Vec3};
use skidpad_core::CFrame;

use super::{Call, Library, ValueType, builtin, equal};
use crate::luau::Tagged;
use crate::luau::{Kind, Outcome};

pub static LIBRARY: Library = Library {
    name: "cframe",
    call: Some(builtin(
        "cframe",
        "(x: number | Vector3 | nil, y: number | Vector3 | Quat | nil, z: number?) -> CFrame",
        "A frame from `(x, y, z)`, `(position)`, `(position, rotation)`, or `(from, to)` to look at a point.",
        construct,
    )),
    members: &[
        builtin("identity", "CFrame", "At the origin and not turned.", |call| call.give(CFrame::IDENTITY)),
        builtin(
            "angles",
            "(x: number, y: number, z: number) -> CFrame",
            "The rotation Rx·Ry·Rz, in radians.",
            |call| call.give(CFrame::angles(call.float(1)?, call.float(2)?, call.float(3)?)),
        ),
        builtin(
            "lookAt",
            "(from: Vector3, to: Vector3, up: Vector3?) -> CFrame",
            "At `from` with its front towards `to`.",
            |call| look_at(call, call.vector(1)?),
        ),
    ],
};

pub static TYPE: ValueType = ValueType {
    tag: CFrame::TAG,
    type_of: "CFrame",
    other_field: None,
    name: "CFrame",
    members: &[
        builtin("position", "Vector3", "Where it is.", |call| call.give(call.frame(1)?.position)),
        builtin("rotation", "Quat", "How it is turned.", |call| call.give(call.frame(1)?.rotation)),
        builtin("lookVector", "Vector3", "Its front, -Z.", |call| call.give(call.frame(1)?.look())),
        builtin("rightVector", "Vector3", "Its +X.", |call| call.give(call.frame(1)?.right())),
        builtin("upVector", "Vector3", "Its +Y.", |call| call.give(call.frame(1)?.up())),
        builtin("inverse", "() -> CFrame", "The frame that undoes it.", |call| call.give(call.frame(1)?.inverse())),
        builtin("lerp", "(to: CFrame, share: number) -> CFrame", "Part of the way to another.", |call| {
            call.give(call.frame(1)?.lerp(call.frame(2)?, call.float(3)?))
        }),
        builtin(
            "lookAt",
            "(to: Vector3, up: Vector3?) -> CFrame",
            "In the same place, with its front towards `to`.",
            |call| look_at(call, call.frame(1)?.position),
        ),
        builtin("toObjectSpace", "(frame: CFrame) -> CFrame", "A world frame as seen from this one.", |call| {
            call.give_for_each(|index| Ok(call.frame(1)?.to_object_space(call.frame(index)?)))
        }),
        builtin("toWorldSpace", "(frame: CFrame) -> CFrame", "The same as `*` with a frame.", |call| {
            call.give_for_each(|index| Ok(call.frame(1)? * call.frame(index)?))
        }),
        builtin(
            "pointToObjectSpace",
            "(point: Vector3) -> Vector3",
            "A world point as seen from this frame.",
            |call| call.give_for_each(|index| Ok(call.frame(1)?.point_to_object_space(call.vector(index)?))),
        ),
        builtin("pointToWorldSpace", "(point: Vector3) -> Vector3", "The same as `*` with a point.", |call| {
            call.give_for_each(|index| Ok(call.frame(1)? * call.vector(index)?))
        }),
        builtin(
            "vectorToObjectSpace",
            "(vector: Vector3) -> Vector3",
            "A world direction in this frame's axes.",
            |call| call.give_for_each(|index| Ok(call.frame(1)?.vector_to_object_space(call.vector(index)?))),
        ),
        builtin(
            "vectorToWorldSpace",
            "(vector: Vector3) -> Vector3",
            "A direction of this frame in the world's axes.",
            |call| call.give_for_each(|index| Ok(call.frame(1)?.rotation * call.vector(index)?)),
        ),
    ],
    metamethods: &[
        builtin("__mul", "(other: CFrame) -> CFrame; (point: Vector3) -> Vector3", "", |call| {
            match call.stack.vector(2) {
                Some(point) => call.give(call.frame(1)? * point),
                None => call.give(call.frame(1)? * call.userdata::<CFrame>(2, "a CFrame or a Vector3")?),
            }
        }),
        builtin("__add", "(offset: Vector3) -> CFrame", "", |call| call.give(shifted(call.frame(1)?, call.vector(2)?))),
        builtin("__sub", "(offset: Vector3) -> CFrame", "", |call| {
            call.give(shifted(call.frame(1)?, -call.vector(2)?))
        }),
        equal::<CFrame>(),
        builtin("__tostring", "() -> string", "", |call| call.give(call.frame(1)?.to_string().as_str())),
    ],
};

/// The first argument is the `cframe` table itself.
fn construct(call: Call) -> Outcome {
    let stack = call.stack;
    let frame = match (stack.top(), stack.kind(2), stack.kind(3)) {
        (1, ..) => CFrame::IDENTITY,
        (4, Kind::Number, _) => CFrame::at(Vec3::new(call.float(2)?, call.float(3)?, call.float(4)?)),
        (2 | 3, Kind::Vector, Kind::Nil) => CFrame::at(call.vector(2)?),
        (3, Kind::Vector, Kind::Vector) => CFrame::look_at(call.vector(2)?, call.vector(3)?, Vec3::Y),
        (3, Kind::Vector, _) => {
            CFrame::new(call.vector(2)?, call.userdata::<Quat>(3, "a Vector3 or a Quat after the position")?)
        }
        (top, ..) => {
            let given: Vec<_> = (2..=top.min(8)).map(|index| stack.type_name(index)).collect();
            return Err(format!(
                "expects (x, y, z), (position), (position, rotation) or (from, to), got ({})",
                given.join(", ")
            ));
        }
    };
    call.give(frame)
}

fn look_at(call: Call, from: Vec3) -> Outcome {
    call.give(CFrame::look_at(from, call.vector(2)?, call.optional(3, Call::vector)?.unwrap_or(Vec3::Y)))
}

fn shifted(frame: CFrame, offset: Vec3) -> CFrame {
    CFrame { position: frame.position + offset, ..frame }
}
