//! `CFrame`.

use glam::{EulerRot, Mat3, Quat, Vec3};
use skidpad_core::{CFrame, Value, look_rotation};

use super::read_item;
use super::vector::{epsilon, is_near};
use crate::library::{Builtin, Call, Library, builtin, shortest_turn, turn_about};
use crate::luau::{Kind, Outcome};

/// In the order of `Enum.RotationOrder`, each with the axes that it takes its angles in.
const ORDERS: [(EulerRot, [usize; 3]); 6] = [
    (EulerRot::XYZ, [0, 1, 2]),
    (EulerRot::XZY, [0, 2, 1]),
    (EulerRot::YZX, [1, 2, 0]),
    (EulerRot::YXZ, [1, 0, 2]),
    (EulerRot::ZXY, [2, 0, 1]),
    (EulerRot::ZYX, [2, 1, 0]),
];
const XYZ: usize = 0;
const YXZ: usize = 3;
const FROM_ANGLES: &str = "(x: number, y: number, z: number) -> CFrame";
const TO_ANGLES: &str = "() -> (number, number, number)";

pub static LIBRARY: Library = Library {
    name: "CFrame",
    call: None,
    members: &[
        builtin(
            "new",
            "(...number | Vector3) -> CFrame",
            "From nothing, `(position)`, `(from, to)`, or x, y and z, which a quaternion or nine numbers of a matrix may follow.",
            construct,
        ),
        builtin("identity", "CFrame", "At the origin and not turned.", |call| call.give(CFrame::IDENTITY)),
        builtin(
            "lookAt",
            "(from: Vector3, to: Vector3, up: Vector3?) -> CFrame",
            "The same as `cframe.lookAt`.",
            |call| look_along(call, call.vector(2)? - call.vector(1)?),
        ),
        builtin(
            "lookAlong",
            "(at: Vector3, direction: Vector3, up: Vector3?) -> CFrame",
            "With its front along `direction`.",
            |call| look_along(call, call.vector(2)?),
        ),
        builtin("Angles", FROM_ANGLES, "The same as `cframe.angles`.", |call| from_angles(call, XYZ)),
        builtin("fromEulerAnglesXYZ", FROM_ANGLES, "The same as `cframe.angles`.", |call| from_angles(call, XYZ)),
        builtin("fromEulerAnglesYXZ", FROM_ANGLES, "The rotation Ry·Rx·Rz.", |call| from_angles(call, YXZ)),
        builtin("fromOrientation", FROM_ANGLES, "The rotation Ry·Rx·Rz.", |call| from_angles(call, YXZ)),
        builtin(
            "fromEulerAngles",
            "(x: number, y: number, z: number, order: EnumItem?) -> CFrame",
            "In an `Enum.RotationOrder`.",
            |call| from_angles(call, order(call, 4)?),
        ),
        builtin("fromAxisAngle", "(axis: Vector3, angle: number) -> CFrame", "A turn about an axis.", |call| {
            call.give(turned(turn_about(call.vector(1)?, call.float(2)?)))
        }),
        builtin(
            "fromRotationBetweenVectors",
            "(from: Vector3, to: Vector3) -> CFrame",
            "The shortest turn between two directions.",
            |call| call.give(turned(shortest_turn(call.vector(1)?, call.vector(2)?))),
        ),
        builtin(
            "fromMatrix",
            "(position: Vector3, x: Vector3, y: Vector3, z: Vector3?) -> CFrame",
            "From its X and Y axes, which are made orthonormal and decide Z.",
            |call| {
                call.optional(4, Call::vector)?;
                call.give(from_axes(call.vector(1)?, call.vector(2)?, call.vector(3)?))
            },
        ),
    ],
};

pub static MEMBERS: &[Builtin] = &[
    builtin("x", "number", "Its position's `x`.", |call| call.give(call.frame(1)?.position.x)),
    builtin("y", "number", "Its position's `y`.", |call| call.give(call.frame(1)?.position.y)),
    builtin("z", "number", "Its position's `z`.", |call| call.give(call.frame(1)?.position.z)),
    builtin("p", "Vector3", "Its `position`.", |call| call.give(call.frame(1)?.position)),
    builtin("Rotation", "CFrame", "Its rotation, as a frame at the origin.", |call| {
        call.give(turned(call.frame(1)?.rotation))
    }),
    builtin("XVector", "Vector3", "Its +X.", |call| call.give(call.frame(1)?.right())),
    builtin("YVector", "Vector3", "Its +Y.", |call| call.give(call.frame(1)?.up())),
    builtin("ZVector", "Vector3", "Its +Z.", |call| call.give(call.frame(1)?.rotation * Vec3::Z)),
    builtin("orthonormalize", "() -> CFrame", "Itself, since a frame here is always orthonormal.", |call| {
        call.give(call.frame(1)?)
    }),
    builtin("getComponents", "() -> ...number", "Its position, and then its matrix row by row.", components),
    builtin("components", "() -> ...number", "The same as `getComponents`.", components),
    builtin("toEulerAnglesXYZ", TO_ANGLES, "What `cframe.angles` would make it from.", |call| to_angles(call, XYZ)),
    builtin("toEulerAnglesYXZ", TO_ANGLES, "What `CFrame.fromOrientation` would make it from.", |call| {
        to_angles(call, YXZ)
    }),
    builtin("toOrientation", TO_ANGLES, "The same as `toEulerAnglesYXZ`.", |call| to_angles(call, YXZ)),
    builtin("toEulerAngles", "(order: EnumItem?) -> (number, number, number)", "In an `Enum.RotationOrder`.", |call| {
        to_angles(call, order(call, 2)?)
    }),
    builtin("toAxisAngle", "() -> (Vector3, number)", "Its turn's axis, and its angle from 0 to π.", |call| {
        let (axis, angle) = axis_and_angle(call.frame(1)?.rotation);
        call.give_all([axis.into(), Value::from(angle)])
    }),
    builtin("angleBetween", "(other: CFrame) -> number", "The angle of the turn to another.", |call| {
        call.give(angle_between(call)?)
    }),
    builtin("fuzzyEq", "(other: CFrame, epsilon: number?) -> boolean", "Whether they are nearly equal.", |call| {
        let epsilon = epsilon(call, 3)?;
        call.give(is_near(call.frame(1)?.position, call.frame(2)?.position, epsilon) && angle_between(call)? <= epsilon)
    }),
];

fn turned(rotation: Quat) -> CFrame {
    CFrame::new(Vec3::ZERO, rotation)
}

fn from_axes(position: Vec3, x: Vec3, y: Vec3) -> CFrame {
    let x = x.normalize_or(Vec3::X);
    let z = x.cross(y).normalize_or(x.any_orthonormal_vector());
    CFrame::new(position, Quat::from_mat3(&Mat3::from_cols(x, z.cross(x), z)).normalize())
}

fn construct(call: Call) -> Outcome {
    let three = |first, step| {
        Ok::<_, String>(Vec3::new(call.float(first)?, call.float(first + step)?, call.float(first + 2 * step)?))
    };
    call.give(match (call.stack.top(), call.stack.kind(2)) {
        (3, _) => CFrame::at(three(1, 1)?),
        (0, _) => CFrame::IDENTITY,
        (1 | 2, Kind::Nil) => CFrame::at(call.vector(1)?),
        (2, _) => CFrame::look_at(call.vector(1)?, call.vector(2)?, Vec3::Y),
        (7, _) => {
            CFrame::new(three(1, 1)?, Quat::from_vec4(three(4, 1)?.extend(call.float(7)?).normalize_or(glam::Vec4::W)))
        }
        (12, _) => from_axes(three(1, 1)?, three(4, 3)?, three(5, 3)?),
        (count, _) => return Err(format!("expects 0, 1, 2, 3, 7 or 12 arguments, got {count}")),
    })
}

fn look_along(call: Call, direction: Vec3) -> Outcome {
    call.give(CFrame::new(
        call.vector(1)?,
        look_rotation(direction, call.optional(3, Call::vector)?.unwrap_or(Vec3::Y)),
    ))
}

fn order(call: Call, index: i32) -> Result<usize, String> {
    Ok(call
        .optional(index, |call, index| read_item(call, index, "RotationOrder"))?
        .map_or(XYZ, |item| item.index.into()))
}

fn from_angles(call: Call, order: usize) -> Outcome {
    let (angles, (order, [a, b, c])) = ([call.float(1)?, call.float(2)?, call.float(3)?], ORDERS[order]);
    call.give(turned(Quat::from_euler(order, angles[a], angles[b], angles[c])))
}

fn to_angles(call: Call, order: usize) -> Outcome {
    let (mut angles, (order, [a, b, c])) = ([0.0; 3], ORDERS[order]);
    (angles[a], angles[b], angles[c]) = { call.frame(1)?.rotation }.to_euler(order);
    call.give_all(angles.map(|angle| angle + 0.0))
}

fn components(call: Call) -> Outcome {
    let frame = call.frame(1)?;
    call.give_all(
        frame.position.to_array().into_iter().chain(Mat3::from_quat(frame.rotation).transpose().to_cols_array()),
    )
}

fn axis_and_angle(rotation: Quat) -> (Vec3, f32) {
    let rotation = rotation * rotation.w.signum();
    (rotation.xyz().normalize_or(Vec3::X), 2.0 * rotation.xyz().length().atan2(rotation.w))
}

fn angle_between(call: Call) -> Result<f32, String> {
    Ok(axis_and_angle(call.frame(1)?.to_object_space(call.frame(2)?).rotation).1)
}
