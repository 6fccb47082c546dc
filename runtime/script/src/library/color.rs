//! `Color`.

use skidpad_core::Color;

use super::{ValueType, builtin, equal};
use crate::luau::Tagged;

pub static TYPE: ValueType = ValueType {
    tag: Color::TAG,
    type_of: "Color3",
    other_field: None,
    name: "Color",
    members: &[
        builtin("r", "number", "Red.", |call| call.give(call.color(1)?.r)),
        builtin("g", "number", "Green.", |call| call.give(call.color(1)?.g)),
        builtin("b", "number", "Blue.", |call| call.give(call.color(1)?.b)),
        builtin("a", "number", "How solid it is; 1 by default.", |call| call.give(call.color(1)?.a)),
        builtin("lerp", "(to: Color, share: number) -> Color", "Part of the way to another.", |call| {
            call.give(call.color(1)?.lerp(call.color(2)?, call.float(3)?))
        }),
    ],
    metamethods: &[
        equal::<Color>(),
        builtin("__tostring", "() -> string", "", |call| call.give(call.color(1)?.to_string().as_str())),
    ],
};
