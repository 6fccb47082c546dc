//! `Vector2`, `UDim`, `UDim2` and `Rect`.

use glam::Vec2;
use skidpad_core::UDim2;

use super::vector::{epsilon, sign};
use crate::library::{Call, Library, ValueType, builtin, equal};
use crate::luau::{Kind, Outcome};

/// The offset is a whole number.
#[derive(Clone, Copy, PartialEq)]
pub struct UDim(pub f32, pub f32);

#[derive(Clone, Copy, PartialEq)]
pub struct Rect(Vec2, Vec2);

crate::convert::tags!(Vec2 = 9, UDim = 10, UDim2 = 11, Rect = 12);

/// Two numbers from `first` on. A missing one is 0.
fn pair(call: Call, first: i32) -> Result<Vec2, String> {
    let part = |index| call.optional(index, Call::float).map(Option::unwrap_or_default);
    Ok(Vec2::new(part(first)?, part(first + 1)?))
}

impl Call<'_> {
    pub fn vector2(self, index: i32) -> Result<Vec2, String> {
        self.userdata(index, "a Vector2")
    }
}

fn scale(call: Call, apply: fn(Vec2, Vec2) -> Vec2) -> Outcome {
    let factor =
        |index| call.stack.number(index).map_or_else(|| call.vector2(index), |number| Ok(Vec2::splat(number as f32)));
    call.give_userdata(apply(factor(1)?, factor(2)?))
}

fn fold(call: Call, pick: fn(Vec2, Vec2) -> Vec2) -> Outcome {
    call.give_userdata(
        (2..=call.stack.top())
            .try_fold(call.vector2(1)?, |all, index| call.vector2(index).map(|next| pick(all, next)))?,
    )
}

pub static VECTOR2S: Library = Library {
    name: "Vector2",
    call: None,
    members: &[
        builtin("new", "(x: number?, y: number?) -> Vector2", "A missing number is 0.", |call| {
            call.give_userdata(pair(call, 1)?)
        }),
        builtin("zero", "Vector2", "0, 0.", |call| call.give_userdata(Vec2::ZERO)),
        builtin("one", "Vector2", "1, 1.", |call| call.give_userdata(Vec2::ONE)),
        builtin("xAxis", "Vector2", "1, 0.", |call| call.give_userdata(Vec2::X)),
        builtin("yAxis", "Vector2", "0, 1.", |call| call.give_userdata(Vec2::Y)),
    ],
};

pub static VECTOR2: ValueType = ValueType::of::<Vec2>(
    "Vector2",
    &[
        builtin("x", "number", "Its first number.", |call| call.give(call.vector2(1)?.x)),
        builtin("y", "number", "Its second number.", |call| call.give(call.vector2(1)?.y)),
        builtin("magnitude", "number", "Its length.", |call| call.give(call.vector2(1)?.as_dvec2().length())),
        builtin("unit", "Vector2", "Its direction at length 1.", |call| {
            call.give_userdata(call.vector2(1)?.normalize_or_zero())
        }),
        builtin("dot", "(other: Vector2) -> number", "The dot product.", |call| {
            call.give(call.vector2(1)?.dot(call.vector2(2)?))
        }),
        builtin("cross", "(other: Vector2) -> number", "The cross product.", |call| {
            call.give(call.vector2(1)?.perp_dot(call.vector2(2)?))
        }),
        builtin("abs", "() -> Vector2", "Each number without its sign.", |call| {
            call.give_userdata(call.vector2(1)?.abs())
        }),
        builtin("ceil", "() -> Vector2", "Each number rounded up.", |call| call.give_userdata(call.vector2(1)?.ceil())),
        builtin("floor", "() -> Vector2", "Each number rounded down.", |call| {
            call.give_userdata(call.vector2(1)?.floor())
        }),
        builtin("sign", "() -> Vector2", "Each number as -1, 0 or 1.", |call| {
            call.give_userdata(call.vector2(1)?.map(sign))
        }),
        builtin("min", "(...Vector2) -> Vector2", "The least on each axis.", |call| fold(call, Vec2::min)),
        builtin("max", "(...Vector2) -> Vector2", "The greatest on each axis.", |call| fold(call, Vec2::max)),
        builtin("angle", "(other: Vector2, isSigned: boolean?) -> number", "The angle to another.", |call| {
            let (a, b) = (call.vector2(1)?, call.vector2(2)?);
            let angle = a.perp_dot(b).atan2(a.dot(b));
            call.give(if call.stack.is_truthy(3) { angle } else { angle.abs() })
        }),
        builtin("lerp", "(to: Vector2, share: number) -> Vector2", "Part of the way to another.", |call| {
            call.give_userdata(call.vector2(1)?.lerp(call.vector2(2)?, call.float(3)?))
        }),
        builtin("fuzzyEq", "(other: Vector2, epsilon: number?) -> boolean", "Whether they are nearly equal.", |call| {
            call.give(call.vector2(1)?.abs_diff_eq(call.vector2(2)?, epsilon(call, 3)?))
        }),
    ],
    &[
        builtin("__add", "(other: Vector2) -> Vector2", "", |call| {
            call.give_userdata(call.vector2(1)? + call.vector2(2)?)
        }),
        builtin("__sub", "(other: Vector2) -> Vector2", "", |call| {
            call.give_userdata(call.vector2(1)? - call.vector2(2)?)
        }),
        builtin("__mul", "(other: Vector2 | number) -> Vector2", "", |call| scale(call, |a, b| a * b)),
        builtin("__div", "(other: Vector2 | number) -> Vector2", "", |call| scale(call, |a, b| a / b)),
        builtin("__idiv", "(other: Vector2 | number) -> Vector2", "", |call| scale(call, |a, b| (a / b).floor())),
        builtin("__unm", "() -> Vector2", "", |call| call.give_userdata(-call.vector2(1)?)),
        equal::<Vec2>(),
        builtin("__tostring", "", "", |call| call.give_numbers_as_text(&call.vector2(1)?.to_array())),
    ],
);

impl UDim {
    fn new(Vec2 { x: scale, y: offset }: Vec2) -> Self {
        Self(scale + 0.0, offset.trunc() + 0.0)
    }

    fn read(call: Call, index: i32) -> Result<Vec2, String> {
        call.userdata(index, "a UDim").map(Self::numbers)
    }

    fn numbers(self) -> Vec2 {
        Vec2::new(self.0, self.1)
    }
}

pub static UDIMS: Library = Library {
    name: "UDim",
    call: None,
    members: &[builtin(
        "new",
        "(scale: number?, offset: number?) -> UDim",
        "A share of a length, plus whole pixels.",
        |call| call.give_userdata(UDim::new(pair(call, 1)?)),
    )],
};

pub static UDIM: ValueType = ValueType::of::<UDim>(
    "UDim",
    &[
        builtin("scale", "number", "The share.", |call| call.give(UDim::read(call, 1)?.x)),
        builtin("offset", "number", "The pixels.", |call| call.give(UDim::read(call, 1)?.y)),
    ],
    &[
        builtin("__add", "(other: UDim) -> UDim", "", |call| {
            call.give_userdata(UDim::new(UDim::read(call, 1)? + UDim::read(call, 2)?))
        }),
        builtin("__sub", "(other: UDim) -> UDim", "", |call| {
            call.give_userdata(UDim::new(UDim::read(call, 1)? - UDim::read(call, 2)?))
        }),
        builtin("__unm", "() -> UDim", "", |call| call.give_userdata(UDim::new(-UDim::read(call, 1)?))),
        equal::<UDim>(),
        builtin("__tostring", "", "", |call| call.give_numbers_as_text(&UDim::read(call, 1)?.to_array())),
    ],
);

/// Its X and its Y.
fn udim2(call: Call, index: i32) -> Result<[UDim; 2], String> {
    let UDim2 { scale, offset } = call.userdata(index, "a UDim2")?;
    Ok([UDim(scale.x, offset.x), UDim(scale.y, offset.y)])
}

fn give_udim2(call: Call, x: Vec2, y: Vec2) -> Outcome {
    let (x, y) = (UDim::new(x), UDim::new(y));
    call.give(UDim2::from_array([x.0, x.1, y.0, y.1]))
}

pub fn new_udim2(call: Call) -> Outcome {
    give_udim2(call, pair(call, 1)?, pair(call, 3)?)
}

fn combine(call: Call, apply: impl Fn(Vec2, Vec2) -> Vec2) -> Outcome {
    let (a, b) = (udim2(call, 1)?.map(UDim::numbers), udim2(call, 2)?.map(UDim::numbers));
    give_udim2(call, apply(a[0], b[0]), apply(a[1], b[1]))
}

pub static UDIM2S: Library = Library {
    name: "UDim2",
    call: None,
    members: &[
        builtin(
            "new",
            "(...number | UDim) -> UDim2",
            "From two UDims, or a scale and an offset for X and then Y.",
            |call| match call.stack.kind(1) {
                Kind::Userdata => give_udim2(call, UDim::read(call, 1)?, UDim::read(call, 2)?),
                _ => new_udim2(call),
            },
        ),
        builtin("fromScale", "(x: number?, y: number?) -> UDim2", "With no offsets.", |call| {
            pair(call, 1).and_then(|scale| give_udim2(call, Vec2::new(scale.x, 0.0), Vec2::new(scale.y, 0.0)))
        }),
        builtin("fromOffset", "(x: number?, y: number?) -> UDim2", "With no scales.", |call| {
            pair(call, 1).and_then(|offset| give_udim2(call, Vec2::new(0.0, offset.x), Vec2::new(0.0, offset.y)))
        }),
    ],
};

pub static UDIM2: ValueType = ValueType::of::<UDim2>(
    "UDim2",
    &[
        builtin("x", "UDim", "Across.", |call| call.give_userdata(udim2(call, 1)?[0])),
        builtin("y", "UDim", "Down.", |call| call.give_userdata(udim2(call, 1)?[1])),
        builtin("width", "UDim", "The same as `x`.", |call| call.give_userdata(udim2(call, 1)?[0])),
        builtin("height", "UDim", "The same as `y`.", |call| call.give_userdata(udim2(call, 1)?[1])),
        builtin("lerp", "(to: UDim2, share: number) -> UDim2", "Part of the way to another.", |call| {
            call.float(3).and_then(|share| combine(call, |a, b| a.lerp(b, share)))
        }),
    ],
    &[
        builtin("__add", "(other: UDim2) -> UDim2", "", |call| combine(call, |a, b| a + b)),
        builtin("__sub", "(other: UDim2) -> UDim2", "", |call| combine(call, |a, b| a - b)),
        builtin("__unm", "() -> UDim2", "", |call| combine(call, |a, _| -a)),
        equal::<UDim2>(),
        builtin("__tostring", "", "", |call| {
            let [x, y] = udim2(call, 1)?;
            call.give(format!("{{{}, {}}}, {{{}, {}}}", x.0, x.1, y.0, y.1).as_str())
        }),
    ],
);

fn rect(call: Call) -> Result<Rect, String> {
    call.userdata(1, "a Rect")
}

pub static RECTS: Library = Library {
    name: "Rect",
    call: None,
    members: &[builtin(
        "new",
        "(...number | Vector2) -> Rect",
        "From two corners, as Vector2s or four numbers.",
        |call| {
            let are_vectors = call.stack.kind(1) == Kind::Userdata;
            let (a, b) =
                if are_vectors { (call.vector2(1)?, call.vector2(2)?) } else { (pair(call, 1)?, pair(call, 3)?) };
            call.give_userdata(Rect(a.min(b), a.max(b)))
        },
    )],
};

pub static RECT: ValueType = ValueType::of::<Rect>(
    "Rect",
    &[
        builtin("min", "Vector2", "Its top left.", |call| call.give_userdata(rect(call)?.0)),
        builtin("max", "Vector2", "Its bottom right.", |call| call.give_userdata(rect(call)?.1)),
        builtin("width", "number", "Across.", |call| rect(call).and_then(|Rect(min, max)| call.give(max.x - min.x))),
        builtin("height", "number", "Down.", |call| rect(call).and_then(|Rect(min, max)| call.give(max.y - min.y))),
    ],
    &[
        equal::<Rect>(),
        builtin("__tostring", "", "", |call| {
            rect(call).and_then(|Rect(min, max)| call.give_numbers_as_text(&[min.x, min.y, max.x, max.y]))
        }),
    ],
);
