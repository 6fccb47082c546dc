//! `Color`.

use skidpad_core::Color;

use super::builtin::{Call, ValueType, builtin};

pub static TYPE: ValueType = ValueType {
    row: 3,
    name: "Color",
    members: &[
        builtin("r", "number", "Red.", |call| call.give(color(call, 1)?.r)),
        builtin("g", "number", "Green.", |call| call.give(color(call, 1)?.g)),
        builtin("b", "number", "Blue.", |call| call.give(color(call, 1)?.b)),
        builtin("a", "number", "How solid it is; 1 by default.", |call| call.give(color(call, 1)?.a)),
        builtin("lerp", "(to: Color, share: number) -> Color", "Part of the way to another.", |call| {
            call.give(color(call, 1)?.lerp(color(call, 2)?, call.float(3)?))
        }),
    ],
    metamethods: &[
        builtin("__eq", "(other: Color) -> boolean", "", |call| {
            call.give(call.stack.userdata::<Color>(1) == call.stack.userdata(2))
        }),
        builtin("__tostring", "() -> string", "", |call| call.give(color(call, 1)?.to_string().as_str())),
    ],
};

fn color(call: Call, index: i32) -> Result<Color, String> {
    call.userdata(index, "a Color")
}
